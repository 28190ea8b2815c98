"""Overlong sentences are parsed in pieces, so that time and memory stay linear."""

from collections.abc import Iterator

from worker.parse.sentence import ROOT, Token
from worker.segment.tokens import Span

LONGEST_PIECE = 300


def pieces(text: str, spans: list[Span], longest: int = LONGEST_PIECE) -> Iterator[list[Span]]:
    """Runs of tokens, cut after a comma or a like mark where there is one."""
    start = 0
    while len(spans) - start > longest:
        limit = start + longest
        places = range(limit, start + longest // 2, -1)
        end = next((place for place in places if text[spans[place - 1][0]] in ",;:.!?"), limit)
        yield spans[start:end]
        start = end
    if spans:
        yield spans[start:]


def attach_piece(tokens: list[Token], piece: list[Token]) -> None:
    """Appends a piece's tree, whose root then depends on the sentence's."""
    if offset := len(tokens):
        root = next(token.index for token in tokens if token.head == ROOT)
        for token in piece:
            token.index += offset
            if token.head == ROOT:
                token.head, token.relation = root, "parataxis" if token.is_word else "punct"
            else:
                token.head += offset
    tokens += piece
