"""The table of known words: how frequent each is, and how it splits."""

from enum import IntFlag
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from shared.model_files import MODELS
from worker.derived import Arrays, derived_arrays
from worker.german import word_index

VOCABULARY_FILE = "vocabulary.npz"
# The row of every word that the table lacks.
UNKNOWN = 0
# Zipf values are kept in hundredths, as wordfreq keeps them.
UNKNOWN_ZIPF = 100
# The easiest text that holds a word: MiniKlexikon, Klexikon, Wikipedia, or none of them.
EASIEST_LEVELS = (1, 2, 3, 4)
RANK_BANDS = (1000, 2000, 3000, 4000, 5000)
STATISTICS = (
    "children_count",
    "adult_count",
    "children_articles",
    "adult_articles",
    "neighbours",
    "neighbour_zipf",
    "rank_band",
    "level",
)

SHORTEST_PART = 3
# A word's cuts are the bits of one 64-bit number.
LONGEST_SPLIT = 63
_LONGEST_ENDING = len("nen")
_RANKS_BY_ZIPF = [round(10 ** (7 - 0.008 * zipf)) for zipf in range(901)]
# By their last letter.
_LINKS = {"s": ("s", "es", "ens"), "n": ("n", "en"), "e": ("e",), "r": ("er",)}


class Role(IntFlag):
    """Where in a compound a word can stand."""

    MODIFIER = 1
    HEAD = 2


_MODIFIER, _HEAD = int(Role.MODIFIER), int(Role.HEAD)


def modifier_stems(modifier: str) -> list[str]:
    """What the first part of a compound may stand for: 'bundes' for 'bund', 'schul' for 'schule'."""
    stems = [modifier]
    for link in _LINKS.get(modifier[-1:], ()):
        if modifier.endswith(link) and len(modifier) - len(link) >= SHORTEST_PART:
            stems.append(modifier[: -len(link)])
    stems.append(modifier + "e")
    return stems


def joined_cuts(modifier_cuts: int, cut: int, head_cuts: int) -> int:
    return modifier_cuts & ((1 << cut) - 1) | 1 << cut | head_cuts << cut


def read_word_table(file: Path) -> Arrays:
    """The file's columns, with an index in place of its keys."""
    with np.load(file) as stored:
        table = dict(stored)
    keys = table.pop("keys").tobytes().decode().split("\n")
    return table | word_index.index_words(keys, (table["zipf"][1:].argsort(kind="stable") + 1).tolist())


class WordTable:
    def __init__(self, table: Arrays) -> None:
        self._index = word_index.WordIndex(table)
        # UNKNOWN for a key that the table lacks.
        self.row = self._index.place
        # Read word by word, for which a memoryview is several times as fast as an array.
        self.zipf, self._roles, self._cuts = (table[name].data for name in ("zipf", "roles", "cuts"))
        self._coined_cuts = lru_cache(maxsize=4096)(self._find_coined_cuts)
        self.statistics = {name: table[name] for name in STATISTICS}
        self.children_words, self.adult_words = table["words"].tolist()
        self.children_articles, self.adult_articles = table["articles"].tolist()

    def zipf_of(self, key: str) -> int:
        zipf: int = self.zipf[self.row(key)]
        return zipf

    def rank(self, word: str) -> int | None:
        """The word's place by frequency, estimated by Zipf's law: about 6,000 at ten in a million words."""
        row = self.row(word.casefold())
        return _RANKS_BY_ZIPF[self.zipf[row]] if row else None

    def keys_from(self, zipf: int) -> list[str]:
        """Those that are at least this frequent."""
        return list(map(self._index.word, np.flatnonzero(np.asarray(self.zipf) >= zipf).tolist()))

    def is_noun(self, key: str) -> bool:
        return bool(self._roles[self.row(key)] & _HEAD)

    def parts(self, key: str, lemma: str = "") -> tuple[str, ...]:
        """'bundestagswahl' is ('bundes', 'tags', 'wahl'). A word that is no compound is its only part.

        A form is cut where its lemma is, or else 'Historikern' would end in 'Kern'.
        """
        inflects = (
            0 < len(key) - len(lemma) <= _LONGEST_ENDING and lemma[:SHORTEST_PART] == key[:SHORTEST_PART]
        )
        cuts = self._cuts_of(lemma if inflects else key)
        if inflects and not cuts and lemma and not self.row(lemma):
            cuts = self._cuts_of(key)
        if not cuts:
            return (key,)
        start, parts = 0, []
        while cuts:
            end = (cuts & -cuts).bit_length() - 1
            parts.append(key[start:end])
            cuts, start = cuts & (cuts - 1), end
        return (*parts, key[start:])

    def _cuts_of(self, key: str) -> int:
        if row := self.row(key):
            cuts: int = self._cuts[row]
            return cuts
        return self._coined_cuts(key) if len(key) <= LONGEST_SPLIT else 0

    def _find_coined_cuts(self, key: str) -> int:
        """A compound that the table lacks is a known head after a known modifier, or after another such."""
        roles = self._roles
        longest_head = 0
        for cut in range(SHORTEST_PART, len(key) - SHORTEST_PART + 1):
            head = self.row(key[cut:])
            if head and roles[head] & _HEAD:
                for stem in modifier_stems(key[:cut]):
                    row = self.row(stem)
                    if row and roles[row] & _MODIFIER:
                        return joined_cuts(self._cuts[row], cut, self._cuts[head])
                longest_head = longest_head or cut
        if not longest_head:
            return 0
        modifier = key[:longest_head]
        cuts = self._coined_cuts(modifier.removesuffix("s"))
        return cuts and joined_cuts(cuts, longest_head, self._cuts[self.row(key[longest_head:])])


@cache
def word_table() -> WordTable:
    file = MODELS / VOCABULARY_FILE
    sources = [file, Path(__file__), Path(word_index.__file__)]
    return WordTable(derived_arrays("word-table", sources, lambda: read_word_table(file)))
