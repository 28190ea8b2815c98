"""Where a pattern stands in its sentence."""

from collections.abc import Iterable

from worker.grammar.tree import TokenRange
from worker.parse.sentence import Token

# The words of one occurrence, in order and not overlapping.
Ranges = tuple[TokenRange, ...]


def of_tokens(tokens: Iterable[Token]) -> Ranges:
    spans = [(token.index, token.index + 1) for token in tokens]
    return joined(spans) if len(spans) > 1 else tuple(spans)


def joined(spans: Iterable[TokenRange]) -> Ranges:
    merged: list[TokenRange] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return tuple(merged)


def offsets(ranges: Iterable[TokenRange], tokens: list[Token], start: int) -> list[tuple[int, int]]:
    """In a text in which the sentence begins at `start`."""
    return [(start + tokens[first].start, start + tokens[end - 1].end) for first, end in sorted(ranges)]
