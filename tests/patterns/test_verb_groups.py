"""Tense and mood of whole verb groups, and the auxiliary of the perfect."""

import pytest

from tests.features.short_trees import parse
from worker.german.perfect import takes_sein
from worker.grammar.structure import Structure


@pytest.mark.parametrize(
    ("participle", "lemma", "expected"),
    [
        ("gekommen", "kommen", True),
        ("mitgefahren", "mitfahren", True),
        ("eingeschlafen", "einschlafen", True),
        ("gelangt", "gelangen", True),
        ("gebaut", "bauen", False),
        ("unterschritten", "unterschreiten", False),
        ("gezogen", "ziehen", None),
        ("geschprochen", "geschprochen", None),
    ],
)
def test_the_auxiliary_of_the_perfect_is_known_or_left_open(participle, lemma, expected):
    assert takes_sein(participle, lemma) is expected


@pytest.mark.parametrize(
    ("auxiliary", "verb", "tense", "mood"),
    [
        ("hat", "gelacht/VVPP", "perfect", "indicative"),
        ("habe", "gelacht/VVPP", "perfect", "subjunctive_1"),
        ("hatte", "gelacht/VVPP", "pluperfect", "indicative"),
        ("hätte", "gelacht/VVPP", "pluperfect", "subjunctive_2"),
        ("war", "gekommen/VVPP", "pluperfect", "indicative"),
        ("war", "gebaut/VVPP", "past", "indicative"),
        ("wird", "gebaut/VVPP", "present", "indicative"),
        ("wird", "lachen/VVINF", "future", "indicative"),
        ("werde", "lachen/VVINF", "future", "subjunctive_1"),
        ("würde", "lachen/VVINF", "future", "subjunctive_2"),
    ],
)
def test_tense_and_mood_come_from_the_forms_without_the_taggers_help(auxiliary, verb, tense, mood):
    (group,) = Structure(parse(f"Er/PPER/3/nsubj {auxiliary}/VAFIN/3/aux {verb}/0/root")).verb_groups
    assert (group.tense, group.mood) == (tense, mood)
