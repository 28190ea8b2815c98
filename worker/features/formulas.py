"""The classic readability formulas for German. Their columns are counted in `surface`."""

from collections.abc import Callable

import numpy as np

from worker.features.declaration import Feature, Floats, Formula, Paper


def _amstad(words: Floats, sentences: Floats, syllables: Floats) -> Floats:
    return 180 - words / sentences - 58.5 * syllables / words


def _wiener(ms: float, sl: float, iw: float, es: float, constant: float) -> Formula:
    def grade(
        words: Floats, sentences: Floats, polysyllables: Floats, long_words: Floats, monosyllables: Floats
    ) -> Floats:
        percentages = 100 * (ms * polysyllables + iw * long_words + es * monosyllables) / words
        return percentages + sl * words / sentences + constant

    return Formula(grade, "words", "sentences", "polysyllables", "words_over_6_letters", "monosyllables")


def _lix(words: Floats, sentences: Floats, long_words: Floats) -> Floats:
    return words / sentences + 100 * long_words / words


def _miyazaki(words: Floats, sentences: Floats, letters: Floats) -> Floats:
    return 164.935 - 18.792 * letters / words - 1.916 * words / sentences


def _gsmog(polysyllables: Floats, sentences: Floats) -> Floats:
    return np.sqrt(30 * polysyllables / sentences) - 2


def _feature(
    name: str, definition: str, formula: Formula, source: Paper = "Lesbar", departure: str = ""
) -> Feature:
    return Feature(name, "surface", definition, source, formula, departure)


def _per_sentence(function: Callable[..., Floats], column: str) -> Formula:
    return Formula(function, "words", "sentences", column)


FEATURES = (
    _feature(
        "amstad",
        "Amstad's reading ease: 180 - words per sentence - 58.5 syllables per word. Higher is easier.",
        _per_sentence(_amstad, "syllables"),
        "Weiss & Meurers 2022",
        "The paper prints 58.6 for 58.5.",
    ),
    _feature(
        "wiener_1",
        "First Wiener Sachtextformel, a school grade: 0.1935 MS + 0.1672 SL + 0.1297 IW - 0.0327 ES - 0.875. "
        "SL is words per sentence; MS, IW and ES are the percentages of words with three or more syllables, "
        "more than six letters and one syllable.",
        _wiener(ms=0.1935, sl=0.1672, iw=0.1297, es=-0.0327, constant=-0.875),
        "Weiss & Meurers 2022",
        "The weights are not rounded, and a long word has more than six letters, not six or more.",
    ),
    _feature(
        "wiener_2",
        "Second Wiener Sachtextformel: 0.2007 MS + 0.1682 SL + 0.1373 IW - 2.779.",
        _wiener(ms=0.2007, sl=0.1682, iw=0.1373, es=0, constant=-2.779),
    ),
    _feature(
        "wiener_3",
        "Third Wiener Sachtextformel: 0.2963 MS + 0.1905 SL - 1.1144.",
        _wiener(ms=0.2963, sl=0.1905, iw=0, es=0, constant=-1.1144),
    ),
    _feature(
        "wiener_4",
        "Fourth Wiener Sachtextformel: 0.2744 MS + 0.2656 SL - 1.693.",
        _wiener(ms=0.2744, sl=0.2656, iw=0, es=0, constant=-1.693),
    ),
    _feature(
        "lix",
        "Björnsson's LIX: words per sentence + the percentage of words with more than six letters.",
        _per_sentence(_lix, "words_over_6_letters"),
        "Weiss & Meurers 2022",
        "Word length is in letters; the paper's table says syllables.",
    ),
    _feature(
        "miyazaki",
        "Miyazaki's index for learners: 164.935 - 18.792 letters per word - 1.916 words per sentence. "
        "Higher is easier.",
        _per_sentence(_miyazaki, "letters"),
        "Weiss & Meurers 2022",
        "The weights are not rounded.",
    ),
    _feature(
        "gsmog",
        "The German SMOG, a school grade: sqrt(30 words of three or more syllables per sentence) - 2.",
        Formula(_gsmog, "polysyllables", "sentences"),
    ),
)
