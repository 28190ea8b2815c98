"""Counts the n-grams of easy and difficult text, as words and as a mix of words and tags."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from sys import intern
from typing import Any

import numpy as np
from numpy.typing import NDArray

from worker.features.declaration import Floats
from worker.features.language_model import FIRST_KEPT, FIRST_WORD, LANGUAGE_MODELS_FILE, NUMBER, mixed_ids
from worker.features.ngrams import BOUNDARY, UNSEEN, Ids
from worker.german.spelling import base_keys
from worker.german.word_classes import TAG_IDS
from worker.parse.sentence import ParsedSentence

# The paper gives no threshold. This many words cover most of a text's function words and few of its subjects.
KEPT_WORDS = 500


@dataclass(frozen=True, slots=True)
class TaggedSentence:
    """The keys and tag ids of its words."""

    forms: list[str]
    lemmas: list[str]
    tags: list[int]


def tagged(sentence: ParsedSentence) -> TaggedSentence:
    words = [token for token in sentence.tokens if token.is_word]
    return TaggedSentence(
        [intern(base_keys(token.form)[0]) for token in words],
        [intern(base_keys(token.lemma)[0]) for token in words],
        [TAG_IDS.get(token.tag, TAG_IDS["UNTAGGED"]) for token in words],
    )


def build_language_models(
    easy: Sequence[TaggedSentence],
    difficult: Sequence[TaggedSentence],
    out: Path,
    kept_words: int = KEPT_WORDS,
) -> None:
    counts = Counter(form for sentence in (*easy, *difficult) for form in sentence.forms if form)
    # Frequent words get small ids, which makes the steps between keys small and the file half the size.
    keys = sorted(counts, key=lambda key: (-counts[key], key))
    ids = {"": NUMBER} | {key: number for number, key in enumerate(keys, start=FIRST_WORD)}
    size = FIRST_WORD + len(keys)

    gains = information_gains(easy, difficult, keys)
    chosen = FIRST_WORD + np.sort(np.argsort(-gains.round(12), kind="stable")[:kept_words])
    kept = np.full(size, UNSEEN)
    kept[BOUNDARY], kept[chosen] = BOUNDARY, FIRST_KEPT + np.arange(len(chosen))

    words, mixed = [], []
    for corpus in (easy, difficult):
        words.append(_sequence([[ids[form] for form in sentence.forms] for sentence in corpus]))
        mixed.append(mixed_ids(words[-1], _sequence([sentence.tags for sentence in corpus]), kept))
    tables: dict[str, Any] = {
        "keys": np.frombuffer("\n".join(keys).encode(), np.uint8),
        "kept": _compact(kept),
    }
    for kind, sequences, types in (("word", words, size), ("mixed", mixed, FIRST_KEPT + len(chosen))):
        tables |= {f"{kind}_{name}": table for name, table in count_ngrams(sequences, types).items()}
    np.savez_compressed(out / LANGUAGE_MODELS_FILE, **tables)


def information_gains(
    easy: Sequence[TaggedSentence], difficult: Sequence[TaggedSentence], keys: Sequence[str]
) -> Floats:
    """How much each word, at a place in a text, tells of whether the text is easy (Yang & Pedersen 1997).

    Places are counted and not whole sentences, which would favour any word of the longer ones.
    """
    counts = [Counter(form for sentence in corpus for form in sentence.forms) for corpus in (easy, difficult)]
    totals = np.array([[count.total()] for count in counts], dtype=np.float64)
    present = np.array([[count[key] for key in keys] for count in counts], dtype=np.float64)
    gains = _weighted_entropy(totals) - _weighted_entropy(present) - _weighted_entropy(totals - present)
    return np.asarray(gains / totals.sum())


def _weighted_entropy(counts: Floats) -> Floats:
    """Each column's entropy in bits, times its sum."""
    shares = np.where(counts > 0, counts / np.maximum(counts.sum(axis=0), 1), 1)
    return np.asarray(-(counts * np.log2(shares)).sum(axis=0))


def _sequence(sentences: Sequence[Sequence[int]]) -> Ids:
    return np.array([BOUNDARY, *(item for sentence in sentences for item in (*sentence, BOUNDARY))], np.int64)


def count_ngrams(corpora: Sequence[Ids], size: int) -> dict[str, NDArray[Any]]:
    """The table that `Ngrams` reads, from ids below `size` with a boundary around each sentence."""
    bigram_keys = [ids[:-1] * size + ids[1:] for ids in corpora]
    bigrams = np.unique(np.concatenate(bigram_keys))
    bigram_places = [bigrams.searchsorted(keys) for keys in bigram_keys]
    trigram_keys, bigram_continuations = [], []
    for ids, places in zip(corpora, bigram_places, strict=True):
        within = ids[1:-1] != BOUNDARY
        trigram_keys.append((places[:-1] * size + ids[2:])[within])
        _, once = np.unique(trigram_keys[-1], return_index=True)
        bigram_continuations.append(np.bincount(places[1:][within][once], minlength=len(bigrams)))
    trigrams = np.unique(np.concatenate(trigram_keys))
    bigram_counts = [np.bincount(places, minlength=len(bigrams)) for places in bigram_places]
    tables = {
        "unigram_counts": [np.bincount(ids[1:], minlength=size) for ids in corpora],
        "unigram_continuations": [
            np.bincount(bigrams[row > 0] % size, minlength=size) for row in bigram_counts
        ],
        "bigram_steps": np.diff(bigrams, prepend=0),
        "bigram_counts": bigram_counts,
        "bigram_continuations": bigram_continuations,
        "trigram_steps": np.diff(trigrams, prepend=0),
        "trigram_counts": [
            np.bincount(trigrams.searchsorted(keys), minlength=len(trigrams)) for keys in trigram_keys
        ],
    }
    return {name: _compact(np.array(table)) for name, table in tables.items()}


def _compact(numbers: Ids) -> NDArray[Any]:
    return numbers.astype(np.min_scalar_type(numbers.max()))
