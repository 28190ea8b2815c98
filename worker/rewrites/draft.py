"""A sentence under revision: its tokens are replaced, dropped and moved, and then written out again."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from worker.german.tags import NOUNS
from worker.parse.sentence import ParsedSentence, Token

# A token of the original, or new text. A new full stop ends a sentence.
Piece = Token | str
# New forms for tokens. The empty one drops its token.
Edits = dict[Token, str]

_NO_SPACE_BEFORE = frozenset(".,;:!?)]")
_QUOTATION_MARKS = '"„“”«»‚‘‹›'


class Candidate(NamedTuple):
    code: str
    sentences: tuple[str, ...]


def is_enclosed(tokens: Iterable[Token]) -> bool:
    """What comes after these tokens stands in brackets, quotation marks or dashes that they have opened."""
    marks = Counter(token.form for token in tokens if not token.is_word)
    quotes = sum(marks[mark] for mark in _QUOTATION_MARKS)
    return bool(quotes % 2 or marks["–"] % 2) or marks["("] + marks["["] != marks[")"] + marks["]"]


class Draft:
    """Each token has a place, which holds the pieces that now stand there."""

    def __init__(self, sentence: ParsedSentence, following: str = "") -> None:
        self._sentence, self._following = sentence, following
        self._places: list[list[Piece]] = [[token] for token in sentence.tokens]
        self._first = next((token for token in sentence.tokens if token.is_word), None)

    def apply(self, edits: Edits) -> None:
        for token, form in edits.items():
            # After a colon or an opening quotation mark.
            before = self._sentence.tokens[token.index - 1]
            opens = token is not self._first and not before.is_word and not _keeps_capital(token)
            place = self._places[token.index]
            place[place.index(token)] = _capital(form) if opens and token.form[0].isupper() else form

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

    def text_after(self, token: Token) -> str:
        """As it was, up to the end of the next sentence."""
        return f"{self._sentence.text[token.end :]} {self._following}"

    def sentences(self) -> tuple[str, ...]:
        parts: list[list[Piece]] = [[]]
        for piece in (piece for place in self._places for piece in place if piece):
            parts[-1].append(piece)
            if piece == ".":
                parts.append([])
        return tuple(self._write(part) for part in parts if part)

    def _write(self, pieces: Sequence[Piece]) -> str:
        text, has_begun = "", False
        for previous, piece in zip([None, *pieces], pieces, strict=False):
            form = piece if isinstance(piece, str) else self._sentence.text[piece.start : piece.end]
            if not has_begun and form[0].isalnum():
                has_begun = True
                form = form if piece is self._first else _capital(form)
            elif isinstance(piece, Token) and piece is self._first and not _keeps_capital(piece):
                form = form.lower()
            # An abbreviation's full stop also ends the sentence.
            if form != "." or not text.endswith("."):
                text += (self._gap(previous, piece) if previous else "") + form
        return text

    def _gap(self, previous: Piece, piece: Piece) -> str:
        """Neighbours keep their gap, and a bracket or quotation mark stays with the side that it touched."""
        text = self._sentence.text
        if isinstance(previous, Token) and isinstance(piece, Token) and previous.index + 1 == piece.index:
            return text[previous.end : piece.start]
        if (piece if isinstance(piece, str) else piece.form) in _NO_SPACE_BEFORE:
            return ""
        opens = isinstance(previous, Token) and not previous.is_word and text[previous.end :][:1].isalnum()
        closes = isinstance(piece, Token) and not piece.is_word and text[: piece.start][-1:].isalnum()
        return "" if opens or closes else " "


def _capital(form: str) -> str:
    return form[:1].upper() + form[1:]


def _keeps_capital(token: Token) -> bool:
    is_of_place = token.tag == "ADJA" and token.lemma[0].isupper()
    return token.tag in NOUNS or token.tag in ("TRUNC", "FM") or is_of_place or not token.form[1:].islower()
