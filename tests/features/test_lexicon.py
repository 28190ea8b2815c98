from math import comb, log, sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.tagged import measured
from worker.features.richness import hdd, mtld, segment_ratios

# 12 words of 10 forms. Lexical: Hund twice, Hunde, kleine, sieht, gesehen, oft.
TEXT = (
    "Der/ART kleine/ADJA/klein Hund sieht/VVFIN/sehen Hunde//Hund ./$.",
    "Der/ART Hund hat/VAFIN/haben sie/PPER oft/ADV nicht/PTKNEG gesehen/VVPP/sehen ./$.",
)


def test_richness_counts_each_type_once_in_the_document():
    expected = {
        "word_ttr": 10 / 12,
        "word_root_ttr": 10 / sqrt(12),
        "word_corrected_ttr": 10 / sqrt(24),
        "word_log_ttr": log(10) / log(12),
        "word_squared_ttr": 100 / 12,
        "word_uber": log(10) ** 2 / log(12 / 10),
        "word_lemma_ttr": 8 / 12,
        "lexical_word_ttr": 6 / 7,
        "noun_ttr": 2 / 3,
        "noun_lemma_ttr": 1 / 3,
        "full_verb_ttr": 1,
        "full_verb_lemma_ttr": 1 / 2,
        "full_verb_squared_ttr": 2,
        "full_verb_corrected_ttr": 1,
        "function_word_ttr": 4 / 5,
    }
    assert measured(expected, *TEXT) == pytest.approx(expected)


def test_variation_and_density_follow_the_2012_paper():
    expected = {
        "lexical_word_density": 7 / 12,
        "noun_variation": 2 / 7,
        "full_verb_variation": 2 / 7,
        "adjective_variation": 1 / 7,
        "modifier_variation": 2 / 7,
        "noun_type_share": 2 / 6,
        "verb_density": 3 / 12,
        "noun_density": 3 / 12,
        "verbs_per_noun": 1,
        "haben_per_verb": 1 / 3,
        "sein_per_verb": 0,
        "article_count": 2,
        "negation_particle_density": 1 / 12,
        "punctuation_count": 2,
    }
    assert measured(expected, *TEXT) == pytest.approx(expected)


def test_one_form_is_a_type_in_each_of_its_classes():
    expected = {"types": 1, "lexical_word_types": 1, "noun_types": 1, "full_verb_types": 1}
    assert measured(expected, "Essen essen/VVINF") == expected


def test_the_possessive_sein_is_no_verb_and_a_gap_no_noun():
    expected = {"sein_per_verb": 0, "noun_count": 0, "punctuation_count": 0}
    assert measured(expected, "sein/PPOSAT ___ bellt/VVFIN") == expected


def test_what_needs_more_text_is_undefined_not_zero():
    names = ["word_uber", "mtld", "hdd", "segmental_ttr", "adverb_ttr"]
    assert measured(names, "Ein/ART Hund") == dict.fromkeys(names)


def test_mtld_averages_both_directions():
    # Forwards: 1 2 3 1 1 reaches 3/5, and 4 5 adds nothing. Backwards: 5 4 1 1 3 2 1 reaches 5/7 at its end.
    assert mtld(np.array([1, 2, 3, 1, 1, 4, 5])) == pytest.approx(7)
    # Forwards: 1 1 is a factor, and 2 3 4 2 ends at 3/4. Backwards: 2 4 3 2 1 1 reaches 4/6 at its end.
    assert mtld(np.array([1, 1, 2, 3, 4, 2])) == pytest.approx((6 / (1 + 0.25 / 0.28) + 6) / 2)


def test_mtld_reads_across_sentences():
    # Every third word brings the ratio to 2/3.
    assert measured(["mtld", "hdd"], *["Hund Katze Hund ./$."] * 20)["mtld"] == pytest.approx(3)


@given(st.lists(st.integers(0, 40), min_size=50, max_size=160))
def test_sampled_and_segmental_ratios_equal_their_definitions(words):
    def mean_ratio(stretches):
        return np.mean([len(set(stretch)) / len(stretch) for stretch in stretches])

    size, tenth = len(words), len(words) // 10
    missed = [comb(size - words.count(word), 42) / comb(size, 42) for word in set(words)]
    assert hdd(np.array(words)) == pytest.approx(sum(1 - chance for chance in missed) / 42)
    assert segment_ratios(np.array(words)) == pytest.approx(
        [
            mean_ratio(words[at : at + 50] for at in range(0, size - 49, 50)),
            mean_ratio(words[at * tenth : (at + 1) * tenth] for at in range(10)),
            mean_ratio(words[at : at + 50] for at in range(size - 49)),
        ]
    )
