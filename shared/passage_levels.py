"""How the level of a sentence or fragment follows from its words, its grammar and its score.

The analysis applies this to every passage, and judging applies it again with what a class knows.
"""

from collections.abc import Iterable, Mapping

from shared.result import LEVELS, Level


def rank_by_content(words: Iterable[int], phrases_and_grammar: Iterable[int]) -> int:
    """From the ranks of distinct words. One word can be guessed if it is just one level up; a phrase cannot.

    A fixed phrase is in both arguments.
    """
    hardest, second, *_ = *sorted(words, reverse=True), 0, 0
    return max(hardest - 1, second, *phrases_and_grammar)


def rank_with_score(
    rank: int, score: float, thresholds: Mapping[Level, float], *, has_reason: bool, hardest_word: int
) -> int:
    """The score needs a cause to show. It also rises with names, so it counts fully for one level only."""
    by_score = len([level for level in LEVELS[:-1] if score > thresholds[level]])
    raised = max(min(by_score, rank + 1), by_score - 1)
    return max(rank, raised if has_reason else min(raised, hardest_word))
