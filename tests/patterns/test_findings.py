"""Sentences that were once judged wrongly, through the whole analysis."""

import pytest

from worker.extract.blocks import Source


def quoted(result, entry):
    return [result.text[start:end] for start, end in entry.spans]


@pytest.mark.parametrize(
    ("text", "fronted"),
    [
        ("Das hat bisher noch keine Läuferin aus Bayern geschafft.", "Das"),
        ("Das Buch hat mir meine Schwester geschenkt.", "Das Buch"),
        ("Diese Frage stellen viele Eltern.", "Diese Frage"),
        ("Die oft komplizierten Regeln versteht niemand.", "Die oft komplizierten Regeln"),
    ],
)
def test_a_fronted_object_is_the_only_reason(analyzer, text, fronted):
    result = analyzer.analyze(Source(text))
    reasons = [(reason.code, quoted(result, reason)) for reason in result.sentences[0].reasons]
    assert reasons == [("non_subject_prefield", [fronted])]


@pytest.mark.parametrize(
    "text",
    [
        "Nach dem Rabatt, wie hoch war der Preis für Annas Einkauf?",
        "Heute gehe ich ins Kino.",
        "Manche verpackten Waren haben kein Etikett.",
        "Alle Arbeitnehmer bekommen jedes Jahr bezahlten Urlaub, und zwar mindestens vier Wochen.",
        "Sie arbeitet bei der Gesellschaft zur Förderung der Wissenschaften.",
        "Danach reichte das Geld nicht aus, um nach Hause zu fahren, weswegen sie seitdem hier wohnt.",
        "Der Fußball-Spieler kommt in eine Polizei-Kontrolle.",
        "Die Bushaltestelle ist dort.",
        "Die Krankenschwester wartet.",
        "Rapunzel wohnt in einem Turm.",
        "Farzaneh kommt aus Herat.",
        "Ich möchte einen Radiergummi.",
        "Ich hätte gern ein Brot.",
        "Zuerst wollte die Chefin uns nicht glauben, wie wir ihr aber die Fotos schickten, kam sie und half "
        "selber mit.",
    ],
)
def test_what_only_looks_difficult_is_no_reason(analyzer, text):
    (sentence,) = analyzer.analyze(Source(text)).sentences
    assert sentence.reasons == []


@pytest.mark.parametrize(
    ("text", "code", "level", "words"),
    [
        ("Der Antrag ist bis Montag zu stellen.", "sein_zu_infinitive", "B2", ["ist", "zu stellen"]),
        ("Das Problem lässt sich leicht lösen.", "sich_lassen", "B2", ["lässt sich", "lösen"]),
        ("Sie bekommt das Paket geschickt.", "bekommen_passive", "B2", ["bekommt", "geschickt"]),
        ("Hast du Fragen, melde dich.", "unintroduced_condition", "B2", ["Hast"]),
        ("Das Kind, dessen Mutter krank war, blieb zu Hause.", "genitive_relative", "B2", ["dessen"]),
        ("Das Kind, dessen Mutter krank war, blieb zu Hause.", "narrative_past", "B1", ["blieb"]),
        ("Nachdem er gegessen hatte, ging er.", "pluperfect", "B1", ["gegessen hatte"]),
        ("Er wird es vergessen haben.", "future_perfect", "B2", ["wird", "vergessen haben"]),
    ],
)
def test_grammar_is_named_with_its_level_and_words(analyzer, text, code, level, words):
    result = analyzer.analyze(Source(text))
    assert (code, level, words) in [(each.code, each.level, quoted(result, each)) for each in result.grammar]


@pytest.mark.parametrize(
    ("text", "lemmas"),
    [
        ("Das Gericht verwarf die Klage.", {"verwerfen", "Klage"}),
        ("Wir ziehen den Plan in Erwägung.", {"in Erwägung ziehen"}),
        (
            "Die Verbände mahnten verlässliche Bedingungen an und verwiesen auf die angespannte Lage vieler "
            "Betriebe.",
            {"anmahnen", "verweisen", "verlässlich", "angespannt"},
        ),
    ],
)
def test_hard_words_are_new_at_b1(analyzer, text, lemmas):
    assert lemmas <= set(analyzer.analyze(Source(text), target_level="B1").summary.new_words)


def test_gefallen_is_no_form_of_fallen_after_haben(analyzer):
    lemmas = {entry.lemma for entry in analyzer.analyze(Source("Mir hat es gefallen.")).vocabulary}
    assert lemmas & {"gefallen", "fallen"} == {"gefallen"}


def test_the_options_of_an_exam_item_count(analyzer):
    stem = "Eine Partei will eine Diktatur errichten. Sie ist dann …"
    text = f"{stem}\na) tolerant\nb) gesetzestreu\nc) verfassungswidrig"
    summary = analyzer.analyze(Source(text), target_level="A2").summary
    assert summary.fits is False
    assert {"tolerant", "gesetzestreu", "verfassungswidrig"} <= set(summary.new_words)
