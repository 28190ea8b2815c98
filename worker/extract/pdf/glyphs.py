"""From a page's glyphs to pieces of text: stretches of one line with no wide gap in them."""

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from pdfminer.pdfdevice import PDFTextDevice
from pdfminer.pdffont import PDFFont, PDFUnicodeNotDefined
from pdfminer.pdfinterp import PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.psparser import PSLiteral
from pdfminer.utils import Matrix, PathSegment, apply_matrix_pt

from shared import limits
from worker.extract.blocks import GAP, BlockKind
from worker.extract.markers import is_marker, split_label
from worker.extract.refusals import text_too_long
from worker.extract.runs import raised_text

_BOLD = re.compile(r"bold|black|heavy|demi|medi$|^(?:\w+\+)?(?:cm|sf|ec)bx", re.IGNORECASE)
# TeX's oldest fonts set an umlaut as two glyphs.
_ACCENTS = {"¨": "\u0308", "´": "\u0301", "`": "\u0300", "ˆ": "\u0302"}
_MOST_RULES = 500
_MOST_GLYPHS_A_PAGE = 200_000


class _Glyph(NamedTuple):
    text: str
    left: float
    right: float
    # Of the baseline, downwards from the top.
    y: float
    size: float
    bold: bool
    # Quarter turns, or -1 if it is slanted like a watermark.
    turn: int
    in_margin: bool


class _Rule(NamedTuple):
    left: float
    right: float
    top: float
    bottom: float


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
    rules: list[_Rule] = field(default_factory=list)
    drawn: bool = False
    pictured: float = 0.0

    @property
    def is_scan(self) -> bool:
        """Mostly picture, with at most a stamp or a page number in text."""
        texts = [piece.text for piece in self.pieces]
        has_prose = sum(map(len, texts)) > 60 or any(re.search(r"[^\W\d]{2}[.!?]$", text) for text in texts)
        return self.pictured > 0.5 * self.width * self.height and not has_prose


