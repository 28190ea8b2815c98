"""From pieces of text on pages to lines in reading order, each with how it ends."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from worker.extract.lines import Ending, Line, goes_on, is_closed, runs_through
from worker.extract.markers import is_caption, is_marker
from worker.extract.pdf.page import Box, Page, Piece

# In font sizes: lines further apart than this are not one paragraph, even with double spacing.
_WIDEST_LEADING = 2.9
# Ordering compares every pair.
_MOST_STACKS = 300


@dataclass(slots=True, eq=False)
class _Stack:
    """Lines one below the other: a column, a cell, or a few paragraphs."""

    pieces: list[Piece]
    left: float
    right: float
    top: float
    bottom: float

    @classmethod
    def of(cls, pieces: list[Piece]) -> "_Stack":
        left, right = min(piece.left for piece in pieces), max(piece.right for piece in pieces)
        return cls(pieces, left, right, pieces[0].y - 0.7 * pieces[0].size, pieces[-1].y)

    def precedes(self, other: "_Stack") -> bool:
        if self.left < other.right and other.left < self.right:
            return self.bottom <= other.top
        return self.right <= other.left and self.top < other.bottom and other.top < self.bottom


def to_lines(pages: Sequence[Page]) -> list[Line]:
    stacks = [_in_reading_order(_without_glosses(_stacks(page))) for page in pages]
    leading = _leading([stack for on_page in stacks for stack in on_page])
    lines: list[Line] = []
    previous: tuple[_Stack, Line, bool] | None = None
    for page, on_page in zip(pages, stacks, strict=True):
        asides = [piece for piece in page.pieces if piece.kind != "paragraph"]
        lines += _asides([piece for piece in asides if piece.kind == "page_header"], page)
        if page.is_scan:
            lines.append(Line("[Bild]", "scanned_page", Ending.STOP, page=page.number))
        obstacles = [*page.figures, *(Box(s.left, s.right, s.top, s.bottom) for s in on_page[:_MOST_STACKS])]
        for stack in on_page:
            edge = _edge(stack, on_page, page)
            own = [
                Line(p.text, ending=Ending.STOP, bold=p.bold, size=p.size, page=page.number)
                for p in stack.pieces
            ]
            # A few lines may be spaced more widely than the rest.
            own_leading = max(leading, min([1.5, *((b.y - a.y) / a.size for a, b in pairwise(stack.pieces))]))
            slack = 0.0
            for line, (piece, below) in zip(own, pairwise(stack.pieces), strict=False):
                line.ending = _ending(piece, below, min(edge, _room(piece, obstacles)) - slack, own_leading)
                # A sentence that has begun to wrap goes on, even where someone broke its line a little early.
                is_open = (
                    line.ending is Ending.WRAP and not is_closed(piece.text) and piece.indent == piece.left
                )
                slack = 0.15 * (edge - stack.left) * is_open
            _mark_captions(own)
            if own[0].kind == "paragraph":
                if previous:
                    previous[1].ending = _turn(
                        previous[0], stack, previous[1].page != page.number, previous[2]
                    )
                previous = stack, own[-1], _is_full(stack.pieces[-1], "Durchschnitt", edge)
            lines += own
        lines += _asides([piece for piece in asides if piece.kind != "page_header"], page)
    return lines


def _asides(pieces: list[Piece], page: Page) -> Iterator[Line]:
    for piece, following in zip(pieces, [*pieces[1:], None], strict=False):
        runs_on = (
            piece.kind in ("footnote", "margin")
            and following
            and not following.numbered
            and not is_closed(piece.text)
            and (piece.kind == "footnote" or 0 < following.y - piece.y < 1.5 * piece.size)
        )
        text = re.sub(r"^(\d+)(?=[A-ZÄÖÜ])", r"\1 ", piece.text) if piece.kind == "footnote" else piece.text
        yield Line(text, piece.kind, Ending.WRAP if runs_on else Ending.STOP, page=page.number)


def _mark_captions(lines: Sequence[Line]) -> None:
    """A picture's caption may stand in the middle of a sentence."""
    inside = False
    for before, line in zip([None, *lines], lines, strict=False):
        wrapped = before is not None and before.ending is Ending.WRAP
        inside = (inside and wrapped) or (not wrapped and is_caption(line.text))
        if inside:
            line.kind = "caption"


