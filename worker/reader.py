"""The first stages, from a source to its parsed sentences: extract, segment and parse."""

from collections.abc import Callable, Sequence
from functools import partial

from worker.extract.blocks import Block, Source
from worker.extract.formats import extract
from worker.grammar.fragments import is_sentence
from worker.memo import Memo
from worker.parse.conllu import is_conllu, read_conllu_file
from worker.parse.reading import PlacedSentence, Reading, lay_out, parser_batches
from worker.parse.sentence import ParsedSentence, Parser
from worker.parse.typed import TypedTextParser
from worker.segment.fragments import fragments_to_read
from worker.segment.prose import Unit, segment, settle

_FRAGMENTS_AT_ONCE = 500


def read(
    source: Source,
    parser: Parser,
    progress: Callable[[float], None] = lambda share: None,
    sized: Callable[[int], None] = lambda characters: None,
    memo: Memo | None = None,
) -> Reading:
    """A sentence that `memo` knows is left without tokens, until `Reading.parse` asks for them."""
    if is_conllu(source):
        sized(len(source.content) // 10)
        return read_conllu_file(source.content)
    blocks = extract(source, lambda: progress(0))
    text, starts = lay_out(blocks)
    sized(len(text))
    parser, memo = TypedTextParser(parser, text), memo or Memo()
    memo.suit(parser.habits)
    units = segment(blocks, memo.units)
    reading = Reading(text, parser.name, late_parser=parser)
    no_sentences: dict[str, ParsedSentence] = {}
    for batch in parser_batches(units):
        for found, tree in zip(batch, _trees(batch, blocks, reading, memo), strict=True):
            block, counts = blocks[found.block], tree is not None
            if tree and found.needs:
                verdict = partial(is_sentence, tree, found.needs)
                if not (counts := memo.are_sentences.one(_verdict_key(found, tree), verdict)):
                    no_sentences[tree.text] = tree
            for unit in settle(found, block.text, counts):
                reading.add(unit, block, starts[unit.block], tree)
        progress(1.0 if batch[-1] is units[-1] else (starts[batch[-1].block] + batch[-1].end) / len(text))
    for passage, stem in fragments_to_read(text, reading.skipped):
        tree = no_sentences.get(stem + passage.text) or ParsedSentence(stem + passage.text, [])
        start = passage.start - len(stem)
        reading.fragments.append(PlacedSentence(tree, start, passage.block, passage.page, len(stem)))
    for first in range(0, len(reading.fragments), _FRAGMENTS_AT_ONCE):
        part = reading.fragments[first : first + _FRAGMENTS_AT_ONCE]
        reading.parse(each.sentence for each in part if fragment_key(each) not in memo.fragments.earlier)
        progress(1.0)
    return reading


def fragment_key(place: PlacedSentence) -> str:
    return f"{place.stem} {place.sentence.text}"


def _verdict_key(unit: Unit, tree: ParsedSentence) -> str:
    return f"{unit.needs} {tree.text}"


def _trees(
    units: Sequence[Unit], blocks: Sequence[Block], reading: Reading, memo: Memo
) -> list[ParsedSentence | None]:
    """None for a unit that is skipped whatever its parse."""

    def is_known(unit: Unit, tree: ParsedSentence) -> bool:
        if unit.needs:
            return _verdict_key(unit, tree) in memo.are_sentences.earlier
        return tree.text in memo.sentences.earlier

    trees = [
        None if unit.kind else ParsedSentence(blocks[unit.block].text[unit.start : unit.end], [])
        for unit in units
    ]
    reading.parse(tree for unit, tree in zip(units, trees, strict=True) if tree and not is_known(unit, tree))
    return trees
