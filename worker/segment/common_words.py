"""How common a word is in German and in the other languages that are written in Latin letters."""

from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from worker.derived import Arrays, derived_arrays

# wordfreq's lists for the Latin script; 'sh' is Bosnian, Croatian and Serbian.
LANGUAGES = tuple("de en fr es it pt nl pl tr ro sh cs sk sl hu sv da nb fi id vi".split())  # noqa: SIM905

# On the Zipf scale, where 3 is once in a million words. The German list ends at RARE, the others at COMMON.
RARE = 3.0
COMMON = 4.0
# wordfreq numbers its buckets in hundredths, down from a Zipf value of 9.
_ZIPF_OF_BUCKET = 9 - np.arange(901) / 100
_UNLISTED = 900


def zipf_values(words: Sequence[str]) -> NDArray[np.float64]:
    """A row for each case-folded word and a column for each language, with 0 where the list lacks it."""
    row_of, buckets = common_words()
    return _ZIPF_OF_BUCKET.take(buckets.take([row_of.get(word, -1) for word in words], axis=0))


@cache
def common_words() -> tuple[dict[str, int], NDArray[np.int16]]:
    """Kept in the user's cache, since importing wordfreq and reading its lists takes a third of a second."""
    package = find_spec("wordfreq")
    assert package
    files = [Path(str(package.origin)).with_name("data") / f"small_{code}.msgpack.gz" for code in LANGUAGES]
    table = derived_arrays("common-words", [*files, Path(__file__)], lambda: _read_lists(files))
    words = table["words"].tobytes().decode().split("\n")
    return dict(zip(words, range(len(words)), strict=True)), table["buckets"]


def _read_lists(files: Sequence[Path]) -> Arrays:
    """The last row of `buckets` is for the words that no list has."""
    import wordfreq

    row_of: dict[str, int] = {}
    entries = []
    for column, (code, file) in enumerate(zip(LANGUAGES, files, strict=True)):
        lowest = RARE if code == "de" else COMMON
        for bucket, words in enumerate(wordfreq.read_cBpack(str(file))[: round(100 * (9 - lowest))]):
            entries += [(row_of.setdefault(word, len(row_of)), column, bucket) for word in words]
    rows, columns, values = np.array(entries).T
    buckets = np.full((len(row_of) + 1, len(LANGUAGES)), _UNLISTED, np.int16)
    buckets[rows, columns] = values
    return {"words": np.frombuffer("\n".join(row_of).encode(), np.uint8), "buckets": buckets}
