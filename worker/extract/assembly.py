"""From lines to blocks, by rules that all formats share. That is why they give the same sentences."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from shared import limits
from worker.extract.blocks import PROSE_KINDS, Block
from worker.extract.cleaning import SOFT_HYPHEN, clean
from worker.extract.contents import mark_contents
from worker.extract.line_numbers import drop_line_numbers
from worker.extract.lines import Ending, Line, breaks, is_closed, join, wrap_width
from worker.extract.markers import bare_number, is_marker, split_label, split_marker
from worker.extract.refusals import too_many_passages

# A sentence may run on past these, as it does from one page to the next.
_ASIDES = frozenset({"footnote", "page_header", "page_footer", "line_number", "margin", "caption"})
_LONGEST_HEADING = 150
_LARGER = 1.15
_TABS = re.compile(r"[^\t]+")


def assemble(lines: Sequence[Line]) -> list[Block]:
    return [block for block, _ in assemble_with_lines(lines)]


def assemble_with_lines(lines: Sequence[Line]) -> list[tuple[Block, Sequence[Line]]]:
    """Each block, and the lines that it was made from."""
    if len(lines) > limits.MAX_LINES:
        raise too_many_passages()
    tidy = _tidied(lines)
    _mark_headings(tidy)
    body = list(_runs([line for line in tidy if line.kind not in _ASIDES]))
    width = wrap_width([run for run in body if run[0].kind in PROSE_KINDS])
    groups = [group for run in body for group in _groups(run, width)]
    if asides := [line for line in tidy if line.kind in _ASIDES]:
        order = {id(line): index for index, line in enumerate(tidy)}
        groups += [group for run in _runs(asides) for group in _groups(run, None)]
        groups.sort(key=lambda group: order[id(group[0])])
    numbers = list(_item_numbers(groups))
    blocks = (_block(group, numbers[max(index - 1, 0) : index + 2]) for index, group in enumerate(groups))
    return [(block, group) for block, group in zip(blocks, groups, strict=True) if block.text]


def _item_numbers(groups: Sequence[Sequence[Line]]) -> Iterator[int | None]:
    """Bare numbers count only where they go up from 1 in front of sentences."""
    last = 0
    for group in groups:
        text = group[0].text
        bare = bare_number(text)
        last = bare if bare and bare in (1, last + 1) and is_closed(group[-1].text) else 0
        digits = text[:4].partition(".")[0]
        yield int(digits) if digits.isdecimal() and split_marker(text)[0] else last or None


def _tidied(lines: Sequence[Line]) -> list[Line]:
    """Cleaned, cut at the tabs between columns, and with each empty line turned into a stop."""
    tidy: list[Line] = []
    mark_contents(lines)
    lines = drop_line_numbers(lines)
    tabbed = [False, *("\t" in line.text.strip() for line in lines), False]
    for index, line in enumerate(lines):
        in_table = tabbed[index] or tabbed[index + 2]
        for piece in _cells(line, in_table) if tabbed[index + 1] and line.kind in PROSE_KINDS else (line,):
            hyphenated = piece.text.rstrip().endswith((SOFT_HYPHEN, "¬"))
            piece.text = clean(piece.text) if piece.text else ""
            if piece.text:
                piece.text += SOFT_HYPHEN * hyphenated
                tidy.append(piece)
            elif tidy and (line.kind in _ASIDES) == (tidy[-1].kind in _ASIDES):
                tidy[-1].ending = Ending.STOP
    return tidy


def _cells(line: Line, in_table: bool) -> list[Line]:
    """A tab after a marker or a speaker is only a space, and so is a stray one in a sentence."""
    text = line.text.strip()
    spans: list[tuple[int, int]] = []
    leads = False
    for piece in _TABS.finditer(text):
        if words := piece[0].strip():
            start = spans.pop()[0] if leads else piece.end() - len(piece[0].lstrip())
            spans.append((start, piece.start() + len(piece[0].rstrip())))
            leads = is_marker(words) or split_label(words) == len(words)
    if len(spans) == 1 or (len(spans) == 2 and not in_table and is_closed(text)):
        return [line]
    origin = line.span[0]
    cells = [
        replace(line, text=text[start:end], ending=Ending.TAB, span=(origin + start, origin + end))
        for start, end in spans
    ]
    cells[-1].ending = line.ending
    return cells


def _mark_headings(lines: Sequence[Line]) -> None:
    """Lines in bold or large type. A bold 'Lesen Sie den Text.' is still a sentence."""
    sizes: Counter[float] = Counter()
    bold = 0
    for line in lines:
        if line.kind in PROSE_KINDS:
            sizes[line.size] += len(line.text)
            bold += len(line.text) * line.bold
    if not bold and len(sizes) < 2:
        return
    large = _LARGER * sizes.most_common(1)[0][0]
    bold_stands_out = bold < 0.8 * sizes.total()

    def stands_out(line: Line) -> bool:
        return line.kind in PROSE_KINDS and ((line.bold and bold_stands_out) or line.size > large > 0)

    first = 0
    for index, line in enumerate(lines):
        following = lines[index + 1] if index + 1 < len(lines) else None
        if not stands_out(line):
            first = index + 1
            continue
        if following and line.ending is not Ending.STOP and following.size == line.size:
            unfinished = following.text[0].islower() and line.ending is not Ending.TAB
            if stands_out(following) and (line.ending is Ending.WRAP or unfinished):
                continue
            if unfinished and line.ending is not Ending.PARAGRAPH:
                first = index + 1
                continue
        own, before = lines[first : index + 1], lines[first - 1] if first else None
        first = index + 1
        if sum(len(part.text) for part in own) > _LONGEST_HEADING or line.text.endswith((":", ",")):
            continue
        if (
            before
            and before.ending is Ending.WRAP
            and before.size == line.size
            and not is_closed(before.text)
        ):
            continue
        if not is_closed(line.text) or (line.size > large > 0 and line.text.endswith(("?", "!"))):
            for part in own:
                part.kind = "heading"
            line.ending = Ending.STOP


def _runs(lines: Sequence[Line]) -> Iterator[Sequence[Line]]:
    """Lines of one kind with no stop between them."""
    first = 0
    for index, line in enumerate(lines, 1):
        if line.ending is Ending.STOP or index == len(lines) or lines[index].kind != line.kind:
            yield lines[first:index]
            first = index


def _groups(run: Sequence[Line], width: int | None) -> Iterator[Sequence[Line]]:
    if len(run) > 1 and run[0].kind in PROSE_KINDS:
        ends = breaks(run, width)
    else:
        ends = [line.ending is Ending.PARAGRAPH for line in run[:-1]] + [True]
    first = 0
    for index, is_end in enumerate(ends, 1):
        if is_end:
            yield run[first:index]
            first = index


def _block(lines: Sequence[Line], numbers: Sequence[int | None]) -> Block:
    kind = lines[0].kind
    texts = [line.text for line in lines]
    if kind == "heading" and texts[-1].endswith(".") and sum(map(len, texts)) > _LONGEST_HEADING:
        kind = "paragraph"  # The style was chosen for its size.
    if kind in PROSE_KINDS:
        marker, texts[0] = split_marker(texts[0], numbers)
        kind = "list_item" if marker and kind == "paragraph" else kind
    pieces: list[str] = []
    pages: list[tuple[int, int]] = []
    length = 0
    for index, (line, text) in enumerate(zip(lines, texts, strict=True), 1):
        if line.page and (not pages or pages[-1][1] != line.page):
            pages.append((length, line.page))
        cut, between = join(text, texts[index]) if index < len(texts) else (text.endswith(SOFT_HYPHEN), "")
        pieces.append(text[: len(text) - cut] + between)
        length += len(pieces[-1])
    # Cleaned again, since a formula or a gap may span lines.
    return Block(clean("".join(pieces)) if len(pieces) > 1 else pieces[0], kind, tuple(pages))
