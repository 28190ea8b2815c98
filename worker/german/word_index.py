"""A long list of words and each word's place in it, as arrays that can be mapped into memory.

A dictionary of half a million words takes 50 MB, and a quarter of a second at every start.
"""

from collections.abc import Iterable, Sequence
from zlib import crc32

import numpy as np

from worker.derived import Arrays


def index_words(words: Sequence[str], rarest_first: Iterable[int] = ()) -> Arrays:
    """A chained hash table. The first word must be empty: its place, 0, is that of every unknown word.

    `rarest_first` orders the other places. Without it, a word counts as rarer than those before it.
    """
    encoded = [word.encode() for word in words]
    firsts, nexts = [0] * (2 * len(words) + 1), [0] * len(words)
    for place in rarest_first or range(len(words) - 1, 0, -1):
        bucket = crc32(encoded[place]) % len(firsts)
        nexts[place], firsts[bucket] = firsts[bucket], place
    return {
        "letters": np.frombuffer(b"".join(encoded), np.uint8),
        "starts": np.cumsum([0, *map(len, encoded)], dtype=np.int32),
        "firsts": np.array(firsts, np.int32),
        "nexts": np.array(nexts, np.int32),
    }


class WordIndex:
    def __init__(self, arrays: Arrays) -> None:
        self._letters = arrays["letters"].tobytes()
        # Read word by word, for which a memoryview is several times as fast as an array.
        self._starts, self._firsts, self._nexts = (
            arrays[name].data for name in ("starts", "firsts", "nexts")
        )
        self._buckets = len(self._firsts)

    def place(self, word: str) -> int:
        """0 for a word that the list lacks."""
        wanted = word.encode("utf-8", "surrogatepass")
        place: int = self._firsts[crc32(wanted) % self._buckets]
        while place and self._letters[self._starts[place] : self._starts[place + 1]] != wanted:
            place = self._nexts[place]
        return place

    def word(self, place: int) -> str:
        return self._letters[self._starts[place] : self._starts[place + 1]].decode()
