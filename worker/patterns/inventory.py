"""A text's grammar: each pattern with all its places."""

from collections.abc import Iterable, Sequence

from shared.patterns import PATTERNS
from shared.result import GrammarEntry
from worker.parse.reading import PlacedSentence
from worker.patterns import Findings
from worker.patterns.ranges import joined, offsets


def grammar_of(sentences: Sequence[PlacedSentence], findings: Iterable[Findings]) -> list[GrammarEntry]:
    spans: dict[str, list[tuple[int, int]]] = {}
    for placed, found in zip(sentences, findings, strict=True):
        for code, occurrences in found.items():
            if PATTERNS[code].is_grammar:
                ranges = joined(part for occurrence in occurrences for part in occurrence)
                spans.setdefault(code, []).extend(offsets(ranges, placed.sentence.tokens, placed.start))
    return [GrammarEntry(code=code, level=PATTERNS[code].level, spans=spans[code]) for code in spans]
