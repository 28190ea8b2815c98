"""Judging a result against a target level. It needs no model, so a stored result serves any target."""

from collections.abc import Sequence
from typing import NamedTuple

from shared.result import RANKS, Level, Result, Summary


class Outline(NamedTuple):
    """All that judging needs of a result besides its summary."""

    scores: Sequence[float]
    # Each sentence's. Results of format 1 have none, and are judged by their scores.
    levels: Sequence[Level | None]
    # What is above the lowest level, by lemma and by code.
    words: dict[str, Level]
    grammar: dict[str, Level]
    # That of the hardest heading, list item or other passage that is no sentence.
    fragments: Level | None


def outline_of(result: Result) -> Outline:
    return Outline(
        [sentence.score for sentence in result.sentences],
        [sentence.level for sentence in result.sentences],
        {entry.lemma: entry.level for entry in result.vocabulary if RANKS[entry.level]},
        {entry.code: entry.level for entry in result.grammar if RANKS[entry.level]},
        max((passage.level for passage in result.skipped if passage.level), default=None),
    )


def set_target(result: Result, level: Level | None) -> None:
    """Mark the barriers for `level` and say whether the text fits; None clears both."""
    barriers = apply_target(result.summary, outline_of(result), level)
    for sentence, barrier in zip(result.sentences, barriers, strict=True):
        sentence.barrier = barrier


def apply_target(summary: Summary, outline: Outline, target: Level | None) -> Sequence[bool | None]:
    """Fills in the summary's verdict, and returns for each sentence whether it is a barrier."""
    summary.target_level = target
    if target is None:
        summary.fits, summary.barriers, summary.new_words, summary.new_grammar = None, [], [], []
        return [None] * len(outline.scores)
    rank, threshold = RANKS[target], summary.barrier_thresholds[target]
    barriers = [
        RANKS[level] > rank if level else score > threshold
        for score, level in zip(outline.scores, outline.levels, strict=True)
    ]
    summary.barriers = sorted(
        (position for position, barrier in enumerate(barriers) if barrier),
        key=lambda position: (-RANKS[outline.levels[position] or target], -outline.scores[position]),
    )
    summary.new_words = [lemma for lemma, level in outline.words.items() if RANKS[level] > rank]
    summary.new_grammar = [code for code, level in outline.grammar.items() if RANKS[level] > rank]
    summary.fits = _fits(summary, outline, target)
    return barriers


def _fits(summary: Summary, outline: Outline, target: Level) -> bool | None:
    if summary.level:
        return RANKS[summary.level] <= RANKS[target]
    if summary.level_reason != "too_little_text":
        return None
    return not summary.barriers and RANKS[outline.fragments or target] <= RANKS[target]
