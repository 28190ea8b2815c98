"""Cutting a result into the pieces that the report shows."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from shared.report.lean import AnyReason, AnyResult, AnySentence, AnyWord
from shared.result import LEVELS, RANKS, GrammarEntry, Level, Summary

LISTED_BARRIERS = 20
LISTED_WITHOUT_TARGET = 5
LIKELY = 0.8
QUOTED_PLACES = 4
BLANK_LINE = re.compile(r"\n\s*\n")

Entry = TypeVar("Entry", bound=AnyWord | GrammarEntry)
Place = TypeVar("Place", tuple[int, int], tuple[int, int, int])


@dataclass(slots=True)
class Stretch:
    start: int
    end: int
    sentence: AnySentence | None = None
    rank: int | None = None


class NewThings:
    """The words and grammar above the target, hardest first, and where they stand."""

    def __init__(self, result: AnyResult) -> None:
        lemmas, codes = set(result.summary.new_words), set(result.summary.new_grammar)
        self.words = _hardest_first(entry for entry in result.vocabulary if entry.lemma in lemmas)
        self.grammar = _hardest_first(entry for entry in result.grammar if entry.code in codes)
        self._text = result.text
        self._word_places, self._grammar_places = _places(self.words), _places(self.grammar)

    def words_in(self, passage: AnySentence) -> list[AnyWord]:
        places = _between(self._word_places, passage.start, passage.end)
        return [self.words[number] for number in dict.fromkeys(number for _, _, number in places)]

    def grammar_in(self, passage: AnySentence) -> list[GrammarEntry]:
        places = _between(self._grammar_places, passage.start, passage.end)
        return [self.grammar[number] for number in dict.fromkeys(number for _, _, number in places)]

    def quoted(self, entry: GrammarEntry, passage: AnySentence | None = None) -> str:
        """A pattern's words in a passage, or at its first places."""
        spans = _between(entry.spans, passage.start, passage.end) if passage else entry.spans[:QUOTED_PLACES]
        return " … ".join(self._text[start:end] for start, end in spans)

    def marked(self, start: int, end: int) -> Iterator[tuple[str, bool]]:
        """A stretch of the text in pieces, each with whether it is a new word."""
        for left, right, _ in _between(self._word_places, start, end):
            if start <= left and right <= end:
                yield from ((self._text[start:left], False), (self._text[left:right], True))
                start = right
        yield self._text[start:end], False


def _hardest_first(entries: Iterable[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: -RANKS[entry.level])


def _places(entries: Sequence[Entry]) -> list[tuple[int, int, int]]:
    return sorted((start, end, number) for number, entry in enumerate(entries) for start, end in entry.spans)


def _between(places: list[Place], start: int, end: int) -> list[Place]:
    return places[bisect_left(places, (start,)) : bisect_left(places, (end,))]


def listed_sentences(result: AnyResult) -> list[AnySentence]:
    """The barriers or, without a target, the hardest sentences; hardest first."""
    if result.summary.target_level is None:
        sentences: Sequence[AnySentence] = result.sentences
        return sorted(sentences, key=lambda sentence: -sentence.score)[:LISTED_WITHOUT_TARGET]
    return [result.sentences[position] for position in result.summary.barriers[:LISTED_BARRIERS]]


def paragraphs(result: AnyResult) -> Iterator[list[Stretch]]:
    """The whole text, as scored sentences and what stands between them."""
    ranks = {sentence.start: rank for rank, sentence in enumerate(listed_sentences(result), 1)}
    paragraph: list[Stretch] = []
    position = 0
    for sentence in [*result.sentences, None]:
        end = sentence.start if sentence else len(result.text)
        for gap in BLANK_LINE.finditer(result.text, position, end):
            yield [*paragraph, Stretch(position, gap.start())]
            paragraph, position = [], gap.end()
        paragraph.append(Stretch(position, end))
        if sentence:
            paragraph.append(Stretch(sentence.start, sentence.end, sentence, ranks.get(sentence.start)))
            position = sentence.end
    yield paragraph


def marked_words(sentence: AnySentence, reason: AnyReason) -> list[str]:
    """The words that a reason points at; none when it is about the whole sentence."""
    words = [sentence.text[start - sentence.start : end - sentence.start] for start, end in reason.spans]
    return [] if words == [sentence.text] else words


def likely_levels(summary: Summary) -> tuple[Level, Level, float]:
    """The run of levels around the estimate that holds at least 80%, and how much it holds."""
    assert summary.level
    assert summary.level_probabilities
    shares = [summary.level_probabilities.get(level, 0.0) for level in LEVELS]
    low = high = LEVELS.index(summary.level)
    while sum(shares[low : high + 1]) < LIKELY and high - low < len(LEVELS) - 1:
        if high == len(LEVELS) - 1 or (low > 0 and shares[low - 1] > shares[high + 1]):
            low -= 1
        else:
            high += 1
    return LEVELS[low], LEVELS[high], sum(shares[low : high + 1])
