import csv
import unicodedata

import pytest

from worker.german.syllables import count_syllables

DIVIDED = [
    "A-bend", "o-der", "ü-ber", "I-gel", "U-fer", "Kü-he", "sü-ße", "Fort-schritts-be-richt", "ess-bar",
    "Ei-er", "Feu-er", "schrei-en", "Häu-ser", "Bay-ern", "Quel-le", "be-quem", "Yo-ga", "Sys-tem",
    "Saal", "Kaf-fee", "Boot", "Lie-be", "The-a-ter", "Cha-os", "Ru-i-ne", "Na-ti-on", "Ni-veau",
    "be-ei-len", "ge-ehrt", "be-ur-tei-len", "be-in-hal-ten", "Mu-se-um", "Ju-bi-lä-um", "I-de-en",
    "Ko-o-pe-ra-ti-on", "na-iv", "Fa-mi-li-e", "Fa-mi-li-en", "Fe-ri-en", "Stu-di-e", "Me-lo-die",
    "Ca-fé", "Tou-rist",
]  # fmt: skip


@pytest.mark.parametrize("divided", DIVIDED)
def test_a_word_has_a_syllable_for_each_nucleus(divided):
    word = divided.replace("-", "")
    assert count_syllables(word) == divided.count("-") + 1
    assert count_syllables(unicodedata.normalize("NFD", word)) == divided.count("-") + 1


@pytest.mark.parametrize(
    ("word", "syllables"),
    [
        *[
            ("ADAC", 4),
            ("LKW", 3),
            ("Lkw", 3),
            ("GmbH", 4),
            ("USA", 3),
            ("AOK", 3),
            ("EU-Land", 3),
            ("z. B.", 2),
        ],
        *[("NATO", 2), ("UNESCO", 3), ("HAUS", 1), ("UND", 1), ("ACHTUNG", 2), ("pst", 1)],
    ],
)
def test_capitals_are_spelt_out_unless_they_read_as_a_word(word, syllables):
    assert count_syllables(word) == syllables


@pytest.mark.parametrize(
    ("word", "syllables"),
    [
        *[("Lehrer:innen", 4), ("Lehrer*innen", 4), ("LehrerInnen", 4), ("Lehrer/-in", 3), ("jede:r", 2)],
        *[("Kran\u00adken\u00adhaus", 3), ("Bundes-Tag", 3), ("geht's", 1), ("Hin-", 1)],
        *[("1987", 1), ("14.", 1), ("3,50", 1), ("10 000", 1), ("14-tägig", 3), ("[Formel]", 1)],
        *[("–", 0), ("„", 0), ("___", 0), ("", 0)],
    ],
)
def test_marks_add_no_syllable_and_a_number_has_one(word, syllables):
    assert count_syllables(word) == syllables


@pytest.mark.corpora
@pytest.mark.parametrize("half", [0, 1])
def test_each_half_of_the_published_list_is_matched_97_times_in_100(corpora, half):
    lines = (corpora / "syllables" / "_full_list.csv").read_text("utf-8").splitlines()[half::2]
    matches = [count_syllables(word) == divided.count("|") + 1 for word, divided in csv.reader(lines)]
    assert sum(matches) / len(matches) >= 0.97
