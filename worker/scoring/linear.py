"""Linear models over named features, with the statistics of the data that they were fitted on."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from worker.features.declaration import Floats


@dataclass(frozen=True)
class Scaling:
    """Turns feature values into z-scores. An undefined value counts as the mean."""

    names: tuple[str, ...]
    # Skewed features enter as their logarithm; the statistics below are taken after it.
    logarithmic: NDArray[np.bool_]
    # The range seen in training. Nothing is known of values beyond it, so they count as its ends.
    low: Floats
    high: Floats
    mean: Floats
    deviation: Floats

    def z_scores(self, values: Floats) -> Floats:
        bounded = np.clip(with_logarithms(values, self.logarithmic), self.low, self.high)
        scores = (bounded - self.mean) / self.deviation
        scores[np.isnan(scores)] = 0
        return scores


def with_logarithms(values: Floats, logarithmic: NDArray[np.bool_]) -> Floats:
    # Unlike log, arcsinh is defined at 0 and below.
    return np.arcsinh(values, out=values.copy(), where=logarithmic)


@dataclass(frozen=True)
class LinearModel:
    scaling: Scaling
    weights: Floats
    intercept: float

    def terms(self, values: Floats) -> Floats:
        """What each feature adds to each row's prediction."""
        return self.scaling.z_scores(values) * self.weights

    def predict(self, values: Floats) -> Floats:
        return np.asarray(self.terms(values).sum(axis=1) + self.intercept)

    def as_json(self) -> dict[str, Any]:
        scaling = self.scaling
        numbers = np.column_stack([self.weights, scaling.low, scaling.high, scaling.mean, scaling.deviation])
        return {
            "intercept": self.intercept,
            "columns": ["weight", "low", "high", "mean", "deviation"],
            "features": dict(zip(scaling.names, numbers.tolist(), strict=True)),
            "logarithmic": [
                name for name, log in zip(scaling.names, scaling.logarithmic, strict=True) if log
            ],
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        names = tuple(stored["features"])
        weights, *statistics = np.array(list(stored["features"].values()), np.float64).T.copy()
        logarithmic = np.isin(names, stored["logarithmic"])
        return cls(Scaling(names, logarithmic, *statistics), weights, stored["intercept"])
