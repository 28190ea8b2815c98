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
    # The same JSON, but several sentences share a row.
    2: {},
}


def current_format() -> int:
    return len(UPGRADES) + 1


def stamped(summary: str) -> str:
    return f'{{"format":{current_format()},{summary[1:]}'


def upgrader(summary: str, part: Part) -> Callable[[str], str]:
    """What turns the JSON of a part of the result with this summary into the current format."""
    name, _, number = summary[: summary.index(",")].partition(":")
    written = int(number) if name == '{"format"' else 1
    if written > current_format():
        raise Refusal(409, "newer_format", "A newer Lesbar stored this result. Install that version.")
    steps = [UPGRADES[old][part] for old in range(written, current_format()) if part in UPGRADES[old]]

    def upgrade(stored: str) -> str:
        value = from_json(stored)
        for step in steps:
            value = step(value)
        return to_json(value).decode()

    return upgrade if steps else str
