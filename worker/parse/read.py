"""From a submission to its parsed sentences and the passages that are skipped."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from shared import limits, media
from shared.result import Skipped
from worker.extract.blocks import Block, Source
from worker.extract.cleaning import visible
from worker.extract.decoding import decode
from worker.extract.formats import extract
from worker.extract.refusals import file_too_large, too_many_passages
from worker.parse.conllu import read_conllu
from worker.parse.prose import Unit, find_units, settle
from worker.parse.reading import PlacedSentence, Reading
from worker.parse.sentence import Parser

# The parser's working memory grows with the batch, and its speed hardly does beyond this.
_BATCH_CHARACTERS = 20_000
# Comments, then the ten columns of a first word.
_STARTS_AS_CONLLU = re.compile(rb"(?:\xef\xbb\xbf)?(?:#.*\n|\r?\n)*+1(?:-\d+)?(?:\t[^\t\n]+){9}\n")


def read(
    source: Source,
    parser: Parser,
    progress: Callable[[float], None] = lambda share: None,
    sized: Callable[[int], None] = lambda characters: None,
) -> Reading:
    """`progress` gets the share done after each batch, and may raise to stop."""
    if _is_conllu(source):
        if len(source.content) > limits.MAX_FILE_BYTES:
            raise file_too_large()
        sized(len(source.content) // 10)
        return read_conllu(visible(decode(source.content)))
    blocks = extract(source, lambda: progress(0))
    text, starts = _lay_out(blocks)
    sized(len(text))
    units = list(islice(find_units(blocks), limits.MAX_PASSAGES + 1))
    if len(units) > limits.MAX_PASSAGES:
        raise too_many_passages()
    sentences, skipped = [], []
    for batch in _batches(units):
        wanted = [blocks[unit.block].text[unit.start : unit.end] for unit in batch if unit.kind is None]
        trees = iter(parser.parse(wanted) if wanted else ())
        for found in batch:
            block, tree = blocks[found.block], next(trees) if found.kind is None else None
            for unit in settle(found, block.text, tree):
                start, page = starts[unit.block] + unit.start, _page(block, unit.start)
                if unit.kind:
                    end = start + unit.end - unit.start
                    part = text[start:end]
                    skipped.append(
                        Skipped(text=part, start=start, end=end, block=unit.block, page=page, kind=unit.kind)
                    )
                elif tree:
                    sentences.append(PlacedSentence(tree, start, unit.block, page))
        progress(1.0 if batch[-1] is units[-1] else (starts[batch[-1].block] + batch[-1].end) / len(text))
    return Reading(text, parser.name, sentences, skipped)


def _is_conllu(source: Source) -> bool:
    """Also on standard input, or saved as a text file."""
    declared = media.declared_type(source.filename, source.media_type)
    if declared not in (None, media.TEXT):
        return declared == media.CONLLU
    start = source.content[:10_000]
    return bool(
        _STARTS_AS_CONLLU.match(start if isinstance(start, bytes) else start.encode(errors="replace"))
    )


def _lay_out(blocks: Sequence[Block]) -> tuple[str, list[int]]:
    """The whole text, and where each block starts in it."""
    pieces: list[str] = []
    starts, length = [], 0
    for block in blocks:
        before = ("\n\n" if pieces else "") if block.before is None else block.before
        pieces += [before, block.text, block.after]
        starts.append(length + len(before))
        length += len(before) + len(block.text) + len(block.after)
    return "".join(pieces), starts


def _batches(units: Sequence[Unit]) -> Iterator[Sequence[Unit]]:
    first = size = 0
    for index, unit in enumerate(units, 1):
        size += unit.end - unit.start if unit.kind is None else 0
        if size >= _BATCH_CHARACTERS or index == len(units):
            yield units[first:index]
            first, size = index, 0


def _page(block: Block, offset: int) -> int | None:
    turn = bisect_right(block.pages, offset, key=lambda turn: turn[0])
    return block.pages[turn - 1][1] if turn else None
