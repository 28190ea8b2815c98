"""A whole submission as its text, its parsed sentences and the passages that are skipped."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from msgspec import Struct

from shared.result import Skipped
from worker.extract.blocks import Block
from worker.parse.sentence import ParsedSentence
from worker.parse.typed import TypedTextParser
from worker.segment.prose import Unit

# The working memory of parser and features grows with the batch, and their speed hardly does beyond this.
_BATCH_CHARACTERS = 20_000


class PlacedSentence(Struct, frozen=True, gc=False):
    sentence: ParsedSentence
    # Where its text starts in the reading's text.
    start: int
    block: int
    page: int | None
    # For an answer option: the characters of its stem, which were parsed in front of it.
    stem: int = 0


@dataclass(frozen=True, slots=True)
class Reading:
    text: str
    parser: str
    sentences: list[PlacedSentence] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    # The skipped passages that a learner reads, such as headings and list items.
    fragments: list[PlacedSentence] = field(default_factory=list)
    # For the sentences that have no tokens yet. Those of CoNLL-U all have them.
    late_parser: TypedTextParser | None = None

    def parse(self, sentences: Iterable[ParsedSentence], working: Callable[[], None] = lambda: None) -> None:
        """Gives tokens to those that have none. `working` is called after each batch."""
        unparsed = [sentence for sentence in sentences if not sentence.tokens]
        for part in batches(unparsed):
            assert self.late_parser
            trees = self.late_parser.parse([sentence.text for sentence in unparsed[part]])
            for sentence, tree in zip(unparsed[part], trees, strict=True):
                sentence.tokens = tree.tokens
            working()

    def add(self, unit: Unit, block: Block, block_start: int, tree: ParsedSentence | None) -> None:
        start, end = block_start + unit.start, block_start + unit.end
        turn = bisect_right(block.pages, unit.start, key=lambda turn: turn[0])
        page = block.pages[turn - 1][1] if turn else None
        if unit.kind:
            text = self.text[start:end]
            self.skipped.append(
                Skipped(text=text, start=start, end=end, block=unit.block, page=page, kind=unit.kind)
            )
        elif tree:
            self.sentences.append(PlacedSentence(tree, start, unit.block, page))


def lay_out(blocks: Sequence[Block]) -> tuple[str, list[int]]:
    """The whole text, and where each block starts in it."""
    pieces: list[str] = []
    starts, length = [], 0
    for block in blocks:
        before = ("\n\n" if pieces else "") if block.before is None else block.before
        pieces += [before, block.text, block.after]
        starts.append(length + len(before))
        length += len(before) + len(block.text) + len(block.after)
    return "".join(pieces), starts


def batches(sentences: Sequence[ParsedSentence]) -> Iterator[slice]:
    first = size = 0
    for end, sentence in enumerate(sentences, 1):
        size += len(sentence.text)
        if size >= _BATCH_CHARACTERS or end == len(sentences):
            yield slice(first, end)
            first, size = end, 0
