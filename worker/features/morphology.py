"""Inflection, derivation and compounding."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from worker.features.declaration import Feature, Floats, Formula, Group, Paper, count, ratio
from worker.features.exponents import LONGEST_INFLECTED, complexity_index, exponent
from worker.features.tally import Bundle, ColumnCounter, largest
from worker.features.tokens import (
    Flags,
    Integers,
    Tokens,
    TokenValues,
    stretch_counter,
    token_sums,
    tokens_of,
)
from worker.german.suffixes import SUFFIXES
from worker.german.word_classes import TAG_IDS, plural

_CATEGORIES = {
    "nominative": ("Case", "Nom"),
    "genitive": ("Case", "Gen"),
    "dative": ("Case", "Dat"),
    "accusative": ("Case", "Acc"),
    "singular": ("Number", "Sing"),
    "plural": ("Number", "Plur"),
    "masculine": ("Gender", "Masc"),
    "feminine": ("Gender", "Fem"),
    "neuter": ("Gender", "Neut"),
    "first_person": ("Person", "1"),
    "second_person": ("Person", "2"),
    "third_person": ("Person", "3"),
    "present": ("Tense", "Pres"),
    "past": ("Tense", "Past"),
    "indicative": ("Mood", "Ind"),
    "subjunctive": ("Mood", "Sub"),
    "imperative": ("Mood", "Imp"),
    "comparative": ("Degree", "Cmp"),
    "superlative": ("Degree", "Sup"),
}
_ROWS = {name: row for row, name in enumerate(_CATEGORIES)}
_CASES = ("nominative", "genitive", "dative", "accusative")
_PERSONS = ("first_person", "second_person", "third_person")
# The categories that are also counted within one word class.
_WITHIN = {
    "noun": (*_CASES, "plural"),
    "finite_verb": ("present", "past", *_PERSONS, "subjunctive"),
    "adjective": ("comparative", "superlative"),
}
_MCI_CLASSES = ("verb", "noun", "adjective")
_MCI_SAMPLES = (5, 10)
_SUFFIX_IDS = np.arange(1, len(SUFFIXES) + 1)[:, np.newaxis]


@lru_cache(maxsize=4096)
def _category_flags(morph: tuple[tuple[str, str], ...]) -> bytes:
    return bytes(pair in morph for pair in _CATEGORIES.values())


def _categories(bundle: Bundle) -> Flags:
    """Categories by tokens."""
    tokens = bundle.view(tokens_of)
    # Parsers share one mapping among the tokens that inflect alike.
    morphs = {id(token.morph): token.morph for token in tokens.tokens}
    by_id = {key: _category_flags(tuple(morph.items())) for key, morph in morphs.items()}
    packed = b"".join([by_id[id(token.morph)] for token in tokens.tokens])
    flags = np.frombuffer(packed, dtype=np.bool_).reshape(-1, len(_CATEGORIES)).T.copy()
    flags[_ROWS["imperative"]] |= (tokens["tag"] == TAG_IDS["VVIMP"]) | (tokens["tag"] == TAG_IDS["VAIMP"])
    return flags & tokens.are("word")


def _inflections(bundle: Bundle) -> TokenValues:
    tokens, flags = bundle.view(tokens_of), bundle.view(_categories)
    within = [flags[[_ROWS[name] for name in names]] & tokens.are(name) for name, names in _WITHIN.items()]
    return np.concatenate([flags, *within])


def _suffixes(bundle: Bundle) -> TokenValues:
    suffix = bundle.view(tokens_of)["suffix"]
    return np.concatenate([[suffix > 0], suffix == _SUFFIX_IDS])


def _compounds(bundle: Bundle) -> TokenValues:
    parts = bundle.view(tokens_of)["parts"]
    return np.array([parts > 1, parts * (parts > 1), parts > 2])


def _most_parts(bundle: Bundle) -> Floats:
    tokens = bundle.view(tokens_of)
    return tokens.maxima(np.where(tokens.are("noun"), tokens["parts"], np.nan)[np.newaxis])


def _mci_counter(word_class: str) -> ColumnCounter:
    def indices(tokens: Tokens, positions: Integers) -> list[float]:
        members = [tokens.tokens[position] for position in positions.tolist()]
        exponents = [
            exponent(token.form[-LONGEST_INFLECTED:], token.lemma[-LONGEST_INFLECTED:], word_class == "verb")
            for token in members
        ]
        return [
            complexity_index(exponents, size) if len(exponents) >= 2 * size else np.nan
            for size in _MCI_SAMPLES
        ]

    columns = (f"{word_class}_mci_{size}" for size in _MCI_SAMPLES)
    return stretch_counter(columns, word_class, 2 * _MCI_SAMPLES[0], indices)


COUNTERS = (
    token_sums(
        (
            *(f"{name}_words" for name in _CATEGORIES),
            *(f"{name}_{word_class}s" for word_class, names in _WITHIN.items() for name in names),
        ),
        _inflections,
    ),
    token_sums(("derived_nouns", *(f"suffix_{suffix}" for suffix in SUFFIXES)), _suffixes),
    token_sums(("compounds", "compound_parts", "long_compounds"), _compounds),
    ColumnCounter(("most_compound_parts",), _most_parts, largest),
    *map(_mci_counter, _MCI_CLASSES),
)


def _of_2012(name: str, definition: str, formula: Formula, group: Group, departure: str = "") -> Feature:
    return Feature(name, "morphology", definition, "Hancke et al. 2012", formula, departure, (group,))


def _feature(
    name: str, definition: str, formula: Formula, departure: str = "", source: Paper = "Weiss & Meurers 2022"
) -> Feature:
    return Feature(name, "morphology", definition, source, formula, departure)


def _share(name: str, word_class: str) -> tuple[str, str, Formula]:
    return (
        f"{name}_per_{word_class}",
        f"Share of {plural(word_class)} that are marked as {name.replace('_', ' ')}.",
        ratio(f"{name}_{word_class}s", f"{word_class}_count"),
    )


def _inflection() -> Iterator[Feature]:
    for kind in ("infinitive", "past_participle", "finite_verb", "modal_verb", "auxiliary_verb"):
        definition = f"Share of verbs that are {plural(kind)}."
        yield _of_2012(f"{kind}s_per_verb", definition, ratio(f"{kind}_count", "verb_count"), "INFLV")
    yield _of_2012(
        "imperatives_per_verb",
        "Share of verbs that are imperatives.",
        ratio("imperative_words", "verb_count"),
        "INFLV",
    )
    yield _of_2012("verbs_per_sentence", "Verbs per sentence.", ratio("verb_count", "sentences"), "INFLV")
    for name in _WITHIN["finite_verb"]:
        yield _of_2012(*_share(name, "finite_verb"), "INFLV")
    for name in _CASES:
        yield _of_2012(*_share(name, "noun"), "INFLN")
    for name, word_class in (("plural", "noun"), ("comparative", "adjective"), ("superlative", "adjective")):
        yield _feature(*_share(name, word_class), source="Lesbar")
    for name, (category, _) in _CATEGORIES.items():
        if category != "Degree":
            yield _feature(*_share(name, "word"))


def _derivation() -> Iterator[Feature]:
    by_lemma = "The suffix is read from the lemma, so that 'Kinder' has none."
    totals = {"word": "word_count", "noun": "noun_count", "derived_noun": "derived_nouns"}
    for suffix in SUFFIXES:
        for unit, total in totals.items():
            yield _of_2012(
                f"suffix_{suffix.replace('ä', 'ae')}_per_{unit}",
                f"Nouns in -{suffix} per {unit.replace('_', ' ')}.",
                ratio(f"suffix_{suffix}", total),
                "DERIV",
                by_lemma,
            )
    derived = "Nouns of two or more syllables with one of the 25 suffixes"
    yield _of_2012(
        "derived_nouns_per_noun",
        f"{derived}, per noun.",
        ratio("derived_nouns", "noun_count"),
        "DERIV",
        by_lemma,
    )
    yield _feature(
        "derived_nouns_per_word",
        f"{derived}, per word.",
        ratio("derived_nouns", "word_count"),
        source="Lesbar",
    )


def _compounding() -> Iterator[Feature]:
    splitter = "Split by CharSplit, not JWordSplitter."
    yield _of_2012(
        "compounds_per_noun",
        "Share of nouns that are compounds.",
        ratio("compounds", "noun_count"),
        "COMP",
        splitter,
    )
    yield _of_2012(
        "parts_per_compound",
        "Mean number of parts of a compound noun: its depth.",
        ratio("compound_parts", "compounds"),
        "COMP",
        splitter,
    )
    for name, definition, formula in (
        ("compounds_per_word", "Compound nouns per word.", ratio("compounds", "word_count")),
        (
            "long_compounds_per_noun",
            "Share of nouns with three or more parts.",
            ratio("long_compounds", "noun_count"),
        ),
        ("most_compound_parts", "The most parts in one noun.", count("most_compound_parts")),
    ):
        yield _feature(name, definition, formula, source="Lesbar")


def _complexity_indices() -> Iterator[Feature]:
    for word_class in _MCI_CLASSES:
        for size in _MCI_SAMPLES:
            yield _feature(
                f"{word_class}_mci_{size}",
                f"Morphological Complexity Index of {plural(word_class)}: the variety of their "
                f"inflections within and between samples of {size}. Needs {2 * size} of them.",
                count(f"{word_class}_mci_{size}"),
                "The exact expectation instead of random samples. The paper does not give its sample sizes.",
            )


FEATURES = (*_inflection(), *_derivation(), *_compounding(), *_complexity_indices())
