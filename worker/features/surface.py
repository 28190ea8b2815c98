"""Lengths of words and sentences."""

import numpy as np

from worker.features.declaration import Feature, Floats, Formula, Group, Paper, count, deviation, ratio
from worker.features.tally import Bundle, ColumnCounter, largest
from worker.features.tokens import Flags, TokenValues, token_sums, tokens_of, type_sums

_UNITS = ("words", "syllables", "letters")


def _lengths(bundle: Bundle) -> TokenValues:
    tokens = bundle.view(tokens_of)
    syllables, letters = tokens["syllables"], tokens["letters"]
    opens_sentence = np.zeros(len(letters))
    opens_sentence[tokens.starts] = 1
    return np.array(
        [
            tokens.are("word"), syllables, letters, opens_sentence, np.ones(len(letters)),
            syllables**2, letters**2, syllables == 1, syllables > 2, letters > 6, letters > 12,
        ]
    )  # fmt: skip


_LENGTHS = token_sums(
    (
        *_UNITS, "sentences", "tokens",
        "word_syllables_squared", "word_letters_squared", "monosyllables", "polysyllables",
        "words_over_6_letters", "words_over_12_letters",
    ),
    _lengths,
)  # fmt: skip


def _sentence_squares(bundle: Bundle) -> Floats:
    return bundle.view(_LENGTHS.count)[:, : len(_UNITS)] ** 2


def _longest_words(bundle: Bundle) -> Floats:
    tokens = bundle.view(tokens_of)
    return tokens.maxima(np.array([tokens["syllables"], tokens["letters"]]))


def _types(bundle: Bundle, firsts: Flags) -> TokenValues:
    return np.array([firsts[0], firsts[0] & (bundle.view(tokens_of)["syllables"] > 2)])


COUNTERS = (
    _LENGTHS,
    ColumnCounter(tuple(f"sentence_{unit}_squared" for unit in _UNITS), _sentence_squares),
    ColumnCounter(("longest_word_syllables", "longest_word_letters"), _longest_words, largest),
    type_sums(("types", "polysyllable_types"), "form", _types),
)


def _feature(
    name: str,
    definition: str,
    formula: Formula,
    departure: str = "",
    groups: tuple[Group, ...] = (),
    source: Paper = "Weiss & Meurers 2022",
) -> Feature:
    return Feature(name, "surface", definition, source, formula, departure, groups)


def _extra(name: str, definition: str, formula: Formula) -> Feature:
    return _feature(name, definition, formula, source="Lesbar")


_NO_MARKS = "Quotation marks and dashes are not counted as words, as CTAP counts them."
_NUCLEI = "Acronyms are spelt out, and vowels are divided by hyphenation patterns."

FEATURES = (
    _feature("sentences", "Number of sentences.", count("sentences")),
    _feature("words", "Number of tokens that have a letter or a digit.", count("words"), _NO_MARKS),
    _feature("types", "Number of different word forms, whatever their case and hyphens.", count("types")),
    _feature("syllables", "Number of syllables.", count("syllables"), _NUCLEI),
    _feature("letters", "Number of letters and digits.", count("letters")),
    _feature(
        "words_per_sentence",
        "Mean sentence length in words.",
        ratio("words", "sentences"),
        groups=("TRAD", "SYN"),
    ),
    *(
        _feature(f"{unit}_per_sentence", f"Mean sentence length in {unit}.", ratio(unit, "sentences"))
        for unit in ("syllables", "letters")
    ),
    *(
        _feature(
            f"{unit}_per_sentence_sd",
            f"Standard deviation of sentence length in {unit}.",
            deviation(unit, f"sentence_{unit}_squared", "sentences"),
        )
        for unit in _UNITS
    ),
    *(
        feature
        for unit in ("syllables", "letters")
        for feature in (
            _feature(
                f"{unit}_per_word",
                f"Mean word length in {unit}.",
                ratio(unit, "words"),
                groups=("TRAD", "LEX"),
            ),
            _feature(
                f"{unit}_per_word_sd",
                f"Standard deviation of word length in {unit}.",
                deviation(unit, f"word_{unit}_squared", "words"),
            ),
            _extra(f"longest_word_{unit}", f"The most {unit} in one word.", count(f"longest_word_{unit}")),
        )
    ),
    _feature("polysyllables", "Number of words of three or more syllables.", count("polysyllables")),
    _feature(
        "polysyllable_share", "Share of words with three or more syllables.", ratio("polysyllables", "words")
    ),
    _feature(
        "polysyllable_types", "Number of types of three or more syllables.", count("polysyllable_types")
    ),
    _feature(
        "polysyllable_type_share",
        "Share of types with three or more syllables.",
        ratio("polysyllable_types", "types"),
    ),
    _extra("monosyllable_share", "Share of words with one syllable.", ratio("monosyllables", "words")),
    *(
        _extra(
            f"words_over_{letters}_letters_share",
            f"Share of words with more than {letters} letters.",
            ratio(f"words_over_{letters}_letters", "words"),
        )
        for letters in (6, 12)
    ),
)
