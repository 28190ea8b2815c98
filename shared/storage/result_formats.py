"""The formats in which results are stored. Every reader goes through here, and nothing stored is rewritten.

A result's format is the member `format` of its summary's JSON; without one it is 1.
"""

from collections.abc import Callable
from typing import Any, Literal

from pydantic_core import from_json, to_json

from shared.refusals import Refusal

Part = Literal["summary", "sentence", "skipped"]
# By format, what turns each part of a result into the next format. tests/storage/test_released.py says when
# the result's shape needs another entry.
UPGRADES: dict[int, dict[Part, Callable[[Any], Any]]] = {
    1: {
        "sentence": lambda sentence: sentence | {"level": None, "rewrites": []},
        "skipped": lambda passages: [passage | {"level": None} for passage in passages],
    },
}


def current_format() -> int:
    return len(UPGRADES) + 1


def stamped(summary: str) -> str:
    return f'{{"format":{current_format()},{summary[1:]}'


def upgraded(summary: str, part: Part, stored: str) -> str:
    """The JSON of a part of the result with this summary, in the current format."""
    name, _, number = summary[: summary.index(",")].partition(":")
    written = int(number) if name == '{"format"' else 1
    if written > current_format():
        raise Refusal(409, "newer_format", "A newer Lesbar stored this result. Install that version.")
    if steps := [UPGRADES[old][part] for old in range(written, current_format()) if part in UPGRADES[old]]:
        value = from_json(stored)
        for step in steps:
            value = step(value)
        return to_json(value).decode()
    return stored
