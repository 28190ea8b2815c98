"""Choosing and scaling features, from training rows alone."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from worker.features.declaration import Floats
from worker.scoring.linear import Scaling, with_logarithms

Columns = NDArray[np.intp]

# The 2022 paper drops a feature when this share of the sentences has one value.
NEAR_ZERO_VARIANCE = 0.8


def varied_columns(values: Floats, commonest_share: float = NEAR_ZERO_VARIANCE) -> Columns:
    """Undefined counts as a value. A feature with only one other value tells nothing once imputed."""
    kept = []
    for position, column in enumerate(values.T):
        distinct, counts = np.unique(column, return_counts=True)
        if counts.max() < commonest_share * len(column) and np.isfinite(distinct).sum() > 1:
            kept.append(position)
    return np.array(kept, np.intp)


def is_heavy_tailed(name: str) -> bool:
    return "perplexity" in name or "per_million" in name


def fit_scaling(values: Floats, names: Sequence[str], logarithmic: Sequence[bool]) -> Scaling:
    flags = np.array(logarithmic, np.bool_)
    known = np.ma.masked_invalid(with_logarithms(values, flags))
    low, high, mean, deviation = (
        statistic(axis=0).filled(0) for statistic in (known.min, known.max, known.mean, known.std)
    )
    return Scaling(tuple(names), flags, low, high, mean, np.where(high > low, deviation, 1))


def by_range(scaling: Scaling) -> Scaling:
    """Scaled to a range of one, as WEKA does for its support vector machine."""
    return replace(scaling, deviation=np.where(scaling.high > scaling.low, scaling.high - scaling.low, 1))
