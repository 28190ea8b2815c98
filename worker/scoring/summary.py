"""A text's summary: its totals, its profile and its level, or why it has none."""

from collections.abc import Collection, Sequence

import numpy as np

from shared.result import LevelReason, ScoredSentence, Skipped, Summary
from worker.patterns.inventory import Demands, coverage_of
from worker.recall import Recall
from worker.scoring.legibility import Legibility, has_few_known_words, is_poorly_read
from worker.scoring.levels import LevelScale, level_at
from worker.scoring.profile import histogram_of, profile_of

FEWEST_SENTENCES = 3
FEWEST_WORDS = 30
# Edited text stays far below this share of misspelt words, and a slip or two never counts.
MISSPELT_SHARE = 0.06
_FEWEST_MISSPELT = 4


def summarise(
    sentences: Sequence[ScoredSentence],
    skipped: Sequence[Skipped],
    passages: Sequence[Demands],
    explained: Collection[str],
    scale: LevelScale,
    known: Recall[Legibility],
) -> Summary:
    scores = np.array([sentence.score for sentence in sentences])
    reason = _why_no_level(sentences, skipped, passages, known)
    by_start = {sentence.start: sentence.score for sentence in sentences}
    position = None if reason else scale.position(passages, by_start, explained)
    return Summary(
        sentences=len(sentences),
        words=sum(sentence.words for sentence in sentences),
        syllables=sum(sentence.syllables for sentence in sentences),
        score=profile_of(scores) if sentences else None,
        histogram=histogram_of(scores),
        level=None if position is None else level_at(position),
        level_probabilities=None if position is None else scale.probabilities(position),
        level_reason=reason,
        p_adult=None,
        formulas=None,
        barrier_thresholds=scale.barrier_thresholds,
        coverage=coverage_of(passages),
    )


def _why_no_level(
    sentences: Sequence[ScoredSentence],
    skipped: Sequence[Skipped],
    passages: Sequence[Demands],
    known: Recall[Legibility],
) -> LevelReason | None:
    if is_poorly_read(sentences, skipped):
        return "poorly_read"
    foreign = sum(len(passage.text) for passage in skipped if passage.kind == "not_german")
    if foreign > sum(len(sentence.text) for sentence in sentences):
        return "not_german"
    misspelt = [key for passage in passages for key in passage.misspelt]
    if has_few_known_words(sentences, skipped, set(misspelt), known):
        return "poorly_read"
    if not sentences:
        return "no_prose"
    length = sum(passage.length for passage in passages)
    if len(set(misspelt)) >= _FEWEST_MISSPELT and len(misspelt) >= MISSPELT_SHARE * length:
        return "misspelt"
    return "too_little_text" if len(sentences) < FEWEST_SENTENCES or length < FEWEST_WORDS else None
