"""Collects runs of formatted text into lines, for HTML, DOCX and ODT."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from shared import limits
from worker.extract.blocks import GAP, PROSE_KINDS, BlockKind
from worker.extract.lines import Ending, Line
from worker.extract.markers import is_marker
from worker.extract.refusals import too_many_passages

_NOTE_MARK = re.compile(
    r"\s*(?:[\[(]?(?:\d{1,3}(?:[,–-] ?\d{1,3}){0,5}|[*†]{1,3})[\])]?|\[[^\[\]]{1,20}\])\s*"
)
# What takes an exponent: 'm', 'cm', 'x', '10', '(a + b)'. A longer word or a year takes a footnote.
_BASE = re.compile(r"(?:(?<![^\W\d])(?:[a-zA-Z]|[cdkmµ]m)|(?<![\d.])\d{1,3}|(?<!\w\w)\w\))$")
_SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_HAS_LETTER = re.compile(r"[^\W_]")


class Look(NamedTuple):
    bold: bool = False
    # In points.
    size: float = 12.0
    raised: bool = False
    underlined: bool = False
    hidden: bool = False


def raised_text(before: str, text: str) -> str:
    """What stays of a superscript: an exponent does, and a footnote mark does not."""
    if not _NOTE_MARK.fullmatch(text):
        return text
    if text.strip().isdigit() and _BASE.search(before[-6:]):
        # 10³ is not 103.
        return text.translate(_SUPERSCRIPTS) if before[-1].isdigit() else text
    return " " if text[-1].isspace() else ""


def _with_leaders(line: str, leaders: Sequence[str]) -> str:
    first, *others = line.split("\t")
    # A tab too many is the one behind a task's number.
    if len(others) > len(leaders) and (is_marker(first.strip()) or not first.strip()):
        first += "\t" + others.pop(0)
    parts = [first]
    for index, text in enumerate(others):
        leader = leaders[min(index, len(leaders) - 1)]
        parts += [f" {leader}{' ' * (text[:1] not in ',.;:!?')}" if leader else "\t", text]
    return "".join(parts)


class LineWriter:
    def __init__(self) -> None:
        self.lines: list[Line] = []
        self._pieces: list[str] = []
        self._bold = True
        self._size = 0.0
        self._first = 0

    def write(self, text: str, look: Look) -> None:
        if look.hidden or not text:
            return
        if look.raised:
            text = raised_text("".join(self._pieces[-3:]), text)
        elif look.underlined and text.isspace() and (len(text) >= 3 or "\t" in text):
            text = GAP if self._pieces and self._pieces[-1][-1:].isspace() else f" {GAP} "
        elif _HAS_LETTER.search(text):
            self._bold = self._bold and look.bold
            self._size = min(self._size or look.size, look.size)
        self._pieces.append(text)

    def break_line(self, ending: Ending = Ending.BREAK) -> None:
        if len(self.lines) > limits.MAX_LINES:
            raise too_many_passages()
        bold = self._bold and self._size > 0
        self.lines.append(Line("".join(self._pieces), ending=ending, bold=bold, size=self._size))
        self._pieces, self._bold, self._size = [], True, 0.0

    def fill_tabs(self, leaders: Sequence[str]) -> None:
        """Draws the leaders of this paragraph's tab stops, which are given from left to right."""
        if any(leaders):
            for line in self.lines[self._first :]:
                line.text = _with_leaders(line.text, leaders)
            self._pieces = [_with_leaders("".join(self._pieces), leaders)]

    def has_text(self) -> bool:
        """In the paragraph that is being written."""
        return len(self.lines) > self._first or any(piece.strip(" ") for piece in self._pieces)

    def end_paragraph(self, kind: BlockKind) -> None:
        # A break at the very end of a paragraph makes no empty line.
        if len(self.lines) == self._first or any(piece.strip(" ") for piece in self._pieces):
            self.break_line()
        self._pieces = []
        for line in self.lines[self._first :]:
            line.kind = kind
        runs_on = kind in PROSE_KINDS - {"list_item"}
        self.lines[-1].ending = Ending.PARAGRAPH if runs_on else Ending.STOP
        self._first = len(self.lines)

    def stop(self) -> None:
        """No sentence runs on past here."""
        if self.lines:
            self.lines[-1].ending = Ending.STOP

    def append(self, other: "LineWriter") -> None:
        """Add the finished paragraphs of a text box or footnote, between two of this writer's own."""
        if other.lines:
            other.stop()
            self.lines[self._first : self._first] = other.lines
            self._first += len(other.lines)