def _body(page: Page) -> list[Piece]:
    """In drawing order, with the pieces of a line put together that were drawn at different times."""
    pieces = [piece for piece in page.pieces if piece.kind == "paragraph" and piece.text]
    merged: set[Piece] = set()
    rows: list[list[Piece]] = []
    for piece in sorted(pieces, key=lambda piece: piece.y):
        if not rows or piece.y - rows[-1][0].y > 0.3 * piece.size:
            rows.append([])
        rows[-1].append(piece)
    order = {piece: index for index, piece in enumerate(pieces)}
    edges = Counter(round(piece.right) for piece in pieces if len(piece.text) > 15)
    for row in rows:
        row.sort(key=lambda piece: piece.left)
        stretched = _stretched(row, edges)
        last = row[0]
        for piece in row[1:]:
            gap = (piece.left - last.right) / piece.size
            if piece.text == last.text and abs(piece.left - last.left) < 0.2 * piece.size:
                merged.add(piece)  # A shadow.
            elif (
                piece in stretched
                or (-0.2 < gap < 0.5 and order[piece] != order[last] + 1)
                or (0 < gap < 4 and is_marker(last.text))
            ):
                last.indent = piece.left if is_marker(last.text) else last.indent
                last.text += " " * (gap > 0.15) + piece.text
                last.right, last.bold, last.size = piece.right, last.bold and piece.bold, piece.size
                merged.add(piece)
            else:
                last = piece
    return [piece for piece in pieces if piece not in merged]


def _stretched(row: list[Piece], edges: Counter[int]) -> set[Piece]:
    """Words that justification has pulled far from the word before: they end where the column's lines do."""
    found: set[Piece] = set()
    words: list[Piece] = []
    for before, piece in pairwise(row):
        at_edge = sum(edges[round(before.right) + step] for step in (-1, 0, 1)) >= 4
        words = (
            [*words, piece] if before.spaced and not at_edge and " " not in before.text + piece.text else []
        )
        if words and sum(edges[round(piece.right) + step] for step in (-1, 0, 1)) >= 4:
            found.update(words)
    return found


def _stacks(page: Page) -> list[_Stack]:
    """In drawing order, which word processors keep to: column after column, cell after cell."""
    pieces = _body(page)
    order = {piece: index for index, piece in enumerate(pieces)}
    # A numbered text may have each of its lines in a row of a table.
    borders = (
        []
        if any(piece.kind == "line_number" for piece in page.pieces) and _is_one_text(pieces)
        else page.rules
    )
    drawn_below = {last: piece for last, piece in pairwise(pieces) if _is_below(piece, last, borders)}
    columns: list[list[Piece]] = []
    open_ends: list[list[Piece]] = []
    for piece in sorted(pieces, key=lambda piece: (piece.y, piece.left)):
        above = [
            column
            for column in open_ends
            if drawn_below.get(column[-1], piece) is piece and _is_below(piece, column[-1], borders)
        ]
        chosen = [column for column in above if column[-1] in drawn_below] or (
            above if len(above) == 1 else []
        )
        own = chosen[0] if chosen else []
        columns += [] if chosen else [own]
        own.append(piece)
        open_ends = [
            *(
                column
                for column in open_ends[-50:]
                if piece.y - column[-1].y <= _WIDEST_LEADING * max(piece.size, column[-1].size)
                and not any(column is other for other in above)
            ),
            own,
        ]
    stacks = [_Stack.of(part) for column in columns for part in _as_drawn(column, pieces, order)]
    return sorted(stacks, key=lambda stack: order[stack.pieces[0]])


