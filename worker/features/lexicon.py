"""Lexical richness, variation and density."""

from collections.abc import Callable, Iterator

import numpy as np

from worker.features.declaration import Feature, Floats, Formula, Paper, count, ratio
from worker.features.richness import SHORTEST_RUN, hdd, mtld, segment_ratios
from worker.features.tally import Bundle, ColumnCounter
from worker.features.tokens import (
    TYPE_CLASSES,
    Flags,
    TokenValues,
    stretch_counter,
    token_sums,
    tokens_of,
    type_sums,
)
from worker.german.word_classes import WORD_CLASSES, plural

_BASIC_VERBS = ("sein", "haben", "werden")
_IDENTITIES = ("form", "lemma")
_SEGMENT_RATIOS = {
    "segmental_ttr": f"consecutive segments of {SHORTEST_RUN} words",
    "tenths_ttr": "ten segments of equal length",
    "moving_ttr": f"every window of {SHORTEST_RUN} words",
}


def _classes(bundle: Bundle) -> TokenValues:
    return bundle.view(tokens_of).classes


def _basic_verbs(bundle: Bundle) -> TokenValues:
    tokens = bundle.view(tokens_of)
    hashes = np.array([[hash(verb)] for verb in _BASIC_VERBS])
    return np.asarray((tokens["lemma_hash"] == hashes) & tokens.are("verb"))


def _firsts(_: Bundle, firsts: Flags) -> TokenValues:
    return firsts


def _identity_counters(identity: str) -> Iterator[ColumnCounter]:
    hashes = f"{identity}_hash"
    yield type_sums((f"{word_class}_{identity}_types" for word_class in TYPE_CLASSES), identity, _firsts)
    yield stretch_counter(
        [f"{identity}_mtld"], "word", SHORTEST_RUN, lambda tokens, at: [mtld(tokens[hashes][at])]
    )
    yield stretch_counter(
        [f"{identity}_hdd"], "word", SHORTEST_RUN, lambda tokens, at: [hdd(tokens[hashes][at])]
    )


COUNTERS = (
    token_sums((f"{word_class}_count" for word_class in WORD_CLASSES), _classes),
    token_sums((f"{verb}_count" for verb in _BASIC_VERBS), _basic_verbs),
    *(counter for identity in _IDENTITIES for counter in _identity_counters(identity)),
    stretch_counter(
        _SEGMENT_RATIOS, "word", SHORTEST_RUN, lambda tokens, at: segment_ratios(tokens["form_hash"][at])
    ),
)


def _root(types: Floats, tokens: Floats) -> Floats:
    return types / np.sqrt(tokens)


def _corrected(types: Floats, tokens: Floats) -> Floats:
    return types / np.sqrt(2 * tokens)


def _bilogarithmic(types: Floats, tokens: Floats) -> Floats:
    return np.log(types) / np.log(tokens)


def _squared(types: Floats, tokens: Floats) -> Floats:
    return types**2 / tokens


def _uber(types: Floats, tokens: Floats) -> Floats:
    return np.square(np.log(types)) / np.log(tokens / types)


def _sum_per(first: Floats, second: Floats, total: Floats) -> Floats:
    return (first + second) / total


_RATIOS: dict[str, tuple[str, str, Callable[[Floats, Floats], Floats]]] = {
    "ttr": ("Type-token ratio", "T / N", np.divide),
    "root_ttr": ("Root type-token ratio", "T / sqrt(N)", _root),
    "corrected_ttr": ("Corrected type-token ratio", "T / sqrt(2N)", _corrected),
    "log_ttr": ("Bilogarithmic type-token ratio", "ln T / ln N", _bilogarithmic),
    "squared_ttr": ("Squared type-token ratio", "T² / N", _squared),
    "uber": ("Uber index", "(ln T)² / ln(N / T)", _uber),
}
_ONLY_FOR = {
    # Undefined without a repeated type, which the smaller classes seldom have.
    "uber": ("word", "lexical_word"),
    # A fixed multiple of the root ratio, so kept only where the 2012 paper has it.
    "corrected_ttr": ("word", "full_verb"),
}
_OPEN_CLASSES = ("noun", "full_verb", "adjective", "adverb")

