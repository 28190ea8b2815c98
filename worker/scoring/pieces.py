"""Word pieces. A linear model on their embeddings folds into one weight a piece, so serving needs no encoder."""

import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Self

import numpy as np
from tokenizers.models import WordPiece

from worker.features.declaration import Floats
from worker.features.spelling import PLACEHOLDER, plain_form
from worker.features.tally import Batch
from worker.features.tokens import tokens_of

# Every sentence counts as having this many average pieces more, so that chance weighs less in a short one.
PRIOR_PIECES = 8

_UNKNOWN = "[UNK]"
_PARTS = re.compile(r"[^\W_]+|\S")
_TYPOGRAPHY = str.maketrans(dict.fromkeys("„“”«»‚‘‹›", '"') | {"’": "'", "—": "-", "–": "-"})
_LONGEST_CACHED = 64


class PieceVocabulary:
    def __init__(self, pieces: Sequence[str]) -> None:
        self.pieces = pieces
        numbers = {piece: number for number, piece in enumerate(pieces)}
        self._unknown = numbers[_UNKNOWN]
        self._model = WordPiece(numbers, unk_token=_UNKNOWN)

    def split(self, form: str) -> list[int]:
        """The pieces of a token, however it is typed. A gap, an emoji or a foreign script has none."""
        if form.isalpha():
            parts = [plain_form(form)]
        else:
            parts = _PARTS.findall(plain_form(PLACEHOLDER.sub("", form)).translate(_TYPOGRAPHY))
        pieces = (piece.id for part in parts for piece in self._model.tokenize(part))
        return [piece for piece in pieces if piece != self._unknown]


class PieceWeights:
    """How much harder than the average piece each piece makes a sentence."""

    def __init__(self, vocabulary: PieceVocabulary, weights: Sequence[float]) -> None:
        self._vocabulary = vocabulary
        self._weights = weights
        self._remembered = lru_cache(maxsize=50_000)(self._weigh)

    def token_terms(self, batch: Batch) -> Floats:
        """What each token of the batch adds to its sentence's raw value."""
        tokens = batch.view(tokens_of)
        remembered, weigh = self._remembered, self._weigh
        forms = [token.form for token in tokens.tokens]
        pairs = np.array(
            [remembered(form) if len(form) <= _LONGEST_CACHED else weigh(form) for form in forms]
        )
        pieces = tokens.sums(pairs.imag) + PRIOR_PIECES
        return np.asarray(pairs.real / pieces[tokens.sentence_numbers])

    def _weigh(self, form: str) -> complex:
        """The sum of the weights and the number of pieces, as one value that NumPy reads quickly."""
        pieces = self._vocabulary.split(form)
        return complex(sum([self._weights[piece] for piece in pieces]), len(pieces))

    def save(self, file: Path) -> None:
        rows = zip(self._vocabulary.pieces, self._weights, strict=True)
        file.write_text("".join(f"{piece}\t{weight:.3f}\n" for piece, weight in rows), "utf-8", newline="\n")

    @classmethod
    def load(cls, file: Path) -> Self:
        cells = re.split("[\t\n]", file.read_text("utf-8").rstrip("\n"))
        return cls(PieceVocabulary(cells[0::2]), list(map(float, cells[1::2])))
