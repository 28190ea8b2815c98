"""A sentence under revision: its tokens are replaced, dropped and moved, and then written out again."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from worker.german.tags import NOUNS
from worker.parse.sentence import ParsedSentence, Token

# A token of the original, or new text. A new full stop ends a sentence.
Piece = Token | str

_NO_SPACE_BEFORE = frozenset(".,;:!?)]")
_NO_SPACE_AFTER = frozenset("([„‚")
_ENDS = frozenset(".!?")


class Candidate(NamedTuple):
    code: str
    sentences: tuple[str, ...]


class Draft:
    """Each token has a place, which holds the pieces that now stand there."""

    def __init__(self, sentence: ParsedSentence) -> None:
        self._sentence = sentence
        self._places: list[list[Piece]] = [[token] for token in sentence.tokens]
        self._first = next(token for token in sentence.tokens if token.is_word)

    def replace(self, token: Token, *pieces: Piece) -> None:
        place = self._places[token.index]
        at = place.index(token)
        place[at : at + 1] = pieces

    def before(self, token: Token, *pieces: Piece) -> None:
        self._places[token.index][:0] = pieces

    def after(self, token: Token, *pieces: Piece) -> None:
        self._places[token.index] += pieces

    def cut(self, start: int, end: int) -> list[Piece]:
        """Empties these places, and returns what stood there."""
        pieces = [piece for place in self._places[start:end] for piece in place]
        self._places[start:end] = [[] for _ in range(start, end)]
        return pieces

    def is_untouched(self, tokens: Iterable[Token]) -> bool:
        return all(token in self._places[token.index] for token in tokens)

    def sentences(self) -> tuple[str, ...]:
        parts: list[list[Piece]] = [[]]
        for piece in (piece for place in self._places for piece in place if piece):
            parts[-1].append(piece)
            if piece in _ENDS:
                parts.append([])
        return tuple(self._write(part) for part in parts if part)

    def _write(self, pieces: Sequence[Piece]) -> str:
        text, has_begun = "", False
        previous: Piece | None = None
        for piece in pieces:
            form = piece if isinstance(piece, str) else piece.form
            if form in (",", ".") and text.endswith(","):
                text = text[:-1]
            if not has_begun and form[0].isalnum():
                has_begun = True
                if piece is not self._first:
                    form = form[0].upper() + form[1:]
            elif piece is self._first and not _keeps_capital(self._first):
                form = form[0].lower() + form[1:]
            if isinstance(piece, Token) and isinstance(previous, Token) and previous.index + 1 == piece.index:
                text += self._sentence.text[previous.end : piece.start]
            elif text and form[0] not in _NO_SPACE_BEFORE and text[-1] not in _NO_SPACE_AFTER:
                text += " " * self._is_spaced(previous, piece)
            # An abbreviation's full stop also ends the sentence.
            if form != "." or not text.endswith("."):
                text += form
            previous = piece
        return text

    def _is_spaced(self, previous: Piece | None, piece: Piece) -> bool:
        """A quotation mark stays with the side that it touched."""
        text = self._sentence.text
        if (
            isinstance(previous, Token)
            and previous.tag == "$("
            and text[previous.end : previous.end + 1].isalnum()
        ):
            return False
        is_mark = isinstance(piece, Token) and piece.tag == "$(" and piece.start > 0
        return not (is_mark and isinstance(piece, Token) and not text[piece.start - 1].isspace())


def _keeps_capital(token: Token) -> bool:
    is_place_adjective = token.tag == "ADJA" and token.lemma[0].isupper()
    return (
        token.tag in NOUNS
        or token.tag in ("TRUNC", "FM")
        or is_place_adjective
        or not token.form[1:].islower()
    )
