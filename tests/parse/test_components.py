import json

import pytest

from shared.settings import Settings
from tests.trees import tree
from worker.training.components import attachment_scores, evaluate_boundaries, evaluate_components


def test_attachment_counts_heads_and_main_relations():
    gold = tree("""
        Es     es     PRON  PPER  3 nsubj:pass
        wird   werden AUX   VAFIN 3 aux:pass
        gebaut bauen  VERB  VVPP  0 root
        .      .      PUNCT $.    3 punct
    """)
    parsed = tree("""
        Es     es     PRON  PPER  3 nsubj
        wird   werden AUX   VAFIN 3 cop
        gebaut gebaut ADJ   ADJD  0 root
        .      .      PUNCT $.    2 punct
    """)
    expected = {"uas": 3 / 4, "las": 2 / 4, "uas_words": 1, "las_words": 2 / 3, "upos": 3 / 4, "lemma": 1 / 2}
    expected |= {"lemma_with_adverbs": 1 / 2, "lemma_either_spelling": 1 / 2}
    assert attachment_scores([gold], [parsed]) == expected


def test_boundaries_count_misses_and_false_alarms():
    running = ["Ohne Punkt", "Er kam. Sie ging.", "Wir auch.", "Ende."]
    expected = {"rated_split": 1 / 2, "precision": 2 / 3, "recall": 2 / 3, "recall_after_punctuation": 1}
    assert evaluate_boundaries(running, running[1:3]) == expected


@pytest.mark.corpora
def test_the_components_meet_their_thresholds(corpora):
    figures = json.loads(json.dumps(evaluate_components(corpora, Settings()).figures))
    for scores in figures["attachment"].values():
        assert scores["uas"] >= 0.85
        assert scores["las"] >= 0.80
    assert figures["segmentation"]["rated_split"] <= 0.01
    assert (
        min(figures["segmentation"]["precision"], figures["segmentation"]["recall_after_punctuation"]) >= 0.99
    )
    assert figures["syllables"]["accuracy"] >= 0.97
    assert figures["score_shift"]["mean_absolute"] <= 0.1
