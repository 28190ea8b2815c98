"""An analysis that starts from a memo does less, and gives the same result."""

import random

import pytest

from worker.extract.blocks import Source
from worker.memo import Memo
from worker.parse.spacy.parser import SpacyParser
from worker.training.levels import own_passages

PASSAGES = [passage.text for passage in own_passages()]
WORKSHEET = """Wohnen in der Stadt

Anna: Hast du die Kaution schon überwiesen?
Tom: Nein, der Vermieter hat mir die Nummer nicht gegeben.

Tom ist heute …
- sehr geduldig
- Er wartet auf den Vermieter
- ziemlich verärgert

Die Kaution wird nach dem Auszug erstattet, wenn keine Schäden festgestellt werden. Der Grund: Sie gehört Tom.
"""


def checked(analyzer, text, stored=None, **options):
    memo = Memo(stored)
    return analyzer.analyze(Source(text), memo=memo, target_level="A2", **options), memo.encode()


@pytest.fixture
def parsed(monkeypatch):
    """The texts that reach the parser."""
    texts, parse = [], SpacyParser.parse
    monkeypatch.setattr(SpacyParser, "parse", lambda self, each: texts.extend(each) or parse(self, each))
    return texts


def edited(text, chance):
    start = chance.randrange(len(text))
    end = start + chance.choice([0, 1, 5, 40, 300])
    other = chance.choice([*PASSAGES, WORKSHEET * 50])
    first = chance.randrange(len(other))
    new = chance.choice(
        ["", ".", "\n", "\n\n", "\n- ", " (= das Geld) ", other[first : first + 150], text[:200]]
    )
    return text[:start] + new + text[end:]


@pytest.mark.parametrize("seed", range(4))
def test_after_any_edits_the_result_is_that_of_a_first_check(analyzer, seed):
    chance = random.Random(seed)
    text, stored = "\n\n".join([WORKSHEET, *chance.sample(PASSAGES, 1 + 2 * seed)]), None
    for _ in range(12):
        result, stored = checked(analyzer, text, stored)
        assert result == checked(analyzer, text)[0]
        text = edited(text, chance)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        # A word is explained elsewhere, which lowers the level of the sentences that have it.
        (WORKSHEET, WORKSHEET + "\nKaution bedeutet: Geld für den Vermieter. Erstatten heißt zurückgeben."),
        # The stem of the options changes, and a label becomes a speaker by speaking twice.
        (WORKSHEET, WORKSHEET.replace("Tom ist heute …", "Tom mag Leute, die …")),
        (WORKSHEET, WORKSHEET + "\nDer Grund: Er hat sie gezahlt."),
        # With no umlaut left in the text, 'Mueller' is read as typed for 'Müller'.
        ("Die Schueler lesen viel. Wir üben täglich.", "Die Schueler lesen viel. Wir lernen viel."),
        # The same words as a sentence, and as a heading.
        ("Berlin wird teurer", "Berlin wird teurer\n\n" + PASSAGES[0]),
        # Among English sentences, one that shows no language is not German.
        ("Maria!\n\nDas ist gut.", "Maria!\n\nThis is what we have always wanted to tell them about it."),
    ],
)
def test_what_depends_on_the_rest_of_the_text_is_worked_out_again(analyzer, before, after):
    for first, second in ((before, after), (after, before)):
        assert checked(analyzer, second, checked(analyzer, first)[1])[0] == checked(analyzer, second)[0]


def test_only_what_changed_is_parsed(analyzer, parsed):
    text = "\n\n".join([WORKSHEET, *PASSAGES[::100]])
    _, stored = checked(analyzer, text)
    assert len(parsed) > 100
    parsed.clear()
    _, stored = checked(analyzer, text, stored)
    assert parsed == []
    checked(analyzer, text.replace("Hast du die Kaution schon", "Hast du das Geld schon"), stored)
    assert parsed == ["Hast du das Geld schon überwiesen?"]


def test_a_list_item_that_is_no_sentence_is_parsed_once(analyzer, parsed):
    analyzer.analyze(Source("Das brauchen wir:\n- frische Milch kaufen\n- zwei große Eier"))
    assert parsed.count("frische Milch kaufen") == 1


def test_features_are_exported_after_a_check_without_them(analyzer):
    result, _ = checked(analyzer, WORKSHEET, checked(analyzer, WORKSHEET)[1], features=True)
    assert result.summary.features["words"] > 20
    assert result == checked(analyzer, WORKSHEET, features=True)[0]


def test_nothing_of_a_deleted_sentence_is_passed_on(analyzer):
    text = "\n\n".join(PASSAGES[:3])
    _, stored = checked(analyzer, f"Die Geheimniskrämerei wird beendet. {text}")
    assert b"Geheimnis" in stored
    assert b"geheimnis" not in checked(analyzer, text, stored)[1].lower()


@pytest.mark.parametrize("stored", [b"", b"\xc1", b"\x81\xa9sentences\x07"])
def test_a_memo_that_cannot_be_read_is_no_memo(analyzer, stored):
    assert checked(analyzer, WORKSHEET, stored)[0] == checked(analyzer, WORKSHEET)[0]


def conllu(relation, tag, mood):
    rows = [
        f"1 Ihr ihr PRON PPER Person=2 2 {relation} _ _",
        f"2 kocht kochen VERB {tag} Mood={mood}|VerbForm=Fin 0 root _ SpaceAfter=No",
        "3 . . PUNCT $. _ 2 punct _ _",
    ]
    return "".join(row.replace(" ", "\t") + "\n" for row in rows)


@pytest.mark.parametrize("other", [conllu("nsubj", "VVFIN", "Ind"), "Ihr kocht."], ids=["tree", "text"])
def test_the_same_words_with_another_tree_are_worked_out_again(analyzer, other):
    corrected = conllu("vocative", "VVIMP", "Imp")
    assert checked(analyzer, corrected)[0].grammar != checked(analyzer, other)[0].grammar
    for first, second in ((other, corrected), (corrected, other)):
        assert checked(analyzer, second, checked(analyzer, first)[1])[0] == checked(analyzer, second)[0]
