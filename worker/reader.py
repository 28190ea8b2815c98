"""The first stages, from a source to its sentences: extract, segment and parse."""

from collections.abc import Callable

from worker.extract.blocks import Source
from worker.extract.formats import extract
from worker.grammar.fragments import is_sentence
from worker.memo import Memo
from worker.parse.conllu import is_conllu, read_conllu_file
from worker.parse.reading import PlacedSentence, Reading, lay_out
from worker.parse.sentence import ParsedSentence, Parser
from worker.parse.typed import TypedTextParser
from worker.segment.fragments import fragments_to_read
from worker.segment.prose import Unit, segment, settle


def read(source: Source, parser: Parser) -> Reading:
    """With every tree."""
    reading = skim(source, parser, Memo())
    reading.parse(placed.sentence for placed in (*reading.sentences, *reading.fragments))
    return reading


def skim(
    source: Source,
    parser: Parser,
    memo: Memo,
    working: Callable[[], None] = lambda: None,
    sized: Callable[[int], None] = lambda characters: None,
) -> Reading:
    """Parses only what may or may not be a sentence. `Reading.parse` gives the others their tokens."""
    if is_conllu(source):
        sized(len(source.content) // 10)
        # A memo knows a sentence by its words, but here the same words may come with another tree.
        memo.forget()
        return read_conllu_file(source.content)
    blocks = extract(source, working)
    text, starts = lay_out(blocks)
    sized(len(text))
    typed = TypedTextParser(parser, text)
    memo.suit(typed.habits)
    reading = Reading(text, parser.name, late_parser=typed)
    units = segment(blocks, memo.units)
    trees = [
        None if unit.kind else ParsedSentence(blocks[unit.block].text[unit.start : unit.end], [])
        for unit in units
    ]
    doubtful = [(unit, tree) for unit, tree in zip(units, trees, strict=True) if tree and unit.needs]
    no_sentences = _no_sentences(doubtful, reading, memo, working)
    for found, tree in zip(units, trees, strict=True):
        block = blocks[found.block]
        for unit in settle(found, block.text, tree is not None and tree not in no_sentences):
            reading.add(unit, block, starts[unit.block], tree)
    parsed = {tree.text: tree for tree in no_sentences}
    for passage, stem in fragments_to_read(text, reading.skipped, memo.are_german):
        tree = parsed.get(stem + passage.text) or ParsedSentence(stem + passage.text, [])
        start = passage.start - len(stem)
        reading.fragments.append(PlacedSentence(tree, start, passage.block, passage.page, len(stem)))
    return reading


def _no_sentences(
    doubtful: list[tuple[Unit, ParsedSentence]], reading: Reading, memo: Memo, working: Callable[[], None]
) -> set[ParsedSentence]:
    """Those whose parse does not show what their unit needs."""

    def anew(missing: list[int]) -> list[bool]:
        asked = [doubtful[at] for at in missing]
        reading.parse([tree for _, tree in asked], working)
        return [is_sentence(tree, unit.needs) for unit, tree in asked]

    verdicts = memo.are_sentences.many([f"{unit.needs} {tree.text}" for unit, tree in doubtful], anew)
    return {tree for (_, tree), counts in zip(doubtful, verdicts, strict=True) if not counts}