class GlyphReader(PDFTextDevice):
    def __init__(self, resources: PDFResourceManager, pause: Callable[[], None]) -> None:
        super().__init__(resources)
        self.pause = pause
        self.pages: list[Page] = []
        self.characters = self.unmapped = self.work = 0
        self._glyphs: list[_Glyph] = []
        self._known: dict[tuple[PDFFont, int], tuple[str | None, float, bool]] = {}
        self._tags: list[bool] = []
        self._matrices: list[Matrix | None] = []

    def save_matrix(self) -> None:
        self._matrices.append(self.ctm)

    def restore_matrix(self) -> None:
        self.ctm = self._matrices.pop()

    def begin_page(self, page: PDFPage, ctm: Matrix) -> None:
        left, bottom, right, top = page.mediabox
        width, height = abs(right - left), abs(top - bottom)
        turned = page.rotate in (90, 270)
        self.pages.append(Page(len(self.pages) + 1, *((height, width) if turned else (width, height))))
        self._glyphs, self._tags = [], []

    def end_page(self, page: PDFPage) -> None:
        current = self.pages[-1]
        turns = Counter(glyph.turn for glyph in self._glyphs)
        main = turns.most_common(1)[0][0] if turns else 0
        if main:
            current.rules = []
        if main in (1, 3):
            current.width, current.height = current.height, current.width
        current.pieces = _pieces([glyph for glyph in self._glyphs if glyph.turn == main], current.rules)
        if aside := "".join(glyph.text for glyph in self._glyphs if glyph.turn != main).strip():
            current.pieces.append(Piece(aside, 0, 0, current.height, 0, False, 0, "margin"))
        current.rules = [rule for rule in current.rules if rule.bottom - rule.top < 2]

    def begin_tag(self, tag: PSLiteral, props: Any = None) -> None:
        kind = props.get("Type") if tag.name == "Artifact" and isinstance(props, dict) else None
        self._tags.append(getattr(kind, "name", None) == "Pagination" or self._tags[-1:] == [True])

    def end_tag(self) -> None:
        del self._tags[-1:]

    def render_image(self, name: str, stream: Any) -> None:
        a, b, c, d, _, _ = self.ctm or (0, 0, 0, 0, 0, 0)
        self.pages[-1].pictured += abs(a * d - b * c)
        self.pages[-1].drawn = True

    def paint_path(
        self, state: Any, stroke: bool, fill: bool, evenodd: bool, path: Sequence[PathSegment]
    ) -> None:
        """Straight lines may be a table's borders, or the line of a gap."""
        self.pause()
        page = self.pages[-1]
        page.drawn = page.drawn or len(path) > 6
        if self.ctm is None or len(page.rules) >= _MOST_RULES:
            return
        parts: list[list[tuple[float, float]]] = []
        for step in path[:200]:
            if step[0] == "m":
                parts.append([])
            if len(step) == 3 and parts:
                parts[-1].append(apply_matrix_pt(self.ctm, (step[1], step[2])))
        for points in filter(None, parts):
            xs, ys = [x for x, _ in points], [page.height - y for _, y in points]
            rule = _Rule(min(xs), max(xs), min(ys), max(ys))
            if min(rule.right - rule.left, rule.bottom - rule.top) < 2:
                page.rules.append(rule)
            elif stroke:
                page.rules += [rule._replace(right=rule.left), rule._replace(left=rule.right)]

    def render_string(self, *arguments: Any, **options: Any) -> None:
        self.pause()
        super().render_string(*arguments, **options)

    def render_char(
        self, matrix: Matrix, font: PDFFont, fontsize: float, scaling: float, rise: float, cid: int, *_: Any
    ) -> float:
        if (known := self._known.get((font, cid))) is None:
            known = self._known[font, cid] = (
                _letter(font, cid),
                font.char_width(cid),
                bool(_BOLD.search(str(font.fontname))),
            )
        text, width, bold = known
        advance = width * fontsize * scaling
        if text is None:
            self.unmapped += 1
            return advance
        self.characters += 1
        # Twice the limit, since headers and spaces at line ends count here.
        if self.characters > 2 * limits.MAX_TEXT_CHARACTERS or len(self._glyphs) > _MOST_GLYPHS_A_PAGE:
            raise text_too_long()
        page = self.pages[-1]
        a, b, c, d, x, y = matrix
        x, y = x + c * rise, page.height - y - d * rise
        scale, size = math.hypot(a, b), abs(fontsize) * math.hypot(c, d)
        if not (-size < x < page.width + size and -size < y < page.height + size):
            return advance
        if abs(b) < 0.1 * scale:
            turn, x, y = (0, x, y) if a * fontsize > 0 else (2, page.width - x, page.height - y)
        elif abs(a) < 0.1 * scale:
            turn, x, y = (1, page.height - y, x) if b > 0 else (3, y, page.width - x)
        else:
            turn = -1
        if size < 1:
            # Type 3 fonts bring their own scale.
            size = 10.0
        in_margin = bool(self._tags) and self._tags[-1]
        self._glyphs.append(_Glyph(text, x, x + abs(advance) * scale, y, size, bold, turn, in_margin))
        return advance


def _letter(font: PDFFont, cid: int) -> str | None:
    try:
        text = font.to_unichr(cid)
    except PDFUnicodeNotDefined:
        return None
    return " " if text.isspace() else text[:8]


