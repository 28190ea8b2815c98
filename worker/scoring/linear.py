"""Linear models over named features, with the statistics of the data that they were fitted on."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from worker.features.catalogue import BY_NAME, COUNTERS
from worker.features.declaration import Floats
from worker.features.measuring import Formulary

_STATISTICS = ("logarithmic", "low", "high", "mean", "deviation")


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

    @cached_property
    def formulary(self) -> Formulary:
        return Formulary([BY_NAME[name] for name in self.names], COUNTERS)

    def z_scores(self, values: Floats) -> Floats:
        scores = with_logarithms(values, self.logarithmic).clip(self.low, self.high)
        scores -= self.mean
        scores /= self.deviation
        scores[np.isnan(scores)] = 0
        return scores

    def as_json(self) -> dict[str, dict[str, Any]]:
        rows = zip(*(getattr(self, statistic).tolist() for statistic in _STATISTICS), strict=True)
        return {
            name: dict(zip(_STATISTICS, row, strict=True)) for name, row in zip(self.names, rows, strict=True)
        }

    @classmethod
    def from_json(cls, stored: dict[str, dict[str, Any]]) -> Self:
        return cls(tuple(stored), *(np.array([row[key] for row in stored.values()]) for key in _STATISTICS))


def with_logarithms(values: Floats, logarithmic: NDArray[np.bool_]) -> Floats:
    values = values.copy()
    # Unlike log, arcsinh is defined at 0 and below.
    values[:, logarithmic] = np.arcsinh(values[:, logarithmic])
    return values


@dataclass(frozen=True)
class LinearModel:
    scaling: Scaling
    weights: Floats
    intercept: float

    def predict(self, values: Floats) -> Floats:
        return self.scaling.z_scores(values) @ self.weights + self.intercept

    def save(self, file: Path) -> None:
        rows = zip(self.scaling.as_json().items(), self.weights.tolist(), strict=True)
        features = {name: {"weight": weight, **statistics} for (name, statistics), weight in rows}
        file.write_text(json.dumps({"intercept": self.intercept, "features": features}) + "\n", "utf-8")

    @classmethod
    def load(cls, file: Path) -> Self:
        stored = json.loads(file.read_bytes())
        weights = np.array([row["weight"] for row in stored["features"].values()])
        return cls(Scaling.from_json(stored["features"]), weights, stored["intercept"])
