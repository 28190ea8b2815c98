"""Word pieces. What is linear in their embeddings folds into a table, so serving needs no encoder."""

import re
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from worker.features.tally import Bundle
from worker.features.tokens import tokens_of
from worker.german.spelling import PLACEHOLDER, plain_form

# Every sentence counts as having this many average pieces more, so that chance weighs less in a short one.
PRIOR_PIECES = 8

# WordPiece gives a longer word no pieces.
_LONGEST_WORD = 100
_PARTS = re.compile(r"[^\W_]+|\S")
_TYPOGRAPHY = str.maketrans(dict.fromkeys("„“”«»‚‘‹›", '"') | {"’": "'", "—": "-", "–": "-"})
_LONGEST_CACHED = 64


@dataclass(frozen=True, slots=True)
class Pieces:
    """The pieces of a bundle, in order."""

    numbers: NDArray[np.uint16]
    # How much each counts in its sentence's mean.
    shares: NDArray[np.float32]
    # Where the pieces of each token and of each sentence begin, and last where they all end.
    token_bounds: NDArray[np.intp]
    sentence_bounds: NDArray[np.intp]


class PieceVocabulary:
    def __init__(self, pieces: Sequence[str]) -> None:
        self.pieces = pieces
        self._numbers = {piece: number for number, piece in enumerate(pieces)}
        self._later_numbers = {
            piece[2:]: number for piece, number in self._numbers.items() if piece[:2] == "##"
        }
        self._remembered = lru_cache(maxsize=50_000)(self._packed)

    def split(self, form: str) -> list[int]:
        """The pieces of a token, however it is typed. A gap, an emoji or a foreign script has none."""
        if form.isalpha() and len(form) <= _LONGEST_WORD:
            return self._word_pieces(plain_form(form))
        parts = _PARTS.findall(plain_form(PLACEHOLDER.sub("", form)).translate(_TYPOGRAPHY))
        return [piece for part in parts if len(part) <= _LONGEST_WORD for piece in self._word_pieces(part)]

    def _word_pieces(self, word: str) -> list[int]:
        """WordPiece: the longest known piece, then the same for the rest. No pieces if one is unknown."""
        pieces, numbers = [], self._numbers
        while word:
            end = len(word)
            while end and word[:end] not in numbers:
                end -= 1
            if not end:
                return []
            pieces.append(numbers[word[:end]])
            word, numbers = word[end:], self._later_numbers
        return pieces

    def pieces_of(self, bundle: Bundle) -> Pieces:
        tokens = bundle.view(tokens_of)
        remembered = self._remembered
        packed = [
            remembered(token.form) if len(token.form) <= _LONGEST_CACHED else self._packed(token.form)
            for token in tokens.tokens
        ]
        token_bounds = np.array([0, *map(len, packed)]).cumsum() // 2
        sentence_bounds = np.append(token_bounds[tokens.starts], token_bounds[-1])
        counts = np.diff(sentence_bounds)
        shares = (1 / (counts + PRIOR_PIECES)).astype(np.float32).repeat(counts)
        return Pieces(np.frombuffer(b"".join(packed), np.uint16), shares, token_bounds, sentence_bounds)

    def _packed(self, form: str) -> bytes:
        return array("H", self.split(form)).tobytes()
