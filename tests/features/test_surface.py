from math import sqrt
from statistics import pstdev

import pytest

from shared.result import Formulas
from tests.tagged import measured
from worker.features import formulas


def test_lengths_count_words_and_no_marks():
    expected = {
        "sentences": 2,
        "words": 7,
        "types": 6,
        "syllables": 12,
        "letters": 36,
        "words_per_sentence": 3.5,
        "words_per_sentence_sd": 0.5,
        "syllables_per_sentence": 6,
        "syllables_per_sentence_sd": 3,
        "letters_per_sentence_sd": 8,
        "syllables_per_word": 12 / 7,
        "syllables_per_word_sd": pstdev([1, 1, 1, 1, 3, 1, 4]),
        "letters_per_word_sd": pstdev([3, 4, 3, 3, 7, 3, 13]),
        "longest_word_letters": 13,
        "longest_word_syllables": 4,
        "polysyllables": 2,
        "polysyllable_type_share": 2 / 6,
        "monosyllable_share": 5 / 7,
        "words_over_6_letters_share": 2 / 7,
        "words_over_12_letters_share": 1 / 7,
    }
    values = measured(expected, "„ Der Hund kam . “", "– der Elefant ist wunderschöner !")
    assert values == pytest.approx(expected)


def test_the_formulas_give_the_values_worked_out_for_a_simple_sentence():
    expected = {
        "amstad": 76.5,
        "wiener_1": 1.1999,
        "wiener_2": 0.5185,
        "wiener_3": 0.0286,
        "wiener_4": -0.0994,
        "lix": 22.667,
        "miyazaki": 62.611,
        "gsmog": -2,
    }
    assert measured(expected, "Die Kinder spielen heute im Garten .") == pytest.approx(expected, abs=5e-4)


def test_a_document_s_formulas_come_from_its_totals():
    # 2 sentences, 5 words, 9 syllables; 2 words have three syllables, 3 have one, 1 has over six letters.
    expected = {
        "amstad": 180 - 2.5 - 58.5 * 9 / 5,
        "wiener_1": 0.1935 * 40 + 0.1672 * 2.5 + 0.1297 * 20 - 0.0327 * 60 - 0.875,
        "wiener_4": 0.2744 * 40 + 0.2656 * 2.5 - 1.693,
        "gsmog": sqrt(30 * 2 / 2) - 2,
    }
    assert measured(expected, "Der Elefant frisst .", "Die Banane ?") == pytest.approx(expected)


@pytest.mark.parametrize("text", ["Ja", "7", "[Formel]", "___ ist ___ ."])
def test_every_formula_of_a_result_is_defined_for_a_single_word(text):
    assert [feature.name for feature in formulas.FEATURES] == list(Formulas.model_fields)
    assert None not in measured(list(Formulas.model_fields), text).values()