def _is_one_text(pieces: Sequence[Piece]) -> bool:
    """Its lines start alike and run on, unlike those of a table with several columns of text."""
    starts = Counter(round(piece.left) for piece in pieces)
    return runs_through([piece.text for piece in pieces]) and max(starts.values()) > 0.7 * len(pieces)


def _is_below(piece: Piece, above: Piece, borders: Sequence[Box]) -> bool:
    if (
        not 0.6 * min(piece.size, above.size)
        <= piece.y - above.y
        <= _WIDEST_LEADING * max(piece.size, above.size)
        or piece.left >= above.right
        or above.left >= piece.right
    ):
        return False
    # A table's border, but not an underline.
    return not any(
        above.y + 0.2 * above.size < rule.top < piece.y - 0.6 * piece.size
        and rule.left < min(piece.left, above.left) - 1
        and rule.right > max(piece.right, above.right)
        for rule in borders
    )


def _as_drawn(column: list[Piece], pieces: Sequence[Piece], order: dict[Piece, int]) -> Iterator[list[Piece]]:
    """Cut where something else was drawn in between, as in a table, unless the prose plainly runs through."""
    jumps = [index for index in range(1, len(column)) if order[column[index]] != order[column[index - 1]] + 1]
    pairs = [(column[index - 1].text, column[index].text) for index in jumps]
    running = [
        pair
        for pair in pairs
        if len(pair[0]) >= 20 and (goes_on(*pair) or (len(pair[0]) > 30 and not is_closed(pair[0])))
    ]
    if len(running) >= 0.3 * len(jumps) and any(re.search(r"\w[.!?]", piece.text) for piece in column):
        usual = min((below.y - piece.y for piece, below in pairwise(column)), default=0)
        # Drawn row by row, every line is a jump. Otherwise the prose skips a gloss, but not another column.
        by_rows = len(jumps) > 0.6 * len(column)

        def runs_on(above: Piece, piece: Piece) -> bool:
            is_close = piece.y - above.y <= 1.2 * usual
            if by_rows:
                return is_close or piece.size == above.size
            between = pieces[order[above] + 1 : min(order[piece], order[above] + 20)]
            return is_close and sum(other.right - other.left for other in between) < 2.5 * (
                above.right - above.left
            )

        jumps = [index for index in jumps if not runs_on(column[index - 1], column[index])]
    for start, stop in pairwise([0, *jumps, len(column)]):
        yield column[start:stop]


def _without_glosses(stacks: list[_Stack]) -> list[_Stack]:
    """A few words in the margin of a much wider text are set aside, so that its sentences run past them."""
    texts = [stack for stack in stacks if len(stack.pieces) >= 4][:_MOST_STACKS]
    for stack in stacks:
        if not any(is_closed(piece.text) or is_caption(piece.text) for piece in stack.pieces) and any(
            stack.right - stack.left < 0.35 * (text.right - text.left)
            and (text.right < stack.left or stack.right < text.left)
            and text.top < stack.pieces[0].y < text.bottom + 1
            and any(goes_on(a.text, b.text) for a, b in pairwise(text.pieces[:8]))
            for text in texts
        ):
            for piece in stack.pieces:
                piece.kind = "margin"
    return [stack for stack in stacks if stack.pieces[0].kind == "paragraph"]


def _in_reading_order(stacks: list[_Stack]) -> list[_Stack]:
    """Layout programs draw in any order, so a stack moves in front of those below it or to its right."""
    if len(stacks) > _MOST_STACKS:
        return stacks
    ordered: list[_Stack] = []
    last: _Stack | None = None
    for stack in stacks:
        after = max((i + 1 for i, other in enumerate(ordered) if other.precedes(stack)), default=0)
        place = next((i for i in range(after, len(ordered)) if stack.precedes(ordered[i])), len(ordered))
        if last and after and ordered[after - 1] is last and last.right <= stack.left:
            place = after  # The next column comes before what stands below both.
        ordered.insert(place, last := stack)
    return ordered


