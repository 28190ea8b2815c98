"""What is known of one word, worked out once for each type."""

from functools import lru_cache
from struct import Struct

import msgspec

from worker.german.spelling import HYPHENS, PLACEHOLDER, alphanumerics, base_keys, key_of
from worker.german.suffixes import SUFFIXES, suffix_of
from worker.german.syllables import count_syllables
from worker.german.word_classes import TAG_IDS, tag_ids
from worker.german.word_table import UNKNOWN, modifier_stems, word_table
from worker.parse.sentence import Token

# The Zipf value, in hundredths, of what has no frequency and must not count as rare.
_ORDINARY_ZIPF = 500
# With the number of entries, this bounds the cache at about 30 MB.
_LONGEST_CACHED = 64
_NOUN_TAGS = tag_ids("noun")
_UNTAGGED = TAG_IDS["UNTAGGED"]
_SUFFIX_IDS = {None: 0} | {suffix: number for number, suffix in enumerate(SUFFIXES, start=1)}

NUMBERS = (
    "tag", "letters", "syllables", "has_frequency", "row", "lemma_row", "zipf", "lemma_zipf", "part_zipf",
    "parts", "suffix", "form_hash", "lemma_hash", "is_placeholder",
)  # fmt: skip
_pack = Struct(f"{len(NUMBERS)}q").pack


class Word(msgspec.Struct, frozen=True, gc=False):
    # Casefolded, without hyphens or a gender ending. Empty for a number, a placeholder or a mark.
    key: str
    letters: int
    syllables: int
    # Zipf values in hundredths: of the form, of its lemma if that is more frequent, and of its rarest part.
    zipf: int
    lemma_zipf: int
    part_zipf: int
    # Of a compound noun, with their linking elements. Any other word is its only part.
    parts: tuple[str, ...]
    suffix: str | None
    has_frequency: bool
    # The NUMBERS as 64-bit integers, so that one join makes an array of a whole batch.
    packed: bytes


def word_of(token: Token) -> Word:
    describe = _remembered if len(token.form) <= _LONGEST_CACHED else _describe
    return describe(token.form, token.lemma, token.tag)


def _describe(form: str, lemma: str, tag: str) -> Word:
    table = word_table()
    letters = len(alphanumerics(form))
    tag_id = TAG_IDS.get(tag, _UNTAGGED)
    syllables = count_syllables(form)
    key = _commonest_key(form)
    if not key:
        return _without_frequency(form, tag_id, letters, syllables)

    lemma_key = key if lemma == form else _commonest_key(lemma) or key
    row = table.row(key)
    lemma_row = row if lemma_key == key else table.row(lemma_key)
    zipf = table.zipf[row]
    part_zipf = lemma_zipf = max(zipf, table.zipf[lemma_row])
    parts: tuple[str, ...] = (key,)
    suffix = None
    if tag_id in _NOUN_TAGS:
        suffix = suffix_of(lemma_key)
        parts = _compound_parts(form, key, lemma_key)
        if len(parts) > 1:
            part_zipf = max(lemma_zipf, _rarest_part_zipf(parts))
    packed = _pack(
        tag_id, letters, syllables, 1, row, lemma_row, zipf, lemma_zipf, part_zipf,
        len(parts), _SUFFIX_IDS[suffix], hash(key), hash(lemma_key), 0,
    )  # fmt: skip
    return Word(key, letters, syllables, zipf, lemma_zipf, part_zipf, parts, suffix, True, packed)


def _without_frequency(form: str, tag_id: int, letters: int, syllables: int) -> Word:
    """A number, a placeholder or a mark."""
    is_placeholder = bool(PLACEHOLDER.search(form))
    if not letters:
        tag_id = TAG_IDS["GAP" if is_placeholder else "MARK"]
    zipf = _ORDINARY_ZIPF
    packed = _pack(
        tag_id, letters, syllables, 0, UNKNOWN, UNKNOWN, zipf, zipf, zipf,
        1, 0, hash(form), hash(form), is_placeholder,
    )  # fmt: skip
    return Word("", letters, syllables, zipf, zipf, zipf, ("",), None, False, packed)


_remembered = lru_cache(maxsize=40_000)(_describe)


def forget_words() -> None:
    """Empties the cache, for a benchmark that wants it cold."""
    _remembered.cache_clear()


def _commonest_key(form: str) -> str:
    keys = base_keys(form)
    return keys[0] if len(keys) == 1 else max(keys, key=word_table().zipf_of)


def _compound_parts(form: str, key: str, lemma_key: str) -> tuple[str, ...]:
    """A hyphen counts only where spelling demands one: in 'EU-Land' and 'T-Shirt', not in 'Bundes-Tag'."""
    table = word_table()
    if not form.isalpha():
        pieces = [piece for piece in HYPHENS.split(form) if key_of(piece)]
        if len(pieces) > 1 and any(piece.isupper() for piece in pieces) and not form.isupper():
            return tuple(part for piece in pieces for part in table.parts(_commonest_key(piece)))
    return table.parts(key, lemma_key)


def _rarest_part_zipf(parts: tuple[str, ...]) -> int:
    zipf_of = word_table().zipf_of
    rarest = zipf_of(parts[-1])
    for modifier in parts[:-1]:
        if zipf_of(modifier) < rarest:
            rarest = min(rarest, max(map(zipf_of, modifier_stems(modifier))))
    return rarest
