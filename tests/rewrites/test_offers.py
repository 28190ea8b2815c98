"""Which candidates reach a result."""

import pytest

from worker.extract.blocks import Source
from worker.patterns.inventory import Demands, Use
from worker.rewrites.offers import MOST_WORDS_CHECKED, Judged, is_easier, keeps_facts

HARD = "Der Antrag ist bis Mai einzureichen."


def test_an_offer_has_the_score_and_level_that_its_text_gets(analyzer):
    text = (
        "Die Regierung hat das Gesetz bereits beschlossen, aber die Opposition kritisiert den Entwurf scharf."
    )
    offers = analyzer.analyze(Source(text)).sentences[0].rewrites
    assert {offer.code for offer in offers} == {"split", "word"}
    for offer in offers:
        sentences = analyzer.analyze(Source(offer.text)).sentences
        assert offer.score == pytest.approx(max(each.score for each in sentences), abs=1e-3)
        assert offer.level == max(each.level for each in sentences)


def test_a_sentence_of_the_lowest_level_gets_no_offer(analyzer):
    [sentence] = analyzer.analyze(Source("Ich wohne in Bonn und ich habe einen Hund.")).sentences
    assert (sentence.level, sentence.rewrites) == ("A1", [])


def test_a_long_text_gets_offers_for_its_hardest_sentences_only(analyzer):
    *easier, hardest = analyzer.analyze(Source("Sie öffnete die Tür. " * 1000 + HARD)).sentences
    assert hardest.rewrites
    assert 0 < sum(each.words for each in easier if each.rewrites) <= MOST_WORDS_CHECKED


def test_a_word_lists_its_easier_words(analyzer):
    vocabulary = analyzer.analyze(Source("Die Gäste verzehren den Kuchen.")).vocabulary
    assert {entry.lemma: entry.easier for entry in vocabulary if entry.easier} == {"verzehren": ["essen"]}


def test_a_word_of_the_lowest_level_has_no_easier_one(analyzer):
    """Only the conjunction 'da' means 'weil'."""
    vocabulary = analyzer.analyze(Source("Meine Schwester wohnt da.")).vocabulary
    assert [(entry.level, entry.easier) for entry in vocabulary if entry.lemma == "da"] == [("A1", [])]


def judged(level, score, *ranks):
    uses = [Use(f"word {number}", rank) for number, rank in enumerate(ranks)]
    return Judged(Demands(uses=uses), score, level)


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        ([judged("A2", 3.5, 3, 2)], True),
        ([judged("B1", 2.9, 3, 2)], True),
        ([judged("B1", 3.1, 3, 1)], True),
        ([judged("B1", 2.99, 3, 2)], False),
        ([judged("A1", 1.0), judged("B2", 2.0)], False),
    ],
)
def test_easier_means_a_lower_level_or_score_or_a_hard_thing_less(parts, expected):
    assert is_easier(parts, judged("B1", 3.0, 3, 2)) is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Anna hat 20 Euro nicht bezahlt.", True),
        ("Sie hat 20 Euro nicht bezahlt.", False),
        ("Anna hat 200 Euro nicht bezahlt.", False),
        ("Anna hat 20 Euro bezahlt.", False),
    ],
)
def test_names_numbers_and_negation_must_stay(parser, text, expected):
    assert keeps_facts(text, parser.parse(["Anna bezahlte 20 Euro nicht."])[0]) is expected
