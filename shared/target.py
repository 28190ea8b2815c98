"""Judging a result against a target level. It needs no model, so a stored result serves any target."""

from shared.result import LEVELS, Level, Result, Summary


def set_target(result: Result, level: Level | None) -> None:
    """Mark the barriers for `level` and say whether the text fits; None clears both."""
    summary, sentences = result.summary, result.sentences
    for sentence in sentences:
        sentence.barrier = None if level is None else sentence.score > summary.barrier_thresholds[level]
    barriers = [position for position, sentence in enumerate(sentences) if sentence.barrier]
    summary.target_level = level
    summary.barriers = sorted(barriers, key=lambda position: -sentences[position].score)
    summary.fits = None if level is None else fits(summary, level)


def fits(summary: Summary, target: Level) -> bool | None:
    """By the level estimate; a text too short for one fits when it has no barrier."""
    if summary.score is None:
        return None
    if summary.level is None:
        return summary.score.max <= summary.barrier_thresholds[target]
    return LEVELS.index(summary.level) <= LEVELS.index(target)
