"""Which sentence of one version became which sentence of the next."""

from collections.abc import Iterator, Sequence

from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein
from rapidfuzz.utils import default_process

# Unrelated German sentences share about 40% of their letters in order.
MIN_SIMILARITY = 55
# How many sentences ahead a rewritten one is looked for. It keeps the work linear in a whole rewrite.
LOOKAHEAD = 12

Pair = tuple[int | None, int | None]


def align(old: Sequence[str], new: Sequence[str]) -> Iterator[Pair]:
    """Each position of both, once and in order. A sentence without a partner is paired with None."""
    numbers: dict[str, int] = {}
    old_numbers, new_numbers = (
        [numbers.setdefault(text, len(numbers)) for text in side] for side in (old, new)
    )
    old_at = new_at = 0
    for kept in _kept(old_numbers, new_numbers):
        yield from _align_rewritten(old, new, range(old_at, kept[0]), range(new_at, kept[1]))
        yield kept
        old_at, new_at = kept[0] + 1, kept[1] + 1
    yield from _align_rewritten(old, new, range(old_at, len(old)), range(new_at, len(new)))


def _kept(old: list[int], new: list[int]) -> Iterator[tuple[int, int]]:
    # Without the sentences that only one side has, no substitution can be cheaper than keeping a shared one.
    shared = set(old) & set(new)
    old_places, new_places = (
        [at for at, number in enumerate(side) if number in shared] for side in (old, new)
    )
    edits = Levenshtein.editops([old[at] for at in old_places], [new[at] for at in new_places])
    for block in edits.as_matching_blocks():
        for step in range(block.size):
            yield old_places[block.a + step], new_places[block.b + step]


def _align_rewritten(old: Sequence[str], new: Sequence[str], gone: range, come: range) -> Iterator[Pair]:
    if len(gone) == len(come) == 1:
        yield gone[0], come[0]
        return

    def similarity(old_at: int, new_at: int) -> float:
        return fuzz.token_set_ratio(old[old_at], new[new_at], processor=default_process)

    for old_at in gone:
        scores = {new_at: similarity(old_at, new_at) for new_at in come[:LOOKAHEAD]}
        best = max(scores, key=scores.__getitem__, default=None)
        rivals = range(old_at + 1, gone.stop)[:LOOKAHEAD]
        if (
            best is None
            or scores[best] < MIN_SIMILARITY
            or any(similarity(r, best) > scores[best] for r in rivals)
        ):
            yield old_at, None
            continue
        yield from ((None, new_at) for new_at in range(come.start, best))
        yield old_at, best
        come = range(best + 1, come.stop)
    yield from ((None, new_at) for new_at in come)
