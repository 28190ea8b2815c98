"""How frequent the words are: in general, in text for children and in text for adults.

An unknown word counts as rare. Numbers, gaps and formulas have no frequency and are left out.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from worker.features.declaration import Feature, Floats, Formula, Paper, count, deviation, ratio
from worker.features.tally import Bundle, ColumnCounter, largest
from worker.features.tokens import (
    TYPE_CLASSES,
    Flags,
    TokenValues,
    token_sums,
    tokens_of,
    type_sums,
)
from worker.german.word_classes import plural
from worker.german.word_table import EASIEST_LEVELS, RANK_BANDS, UNKNOWN_ZIPF, word_table


class _Measure(NamedTuple):
    meaning: str
    departure: str = ""
    source: Paper = "Weiss & Meurers 2022"


_GENERAL = "wordfreq stands in for SUBTLEX-DE and Google Books; unknown words count as rare."
_CHILDREN = "Children's lexicons stand in for the Karlsruhe Children's Text; unknown words count as rare."
_ADULT = "Wikipedia stands in for dlexDB; unknown words count as rare."
_LEVEL = "Stands in for age of active use, which needs the Karlsruhe Children's Text."

# The first five are also taken within each open word class.
_MEASURES = {
    "zipf": _Measure("Zipf frequency", _GENERAL),
    "children_zipf": _Measure("Zipf frequency in children's text", _CHILDREN),
    "adult_zipf": _Measure("Zipf frequency in Wikipedia", _ADULT),
    "lemma_zipf": _Measure("Zipf frequency of the lemma", source="Lesbar"),
    "easiest_level": _Measure("easiest level, from 1 to 4, at which the lemma occurs", _LEVEL),
    "part_zipf": _Measure(
        "Zipf frequency of a compound's rarest part, or else of the lemma", source="Lesbar"
    ),
    "per_million": _Measure("frequency per million words", _GENERAL),
    "children_per_million": _Measure("frequency per million words of children's text", _CHILDREN),
    "adult_per_million": _Measure("frequency per million words of Wikipedia", _ADULT),
    "children_diversity": _Measure(
        "contextual diversity: the share of children's articles with it", _CHILDREN
    ),
    "adult_diversity": _Measure("contextual diversity: the share of Wikipedia articles with it", _ADULT),
    "familiarity": _Measure(
        "familiarity: the joint Zipf frequency of all words with its length and first three letters", _GENERAL
    ),
    "informativeness": _Measure(
        "informativeness: how many words have its length and first three letters", _GENERAL
    ),
}
_NAMES = tuple(_MEASURES)
_BROAD_CLASSES = TYPE_CLASSES[:3]
_SCOPES = {word_class: _NAMES if word_class in _BROAD_CLASSES else _NAMES[:5] for word_class in TYPE_CLASSES}
# Adverbs do not inflect, and function words are not compounds.
_REDUNDANT = {("adverb", "lemma_zipf"), ("function_word", "part_zipf")}
# A word that was seen once in the smaller corpora already reaches their lowest band. 0 is for unknown words.
_BANDS = {"zipf": (0, *range(1, 8)), "children_zipf": (0, *range(3, 8)), "adult_zipf": (0, *range(2, 8))}
_BAND_CLASSES = ("word", "lexical_word")
_RARE_BELOW = (3, 4)


def _measures(bundle: Bundle) -> Floats:
    """Measures by tokens."""
    tokens, table = bundle.view(tokens_of), word_table()
    found = {name: column.take(tokens["row"]) for name, column in table.statistics.items()}
    zipf = tokens["zipf"] / 100
    children, adult = found["children_count"], found["adult_count"]
    return np.array(
        [
            zipf,
            np.log10((children + 1) * (1e9 / table.children_words)),
            np.log10((adult + 1) * (1e9 / table.adult_words)),
            tokens["lemma_zipf"] / 100,
            np.minimum(found["level"], table.statistics["level"].take(tokens["lemma_row"])),
            tokens["part_zipf"] / 100,
            10 ** (zipf - 3),
            children * (1e6 / table.children_words),
            adult * (1e6 / table.adult_words),
            found["children_articles"] / table.children_articles,
            found["adult_articles"] / table.adult_articles,
            found["neighbour_zipf"] / 100,
            found["neighbours"],
        ]
    )


def _measure(bundle: Bundle, name: str) -> Floats:
    values: Floats = bundle.view(_measures)[_NAMES.index(name)]
    return values


def _has_frequency(bundle: Bundle) -> Flags:
    flags: Flags = bundle.view(tokens_of)["has_frequency"] == 1
    return flags


def _members(bundle: Bundle, word_class: str) -> Flags:
    return bundle.view(tokens_of).are(word_class) & bundle.view(_has_frequency)


def _token_counter(word_class: str, names: Sequence[str]) -> ColumnCounter:
    def values(bundle: Bundle) -> TokenValues:
        members = _members(bundle, word_class)
        rows = np.empty((1 + 2 * len(names), len(members)))
        rows[0] = members
        plain = np.multiply(bundle.view(_measures)[: len(names)], rows[0], out=rows[1 : 1 + len(names)])
        np.square(plain, out=rows[1 + len(names) :])
        return rows

    sums = (f"{word_class}_{name}{power}" for power in ("", "_squared") for name in names)
    return token_sums((f"{word_class}_with_frequency", *sums), values)


def _type_counter(word_class: str) -> ColumnCounter:
    def values(bundle: Bundle, firsts: Flags) -> TokenValues:
        members = firsts[TYPE_CLASSES.index(word_class)] & bundle.view(_has_frequency)
        return np.concatenate([[members], bundle.view(_measures) * members])

    columns = (f"{word_class}_type_{name}" for name in ("with_frequency", *_NAMES))
    return type_sums(columns, "form", values)


def _one_hot(values: TokenValues, choices: Sequence[int]) -> Flags:
    return np.asarray(values == np.array(choices)[:, np.newaxis])


def _bands(bundle: Bundle) -> TokenValues:
    known = {
        "zipf": bundle.view(tokens_of)["zipf"] > UNKNOWN_ZIPF,
        "children_zipf": _measure(bundle, "children_per_million") > 0,
        "adult_zipf": _measure(bundle, "adult_per_million") > 0,
    }
    flags = np.concatenate(
        [_one_hot(np.floor(_measure(bundle, name)) * known[name], bands) for name, bands in _BANDS.items()]
    )
    return np.concatenate([flags & _members(bundle, word_class) for word_class in _BAND_CLASSES])


def _ranks_and_levels(bundle: Bundle) -> TokenValues:
    rank_band = word_table().statistics["rank_band"].take(bundle.view(tokens_of)["row"])
    flags = [
        _one_hot(rank_band, range(len(RANK_BANDS) + 1)),
        _one_hot(_measure(bundle, "easiest_level"), EASIEST_LEVELS),
        _measure(bundle, "lemma_zipf") < np.array(_RARE_BELOW)[:, np.newaxis],
    ]
    return np.asarray(np.concatenate(flags) & bundle.view(_has_frequency))


# Turns the lowest frequencies into maxima, like the highest level.
_HARDER = np.array([[-1], [-1], [-1], [-1], [1], [-1]])


def _hardest_words(bundle: Bundle) -> Floats:
    hardness = bundle.view(_measures)[: len(_HARDER)] * _HARDER
    return bundle.view(tokens_of).maxima(np.where(bundle.view(_has_frequency), hardness, np.nan))


_RANK_NAMES = (*(f"to_{rank}" for rank in RANK_BANDS), f"over_{RANK_BANDS[-1]}")

COUNTERS = (
    *(_token_counter(word_class, names) for word_class, names in _SCOPES.items()),
    *map(_type_counter, _BROAD_CLASSES),
    token_sums(
        (
            f"{word_class}_{name}_band_{band}"
            for word_class in _BAND_CLASSES
            for name, bands in _BANDS.items()
            for band in bands
        ),
        _bands,
    ),
    token_sums(
        (
            *(f"rank_{name}" for name in _RANK_NAMES),
            *(f"easiest_level_{level}" for level in EASIEST_LEVELS),
            *(f"lemmas_below_zipf_{zipf}" for zipf in _RARE_BELOW),
        ),
        _ranks_and_levels,
    ),
    ColumnCounter(tuple(f"hardest_{name}" for name in _NAMES[: len(_HARDER)]), _hardest_words, largest),
)


def _feature(name: str, definition: str, formula: Formula, measure: _Measure) -> Feature:
    return Feature(name, "language_use", definition, measure.source, formula, measure.departure)


def _means_and_deviations() -> Iterator[Feature]:
    for word_class, names in _SCOPES.items():
        over, number = plural(word_class), f"{word_class}_with_frequency"
        for name in (name for name in names if (word_class, name) not in _REDUNDANT):
            measure, total = _MEASURES[name], f"{word_class}_{name}"
            yield _feature(
                f"{total}_mean", f"Mean over {over} of the {measure.meaning}.", ratio(total, number), measure
            )
            yield _feature(
                f"{total}_sd",
                f"Standard deviation over {over} of the {measure.meaning}.",
                deviation(total, f"{total}_squared", number),
                measure,
            )
            if word_class in _BROAD_CLASSES:
                yield _feature(
                    f"{word_class}_type_{name}_mean",
                    f"Mean over different {over} of the {measure.meaning}.",
                    ratio(f"{word_class}_type_{name}", f"{word_class}_type_with_frequency"),
                    measure,
                )


def _band_shares() -> Iterator[Feature]:
    for word_class in _BAND_CLASSES:
        for name, bands in _BANDS.items():
            measure = _MEASURES[name]
            # Zipf 7 is for the likes of 'der' and 'und'; no lexical word reaches it.
            for band in bands if word_class == "word" else bands[:-1]:
                column = f"{word_class}_{name}_band_{band}"
                yield _feature(
                    column if band else f"{word_class}_{name}_unknown",
                    f"Share of {plural(word_class)} whose {measure.meaning} "
                    + (f"is at least {band} and below {band + 1}." if band else "is unknown."),
                    ratio(column, f"{word_class}_with_frequency"),
                    measure,
                )
    ranks = [f"from {low + 1} to {high}" for low, high in zip((0, *RANK_BANDS), RANK_BANDS, strict=False)]
    for name, span in zip(_RANK_NAMES, (*ranks, f"over {RANK_BANDS[-1]}"), strict=True):
        yield _feature(
            f"rank_{name}_share",
            f"Share of words with a frequency rank {span}.",
            ratio(f"rank_{name}", "word_with_frequency"),
            _MEASURES["zipf"],
        )
    texts = ("in MiniKlexikon", "in Klexikon", "in Wikipedia", "in none of the three lexicons")
    for level, where in zip(EASIEST_LEVELS, texts, strict=True):
        yield _feature(
            f"easiest_level_{level}_share",
            f"Share of words whose lemma occurs {where}{', but in nothing easier' if 1 < level < 4 else ''}.",
            ratio(f"easiest_level_{level}", "word_with_frequency"),
            _MEASURES["easiest_level"],
        )


def _rare_words() -> Iterator[Feature]:
    for zipf in _RARE_BELOW:
        column = f"lemmas_below_zipf_{zipf}"
        definition = f"Number of words whose lemma has a Zipf frequency below {zipf}."
        yield Feature(column, "language_use", definition, "Lesbar", count(column))
    for name, (sign,) in zip(_NAMES, _HARDER, strict=False):
        end, function = ("highest", np.positive) if sign > 0 else ("lowest", np.negative)
        definition = f"The {end} value, among the words, of the {_MEASURES[name].meaning}."
        yield Feature(
            f"{end}_{name}", "language_use", definition, "Lesbar", Formula(function, f"hardest_{name}")
        )


FEATURES = (*_means_and_deviations(), *_band_shares(), *_rare_words())
