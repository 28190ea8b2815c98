"""What PPTX and ODP share: the order in which a slide's shapes are read, and its number as the page."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from worker.extract.assembly import assemble
from worker.extract.blocks import Block, BlockKind
from worker.extract.lines import Line
from worker.extract.packages import Element

# Shapes that were lined up by eye differ by less, in points.
_SAME_ROW = 12
_RANKS = {"heading": -1, "page_header": 1, "page_footer": 1}


class Shape(NamedTuple):
    """A text box, table or group. Its corner is in points from the slide's top left."""

    element: Element
    kind: BlockKind
    top: float
    left: float


def in_reading_order(shapes: Iterable[Shape]) -> list[Shape]:
    """The title, then rows from the top and left, then the footer. A file has them as they were drawn."""
    rows: list[list[Shape]] = []
    for shape in sorted(shapes, key=lambda shape: shape.top):
        if not rows or shape.top - rows[-1][0].top > _SAME_ROW:
            rows.append([])
        rows[-1].append(shape)
    placed = [shape for row in rows for shape in sorted(row, key=lambda shape: shape.left)]
    return sorted(placed, key=lambda shape: _RANKS.get(shape.kind, 0))


def slide_blocks(lines: list[Line], number: int) -> list[Block]:
    for line in lines:
        # Type on a slide is sized to fill its box, so large type is no sign of a heading.
        line.size = 0.0
    return [replace(block, pages=((0, number),)) for block in assemble(lines)]