# With the two word lengths in `surface`, these are the 23 of the 2012 paper's Table 2.
_LEX = {
    "word_ttr", "word_root_ttr", "word_corrected_ttr", "word_log_ttr", "word_uber", "mtld",
    "lexical_word_density", "lexical_word_ttr", "noun_variation", "adjective_variation",
    "adverb_variation", "modifier_variation", "full_verb_ttr", "full_verb_variation",
    "full_verb_squared_ttr", "full_verb_corrected_ttr", "sein_per_verb", "haben_per_verb", "verb_density",
    "noun_density", "verbs_per_noun",
}  # fmt: skip
_DEPARTURES = {
    "word_uber": "The logarithm is squared, as in CTAP; the 2012 paper prints the square inside it.",
    "mtld": "The two directions are averaged; CTAP's public code adds them.",
}
_LEXICAL_CLASS = "Lexical words are the 2012 paper's: CTAP adds modal verbs, foreign words and non-words."


def _feature(name: str, definition: str, formula: Formula, source: Paper = "Weiss & Meurers 2022") -> Feature:
    if name in _LEX:
        departure = _DEPARTURES.get(name, "")
        return Feature(name, "lexicon", definition, "Hancke et al. 2012", formula, departure, ("LEX",))
    is_lexical = source != "Lesbar" and any(column.startswith("lexical") for column in formula.columns)
    return Feature(name, "lexicon", definition, source, formula, _LEXICAL_CLASS if is_lexical else "")


def _richness() -> Iterator[Feature]:
    for word_class in TYPE_CLASSES:
        tokens = f"{word_class}_count"
        for name, (title, rule, function) in _RATIOS.items():
            if word_class in _ONLY_FOR.get(name, TYPE_CLASSES):
                yield _feature(
                    f"{word_class}_{name}",
                    f"{title} of {plural(word_class)}: {rule}, for T forms among N tokens.",
                    Formula(function, f"{word_class}_form_types", tokens),
                    "Lesbar" if word_class == "function_word" else "Weiss & Meurers 2022",
                )
            # Adverbs do not inflect, so their lemmas are their forms.
            if name in ("ttr", "root_ttr", "log_ttr") and word_class != "adverb":
                yield _feature(
                    f"{word_class}_lemma_{name}",
                    f"{title} of {plural(word_class)}: {rule}, for T lemmas among N tokens.",
                    Formula(function, f"{word_class}_lemma_types", tokens),
                    "Lesbar",
                )
    needs = f"Needs {SHORTEST_RUN} words."
    for identity, prefix in zip(_IDENTITIES, ("", "lemma_"), strict=True):
        yield _feature(
            f"{prefix}mtld",
            f"Measure of textual lexical diversity: the mean length of a run of {identity}s whose type-token "
            f"ratio stays above 0.72. {needs}",
            count(f"{identity}_mtld"),
        )
        yield _feature(
            f"{prefix}hdd",
            f"HD-D: the expected type-token ratio of 42 {identity}s drawn without replacement. {needs}",
            count(f"{identity}_hdd"),
        )
    for name, stretches in _SEGMENT_RATIOS.items():
        source: Paper = "Lesbar" if name == "moving_ttr" else "Weiss & Meurers 2022"
        yield _feature(name, f"Mean type-token ratio of {stretches}. {needs}", count(name), source)


def _variation() -> Iterator[Feature]:
    for word_class in ("lexical_word", *_OPEN_CLASSES):
        types = f"{word_class}_form_types"
        yield _feature(f"{word_class}_types", f"Number of different {plural(word_class)}.", count(types))
    for word_class in _OPEN_CLASSES:
        types, different = f"{word_class}_form_types", f"Different {plural(word_class)}"
        yield _feature(
            f"{word_class}_variation", f"{different} per lexical word.", ratio(types, "lexical_word_count")
        )
        yield _feature(
            f"{word_class}_type_share",
            f"{different} per lexical type.",
            ratio(types, "lexical_word_form_types"),
        )
    yield _feature(
        "modifier_variation",
        "Different adjectives and adverbs per lexical word.",
        Formula(_sum_per, "adjective_form_types", "adverb_form_types", "lexical_word_count"),
    )


def _density() -> Iterator[Feature]:
    for word_class, (name, tags) in WORD_CLASSES.items():
        if word_class != "word":
            column = f"{word_class}_count"
            listed = f" ({' '.join(sorted(tags))})" if len(tags) <= 8 and word_class != "punctuation" else ""
            yield _feature(column, f"Number of {name}{listed}.", count(column))
            yield _feature(
                f"{word_class}_density", f"{name[0].upper()}{name[1:]} per word.", ratio(column, "word_count")
            )
    for verb in _BASIC_VERBS:
        yield _feature(
            f"{verb}_per_verb", f"Forms of '{verb}' per verb.", ratio(f"{verb}_count", "verb_count"), "Lesbar"
        )
    yield _feature("verbs_per_noun", "Verbs per noun.", ratio("verb_count", "noun_count"))


FEATURES = (*_richness(), *_variation(), *_density())
