import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shared.model_files import MODELS
from shared.result import LEVELS, RANKS
from shared.target import set_target
from worker.extract.blocks import Source
from worker.scoring.levels import LevelScale, level_at

TEXTS = [
    json.loads(line) for line in Path(__file__).with_name("levels.jsonl").read_text("utf-8").splitlines()
]
EASY = (
    "Ich heiße Anna. Ich wohne in Köln. Mein Mann arbeitet im Hotel. Wir haben zwei Kinder. "
    "Am Samstag kaufen wir ein. Am Sonntag gehen wir in den Park. Dann essen wir Kuchen."
)
ENGLISH = "This week we look at the history of the city. Read the first chapter and answer the questions. "


def text_of(kind):
    return next(row["text"] for row in TEXTS if row["kind"] == kind)


@pytest.mark.parametrize("row", TEXTS, ids=lambda row: row["kind"])
def test_words_and_grammar_decide_the_level_whatever_the_length_of_the_sentences(analyzer, row):
    level = analyzer.analyze(Source(row["text"])).summary.level
    assert level is None if row["lowest"] is None else row["lowest"] <= level <= row["highest"]


@pytest.mark.parametrize("row", TEXTS, ids=lambda row: row["kind"])
def test_every_barrier_shows_a_cause(analyzer, row):
    result = analyzer.analyze(Source(row["text"]))
    for target in LEVELS:
        set_target(result, target)
        above = [each for each in (*result.vocabulary, *result.grammar) if RANKS[each.level] > RANKS[target]]
        starts = [start for entry in above for start, _ in entry.spans]
        for sentence in (result.sentences[position] for position in result.summary.barriers):
            assert sentence.reasons or any(sentence.start <= start < sentence.end for start in starts)


@pytest.mark.parametrize("text", [EASY, text_of("tasks"), text_of("short_officialese")])
def test_a_text_said_again_has_the_same_level(analyzer, text):
    once, thrice = (analyzer.analyze(Source("\n\n".join([text] * times))).summary for times in (1, 3))
    assert (thrice.level, thrice.coverage) == (once.level, once.coverage)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (text_of("misspelt"), "misspelt"),
        (ENGLISH, "not_german"),
        (f"{ENGLISH * 4}\n\n{EASY}", "not_german"),
    ],
)
def test_a_text_that_cannot_be_judged_gets_no_verdict_and_says_why(analyzer, text, reason):
    summary = analyzer.analyze(Source(text), target_level="B1").summary
    assert (summary.level, summary.fits, summary.level_reason) == (None, None, reason)


def test_a_slip_of_the_pen_or_an_english_task_changes_no_level(analyzer):
    for text in (EASY, EASY.replace("wohne", "wone"), f"Read the text and answer the questions.\n\n{EASY}"):
        assert analyzer.analyze(Source(text)).summary.level == "A1"


def test_new_words_and_grammar_need_a_target(analyzer):
    result = analyzer.analyze(Source("Der Beleg ist bis Montag zu schicken."))
    assert (result.summary.new_words, result.summary.new_grammar) == ([], [])
    set_target(result, "A2")
    assert result.summary.new_words == ["Beleg"]
    assert "sein_zu_infinitive" in result.summary.new_grammar
    assert result.summary.coverage["A2"] == pytest.approx(6 / 7, abs=1e-3)


@given(st.floats(-3, 8))
def test_the_level_is_the_median_of_its_probabilities(position):
    chances = list(LevelScale.load(MODELS).probabilities(position).values())
    rank = RANKS[level_at(position)]
    assert sum(chances) == pytest.approx(1)
    assert max(sum(chances[:rank]), sum(chances[rank + 1 :])) <= 0.5 + 1e-9
