"""A document's profile: how its sentence scores are spread."""

import math

import numpy as np

from shared.result import Band, ScoreProfile
from worker.features.declaration import Floats
from worker.scoring.scale import HIGHEST, LOWEST

BAND_WIDTH = 0.5
_BANDS = round((HIGHEST - LOWEST) / BAND_WIDTH)


def profile_of(scores: Floats) -> ScoreProfile:
    ordered = np.sort(scores)
    # A sentence's own score rather than one between two, so that a text said twice has the same profile.
    p80 = ordered[math.ceil(len(ordered) * 4 / 5) - 1]
    return ScoreProfile(mean=round(float(ordered.mean()), 4), p80=float(p80), max=float(ordered[-1]))


def histogram_of(scores: Floats) -> list[Band]:
    positions = np.minimum((scores - LOWEST) // BAND_WIDTH, _BANDS - 1).astype(np.intp)
    return [
        Band(
            low=LOWEST + band * BAND_WIDTH,
            high=LOWEST + (band + 1) * BAND_WIDTH,
            count=count,
            share=count / len(scores) if count else 0.0,
        )
        for band, count in enumerate(np.bincount(positions, minlength=_BANDS).tolist())
    ]
