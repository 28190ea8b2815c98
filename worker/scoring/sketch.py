"""The sketch: a small sentence embedding, distilled from a large encoder.

It is linear in the sentence's features and word pieces, and was fitted on sentences without ratings.
"""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from worker.scoring.linear import Scaling
from worker.scoring.pieces import PieceVocabulary

FILE = "sketch.npz"


@dataclass(frozen=True)
class Sketch:
    scaling: Scaling
    vocabulary: PieceVocabulary
    # Features by dimensions, and pieces by dimensions.
    feature_vectors: NDArray[np.float32]
    piece_vectors: NDArray[np.float32]
    # For each reason: the z-scores of sentences without it, as intercepts and slopes over the z-score of
    # their length.
    baselines: dict[str, NDArray[np.float32]]

    def save(self, folder: Path) -> None:
        steps = np.maximum(np.abs(self.piece_vectors).max(axis=0), np.finfo(np.float32).tiny) / 127
        description = {
            "features": self.scaling.as_json(),
            "pieces": self.vocabulary.pieces,
            "reasons": list(self.baselines),
        }
        np.savez_compressed(
            folder / FILE,
            description=np.frombuffer(json.dumps(description).encode(), np.uint8),
            feature_vectors=self.feature_vectors,
            piece_vectors=(self.piece_vectors / steps).round().astype(np.int8),
            steps=steps,
            baselines=np.array(list(self.baselines.values())),
        )

    @classmethod
    def load(cls, folder: Path) -> Self:
        with np.load(folder / FILE) as stored:
            description = json.loads(stored["description"].tobytes())
            return cls(
                Scaling.from_json(description["features"]),
                PieceVocabulary(description["pieces"]),
                stored["feature_vectors"],
                stored["piece_vectors"] * stored["steps"],
                dict(zip(description["reasons"], stored["baselines"], strict=True)),
            )
