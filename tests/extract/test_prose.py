import pytest

from worker.extract.blocks import Source
from worker.reader import read

PARAGRAPH = (
    "Die Mieten steigen seit Jahren, und viele Familien finden in der Innenstadt keine Wohnung mehr. " * 2
)


@pytest.mark.parametrize(
    "text",
    [
        *("Hallo!", "Ja.", "Guten Tag.", "Komm her.", "Komm her", "Ich heiße Anna", "Wie heißt du"),
        *("Male ein Bild", "Anna wohnt in Berlin", "Heute regnet es", "Ich heiße ___", "ICH HABE HUNGER."),
        *(
            "Liebe ist schön.",
            "Hallo Anna, wie geht es dir?",
            "Der Grund: Es regnet.",
            "Er fragt: Wo ist Tom?",
        ),
        *("Mir ist kalt", "Aufgabe 2 ist schwer.", "Teil 2 Hören dauert lange."),
        *("Abbildung 2 zeigt den Hafen.", "Liebe Grüße aus Rom schickt dir Anna."),
    ],
)
def test_short_real_sentences_count(sentences, text):
    assert sentences(text) == [text]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        *((text, "heading") for text in ("Essen", "Fragen zum Text", "Lesen und Schreiben", "Texte lesen")),
        *((text, "heading") for text in ("Was Sie brauchen", "Übung 2: Perfekt und Präpositionen")),
        ("gehen – ging – ist gegangen", "fragment"),
        ("sich freuen auf + Akk.", "fragment"),
        ("https://example.org/kurs.", "fragment"),
        ("3 + 4 = 7", "fragment"),
        ("Kapitel 5: Wir ziehen um", "heading"),
        ("Richtig oder falsch?", "heading"),
        ("Material:", "label"),
        ("Name: ___", "form_field"),
        ("Abb. 2: Die Kinder spielen im Hof.", "caption"),
        ("Quelle: Statistisches Bundesamt.", "source"),
        ("Seite 3 von 4", "page_footer"),
        ("for (i = 0; i < n; i++) {", "code"),
        ("Liebe Kolleginnen und Kollegen,", "salutation"),
    ],
)
def test_what_is_no_sentence_is_skipped_with_its_kind(reading, text, kind):
    result = reading(text)
    assert (result.sentences, [(passage.kind, passage.text) for passage in result.skipped]) == (
        [],
        [(kind, text)],
    )


@pytest.mark.parametrize(
    "title", ["Berlin wird teurer", "Warum steigen die Mieten?", "1. Berlin wird teurer"]
)
def test_a_clause_above_a_paragraph_is_its_title(skipped, title):
    assert skipped(f"{title}\n\n{PARAGRAPH}") == [("heading", title.removeprefix("1. "))]


def test_a_list_item_with_a_full_stop_still_needs_a_verb(sentences):
    assert sentences("- Ein Heft.\n- Zwiebeln schneiden.\n- Rate mal.") == [
        "Zwiebeln schneiden.",
        "Rate mal.",
    ]


@pytest.mark.parametrize(
    "tail", ["___", "(2 Punkte)", "☐ richtig ☐ falsch", "😀", "richtig / falsch", "[ ]", ":smile:"]
)
def test_what_a_worksheet_puts_behind_a_sentence_is_not_part_of_it(sentences, tail):
    assert sentences(f"Die Erde ist rund. {tail}") == ["Die Erde ist rund."]


@pytest.mark.parametrize(
    "text",
    [
        *("Er war in Paris.", "Tom will Pizza.", "Mehmet Yılmaz kocht.", "Sorry, Mama.", "Super!", "Na ja."),
        *("Das Meeting ist online.", "Lisa chattet, postet, likt.", "Er liest „The Lord of the Rings“."),
        *("Die Präklusion obsiegt.", "Man will Fast Food.", "„Спасибо“ heißt auf Deutsch danke."),
    ],
)
def test_german_with_names_and_loanwords_is_german(sentences, text):
    assert sentences(text) == [text]