def _leading(stacks: Sequence[_Stack]) -> float:
    """The usual distance between the lines of a paragraph, in font sizes."""
    pairs = [pair for stack in stacks for pair in pairwise(stack.pieces) if pair[0].size == pair[1].size]
    inside = [pair for pair in pairs if len(pair[0].text) > 20 and goes_on(pair[0].text, pair[1].text)]
    distances = Counter(round((below.y - above.y) / above.size, 1) for above, below in inside)
    return distances.most_common(1)[0][0] if distances else 1.3


def _edge(stack: _Stack, on_page: Sequence[_Stack], page: Page) -> float:
    """How far to the right its lines could have gone."""
    others = on_page[:_MOST_STACKS]
    beside = [
        other
        for other in others
        if other is not stack and other.top < stack.bottom and stack.top < other.bottom
    ]
    unfinished = [
        (piece.text, below.text)
        for piece, below in pairwise(stack.pieces)
        if len(piece.text) > 12 and _is_full(piece, below.text, stack.right) and not is_closed(piece.text)
    ]
    # The longest line of a list or an address looks full too. In prose, a full stop follows.
    is_prose = is_closed(stack.pieces[-1].text) and len(unfinished) >= (1 if beside else 2)
    if is_prose or any(goes_on(text, following) for text, following in unfinished):
        return stack.right
    if limits := [other.left for other in beside if other.left > stack.right]:
        return max(stack.right, min(limits) - 1.5 * stack.pieces[0].size)
    margin = min(other.left for other in others)
    return max(page.width - max(margin, 0.1 * page.width), *(other.right for other in others))


def _room(piece: Piece, obstacles: Sequence[Box]) -> float:
    """How far to the right a picture or text box beside it let one line go."""
    return min(
        (
            box.left - piece.size
            for box in obstacles
            if box.left > piece.right - 1 and box.top - piece.size < piece.y < box.bottom + 2 * piece.size
        ),
        default=math.inf,
    )


def _is_full(piece: Piece, following: str, edge: float) -> bool:
    letter = (piece.right - piece.left) / max(len(piece.text), 1)
    return piece.right + letter * (1.25 * len(following.partition(" ")[0]) + 2) > edge


def _ending(piece: Piece, below: Piece, edge: float, leading: float) -> Ending:
    if abs(piece.size - below.size) > 0.12 * piece.size:
        return Ending.STOP
    distance = (below.y - piece.y) / piece.size / leading
    if _is_full(piece, below.text, edge) and (distance < 1.2 or goes_on(piece.text, below.text)):
        return Ending.WRAP
    # The second line of a list item starts where the first one's text does.
    if (
        piece.indent > piece.left
        and distance < 1.2
        and abs(below.left - piece.indent) < 1
        and not is_closed(piece.text)
    ):
        return Ending.WRAP
    return Ending.BREAK if distance < 1.2 else Ending.PARAGRAPH if distance < 1.85 else Ending.STOP


def _turn(before: _Stack, after: _Stack, new_page: bool, full: bool) -> Ending:
    """From the foot of one column or page to the head of the next."""
    last, first = before.pieces[-1], after.pieces[0]
    if abs(last.size - first.size) > 0.12 * last.size or (first.bold and not last.bold):
        return Ending.STOP
    runs_on = goes_on(last.text, first.text) or any(
        goes_on(a.text, b.text) for a, b in pairwise(before.pieces[-4:])
    )
    if new_page:
        return Ending.WRAP if full and (runs_on or len(last.text) > 50) else Ending.BREAK
    if abs(last.y - first.y) < 0.5 * last.size and len(before.pieces) == 1:
        return Ending.TAB
    is_column = first.y < last.y and len(before.pieces) >= 3
    if (
        full
        and not is_closed(last.text)
        and (runs_on if is_column else goes_on(last.text, first.text) and len(last.text) > 25)
    ):
        return Ending.WRAP
    return Ending.PARAGRAPH if is_column else Ending.STOP
