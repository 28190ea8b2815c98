import io

import openpyxl
import pytest

from shared.errors import InputError
from shared.word_lists import read_word_list
from tests.service.rig import zipped

WORDS = ["Umfrage", "freuen", "gehen", "Gebühr"]


def workbook(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ("die Umfrage, -n", "Umfrage"),
        ("die umfrage", "Umfrage"),
        ("Umfrage, die", "Umfrage"),
        ("Umfrage (f.)", "Umfrage"),
        ("e Umfrage,-n", "Umfrage"),
        ("die Umfrage -n", "Umfrage"),
        ("die Umfrage(n)", "Umfrage"),
        ("die Umfrage, die Umfragen", "Umfrage"),
        ("die Umfrage survey", "Umfrage"),
        ("die Umfrage, survey", "Umfrage"),
        ("das Haus, Häuser", "Haus"),
        ('das Haus, "-er', "Haus"),
        ("das Haus, ¨-er", "Haus"),
        ("das Museum, die Museen", "Museum"),
        ("der Lehrer, -", "Lehrer"),
        ("die Eltern (Pl.)", "Eltern"),
        ("die E-Mail, -s", "E-Mail"),
        ("das T-Shirt", "T-Shirt"),
        ("die Quokkazucht", "Quokkazucht"),
        ("sich freuen (auf)", "freuen"),
        ("freuen (sich) auf + Akk.", "freuen"),
        ("sich freuen auf/über", "freuen"),
        ("jdm. etw. empfehlen", "empfehlen"),
        ("warten auf + A", "warten"),
        ("gehen, ging, ist gegangen", "gehen"),
        ("gehen (geht, ging, ist gegangen)", "gehen"),
        ("gehen - ging - gegangen", "gehen"),
        ("zubereiten, bereitet zu, hat zubereitet", "zubereiten"),
        ("gut, besser, am besten", "gut"),
        ("auf|stehen", "aufstehen"),
        ("auf/stehen", "aufstehen"),
        ("auf·stehen", "aufstehen"),
        ("gern(e)", "gern gerne"),
        ("der/die Lehrer/in", "Lehrer Lehrerin"),
        ("der/die Lehrer/-in, -/-nen", "Lehrer Lehrerin"),
        ("Lehrer(in)", "Lehrer Lehrerin"),
        ("Kolleg*innen", "Kollege Kollegin"),
        ("der Arzt / die Ärztin", "Arzt Ärztin"),
        ("die Forscherin, -nen", "Forscherin"),
        ("der/die Angestellte, -n", "Angestellte Angestellter"),
        ("Haus, Baum, Auto", "Haus Baum Auto"),
        ("gehen, Quokka, die Gebühr, -en, schnell, Baum", "gehen Quokka Gebühr schnell Baum"),
        ("Haus,Baum,Auto", "Haus Baum Auto"),
        ("das Haus, der Baum, schnell", "Haus Baum schnell"),
        ("eine Umfrage machen", "Umfrage machen"),
        ("12. die Umfrage", "Umfrage"),
        ("• die Um\u00adfrage", "Umfrage"),
        ("die Gebu\u0308hr", "Gebühr"),
        ("survey = die Umfrage", "Umfrage"),
    ],
)
def test_an_entry_gives_its_lemmas(entry, words):
    assert read_word_list(entry).words == words.split()


def test_a_fixed_phrase_stays_whole():
    phrases = ["in Zweifel ziehen", "sich Gedanken machen", "Alles klar!"]
    assert read_word_list("\n".join(phrases)).words == phrases


TABLE = [
    ["Wortliste Lektion 7"],
    [],
    ["Nr.", "Artikel", "Wort", "Englisch", "Beispiel"],
    [1, "die", "Umfrage, -n", "survey", "Wir machen heute eine Umfrage."],
    [2, None, "sich freuen (auf)", "to look forward to", None],
    [3, None, "gehen, ging, ist gegangen", "go", "Ich gehe jetzt nach Hause."],
    [4, "die", "Gebühr", "fee", None],
]


def as_csv(delimiter):
    cells = ([str(cell or "") for cell in row] for row in TABLE)
    return "\r\n".join(delimiter.join(f'"{c}"' if delimiter in c else c for c in row) for row in cells)


@pytest.mark.parametrize(
    "content",
    [
        as_csv(",").encode(),
        as_csv(", ").encode(),
        as_csv(";").encode("utf-8-sig"),
        as_csv(";").encode("cp1252"),
        as_csv("\t").encode("utf-16"),
        workbook(TABLE),
    ],
    ids=["comma", "spaced", "semicolon", "windows", "utf-16", "xlsx"],
)
def test_a_table_gives_the_same_words_however_it_is_saved(content):
    found = read_word_list(content)
    assert (found.words, [line.line for line in found.taken]) == (WORDS, [4, 5, 6, 7])
    assert [(line.line, line.reason) for line in found.left_out] == [(1, "title"), (3, "title")]


@pytest.mark.parametrize(
    "text",
    [
        "Lektion 7: Arbeit\n1. die Umfrage, -n – survey\n2. sich freuen – be glad\n"
        "Verben:\ngehen\ndie Gebühr – fee",
        "survey;die Umfrage\nbe glad;sich freuen\ngo;gehen\nfee;die Gebühr",
        "Umfrage;Nomen;Arbeit\nfreuen;Verb;Arbeit\ngehen;Verb;Arbeit\nGebühr;Nomen;Arbeit",
        "Nomen;Verben\nUmfrage;freuen\n;gehen\nGebühr;",
        "die Umfrage,-n\nsich freuen\ngehen,ging,gegangen\ndie Gebühr,-en",
        "Deutsch\nUmfrage\nfreuen\ngehen\nGebühr",
        "Umfrage\tопрос\nfreuen\tрадоваться\ngehen\tидти\nGebühr\tплата",
    ],
)
def test_the_german_words_are_found_in_any_layout(text):
    assert read_word_list(text).words == WORDS


def test_every_sheet_is_read():
    assert (
        read_word_list(workbook([["Umfrage"], ["freuen"]], [["go", "gehen"], ["fee", "Gebühr"]])).words
        == WORDS
    )


def test_what_is_left_out_is_named_with_its_cause():
    found = read_word_list(f"die Umfrage\nWir lernen das bis Montag.\n???\n{'a' * 101}")
    reasons = [(line.line, line.reason) for line in found.left_out]
    assert (found.words, reasons) == (["Umfrage"], [(2, "sentence"), (3, "no_word"), (4, "too_long")])


@pytest.mark.parametrize(
    "content",
    [b"%PDF-1.7", b"\xd0\xcf\x11\xe0\0", zipped({"a": "b"}), workbook(TABLE)[:900], b"Haus\n" * 20_001],
    ids=["pdf", "xls", "zip", "cut off", "too long"],
)
def test_a_file_that_is_no_word_list_is_refused(content):
    with pytest.raises(InputError, match="cannot be read"):
        read_word_list(content)
