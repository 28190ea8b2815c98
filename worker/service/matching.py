"""Which item of a course archive continues which document. Where that is unclear, none does."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from shared.storage.imports import KnownItem

# The share of their distinct words that two texts have in common if one is an edit of the other.
SIMILAR = 0.5
# Comparing words reads each file and costs a step for each pair.
MOST_COMPARED = 300


class NewItem(NamedTuple):
    external_id: str
    path: str
    title: str | None
    # None if it cannot be read.
    digest: str | None
    # Its id names the same item in every export.
    anchored: bool


Words = Callable[[NewItem | KnownItem], frozenset[str]]


def match_items(new: Sequence[NewItem], known: Sequence[KnownItem], words: Words) -> dict[NewItem, KnownItem]:
    """By id where ids last; then by content, title and wording. A removed document gets what is left."""
    by_id = {old.external_id: old for old in known}
    matches = {
        item: old
        for item in new
        if (old := by_id.get(item.external_id)) and (item.anchored or old.path is None)
    }
    for removed in (False, True):
        pool = [old for old in known if old.path is not None and old.removed == removed]
        for rule in (_same_in_all, _same_content_and_title, _same_content, _same_title, None):
            taken = set(matches.values())
            items, olds = [i for i in new if i not in matches], [old for old in pool if old not in taken]
            matches |= _by_key(items, olds, rule) if rule else _by_wording(items, olds, words)
    return matches


def are_related(matches: dict[NewItem, KnownItem], fewest: int, words: Words) -> bool:
    """Whether half of the smaller side lives on in the other. A file name alone shows nothing."""
    pairs = [(item, old) for item, old in matches.items() if old.path is not None and not old.removed]
    same = sum(item.digest in (old.digest, None) for item, old in pairs)
    for item, old in pairs:
        if 2 * same >= fewest:
            break
        same += item.digest not in (old.digest, None) and similarity(words(item), words(old)) >= SIMILAR
    return 2 * same >= fewest


def similarity(first: frozenset[str], second: frozenset[str]) -> float:
    return 2 * len(first & second) / (len(first) + len(second) or 1)


def _same_in_all(item: NewItem | KnownItem) -> Hashable:
    return item.digest and (item.digest, item.external_id)


def _same_content_and_title(item: NewItem | KnownItem) -> Hashable:
    return item.digest and (item.digest, item.title)


def _same_content(item: NewItem | KnownItem) -> Hashable:
    return item.digest


def _same_title(item: NewItem | KnownItem) -> Hashable:
    return item.title


def _by_key(
    items: Sequence[NewItem], olds: Sequence[KnownItem], key: Callable[[NewItem | KnownItem], Hashable]
) -> dict[NewItem, KnownItem]:
    """Those that are alone with their key on both sides, and exact copies in their order."""
    sides: dict[Hashable, tuple[list[NewItem], list[KnownItem]]] = defaultdict(lambda: ([], []))
    for item in items:
        sides[key(item)][0].append(item)
    for old in olds:
        sides[key(old)][1].append(old)
    return {
        item: old
        for value, (these, those) in sides.items()
        if value and (len(these) == len(those) == 1 or key is _same_content_and_title)
        for item, old in zip(these, those, strict=False)
    }


def _by_wording(
    items: Sequence[NewItem], olds: Sequence[KnownItem], words: Words
) -> dict[NewItem, KnownItem]:
    """Those that are similar, and each more so to the other than to any third."""
    if not items or not olds or len(items) + len(olds) > MOST_COMPARED:
        return {}
    table = [[similarity(words(item), words(old)) for old in olds] for item in items]
    matches = {}
    for item, row in zip(items, table, strict=True):
        best = max(row)
        column = [other[row.index(best)] for other in table]
        if best >= SIMILAR and best == max(column) and row.count(best) == column.count(best) == 1:
            matches[item] = olds[row.index(best)]
    return matches
