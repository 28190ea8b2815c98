from collections import defaultdict

import pytest

from worker.german.nouns import Nouns, nouns
from worker.training.nouns import write_noun_table


@pytest.mark.parametrize(
    "entry",
    [
        "die Umfrage, -n",
        "der Apfel, Äpfel",
        "der Lehrer, -",
        "die Lehrerin, -nen",
        "das Museum, Museen",
        "das Wort, Wörter",
        "der Angestellte, -n",
        "der Teilnehmende, -n",
        "das Klassenzimmerfenster, -",
        "der Lieblingsapfelbaum, Lieblingsapfelbäume",
        "die Online-Übung, -en",
        "die Verschlumpfung, -en",
    ],
)
def test_a_noun_has_its_article_and_plural(entry):
    noun = nouns().noun(entry.split()[1].rstrip(","))
    assert f"{noun.article} {noun.lemma}, {noun.plural_ending}" == entry


@pytest.mark.parametrize(
    ("lemma", "number", "expected"),
    [
        ("Student", "Sing", "Student Studenten Studenten Studenten"),
        ("Name", "Sing", "Name Namens Namen Namen"),
        ("Kind", "Plur", "Kinder Kinder Kindern Kinder"),
        ("Auto", "Plur", "Autos Autos Autos Autos"),
        ("Leute", "Plur", "Leute Leute Leuten Leute"),
    ],
)
def test_case_forms(lemma, number, expected):
    noun = nouns().noun(lemma)
    assert [noun.form(case, number) for case in ("Nom", "Gen", "Dat", "Acc")] == expected.split()


def test_gender_tells_homonyms_apart():
    assert [nouns().noun("Leiter", gender).plural for gender in ("Masc", "Fem")] == ["Leiter", "Leitern"]


def test_a_noun_may_lack_a_number():
    assert (nouns().noun("Eltern").form("Nom"), nouns().noun("Durst").plural_ending) == ("", "")


@pytest.mark.parametrize("word", ["", "-", "Xqzt", "Äpfel", "Haus\t0", "Дом", "Haus" * 1000])
def test_what_is_no_lemma_is_not_found(word):
    assert nouns().noun(word) is None


def test_a_built_table_reads_back_without_names(tmp_path):
    cases = ("nominativ", "genitiv", "dativ", "akkusativ")
    columns = [f"{case} {number}" for number in ("singular", "plural") for case in cases]
    forms = ["Ofen", "Ofens", "Ofen", "Ofen", *["Öfen"] * 4]
    oven = defaultdict(str, zip(columns, forms, strict=True), lemma="Ofen", pos="Substantiv", genus="m")
    name = oven | {"lemma": "Otto", "pos": "Vorname", "nominativ singular": "Otto"}
    write_noun_table([oven, name], tmp_path / "nouns.gz")
    table = Nouns(lambda word: None, tmp_path / "nouns.gz")
    assert [(r.noun.lemma, r.noun.genitive, r.numbers) for r in table.readings("Öfen")] == [
        ("Ofen", "Ofens", ("Plur",))
    ]
    assert "Otto" not in table
