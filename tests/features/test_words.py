import unicodedata

import pytest

from tests.tagged import tagged
from worker.german.spelling import plain_form
from worker.german.word_table import word_table
from worker.grammar.words import word_of
from worker.parse.sentence import Token


def word(form, lemma=None, tag="NN"):
    return word_of(Token(0, form, lemma or form, "X", tag, {}, -1, "root", 0, len(form), True))


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("Bundes-Tag", "Bundestag"),
        ("Bundes·tag", "Bundestag"),
        ("Bundes‑Tags‑Wahl", "Bundestagswahl"),
        ("Aufenthalts-Erlaubnis", "Aufenthaltserlaubnis"),
        ("Kindergarten-Taschen-Halter", "Kindergartentaschenhalter"),
        ("Kran\u00adken\u00adhaus", "Krankenhaus"),
        (unicodedata.normalize("NFD", "Haustür"), "Haustür"),
    ],
)
def test_a_divided_compound_is_the_same_word(written, plain):
    assert word(written) == word(plain)
    assert plain_form(written) == plain


@pytest.mark.parametrize("form", ["EU-Land", "T-Shirt", "14-tägig", "Hin-", "Berlin", "Insel", "___"])
def test_a_plain_form_keeps_what_spelling_demands(form):
    assert plain_form(form) == form


def test_swiss_spelling_is_as_frequent():
    assert word("Strasse").zipf == word("Straße").zipf > 400


@pytest.mark.parametrize(
    ("form", "base"),
    [
        *[
            (f"Lehrer{ending}", "Lehrer")
            for ending in (":innen", "*innen", "_innen", "Innen", "/-in", "(innen)")
        ],
        ("Kolleg:innen", "Kollegen"),
        ("Kund*innen", "Kunden"),
        ("jede:r", "jede"),
        ("Lehrer:innenzimmer", "Lehrerzimmer"),
    ],
)
def test_a_gender_form_is_as_frequent_as_its_base_word(form, base):
    assert word(form).zipf == word(base).zipf > 200


@pytest.mark.parametrize("form", ["1987", "14.", "3,50", "10 000", "1990er", "___", "[Formel]", "§"])
def test_numbers_gaps_and_formulas_are_not_rare_words(form):
    assert not word(form).has_frequency
    assert word(form).zipf >= 500


def test_an_unknown_word_is_rarer_than_a_rare_one():
    assert word("Schnurpselquark").zipf == 100 < word("Präklusion").zipf + 1 < word("Tisch").zipf


def test_a_rare_form_of_a_common_word_has_a_common_lemma():
    assert word("gingst", "gehen", "VVFIN").zipf < 350
    assert word("gingst", "gehen", "VVFIN").lemma_zipf == word("gehen", tag="VVINF").zipf > 500


def test_a_word_that_is_always_hyphenated_is_not_rare_for_it():
    assert word("Baden-Württemberg").zipf > 350


@pytest.mark.parametrize(
    "divided",
    [
        *["Haus+tür", "Bundes+tags+wahl", "Schul+pflicht", "Wasch+maschine", "Aufenthalts+erlaubnis"],
        *["Regierung", "Wissenschaft", "Vorteil", "Katastrophe", "Schwert", "Lehrerinnen", "Montag"],
    ],
)
def test_compounds_are_split_and_other_nouns_are_not(divided):
    assert word(divided.replace("+", "")).parts == tuple(divided.lower().split("+"))


def test_a_compound_that_no_table_has_is_split_too():
    coined = "Donaudampferkapitänsmütze"
    assert not word_table().row(coined.lower())
    assert word(coined).parts == ("donau", "dampfer", "kapitäns", "mütze")


def test_an_inflected_noun_is_split_as_its_lemma_is():
    assert word("Historikern", "Historiker").parts == ("historikern",)
    assert word("Flügelpaaren", "Flügelpaar").parts == ("flügel", "paaren")


def test_an_acronym_is_a_part_of_its_compound():
    assert word("EU-Kommission").parts == ("eu", "kommission")


@pytest.mark.parametrize(
    ("token", "suffix"),
    [
        *[("Regierungen//Regierung", "ung"), ("Friseur", "eur"), ("Reparatur", "atur"), ("Figur", "ur")],
        *[("Lehrerinnen//Lehrerin", "er"), ("Lehrer:innen", "er"), ("Mechanismen", "ismus")],
        *[("Ei", None), ("Bier", None), ("Wesen", None), ("Kinder//Kind", None), ("schneller/ADJD", None)],
    ],
)
def test_only_a_noun_of_two_or_more_syllables_has_a_suffix(token, suffix):
    assert word_of(tagged(token).tokens[0]).suffix == suffix
