"""The CEFR estimate: cut points on the sentence profile."""

import math
from itertools import pairwise
from pathlib import Path
from typing import Self

from pydantic import BaseModel

from shared.result import LEVELS, Level, ScoreProfile

FILE = "levels.json"
FEWEST_SENTENCES = 3
FEWEST_WORDS = 30


def demand(profile: ScoreProfile) -> float:
    """Halfway between the text's typical sentence and its hard ones.

    The maximum is left out because it grows with length alone. The logarithm evens out the spread, which
    is wider among hard texts.
    """
    return math.log((profile.mean + profile.p80) / 2)


class LevelScale(BaseModel):
    """An ordinal logistic model: one cut point between each two levels, and one spread."""

    cut_points: list[float]
    spread: float
    barrier_thresholds: dict[Level, float]

    def save(self, folder: Path) -> None:
        (folder / FILE).write_text(self.model_dump_json(indent=1) + "\n", "utf-8")

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls.model_validate_json((folder / FILE).read_bytes())

    def level(self, profile: ScoreProfile) -> Level:
        return LEVELS[sum(demand(profile) > cut for cut in self.cut_points)]

    def probabilities(self, profile: ScoreProfile) -> dict[Level, float]:
        at_most = [1 / (1 + math.exp((demand(profile) - cut) / self.spread)) for cut in self.cut_points]
        steps = pairwise([0.0, *at_most, 1.0])
        return {level: upper - lower for level, (lower, upper) in zip(LEVELS, steps, strict=True)}
