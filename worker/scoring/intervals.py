"""The 80% interval around a score."""

import numpy as np
from pydantic import BaseModel

from worker.features.declaration import Floats
from worker.scoring.scale import HIGHEST, LOWEST

COVERAGE = 0.8


class Intervals(BaseModel):
    """Half the width at a few scores, since errors are smaller among easy sentences."""

    scores: list[float]
    half_widths: list[float]

    def around(self, scores: Floats) -> tuple[Floats, Floats]:
        half_widths = np.interp(scores, self.scores, self.half_widths)
        return np.maximum(scores - half_widths, LOWEST), np.minimum(scores + half_widths, HIGHEST)
