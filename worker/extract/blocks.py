"""What extraction delivers, whatever the format."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from shared.result import LineKind, SkippedKind

BlockKind = Literal["paragraph", "list_item"] | SkippedKind
# Blocks of these kinds may hold sentences. Any other kind says why the block is skipped.
PROSE_KINDS = frozenset({"paragraph", "list_item", "table_cell"})

GAP = "___"
FORMULA = "[Formel]"


@dataclass(frozen=True, slots=True)
class Source:
    """A submission. Text that arrived as text is a str; a file is bytes."""

    content: str | bytes
    media_type: str | None = None
    filename: str | None = None
    # For plain text that came from a file: the kind of block that a line was there, by its number from 0.
    line_kinds: Mapping[int, LineKind] | None = None


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph, heading, list item or cell: one line of NFC text with single spaces."""

    text: str
    kind: BlockKind = "paragraph"
    # For PDF: (offset in text, page number) where the block starts and wherever the page turns.
    pages: tuple[tuple[int, int], ...] = ()
    # For plain text: the line ends, indents and list markers around it, so that the sender's offsets hold.
    before: str | None = None
    after: str = ""