@pytest.mark.parametrize(
    "text",
    [
        *("I am hungry.", "Thank you.", "Je m'appelle Marie.", "Me llamo Pedro.", "Bugün hava çok güzel."),
        *("Ik woon in Utrecht.", "Mam na imię Ola.", "Привіт!", "أخي يعيش هنا.", "请大声朗读课文。"),
    ],
)
def test_another_language_is_skipped_between_german_sentences(reading, text):
    result = reading(f"Das ist gut.\n\n{text}\n\nEr kommt.")
    assert [(passage.kind, passage.text) for passage in result.skipped] == [("not_german", text)]
    assert len(result.sentences) == 2


def test_a_word_that_shows_no_language_has_that_of_its_paragraph(sentences):
    assert sentences("No. I think that is right.\n\nOkay. Das ist gut.") == ["Okay.", "Das ist gut."]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1. Ich ___ Anna. 2. Du ___ Tom. (3) Er ___ Ali.", ["Ich ___ Anna.", "Du ___ Tom.", "Er ___ Ali."]),
        ("Lösung: a) Der Hund bellt. b) Anna singt.", ["Der Hund bellt.", "Anna singt."]),
        ("Wir haben frei. 3. Oktober ist Feiertag.", ["Wir haben frei.", "3. Oktober ist Feiertag."]),
        ("Aufgabe 2 Lesen Sie den Text.\n\nÜ3 Hört zu.", ["Lesen Sie den Text.", "Hört zu."]),
        ("2 Ein-Euro-Münzen liegen da.", ["2 Ein-Euro-Münzen liegen da."]),
        ("Viele Grüße\nAnna\n\nIch komme morgen", ["Ich komme morgen"]),
        ("Ich freue mich 😊 Wir sehen uns.", ["Ich freue mich 😊", "Wir sehen uns."]),
        ("Er lief davon. ,,Gut'', sagte sie.", ["Er lief davon.", ",,Gut'', sagte sie."]),
        ("– Zusammen oder getrennt?\n– Getrennt, bitte.", ["Zusammen oder getrennt?", "Getrennt, bitte."]),
    ],
)
def test_tasks_and_turns_are_found_however_they_are_typed(sentences, text, expected):
    assert sentences(text) == expected


class Recording:
    def __init__(self, parser):
        self.name, self._parser, self.batches = parser.name, parser, []

    def parse(self, texts):
        self.batches.append(list(texts))
        return self._parser.parse(texts)


def test_what_a_learner_does_not_read_as_german_is_not_parsed(parser):
    recording = Recording(parser)
    read(Source("Lektion 3\n\nPlease read the text.\n\nName: ____\n\nEr kommt."), recording)
    assert recording.batches == [["Er kommt.", "Lektion 3", "Name: ___"]]


def test_a_long_text_is_parsed_in_batches_and_can_be_stopped(analyzer, parser, monkeypatch):
    recording, shares = Recording(parser), []
    monkeypatch.setattr(analyzer._models, "parser", recording)

    def stop_at_the_second(share):
        shares.extend([share] * bool(share))
        if len(shares) == 2:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        analyzer.analyze(Source(PARAGRAPH * 1000), progress=stop_at_the_second)
    assert len(recording.batches) == 2
    assert 0 < shares[0] < shares[1] < 0.25


@pytest.mark.parametrize("unit", ["a", "Haus ", "ab,"])
def test_a_million_characters_with_no_full_stop_are_reported_and_not_parsed(skipped, unit):
    assert [kind for kind, _ in skipped(unit * (1_000_000 // len(unit)))] == ["too_long"]


def test_conllu_keeps_its_own_trees(reading):
    rows = (
        "1\tHallo\thallo\tINTJ\tITJ\t_\t0\troot\t_\tSpaceAfter=No\n2\t!\t!\tPUNCT\t$.\t_\t1\tpunct\t_\t_\n\n"
    )
    (placed,) = reading(rows.encode(), "gruss.conllu").sentences
    assert (placed.sentence.text, placed.sentence.tokens[0].lemma) == ("Hallo!", "hallo")


@pytest.mark.parametrize(
    "task",
    ["Formuliere kurze Fragen", "Notiere kurze Fragen", "Skizziere einfache Beispiele", "Lies Seite 3"],
)
def test_a_command_in_a_list_is_a_sentence_whatever_its_verb(task, parser):
    reading = read(Source(f"- {task}\n- Neue Wörter"), parser)
    assert [placed.sentence.text for placed in reading.sentences] == [task]
