"""The table of fixed phrases, and its matcher behind the real parser."""

import re

import pytest

from shared.model_files import MODELS
from tests.trees import tree
from worker.grammar.structure import Structure
from worker.patterns.fixed_phrases import find_fixed_phrases
from worker.patterns.phrase_table import phrase_index, read_wordings, shape_of

FOUND = [
    ("ums Leben kommen", "Bei dem Unfall [kamen] zwei Menschen [ums] [Leben]."),
    ("ums Leben kommen", "Es heißt, dass niemand [ums] [Leben] [gekommen] ist."),
    ("Widerspruch einlegen", "Er [legte] gegen den Bescheid sofort [Widerspruch] [ein]."),
    ("Widerspruch einlegen", "Sie haben das Recht, [Widerspruch] [einzulegen]."),
    ("in Erwägung ziehen", "Ein Umzug muss [in] ernsthafte [Erwägung] [gezogen] werden."),
    ("zur Verfügung stehen", "Die [zur] [Verfügung] [stehenden] Mittel reichen nicht."),
    ("einen Antrag stellen", "Die [Anträge], die sie [gestellt] hat, sind neu."),
    ("eine Rolle spielen", "Geld [spielt] keine große [Rolle]."),
    ("jemandem einen Bären aufbinden", "[Bind] mir [keinen] [Bären] [auf]!"),
    ("jemandem einen Bären aufbinden", "Ihm wurde [ein] [Bär] [aufgebunden]."),
    ("jemandem den Kopf waschen", "Sie hat dem Chef gehörig [den] [Kopf] [gewaschen]."),
    ("jemandem fällt ein Stein vom Herzen", "Mir ist [ein] [Stein] [vom] [Herzen] [gefallen]."),
    ("jemanden im Regen stehen lassen", "Sie [lässt] ihn [im] [Regen] [stehen]."),
    ("seinen Augen nicht trauen", "Wir [trauten] [unseren] [Augen] [kaum]."),
    ("sich Sorgen machen", "Ich [mache] [mir] keine [Sorgen]."),
    ("sich Sorgen machen", "[Mach] [dir] keine [Sorgen]!"),
    ("kalte Füße bekommen", "Er hat [kalte] [Füße] [gekriegt]."),
    ("auf etwas angewiesen sein", "Wir [sind] [darauf] [angewiesen]."),
    ("zu dem Ergebnis kommen", "Sie [kam] [zu] [dem] überraschenden, aber klaren [Ergebnis]."),
    ("leid tun", "[Tut] mir [leid]!"),
    ("recht haben", "Sie [hat] [Recht]."),
    ("das schwarze Schaf", "Es gibt überall [schwarze] [Schafe]."),
    ("zu Fuß", "Wir gehen [zu] [Fuss]."),
    ("Keine Ursache!", "[Keine] [Ursache], das mache ich gern."),
    ("in Verbindung mit", "Das gilt nur [in] [Verbindung] [mit] einem Ausweis."),
    ("im Laufe der Zeit", "[Im] [Laufe] [der] [Zeit] wurde es besser."),
]
LOOK_ALIKES = [
    "Er steht auf einem Schlauch.",
    "Er steht neben dem Schlauch.",
    "Sie hat die Fäden verloren.",
    "Ich wasche mir den Kopf.",
    "Das macht mir Sorgen.",
    "Er hat uns die Angst genommen.",
    "Er hat recht viel Geld.",
    "Sie hat das Recht dazu.",
    "Sie nimmt den Platz am Fenster.",
    "Er stellt sich auf den Antrag ein.",
    "Er legt den Antrag weg und stellt die Tasse hin.",
    "Ich komme morgen zu dir.",
    "Es gibt noch eine Chance.",
    "Der Arzt fand keine Ursache.",
    "Wir schwimmen zum anderen Ufer.",
]


@pytest.fixture(scope="module")
def wordings():
    return [wording for listed in phrase_index().values() for wording in listed]


def matches(text, parser):
    return find_fixed_phrases(Structure(parser.parse([text])[0]))


@pytest.mark.parametrize(("lemma", "marked"), FOUND)
def test_a_phrase_is_found_at_its_words(lemma, marked, parser):
    found = matches(re.sub(r"[][]", "", marked), parser)
    assert [(match.phrase.lemma, [token.form for token in match.tokens]) for match in found] == [
        (lemma, re.findall(r"\[(.*?)\]", marked))
    ]


@pytest.mark.parametrize("text", LOOK_ALIKES)
def test_a_literal_look_alike_is_no_phrase(text, parser):
    assert matches(text, parser) == []


def test_a_match_has_a_level_and_easier_words(parser):
    (match,) = matches("Zwei Menschen kamen ums Leben.", parser)
    assert (match.phrase.level, match.phrase.easier) == ("B2", ("sterben",))


def test_a_phrase_is_found_where_the_parser_hung_it_on_the_wrong_word():
    sentence = tree("""
        Er er PRON PPER 2 nsubj
        legt legen VERB VVFIN 0 root
        Widerspruch Widerspruch NOUN NN 1 nmod
        ein ein DET ART 3 det
        . . PUNCT $. 2 punct
    """)
    assert [match.phrase.lemma for match in find_fixed_phrases(Structure(sentence))] == [
        "Widerspruch einlegen"
    ]


def test_each_clause_of_a_long_sentence_keeps_its_own_words(parser):
    found = matches(" und ".join(["er stellt uns das Auto zur Verfügung"] * 200), parser)
    assert [match.tokens[-1].index - match.tokens[0].index for match in found] == [5] * 200


def test_every_wording_is_found_in_its_dictionary_form(wordings, parser):
    fillers = {"jemandem": "ihm", "jemanden": "ihn", "jemandes": "seine", "etwas": "das Thema"}
    texts = [" ".join(fillers.get(word, word) for word in wording.text.split()) for wording in wordings]
    texts = [
        f"Man kann {text}." if shape_of(wording.text, wording.mode).verb else text
        for wording, text in zip(wordings, texts, strict=True)
    ]
    missed = [
        wording.text
        for wording, sentence in zip(wordings, parser.parse(texts), strict=True)
        if wording.phrase not in [match.phrase for match in find_fixed_phrases(Structure(sentence))]
    ]
    assert missed == []


def test_the_table_is_sorted_and_lists_each_phrase_once():
    lines = (MODELS / "fixed_phrases.tsv").read_text("utf-8").splitlines()[1:]
    phrases = [line.partition("\t")[0] for line in lines]
    plain = str.maketrans("äöü", "aou")
    assert phrases == sorted(set(phrases), key=lambda phrase: (phrase.casefold().translate(plain), phrase))


def test_a_line_may_lack_its_last_tabs():
    (wording,) = read_wordings(["zu Fuß\tA1"])
    assert (wording.phrase.level, wording.phrase.easier) == ("A1", ())


@pytest.mark.parametrize(
    "line", ["zu Fuß", "zu Fuß\tA3", "zu Fuß\tA1\t\tloose", "Fuß\tA1", "zu Fuß\tA1\t\t\t\tx"]
)
def test_a_faulty_line_is_named(line):
    with pytest.raises(ValueError, match="line 3"):
        list(read_wordings(["zu Hause\tA1", line]))
