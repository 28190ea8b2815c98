from itertools import product

import pytest

from tests.tagged import measured
from worker.features.catalogue import FEATURES
from worker.features.exponents import complexity_index, exponent
from worker.german.word_table import word_table

EXAMPLE_4 = """Die/ART Regierung muss/VMFIN/müssen die/ART Nutzung der/ART landwirtschaftlichen/ADJA
    Flächen//Fläche mit/APPR großer/ADJA/groß Präzision planen/VVINF ./$."""


def test_example_4_of_the_2012_paper_has_its_suffix_ratios():
    expected = dict.fromkeys((feature.name for feature in FEATURES if "DERIV" in feature.groups), 0) | {
        "suffix_ung_per_word": 2 / 12,
        "suffix_ung_per_noun": 2 / 4,
        "suffix_ung_per_derived_noun": 2 / 3,
        "suffix_ion_per_word": 1 / 12,
        "suffix_ion_per_noun": 1 / 4,
        "suffix_ion_per_derived_noun": 1 / 3,
        "derived_nouns_per_noun": 3 / 4,
    }
    assert measured(expected, EXAMPLE_4) == pytest.approx(expected)


def test_inflection_is_counted_per_verb_per_finite_verb_and_per_noun():
    text = (
        """Ich/PPER//Case=Nom|Person=1 hätte/VAFIN/haben/Mood=Sub|Person=1|Tense=Past dem/ART//Case=Dat
        Kind///Case=Dat Bücher//Buch/Case=Acc|Number=Plur geschenkt/VVPP/schenken ./$.""",
        "Es/PPER//Case=Nom|Person=3 will/VMFIN/wollen/Mood=Ind|Person=3|Tense=Pres lesen/VVINF ./$.",
        "Lies/VVIMP/lesen schneller/ADJD/schnell/Degree=Cmp !/$.",
    )
    expected = {
        "infinitives_per_verb": 1 / 5,
        "past_participles_per_verb": 1 / 5,
        "imperatives_per_verb": 1 / 5,
        "finite_verbs_per_verb": 3 / 5,
        "modal_verbs_per_verb": 1 / 5,
        "auxiliary_verbs_per_verb": 1 / 5,
        "verbs_per_sentence": 5 / 3,
        "present_per_finite_verb": 1 / 3,
        "past_per_finite_verb": 1 / 3,
        "first_person_per_finite_verb": 1 / 3,
        "second_person_per_finite_verb": 0,
        "subjunctive_per_finite_verb": 1 / 3,
        "nominative_per_noun": 0,
        "dative_per_noun": 1 / 2,
        "accusative_per_noun": 1 / 2,
        "plural_per_noun": 1 / 2,
        "comparative_per_adjective": 1,
        "dative_per_word": 2 / 11,
        "first_person_per_word": 2 / 11,
    }
    assert measured(expected, *text) == pytest.approx(expected)


def test_compounds_are_counted_among_nouns():
    expected = {
        "compounds_per_noun": 2 / 3,
        "parts_per_compound": 2.5,
        "long_compounds_per_noun": 1 / 3,
        "most_compound_parts": 3,
    }
    assert measured(expected, "Haustür Tisch", "Bundestagswahl dunkelblau/ADJD") == pytest.approx(expected)


def test_a_text_without_compounds_has_no_compound_depth():
    expected = {"compounds_per_noun": 0, "parts_per_compound": None}
    assert measured(expected, "Tisch") == expected


@pytest.mark.parametrize(
    ("form", "lemma", "expected"),
    [
        *[
            ("sagte", "sagen", "te"),
            ("Sagt", "sagen", "t"),
            ("gesagt", "sagen", "ge_t"),
            ("geht", "gehen", "t"),
        ],
        *[("abgeholt", "abholen", "ge_t"), ("abzuholen", "abholen", "zu_en"), ("rief", "rufen", "u/ie_")],
        *[("gesungen", "singen", "ge_i/u_en"), ("war", "sein", "war"), ("Häuser", "Haus", "au/äu_er")],
        *[("Kindern", "Kind", "ern"), ("Garten", "Garten", ""), ("Bahnhöfe", "Bahnhof", "o/ö_e")],
    ],
)
def test_an_exponent_is_how_a_form_differs_from_its_stem(form, lemma, expected):
    assert exponent(form, lemma, lemma.islower()) == expected


def test_the_mci_is_the_mean_over_all_pairs_of_samples():
    exponents = ["t", "t", "en", "te"]
    samples = [set(sample) for sample in product(exponents, repeat=3)]
    within = sum(map(len, samples)) / len(samples)
    between = sum(len(one ^ other) for one in samples for other in samples) / len(samples) ** 2
    assert complexity_index(exponents, 3) == pytest.approx(within + between / 2 - 1)


def test_the_mci_needs_two_samples_of_its_word_class():
    # Each of two exponents is in a sample of five 31 times in 32.
    chance = 31 / 32
    expected = {
        "verb_mci_5": 2 * chance + 2 * chance * (1 - chance) - 1,
        "verb_mci_10": None,
        "noun_mci_5": 0,
    }
    text = ["Kind sagt/VVFIN/sagen Hund lachte/VVFIN/lachen"] * 5
    assert measured(expected, *text) == pytest.approx(expected)


@pytest.mark.corpora
def test_compounds_that_no_setting_was_chosen_on_are_cut_at_their_head(corpora):
    from worker.training.compounds import measure_splits

    accuracy = measure_splits(corpora, word_table().parts, slice(1, None, 2))
    assert accuracy.head_cut >= 0.85
    assert accuracy.affix_kept >= 0.98
