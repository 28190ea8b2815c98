"""Cutting a result into the pieces that the report shows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from shared.result import LEVELS, Level, Reason, Result, ScoredSentence, Summary

LISTED_BARRIERS = 20
LISTED_WITHOUT_TARGET = 5
LIKELY = 0.8
BLANK_LINE = re.compile(r"\n\s*\n")


@dataclass(frozen=True)
class Stretch:
    text: str
    sentence: ScoredSentence | None = None
    rank: int | None = None


def listed_sentences(result: Result) -> list[ScoredSentence]:
    """The barriers or, without a target, the hardest sentences; hardest first."""
    if result.summary.target_level is None:
        return sorted(result.sentences, key=lambda sentence: -sentence.score)[:LISTED_WITHOUT_TARGET]
    return [result.sentences[position] for position in result.summary.barriers[:LISTED_BARRIERS]]


def paragraphs(result: Result) -> Iterator[list[Stretch]]:
    """The whole text, as scored sentences and what stands between them."""
    ranks = {sentence.start: rank for rank, sentence in enumerate(listed_sentences(result), 1)}
    paragraph: list[Stretch] = []
    position = 0
    for sentence in [*result.sentences, None]:
        first, *later = BLANK_LINE.split(result.text[position : sentence.start if sentence else None])
        paragraph.append(Stretch(first))
        for text in later:
            yield paragraph
            paragraph = [Stretch(text)]
        if sentence:
            paragraph.append(Stretch(sentence.text, sentence, ranks.get(sentence.start)))
            position = sentence.end
    yield paragraph


def marked_words(sentence: ScoredSentence, reason: Reason) -> list[str]:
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
