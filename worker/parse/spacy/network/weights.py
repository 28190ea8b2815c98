"""The model's layers as plain arrays."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from worker.derived import Arrays

Floats = NDArray[np.float32]
Indices = NDArray[np.intp]

# A row's sums are rounded by its place in the batch, which moves a score by up to about 0.00005.
CLOSE_CALL = np.float32(0.0005)


@dataclass(frozen=True, slots=True)
class Linear:
    weights: Floats
    bias: Floats

    @classmethod
    def of(cls, layer: Arrays) -> "Linear":
        return cls(np.ascontiguousarray(layer["W"].T), layer["b"])

    def __call__(self, rows: Floats) -> Floats:
        result = rows @ self.weights
        result += self.bias
        return result


class NormedMaxout:
    """A maxout layer and the layer normalisation after it."""

    def __init__(self, maxout: Arrays, norm: Arrays) -> None:
        # Piece, input, unit: the maximum then runs over whole arrays.
        self.weights: Floats = np.ascontiguousarray(maxout["W"].transpose(1, 2, 0))
        self.bias: Floats = np.ascontiguousarray(maxout["b"].T[:, None, :])
        self._gain: Floats = norm["G"]
        self._shift: Floats = norm["b"]
        self._average = np.full(len(self._gain), 1 / len(self._gain), np.float32)

    def activate(self, pieces: Floats) -> Floats:
        """The last three axes of `pieces` are piece, word and unit."""
        result: Floats = np.maximum.reduce(pieces, axis=-3)
        result -= (result @ self._average)[..., None]
        variance = np.vecdot(result, result) * self._average[0]
        result *= (1 / np.sqrt(variance + np.float32(1e-8)))[..., None]
        result *= self._gain
        result += self._shift
        return result


def close_calls(scores: Floats, best: Indices) -> Indices:
    """The rows in which rounding might have chosen another column than `best`. Overwrites the best scores."""
    starts = np.arange(0, scores.size, scores.shape[1])
    places = starts + best
    highest = scores.take(places)
    scores.put(places, -np.inf)
    margins: Floats = highest - scores.take(starts + scores.argmax(axis=1))
    return (margins < CLOSE_CALL).nonzero()[0]