def _pieces(glyphs: Sequence[_Glyph], rules: Sequence[_Rule]) -> list[Piece]:
    """TeX draws no spaces, only gaps. Where spaces are drawn, a smaller gap is already a new column."""
    widest = 0.9 if sum(glyph.text == " " for glyph in glyphs) > 0.03 * len(glyphs) else 1.45
    pieces: list[Piece] = []
    run: list[_Glyph] = []
    last: _Glyph | None = None
    for glyph in glyphs:
        if glyph.text == " ":
            run += [glyph] * bool(last)
            continue
        if last:
            gap, size = glyph.left - last.right, max(glyph.size, last.size)
            on_line = abs(glyph.y - last.y) < 0.6 * size and glyph.left > last.left - 0.6 * size
            if (
                on_line
                and glyph.text == last.text
                and abs(glyph.left - last.left) < 0.08 * size < last.right - last.left
            ):
                continue  # Drawn twice, to look bold.
            while run[-1].text == " " and on_line and gap < 0.05 * size:
                run.pop()  # Chromium draws a space of no width for a soft hyphen.
            spaced = run[-1].text == " "
            if on_line and gap > 1.5 * size and _is_underlined(last, glyph, rules):
                run.append(last._replace(text=f" {GAP} " if glyph.text[:1].isalnum() else f" {GAP}"))
            elif not on_line or (gap > 0.2 * size and _is_apart(run, last, glyph, widest, rules)):
                pieces.append(_piece(run))
                run = []
            elif not spaced and gap > (0.02 if last.text == ":" and glyph.text.isupper() else 0.15) * size:
                run.append(last._replace(text=" "))
            elif not spaced and gap < -0.2 * size and last.text in _ACCENTS:
                run.pop()
                glyph = glyph._replace(text=glyph.text + _ACCENTS[last.text])
        run.append(last := glyph)
    return [*pieces, _piece(run)] if run else pieces


def _is_underlined(before: _Glyph, after: _Glyph, rules: Sequence[_Rule]) -> bool:
    """A line to write on fills the gap and no more, unlike a table's border."""
    slack = before.size
    return any(
        abs(rule.left - before.right) < slack
        and abs(rule.right - after.left) < slack
        and before.y - 1 < rule.top <= rule.bottom < before.y + 0.35 * slack
        for rule in rules
    )


def _is_apart(
    run: Sequence[_Glyph], last: _Glyph, glyph: _Glyph, widest: float, rules: Sequence[_Rule]
) -> bool:
    gap = (glyph.left - last.right) / max(glyph.size, last.size)
    if gap < 0.45 and run[-1].text == " ":
        return False
    if any(
        last.right - 1 < r.left <= r.right < glyph.left + 1 and r.top < last.y - 3 < r.bottom for r in rules
    ):
        return True
    if gap < 0.6:
        return False
    start = "".join(part.text for part in run).strip() if len(run) < 40 else ""
    if start.isdecimal() and (run[-1].text != " " or (gap > 1.2 and start[-1] in "05")):
        return True
    if start and gap < 8 and (is_marker(start) or split_label(start) == len(start)):
        return False
    return gap > (3 if run[-1].text == " " else widest)


def _piece(run: list[_Glyph]) -> Piece:
    spaced = run[-1].text == " "
    while run[-1].text == " ":
        run.pop()
    letters = [glyph for glyph in run if glyph.text[:1].isalnum()] or run
    typical = sorted(letters, key=lambda glyph: glyph.size)[len(letters) // 2]
    if len(letters) <= 4:
        typical = max(letters, key=lambda glyph: glyph.size)
    text, raised, numbered = "", "", False
    for glyph in run:
        if glyph.y < typical.y - 0.2 * typical.size and glyph.size < 0.9 * typical.size:
            raised += glyph.text
            continue
        if raised:
            numbered = numbered or (not text and raised.strip().isdigit())
            text, raised = text + raised_text(text, raised), ""
        text += glyph.text
    text += raised and raised_text(text, raised)
    starts = [
        index for index, pair in enumerate(pairwise(run[:40]), 1) if pair[0].text == " " != pair[1].text
    ]
    first_word = text.partition(" ")[0]
    if first_word.isdecimal() and len(first_word) <= 2 and len(starts) > 2:
        # A task's number, with no full stop but further from the text than its words are from each other.
        gaps = [
            run[index].left - max(glyph.right for glyph in run[:index] if glyph.text != " ")
            for index in starts
        ]
        text = text.partition(" ")[2] if gaps[0] > 1.3 * max(gaps[1:]) else text
    indent = run[starts[0]].left if starts and is_marker(text.partition(" ")[0]) else run[0].left
    bold = all(glyph.bold for glyph in letters)
    return Piece(
        text.strip(),
        run[0].left,
        run[-1].right,
        typical.y,
        round(typical.size, 1),
        bold,
        indent,
        numbered=numbered,
        in_margin=run[0].in_margin,
        spaced=spaced,
    )
