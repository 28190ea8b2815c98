"""On tables built from a few sentences, so that every count can be checked by eye."""

from math import log10
from statistics import mean, pstdev

import pytest

from tests.tagged import measured
from worker.features import language_use
from worker.german.word_table import VOCABULARY_FILE, WordTable, read_word_table
from worker.grammar import words
from worker.training.word_tables import TableTexts, build_vocabulary

TEXTS = TableTexts(
    mini=[[["Der Hund bellt laut."]]],
    children=[[["Der Hund sah 3 Hunde.", "Der Fuchs."]]],
    adult=[[["Der Fuchs jagt."]], [["Der Kanide."]]],
)
LEMMAS = [{"bellen"}, {"sehen"}, {"jagen"}]
FREQUENCIES = {"der": 1e-2, "hund": 1e-4, "hunt": 1e-4, "hunde": 1e-5, "fuchs": 1e-5, "kanide": 1e-7}
FREQUENCIES |= {"bellen": 1e-6, "hütte": 1e-6}


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")
    build_vocabulary(TEXTS, LEMMAS, FREQUENCIES, folder)
    return folder


@pytest.fixture(autouse=True)
def _small_vocabulary(tables, monkeypatch):
    vocabulary = WordTable(read_word_table(tables / VOCABULARY_FILE))
    for module in (words, language_use):
        monkeypatch.setattr(module, "word_table", lambda: vocabulary)
    words.forget_words()
    yield
    words.forget_words()


def test_frequencies_are_averaged_over_tokens_and_over_types():
    # There are 10 words in 2 children's articles, and 5 words in 2 of Wikipedia.
    expected = {
        "word_zipf_mean": mean([7, 5, 7, 2]),
        "word_zipf_sd": pstdev([7, 5, 7, 2]),
        "word_type_zipf_mean": mean([7, 5, 2]),
        "lexical_word_zipf_mean": 3.5,
        "function_word_zipf_mean": 7,
        "noun_zipf_sd": 1.5,
        "adverb_zipf_mean": None,
        "lexical_word_per_million_mean": mean([100, 0.1]),
        "word_children_per_million_mean": 1e6 * mean([3, 2, 3, 0]) / 10,
        "noun_children_zipf_mean": mean([log10(3e9 / 10), log10(1e9 / 10)]),
        "noun_adult_zipf_mean": mean([log10(1e9 / 5), log10(2e9 / 5)]),
        "lexical_word_children_diversity_mean": mean([1, 0]),
        "word_adult_diversity_mean": mean([1, 0, 1, 0.5]),
        "lowest_zipf": 2,
    }
    assert measured(expected, "Der/ART Hund ./$.", "Der/ART Kanide ./$.") == pytest.approx(expected)


def test_an_unknown_word_counts_as_rare_and_a_number_or_gap_not_at_all():
    expected = {
        "word_zipf_mean": mean([5, 1]),
        "word_zipf_band_5": 0.5,
        "word_zipf_band_1": 0,
        "word_zipf_unknown": 0.5,
        "word_children_zipf_unknown": 0.5,
        "word_adult_zipf_unknown": 1,
        "rank_to_1000_share": 0.5,
        "rank_over_5000_share": 0.5,
        "lemmas_below_zipf_3": 1,
    }
    assert measured(expected, "Hund 1987/CARD ___ [Formel] Schnurpsel") == pytest.approx(expected)


def test_the_easiest_level_is_that_of_the_lemma():
    expected = {
        "word_easiest_level_mean": mean([1, 1, 2, 3, 4]),
        "easiest_level_1_share": 2 / 5,
        "easiest_level_4_share": 1 / 5,
        "highest_easiest_level": 4,
    }
    text = "Hunde//Hund bellten/VVFIN/bellen Fuchs Kanide Hütte"
    assert measured(expected, text) == pytest.approx(expected)


def test_a_lemma_has_the_frequency_of_its_dictionary_form():
    expected = {"word_zipf_mean": 4, "word_lemma_zipf_mean": 5}
    assert measured(expected, "Hunde//Hund") == pytest.approx(expected)


def test_familiarity_adds_up_the_words_that_start_alike_and_are_as_long():
    expected = {"word_familiarity_mean": log10(2e5), "word_informativeness_mean": 2}
    assert measured(expected, "Hund") == pytest.approx(expected, abs=0.005)


def test_the_same_texts_give_the_same_bytes(tables, tmp_path):
    build_vocabulary(TEXTS, LEMMAS, dict(reversed(FREQUENCIES.items())), tmp_path)
    assert (tmp_path / VOCABULARY_FILE).read_bytes() == (tables / VOCABULARY_FILE).read_bytes()
