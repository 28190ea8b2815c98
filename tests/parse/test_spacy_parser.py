"""Whole sentences through the real model."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import astuple

from worker.german.lemmas import UNDECIDED, Entry
from worker.parse.foreign_trees import depths
from worker.parse.sentence import ROOT
from worker.segment.sentences import split_sentences


def assert_is_tree(sentence):
    tokens = sentence.tokens
    assert [token.index for token in tokens] == list(range(len(tokens)))
    assert all(sentence.text[token.start : token.end] == token.form and token.lemma for token in tokens)
    if tokens:
        assert [token.relation for token in tokens if token.head == ROOT] == ["root"]
        assert min(depths([token.head for token in tokens])) == 0


@pytest.fixture
def word(parser):
    """The token that stands between two stars."""

    def find(marked):
        (sentence,) = parser.parse([marked.replace("*", "")])
        assert_is_tree(sentence)
        return next(token for token in sentence.tokens if token.start == marked.index("*"))

    return find


def test_the_lemmas_that_the_model_is_not_asked_for_would_change_nothing(parser, monkeypatch):
    prose = (Path(__file__).parent / "prose.txt").read_text("utf-8")
    texts = [prose[start:end] for start, end in split_sentences(prose)]
    # A stand-in hides that the guess counts for 'grüß'.
    texts += [
        "Ja, grüß Gott, hier ist Huber.",
        "Annas Wellness - Hotels gefallen ihr.",
        "Sie hat das gehört.",
    ]

    def parse():
        return [list(map(astuple, sentence.tokens)) for sentence in parser.parse(texts)]

    def undecided(form, tag):
        entry = sure_entry(form, tag)
        is_noun = tag in ("NN", "NNE")
        return Entry(UNDECIDED, tag, True) if entry.is_word and not is_noun else entry

    sparing, sure_entry = parse(), parser._sure_entry
    monkeypatch.setattr(parser, "_needs_guess", lambda word, tag: True)
    monkeypatch.setattr(parser, "_sure_entry", undecided)
    assert sparing == parse()


def test_the_parser_names_its_model(parser):
    assert parser.name.startswith("spacy/de_core_news_md-3.8")


@pytest.mark.parametrize(
    ("text", "relation"),
    [
        ("Das Haus *wird* im Sommer gebaut.", "aux:pass"),
        ("Das Haus ist im Sommer gebaut *worden*.", "aux:pass"),
        ("Das Haus muss im Sommer gebaut *werden*.", "aux:pass"),
        ("Du *wirst* morgen abgeholt.", "aux:pass"),
        ("Er *wird* im Sommer ein Haus bauen.", "aux"),
        ("Weil der Bus gekommen *ist*, wird Paul ruhig.", "aux"),
        ("Weil der Bus gekommen ist, *wird* Paul ruhig.", "root"),
        ("Er *wird* das bald vergessen.", "aux"),
        ("Der Termin *wird* oft vergessen.", "aux:pass"),
        ("Was macht *ihr* am Wochenende?", "nsubj"),
        ("Wenn du fertig bist, gib das *Blatt* ab.", "obj"),
        ("Die Tür *ist* grün.", "cop"),
        ("Wir gehen *zum* Markt.", "case"),
        ("Was möchtest *du* trinken?", "nsubj"),
        ("Habt *ihr* Zeit?", "nsubj"),
        ("Nimm *es* bitte mit.", "obj"),
        ("Danach gibt es Kaffee *bzw.* Tee.", "cc"),
        ("Wir wohnen im *Wellness* - Hotel am See.", "compound"),
    ],
)
def test_words_get_their_relation(word, text, relation):
    assert word(text).relation == relation


@pytest.mark.parametrize(
    ("text", "lemma", "form"),
    [
        ("*Kommst* du morgen mit?", "kommen", "Ind Pres 2"),
        ("*Liebst* du die Natur?", "lieben", "Ind Pres 2"),
        ("Gestern *warst* du im Kino.", "sein", "Ind Past 2"),
        ("*Könntest* du mir helfen?", "können", "Sub Past 2"),
        ("Ihr *seid* spät.", "sein", "Ind Pres 2"),
        ("Ich heiße Anna und *komme* aus Polen.", "kommen", "Ind Pres 1"),
        ("Ich *hab* keine Lust.", "haben", "Ind Pres 1"),
        ("Wie *geht's* dir?", "gehen", "Ind Pres 3"),
        ("Sie *musste* lange warten.", "müssen", "Ind Past 3"),
        ("Er sagt, sie *komme* später.", "kommen", "Sub Pres 3"),
        ("Ismail *nickt*.", "nicken", "Ind Pres 3"),
        ("Viele Menschen *glauben*.", "glauben", "Ind Pres 3"),
        ("*Komm* her.", "kommen", "Imp 2"),
        ("*Iss* mit.", "essen", "Imp 2"),
        ("*Sei* leise!", "sein", "Imp 2"),
        ("*Kreuze* die richtige Antwort an.", "kreuzen", "Imp 2"),
        ("Lies den Text und *beantworte* die Fragen.", "beantworten", "Imp 2"),
        ("*Ordnet* die Bilder zu.", "ordnen", "Imp 2"),
        ("Bitte *ergänzen* Sie die Lücken.", "ergänzen", "Imp 3"),
        ("*Lesen* Sie gern?", "lesen", "Ind Pres 3"),
        ("*Fehlt* das Geld, scheitert der Plan.", "fehlen", "Ind Pres 3"),
    ],
)
def test_verbs_that_newspapers_lack_are_understood(word, text, lemma, form):
    verb = word(text)
    assert verb.tag[2:] in ("FIN", "IMP")
    found = " ".join(verb.morph[name] for name in ("Mood", "Tense", "Person") if name in verb.morph)
    assert (verb.lemma, found) == (lemma, form)


@pytest.mark.parametrize(
    "text",
    [
        "*Schlaf* ist wichtig.",
        "*Teile* der Stadt brannten.",
        "*Leere* Flaschen gehören in den Keller.",
        "*Wer* das weiß, gewinnt.",
        "*Acht* Jahre sind lang.",
        "*Statt* dem Bus nimmt er das Rad.",
        "*Einmal* die Woche schwimmt sie.",
        "*Fische* leben im Wasser.",
    ],
)
def test_look_alikes_are_no_imperatives(word, text):
    assert word(text).upos != "VERB"


@pytest.mark.parametrize(
    ("text", "lemma"),
    [
        ("Beide *Mannschaften* spielen gut.", "Mannschaft"),
        ("Die *Forelle* schwimmt im Bach.", "Forelle"),
        ("Wir verleihen Bälle und andere *Sportgeräte*.", "Sportgerät"),
        ("Unsere *Lehrer:innen* planen ein Fest.", "Lehrerin"),
        ("Morgen wird es *kälter*.", "kalt"),
        ("Sie hat ein Buch *vorgelesen*.", "vorlesen"),
        ("Er versucht, sie *anzurufen*.", "anrufen"),
        ("Wir gehen *ins* Kino.", "in"),
        ("Das sind *eure* Bücher.", "euer"),
        ("Obst, *z. B.* Birnen.", "z.B."),
    ],
)
def test_words_get_their_lemma(word, text, lemma):
    assert word(text).lemma == lemma


def test_typography_changes_no_tree(parser):
    texts = [
        "„Unsere Lehrer:innen kommen“, sagt er – z. B. am Montag.",
        "»Unsere Lehrer*innen kommen«, sagt er — z.B. am Mon\u00adtag.",
        '"Unsere  LehrerInnen kommen", sagt er - z.\u00a0B. am Montag.',
    ]
    first, *others = (
        [(token.tag, token.head, token.relation) for token in sentence.tokens]
        for sentence in parser.parse(texts)
    )
    assert others == [first, first]


def test_gaps_and_marks_are_no_words(parser):
    (sentence,) = parser.parse(["Wir zahlen ___ 5 € für [Formel]!"])
    assert [token.form for token in sentence.tokens if not token.is_word] == ["___", "€", "!"]


@pytest.mark.parametrize("joint", [", ", " "])
def test_a_sentence_of_5000_words_is_one_tree(parser, joint):
    (sentence,) = parser.parse([joint.join(["der Hund sieht die Katze"] * 1000)])
    assert sum(token.is_word for token in sentence.tokens) == 5000
    assert_is_tree(sentence)


PIECES = "Nimm du kommst ihr habt und , - Haus 3 . „ “ ( ) ist wird gebaut zu es ___ ? Sie ich x" + "y" * 120
WORD_SALAD = st.lists(st.sampled_from(PIECES.split()), max_size=12).map(" ".join)


@settings(max_examples=150)
@given(st.lists(st.text() | WORD_SALAD, max_size=4))
def test_any_text_gives_one_tree_with_exact_offsets(parser, texts):
    sentences = parser.parse(texts)
    assert [sentence.text for sentence in sentences] == texts
    for sentence in sentences:
        assert_is_tree(sentence)
