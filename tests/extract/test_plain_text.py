import textwrap

import pytest

STORY = [
    "Am liebsten möchte Anna heute den ganzen Tag im Bett bleiben und mit niemandem sprechen.",
    "Dann geht die Tür auf und ihr Bruder kommt mit einem großen Paket ins Zimmer.",
    "Er hat es am 3. Oktober bei Frau Dr. Klein abgeholt, die z. B. Bücher und Spiele verkauft.",
]


@pytest.mark.parametrize(
    "text",
    [
        "Hallo!",
        "  Das ist gut.\n",
        "Titel\n\n\nDas ist gut. Er kommt.\nSie geht.\n",
        "Das ist gut.\r\n\r\nEr kommt.\r\n",
        "Aufgaben\n========\n\n  1.  Lesen Sie den Text.\n  2.\tWo wohnt Anna?\n- ein Heft\n",
        "Anna: Kommst du?\nTom: Ja.",
        "1  Anna kocht.\n2\tTom trinkt Tee.",
        "der Hund\tdie Hunde\ndie Katze\tdie Katzen",
        "Gruppe1 liest, Gruppe2 schreibt. Wir haben 12 m² und Niveau B1.",
    ],
)
def test_a_clean_text_comes_out_as_it_went_in(reading, text):
    assert reading(text).text == text


@pytest.mark.parametrize("width", [32, 40, 50, 60, 72, 80])
def test_hard_wrapping_changes_neither_sentences_nor_offsets(reading, width):
    text = "Ein Morgen im Herbst\n" + textwrap.fill(" ".join(STORY), width)
    result = reading(text)
    assert [placed.sentence.text for placed in result.sentences] == STORY
    assert result.text.replace("\n", " ") == text.replace("\n", " ")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Lektion 3\nMeine Familie\nDas ist meine Mutter.", ["Das ist meine Mutter."]),
        ("Ohne Punkt\n\nweiter geht es hier.", ["weiter geht es hier."]),
        ("Sie ruft an,\nwenn es Probleme gibt.", ["Sie ruft an, wenn es Probleme gibt."]),
        ("Vor dem Parkhaus ist eine lange\nSchlange.", ["Vor dem Parkhaus ist eine lange Schlange."]),
        ("Ich heiße Anna\nIch komme aus Köln", ["Ich heiße Anna", "Ich komme aus Köln"]),
        ("ich gehe\ndu gehst\ner geht\nDas Verb ist einfach.", ["Das Verb ist einfach."]),
        (
            "Alle Kinder und Lehrlinge, die hier wohnen, lesen bis zum vollendeten\n18. Lebensjahr umsonst.",
            ["Alle Kinder und Lehrlinge, die hier wohnen, lesen bis zum vollendeten 18. Lebensjahr umsonst."],
        ),
        ("Wir feiern am\n3. Tag ein Fest.", ["Wir feiern am 3. Tag ein Fest."]),
        ("„Kommst du?“\nfragte sie.", ["„Kommst du?“ fragte sie."]),
        (
            "Der Abend kommt,\nDie Sterne stehen\nAm Himmel hell und klar.",
            ["Der Abend kommt, Die Sterne stehen Am Himmel hell und klar."],
        ),
        ("Sehr geehrte Frau Klein,\nich suche ein Zimmer.\nViele Grüße\nAli Kaya", ["ich suche ein Zimmer."]),
        ("A: Kommst du?\nB: Nein\nFrau Dr. Klein (lacht): Schade.", ["Kommst du?", "Nein", "Schade."]),
        ("– Guten Tag!\n– Einen Kaffee, bitte.", ["Guten Tag!", "Einen Kaffee, bitte."]),
        (
            "1 Wo wohnt Anna?\na) Sie wohnt hier.\n(2) Ergänze.",
            ["Wo wohnt Anna?", "Sie wohnt hier.", "Ergänze."],
        ),
        ("3 Kinder spielen.\n\n3. Mai ist Ruhetag.", ["3 Kinder spielen.", "3. Mai ist Ruhetag."]),
        ("1 Wo wohnt Anna?\n2 Tom trinkt Tee.", ["Wo wohnt Anna?", "Tom trinkt Tee."]),
        ("2 Kinder spielen.\n3 Hunde bellen.", ["2 Kinder spielen.", "3 Hunde bellen."]),
        ("1 Kind spielt.\nEs lacht.", ["1 Kind spielt.", "Es lacht."]),
        (
            "ü\tKaufen Sie Brot.\nØ  Anna kocht.\n§ 5 gilt hier.",
            ["Kaufen Sie Brot.", "Anna kocht.", "§ 5 gilt hier."],
        ),
        ("1. Lesen Sie.\n2. Preise sind wichtig.", ["Lesen Sie.", "Preise sind wichtig."]),
        ("Tomate\t60 cm\tTomaten brauchen Sonne.", ["Tomaten brauchen Sonne."]),
        ("Ich kaufe\tÄpfel.", ["Ich kaufe Äpfel."]),
        ("Das Glas1 ist leer.2 Es fällt.[3] Oh!⁴", ["Das Glas ist leer.", "Es fällt.", "Oh!"]),
        ("Die Tu\u0308r ist of\xadfen,\u200b ﬁnde\xa0ich.\x00\ud800", ["Die Tür ist offen, finde ich."]),
    ],
)
def test_text_as_people_type_it(sentences, text, expected):
    assert sentences(text) == expected


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("Verkehrs-\nverbindung", "Verkehrsverbindung"),
        ("Verkehrs\xad\nverbindung", "Verkehrsverbindung"),
        ("Hin-\nund Rückfahrt", "Hin- und Rückfahrt"),
        ("E-Mail-\nAdresse", "E-Mail-Adresse"),
        ("20-\njährige Frau", "20-jährige Frau"),
        ("deutsch-\nfranzösische Grenze", "deutsch-französische Grenze"),
        ("Kür-\nbis", "Kürbis"),
        ("Kollegen und -\nkolleginnen", "Kollegen und -kolleginnen"),
        ("St.-\nMarien-Kirche", "St.-Marien-Kirche"),
    ],
)
def test_a_hyphen_at_a_line_end_stays_only_where_it_belongs(sentences, broken, whole):
    assert sentences(f"Wir sehen die {broken} nicht.") == [f"Wir sehen die {whole} nicht."]


def test_line_numbers_typed_before_every_fifth_line_are_left_out(sentences):
    lines = textwrap.wrap(" ".join(STORY * 2), 40)
    text = "\n".join(f"{n if n % 5 == 0 else '':<4}{line}" for n, line in enumerate(lines, 1))
    assert sentences(text) == STORY * 2


@pytest.mark.parametrize(
    "text", ["Das kostet 8 €", "Stu\xaddie\xadren\xadde su\xadchen Räu\xadme.", "„Tür“ ____ •••"]
)
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_short_file_full_of_symbols_is_decoded_right(reading, text, encoding):
    assert reading(text.encode(encoding)).text == reading(text).text
