"""The CEFR level of a text and of each sentence."""

import math
from bisect import bisect_right
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Self

import numpy as np
from pydantic import BaseModel

from shared.passage_levels import rank_by_content, rank_with_score
from shared.result import LEVELS, Level
from worker.patterns.inventory import GRAMMAR_RANKS, Demands
from worker.scoring.level_inputs import INPUTS, level_inputs, word_inputs

FILE = "levels.json"
# On the scale of positions A1 is 0 and C1 is 4, and these lie between the levels.
BOUNDS = np.arange(len(LEVELS) - 1) + 0.5
_STRETCH_WORDS = 50
_HARDEST_SHARE = 1 / 3


class Ordinal(BaseModel):
    """An ordinal logistic model: a weighted sum, and a cut point between each two levels."""

    weights: dict[str, float]
    cut_points: list[float]

    def position(self, inputs: Sequence[float]) -> float:
        value = sum(weight * inputs[INPUTS.index(name)] for name, weight in self.weights.items())
        cuts = self.cut_points
        within = min(max(value, cuts[0]), cuts[-1])
        below = min(bisect_right(cuts, within), len(cuts) - 1) - 1
        step = (within - cuts[below]) / (cuts[below + 1] - cuts[below])
        return below + 0.5 + step + (value - within) * (len(cuts) - 1) / (cuts[-1] - cuts[0])


class LevelScale(BaseModel):
    """A model of all inputs averages, but a reader stumbles: so words and grammar each set a floor."""

    whole: Ordinal
    words: Ordinal
    grammar: Ordinal
    # How far the text may lie below what its words, its grammar and its hardest third say, in levels.
    word_margin: float
    grammar_margin: float
    stretch_margin: float
    spread: float
    barrier_thresholds: dict[Level, float]

    def save(self, folder: Path) -> None:
        (folder / FILE).write_text(self.model_dump_json(indent=1) + "\n", "utf-8")

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls.model_validate_json((folder / FILE).read_bytes())

    def position(
        self, passages: Sequence[Demands], scores: Mapping[int, float], explained: Collection[str]
    ) -> float:
        whole = self.position_of(level_inputs(passages, scores, explained))
        stretches = list(_stretches(passages))
        if len(stretches) < 2:
            return whole
        stretches.sort(key=lambda stretch: -self.words.position(word_inputs(stretch, explained)))
        hardest = [
            passage for part in stretches[: math.ceil(len(stretches) * _HARDEST_SHARE)] for passage in part
        ]
        return max(whole, self.whole.position(level_inputs(hardest, scores, explained)) - self.stretch_margin)

    def position_of(self, inputs: Sequence[float]) -> float:
        return max(
            self.whole.position(inputs),
            self.words.position(inputs) - self.word_margin,
            self.grammar.position(inputs) - self.grammar_margin,
        )

    def probabilities(self, position: float) -> dict[Level, float]:
        at_most = (1 - np.tanh((position - BOUNDS) / self.spread / 2)) / 2
        steps = pairwise([0.0, *at_most.tolist(), 1.0])
        return {level: upper - lower for level, (lower, upper) in zip(LEVELS, steps, strict=True)}

    def sentence_level(
        self, demands: Demands, score: float, has_reason: bool, explained: Collection[str] = ()
    ) -> Level:
        rank = rank_with_score(
            _rank_by_content(demands, explained),
            score,
            self.barrier_thresholds,
            has_reason=has_reason,
            hardest_word=max([0, *[use.rank for use in demands.uses]]),
        )
        return LEVELS[rank]


def level_at(position: float) -> Level:
    return LEVELS[int(np.searchsorted(BOUNDS, position))]


def passage_level(demands: Demands, explained: Collection[str]) -> Level:
    """By words and grammar alone."""
    return LEVELS[_rank_by_content(demands, explained)]


def _rank_by_content(demands: Demands, explained: Collection[str]) -> int:
    distinct = {use.lemma: use for use in demands.uses if use.lemma not in explained}.values()
    phrases = [use.rank for use in distinct if use.size > 1]
    return rank_by_content(
        [use.rank for use in distinct], [*phrases, *map(GRAMMAR_RANKS.__getitem__, demands.grammar)]
    )


def _stretches(passages: Sequence[Demands]) -> Iterator[Sequence[Demands]]:
    """Runs of whole blocks. What is left at the end is one too, if it is half as long."""
    first = length = 0
    for index, passage in enumerate(passages):
        if length >= _STRETCH_WORDS and passage.block != passages[index - 1].block:
            yield passages[first:index]
            first, length = index, 0
        length += passage.length
    if 2 * length >= _STRETCH_WORDS:
        yield passages[first:]
