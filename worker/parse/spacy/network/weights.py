"""The model's layers as plain arrays."""

import sys
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from shared.errors import SetupError

if TYPE_CHECKING:
    from spacy.language import Language

Floats = NDArray[np.float32]
Indices = NDArray[np.intp]

# BLAS rounds a row's sums by its place in the matrix, which moves a score by up to about 0.00002.
CLOSE_CALL = np.float32(0.0002)

FIX = "Unset LESBAR_PARSER_MODEL and run `lesbar setup`."


def load_pipeline(folder: Path, unused: list[str]) -> "Language":
    # thinc imports PyTorch wherever that is installed, which takes seconds and 180 MB.
    hide_torch = "torch" not in sys.modules
    if hide_torch:
        sys.modules["torch"] = None  # type: ignore[assignment]
    try:
        import spacy
    finally:
        if hide_torch:
            del sys.modules["torch"]
    try:
        return spacy.load(folder, exclude=unused)
    except (OSError, ValueError, KeyError) as error:
        raise SetupError(f"The spaCy model in {folder} cannot be loaded ({error!r}). {FIX}") from error


def layers(nlp: "Language", component: str, name: str) -> list[Any]:
    """A component's thinc layers of one kind, in the order in which data passes them."""
    model = nlp.get_pipe(component).model  # type: ignore[attr-defined]
    return [layer for layer in model.walk(order="dfs_pre") if layer.name == name]


@dataclass(frozen=True, slots=True)
class Linear:
    weights: Floats
    bias: Floats

    @classmethod
    def of(cls, layer: Any) -> "Linear":
        return cls(np.ascontiguousarray(layer.get_param("W").T), layer.get_param("b"))

    def __call__(self, rows: Floats) -> Floats:
        result = rows @ self.weights
        result += self.bias
        return result


class NormedMaxout:
    """A maxout layer and the layer normalisation after it."""

    def __init__(self, maxout: Any, norm: Any) -> None:
        # Piece, input, unit: the maximum then runs over whole arrays.
        self.weights: Floats = np.ascontiguousarray(maxout.get_param("W").transpose(1, 2, 0))
        self.bias: Floats = np.ascontiguousarray(maxout.get_param("b").T[:, None, :])
        self._gain: Floats = norm.get_param("G")
        self._shift: Floats = norm.get_param("b")
        self._average = np.full(len(self._gain), 1 / len(self._gain), np.float32)

    def activate(self, pieces: Floats) -> Floats:
        """The last three axes of `pieces` are piece, word and unit."""
        result: Floats = np.maximum.reduce(pieces, axis=-3)
        result -= (result @ self._average)[..., None]
        variance = (result * result) @ self._average
        result *= (1 / np.sqrt(variance + np.float32(1e-8)))[..., None]
        result *= self._gain
        result += self._shift
        return result


def close_calls(scores: Floats, best: Indices) -> Indices:
    """The rows in which rounding might have chosen another column than `best`."""
    near = scores > (scores[np.arange(len(best)), best] - CLOSE_CALL)[:, None]
    if np.count_nonzero(near) == len(best):
        return best[:0]
    return np.flatnonzero(near.sum(axis=1) > 1)
