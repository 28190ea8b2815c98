"""Texts that are analysed together get what each gets alone."""

import pytest

from shared.errors import InputError
from worker import group
from worker.extract.blocks import Source
from worker.training.levels import own_passages

PASSAGES = [passage.text for passage in own_passages()[::60]]
UNUSUAL = [
    "die schueler ueben heute im grossen saal, und der lehrer hoert ihnen zu.",
    "Einkaufen\n- frische Milch\n- zwei Eier",
    "This is not a German text, and it never will be.",
    PASSAGES[0],
    "\n\n".join(PASSAGES),
]


@pytest.fixture
def sizes(monkeypatch):
    """Of the groups that were formed."""
    found, results = [], group.Group.results
    monkeypatch.setattr(
        group.Group, "results", lambda self, *rest: found.append(len(self._readings)) or results(self, *rest)
    )
    return found


@pytest.mark.parametrize("features", [False, True])
def test_results_are_the_same_and_in_order(analyzer, sizes, features):
    sources = [Source(text) for text in (*PASSAGES[:12], *UNUSUAL, *PASSAGES[12:15])]
    together = list(analyzer.analyze_each(sources, target_level="A2", features=features))
    assert max(sizes) > 3
    assert together == [analyzer.analyze(source, target_level="A2", features=features) for source in sources]


def test_a_refused_text_fails_alone(analyzer):
    sources = [Source(PASSAGES[0]), Source(b"%PDF-1.4 broken", filename="a.pdf"), Source(PASSAGES[1])]
    first, refused, last = analyzer.analyze_each(sources)
    assert isinstance(refused, InputError)
    assert (first.text, last.text) == (PASSAGES[0], PASSAGES[1])


def test_a_fault_on_one_text_fails_it_alone(analyzer, monkeypatch):
    grade = group.grade
    monkeypatch.setattr(
        group, "grade", lambda reading, *rest: 1 / 0 if reading.text == PASSAGES[1] else grade(reading, *rest)
    )
    first, fault, last = analyzer.analyze_each(map(Source, PASSAGES[:3]))
    assert isinstance(fault, ZeroDivisionError)
    assert (first, last) == (analyzer.analyze(Source(PASSAGES[0])), analyzer.analyze(Source(PASSAGES[2])))


def test_a_text_that_is_too_long_to_keep_its_trees_gets_the_same_result(analyzer, monkeypatch):
    source = Source("\n\n".join([*UNUSUAL[1:3], *PASSAGES, *PASSAGES]))
    expected = analyzer.analyze(source, features=True)
    assert any(sentence.rewrites for sentence in expected.sentences)
    monkeypatch.setattr(group, "_MOST_BATCHES_KEPT", 1)
    assert len(source.content) > 25_000
    assert analyzer.analyze(source, features=True) == expected
