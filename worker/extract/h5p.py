"""H5P: what its author wrote, without the interface strings. `h5p_fields.toml` lists those fields."""

import json
import re
import tomllib
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

from shared import limits
from shared.errors import InputError
from worker.extract.blocks import Block
from worker.extract.exercises import first_time, options, sections
from worker.extract.html import extract_html
from worker.extract.packages import Package
from worker.extract.refusals import damaged, nested_too_deep, too_complex

_NAME = "H5P content"
_TABLE = tomllib.loads(files("worker.extract").joinpath("h5p_fields.toml").read_text(encoding="utf-8"))
_STARRED = re.compile(r"\*([^*\n]+)\*")
# Where an answer's tip or its feedback starts.
_AFTER_ANSWER = re.compile(r"(?<!\\):|\\[+-]")
# A feedback with these is the default that reports the score.
_VARIABLE = re.compile(r"@(?:score|total|percentage)|:(?:numcorrect|maxscore)")


@dataclass(slots=True)
class _Field:
    # None for a group that only leads to other fields.
    role: str | None = None
    children: dict[str, "_Field"] = field(default_factory=dict)


_UNLISTED = _Field()


def recognises(package: Package, is_declared: bool) -> bool:
    return "h5p.json" in package.members


def extract_h5p(package: Package) -> list[Block]:
    about = _parse(package.read("h5p.json"))
    return extract_html(h5p_to_html(str(about.get("mainLibrary")), package.read("content/content.json")))


def h5p_to_html(library: str, content: bytes) -> str:
    """`library` names the content type, as 'H5P.Blanks' does, and `content` is its JSON."""
    writer = _Writer()
    writer.content(library, _parse(content), 0)
    if not writer.parts and _type_of(library) not in _TABLE["types"]:
        raise InputError("unsupported_type", "Lesbar does not read this H5P content type.")
    return sections(writer.parts)


def _parse(content: bytes) -> dict[str, Any]:
    if sum(map(content.count, b",[{")) > limits.MAX_MARKUP_NODES:
        raise too_complex(f"has over {limits.MAX_MARKUP_NODES:,} fields")
    try:
        parsed = json.loads(content, strict=False)
    except RecursionError:
        raise nested_too_deep() from None
    except ValueError:
        raise damaged(_NAME) from None
    if not isinstance(parsed, dict):
        raise damaged(_NAME)
    return parsed


def _type_of(library: str) -> str:
    """'H5P.Blanks 1.14' gives 'Blanks'."""
    return library.partition(" ")[0].removeprefix("H5P.")


@cache
def _fields(listed: str) -> _Field:
    root = _Field()
    for entry in f"{listed} {_TABLE['any']}".split():
        path, _, role = entry.partition(":")
        node = root
        for name in path.split("."):
            node = node.children.setdefault(name, _Field())
        node.role = role
    return root


class _Writer:
    def __init__(self) -> None:
        self.parts: list[str] = []
        self._feedback: list[str] = []
        self._given: set[str] = set()

    def content(self, library: str, params: object, depth: int) -> None:
        outer, self._feedback = self._feedback, []
        self._walk(params, _fields(_TABLE["types"].get(_type_of(library), _TABLE["unknown"])), depth + 1)
        self.parts += first_time(self._feedback, self._given)
        self._feedback = outer

    def _walk(self, value: object, listed: _Field, depth: int) -> None:
        if depth > limits.MAX_MARKUP_DEPTH:
            raise nested_too_deep()
        if isinstance(value, str):
            if listed.role is not None and value.strip():
                self._write(value, listed.role)
        elif isinstance(value, list):
            for entry in sorted(value, key=_place):
                self._walk(entry, listed, depth + 1)
        elif isinstance(value, dict):
            if "params" in value:
                self.content(str(value.get("library")), value["params"], depth)
            elif value.get("showIntroPage") is not False:
                for name in dict.fromkeys([*listed.children, *value]):
                    self._walk(value.get(name), listed.children.get(name, _UNLISTED), depth + 1)

    def _write(self, text: str, role: str) -> None:
        if role == "feedback":
            self._feedback += [] if _VARIABLE.search(text) else [text]
        elif role == "heading":
            self.parts.append(f"<h2>{text}</h2>")
        elif role in ("option", "words"):
            self.parts.append(options(text.split(",") if role == "words" else [text]))
        elif role == "gaps":
            self.parts.append(re.sub(r"(?<!>)\n(?!<)", "<br>", _STARRED.sub(self._answer, text)))
        elif role == "marks":
            # Two stars stand for one.
            self.parts.append(re.sub(r"\*(\*?)", r"\1", _STARRED.sub(r"\1", text)))
        else:
            self.parts.append(text)

    def _answer(self, gap: re.Match[str]) -> str:
        answers, *remarks = _AFTER_ANSWER.split(gap[1])
        self._feedback += remarks
        return re.split(r"(?<![<\\])/", answers)[0].replace("\\", "").strip()


def _place(entry: object) -> tuple[float, ...]:
    """Of a list's entry: when a video shows it, or where it stands on a slide. Others keep their order."""
    if not isinstance(entry, dict):
        return 0, 0, 0
    duration = entry.get("duration")
    numbers = duration.get("from") if isinstance(duration, dict) else 0, entry.get("y"), entry.get("x")
    return tuple(number if isinstance(number, int | float) else 0 for number in numbers)
