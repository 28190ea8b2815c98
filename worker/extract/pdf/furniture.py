"""What stands on a page besides its text: headers, footers, line numbers and footnotes."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from worker.extract.blocks import BlockKind
from worker.extract.contents import find_contents
from worker.extract.lines import is_closed
from worker.extract.pdf.page import Page, Piece

_PAGE_NUMBER = re.compile(
    r"(?i)[-–— ]*(?:(?:Seite|Page|S\.) ?)?\d{1,4}(?: ?(?:von|of|/|\|) ?\d{1,4})?[-–— ]*"
)
_IMPRINT = re.compile(r"©|CC[ -]BY|Rechte|[Kk]opier|Lizenz|www\.|Seite \d+(?: von \d+)?$")
_NOTE_START = re.compile(r"\d{1,3}[.)]? ?[^\d\s.]|[*†]")
# The share of a page's height, at the top and at the bottom, in which they are looked for.
_MARGIN = 0.13
_MOST_ROWS = 3


def body_size(pages: Sequence[Page]) -> float:
    sizes: Counter[float] = Counter()
    for page in pages:
        for piece in page.pieces:
            sizes[piece.size] += len(piece.text)
    return sizes.most_common(1)[0][0] if sizes else 0.0


def mark_furniture(pages: Sequence[Page]) -> None:
    size = body_size(pages)
    if not size:
        return
    edges = [(kind, row, gap) for page in pages for kind, row, gap in _edge_rows(page)]
    repeats = Counter(key for kind, row, _ in edges for key in {_likeness(kind, piece) for piece in row})
    # Left and right pages may differ, and a chapter's name may change.
    enough = 2 if len(pages) <= 5 else 3
    for kind, row, gap in edges:
        repeated = any(repeats[_likeness(kind, piece)] >= enough for piece in row)
        if _is_furniture(row, gap / size, size, repeated, kind):
            for piece in row:
                piece.kind = kind
    for page in pages:
        for piece in page.pieces:
            if piece.in_margin:
                piece.kind = "page_header" if piece.y < page.height / 2 else "page_footer"
        _mark_contents(page)
        _mark_footnotes(page, size)
        _mark_line_numbers(page)


def _is_furniture(row: list[Piece], gap: float, size: float, repeated: bool, kind: BlockKind) -> bool:
    """For a row in the margin. `gap` is its distance from the text, in font sizes."""
    small = all(piece.size < 0.9 * size for piece in row) and gap > 2
    is_prose = any(is_closed(piece.text) and piece.size >= size for piece in row)
    if any(_PAGE_NUMBER.fullmatch(piece.text) for piece in row) and (
        len(row) == 1 or small or (gap > 2 and not is_prose)
    ):
        return True
    if row[0].numbered or (small and _NOTE_START.match(row[0].text)):
        return False  # A footnote.
    imprint = kind == "page_footer" and gap > 2 and any(_IMPRINT.search(piece.text) for piece in row)
    return small or imprint or (repeated and gap > (2.5 if is_prose else 1.4))


def _likeness(kind: BlockKind, piece: Piece) -> tuple[str, str, int]:
    return kind, re.sub(r"\d+", "#", piece.text), round(piece.y / 6)


def _rows(page: Page) -> list[list[Piece]]:
    rows: list[list[Piece]] = []
    for piece in sorted((piece for piece in page.pieces if piece.kind == "paragraph"), key=lambda p: p.y):
        if not rows or piece.y - rows[-1][0].y > 0.6 * max(piece.size, rows[-1][0].size):
            rows.append([])
        rows[-1].append(piece)
    return [sorted(row, key=lambda piece: piece.left) for row in rows]


def _edge_rows(page: Page) -> Iterator[tuple[BlockKind, list[Piece], float]]:
    """The outermost rows, each with the widest gap between it and the text further in."""
    rows = _rows(page)
    edges: dict[BlockKind, list[list[Piece]]] = {"page_header": rows, "page_footer": rows[::-1]}
    for kind, ordered in edges.items():
        depths = [
            row[0].y if kind == "page_header" else page.height - row[0].y for row in ordered[: _MOST_ROWS + 1]
        ]
        count = sum(depth < _MARGIN * page.height for depth in depths[:_MOST_ROWS])
        gaps = [inner - outer for outer, inner in zip(depths, [*depths[1:], page.height], strict=False)][
            :count
        ]
        # Only the rows outside the first wide gap: the text itself may start within the margin's share.
        wide = next((index for index, gap in enumerate(gaps) if gap > 1.7 * ordered[index][0].size), 0)
        for index in range(min(wide + 1, count)):
            yield kind, ordered[index], gaps[wide]


def _mark_contents(page: Page) -> None:
    rows = _rows(page)
    for index in find_contents(["\t".join(piece.text for piece in row) for row in rows]):
        for piece in rows[index]:
            piece.kind = "contents"


def _mark_footnotes(page: Page, size: float) -> None:
    """Small type at the foot of the page, from the first row that starts with a number."""
    rows = _rows(page)
    first = len(rows)
    while first and all(piece.size < 0.93 * size for piece in rows[first - 1]):
        first -= 1
    for index in range(max(first, 1), len(rows)):
        start = rows[index][0]
        ruled = any(
            0 < start.y - rule.top < 2 * size
            and abs(rule.left - start.left) < size
            and 30 < rule.right - rule.left < 0.4 * page.width
            for rule in page.rules
        )
        marked = _NOTE_START.match(" ".join(piece.text for piece in rows[index]))
        if start.y > page.height / 2 and (
            start.numbered or (marked and (ruled or not re.match(r"\d+[.)]", start.text)))
        ):
            for row in rows[index:]:
                for piece in row:
                    piece.kind = "footnote"
            return


def _mark_line_numbers(page: Page) -> None:
    """A bare number beside a line of text. In a table it is no sentence either, so a mistake costs little."""
    for row in _rows(page):
        for index, piece in enumerate(row):
            if piece.text.isdecimal() and len(piece.text) <= 4:
                beside = [*row[max(index - 1, 0) : index], *row[index + 1 : index + 2]]
                near = any(
                    len(other.text) > 25
                    and min(abs(other.left - piece.right), abs(piece.left - other.right)) < 45
                    for other in beside
                )
                if near or (int(piece.text) % 5 == 0 and index in (0, len(row) - 1)):
                    piece.kind = "line_number"
    margins = {round(piece.right) for piece in page.pieces if piece.kind == "line_number"}
    for piece in page.pieces:
        if piece.kind == "paragraph" and piece.text.isdecimal() and round(piece.right) in margins:
            piece.kind = "line_number"
