"""What stands on a page, in points from its top left corner."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from worker.extract.blocks import BlockKind


class Box(NamedTuple):
    left: float
    right: float
    top: float
    bottom: float

    @property
    def is_level(self) -> bool:
        return self.bottom - self.top < 2


class Frame(NamedTuple):
    """A page's edges in the PDF's own coordinates, and the quarter turns by which its text is rotated."""

    left: float
    bottom: float
    right: float
    top: float
    turn: int

    @property
    def size(self) -> tuple[float, float]:
        width, height = self.right - self.left, self.top - self.bottom
        return (height, width) if self.turn in (1, 3) else (width, height)

    def place(self, x: float, y: float) -> tuple[float, float]:
        """Where a point lies once the text is upright."""
        left, bottom, right, top, turn = self
        if turn <= 0:
            return x - left, top - y
        if turn == 2:
            return right - x, y - bottom
        return (y - bottom, x - left) if turn == 1 else (top - y, right - x)


@dataclass(slots=True, eq=False)
class Piece:
    text: str
    left: float
    right: float
    y: float
    size: float
    bold: bool
    # Where its text starts, behind a list marker.
    indent: float
    kind: BlockKind = "paragraph"
    # It starts with a raised number, as a footnote does.
    numbered: bool = False
    # The PDF itself says that it is a header or footer.
    in_margin: bool = False
    # A space is drawn after it, which a cell's text does not have.
    spaced: bool = False


@dataclass(slots=True)
class Page:
    number: int
    width: float
    height: float
    # In the order in which they are drawn.
    pieces: list[Piece] = field(default_factory=list)
    rules: list[Box] = field(default_factory=list)
    # Pictures and shapes, which text may flow around.
    figures: list[Box] = field(default_factory=list)
    drawn: bool = False
    pictured: float = 0.0

    @property
    def is_scan(self) -> bool:
        """Mostly picture, with at most a stamp or a page number in text."""
        texts = [piece.text for piece in self.pieces]
        has_prose = sum(map(len, texts)) > 60 or any(re.search(r"[^\W\d]{2}[.!?]$", text) for text in texts)
        return self.pictured > 0.5 * self.width * self.height and not has_prose
