"""What the parse stage delivers for a whole submission."""

from dataclasses import dataclass

from shared.result import Skipped
from worker.parse.sentence import Sentence


@dataclass(frozen=True, slots=True)
class PlacedSentence:
    sentence: Sentence
    # Where its text starts in the reading's text.
    start: int
    block: int
    page: int | None


@dataclass(frozen=True, slots=True)
class Reading:
    # The blocks, with a blank line between them.
    text: str
    parser: str
    sentences: list[PlacedSentence]
    skipped: list[Skipped]
