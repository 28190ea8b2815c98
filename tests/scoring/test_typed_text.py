import json
from pathlib import Path

import pytest

from worker.extract.blocks import Source
from worker.german.respelling import with_double_s, with_umlauts

SAMPLES = Path(__file__).parents[1] / "extract" / "worksheets" / "typed.jsonl"
TYPED = {case["kind"]: case for case in map(json.loads, SAMPLES.read_text(encoding="utf-8").splitlines())}
CLEAN = (
    "Die Gebäude der Schule müssen geprüft werden, weil Schäden an den Türen größer geworden sind. "
    "Michael zahlt die aktuelle Steuer für seine Bäckerei. Übermorgen hören die Schüler in Köln ein Märchen."
)


def outcome(result):
    summary = result.summary
    return (
        [
            (sentence.words, sentence.syllables, sentence.score, sentence.level)
            for sentence in result.sentences
        ],
        [(entry.lemma, entry.level) for entry in result.vocabulary],
        [entry.code for entry in result.grammar],
        (summary.level, summary.level_reason),
    )


@pytest.mark.parametrize("kind", TYPED)
def test_typed_text_is_judged_as_the_clean_text_is(analyzer, kind):
    typed, clean = (analyzer.analyze(Source(TYPED[kind][key])) for key in ("text", "clean"))
    assert outcome(typed) == outcome(clean)


def test_text_without_umlauts_keeps_its_senders_offsets(analyzer):
    text = CLEAN.translate(str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "Ü": "Ue"}))
    result = analyzer.analyze(Source(text))

    assert outcome(result) == outcome(analyzer.analyze(Source(CLEAN)))
    assert result.summary.level
    assert result.text == text
    assert all(text[sentence.start : sentence.end] == sentence.text for sentence in result.sentences)
    marked = {entry.lemma: text[slice(*entry.spans[0])] for entry in result.vocabulary}
    assert (marked["Schaden"], marked["Bäckerei"], marked["Märchen"]) == ("Schaeden", "Baeckerei", "Maerchen")


@pytest.mark.parametrize(
    "word",
    ["Steuer", "aktuell", "Israel", "Michael", "Frauen", "zuerst", "Poesie", "Quelle", "Goethe", "Duell"],
)
def test_two_vowels_are_not_always_an_umlaut(word):
    assert with_umlauts(word, in_doubt=True) == word


def test_only_a_short_vowel_takes_a_double_s():
    old = "daß muß müßte wußte läßt ißt Schloß Kuß Prozeß Mißverständnis Flußufer"
    assert " ".join(map(with_double_s, old.split())) == old.replace("ß", "ss")
    kept = "Fuß groß weiß Spaß Gruß süß saß ließ Maß Gefäß heißt Straße draußen Strauß bloß genießt"
    assert " ".join(map(with_double_s, kept.split())) == kept
