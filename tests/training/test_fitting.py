from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from shared.model_files import MODELS
from shared.result import LEVELS
from worker.scoring.sentences import shipped_model
from worker.scoring.sketch import Sketch
from worker.training import teacher
from worker.training.audience import PAPER_FEATURES, Excerpts, fit_audience_model
from worker.training.level_evaluation import cross_validated
from worker.training.levels import fit_ordinal, measure_texts, own_passages
from worker.training.report import Table
from worker.training.scaling import varied_columns
from worker.training.sentence_models import Ratings, fit_default_model, fit_paper_model
from worker.training.sentences import article_folds
from worker.training.short_sentences import short_sentences
from worker.training.statistics import effect, rmse


@pytest.fixture(scope="module")
def ratings(parser):
    """The model-labelled sentences stand in for the corpus, in twelve made-up articles."""
    sentences = [replace(sentence, article=str(sentence.id % 12)) for sentence in short_sentences()]
    return Ratings.of(sentences, [], parser)


@pytest.fixture(params=["length", "complexity", "default"])
def fit(request, monkeypatch):
    if request.param != "default":
        return lambda ratings, rows: fit_paper_model(ratings, rows, request.param)
    sketch = Sketch.load(MODELS)
    # Any vectors will do in place of the encoder's, which are a large download.
    monkeypatch.setattr(teacher, "unit_piece_embeddings", lambda: sketch.piece_vectors)
    return lambda ratings, rows: fit_default_model(ratings, rows, sketch)


def test_a_model_predicts_unseen_sentences_better_than_their_mean_does(ratings, fit):
    train, test = ratings.rated[0::2], ratings.rated[1::2]
    true = ratings.complexity[test]
    assert rmse(fit(ratings, train).scores(ratings.bundle)[test], true) < 0.85 * true.std()


def test_nothing_about_held_out_sentences_reaches_a_model(ratings, fit):
    train, test = ratings.rated[0::2], ratings.rated[1::2]
    values, complexity = ratings.values.copy(), ratings.complexity.copy()
    values[test], complexity[test] = 1e6, 7
    sentences = [
        replace(sentence, complexity=7, lexical_difficulty=7) if row in test else sentence
        for row, sentence in enumerate(ratings.sentences)
    ]
    spoilt = replace(ratings, values=values, complexity=complexity, sentences=sentences)
    assert fit(spoilt, train).scores(ratings.bundle) == pytest.approx(
        fit(ratings, train).scores(ratings.bundle)
    )


def test_an_article_is_never_on_both_sides_of_a_fold(ratings):
    for sides in article_folds(ratings, seed=0):
        train, test = ({ratings.sentences[row].article for row in rows} for rows in sides)
        assert test
        assert not train & test


def test_a_feature_is_dropped_when_80_percent_share_a_value():
    columns = [
        [0] * 8 + [1, 2],
        [0] * 7 + [1, 2, 3],
        [np.nan] * 8 + [1, 2],
        [np.nan] * 5 + [1] * 5,
        range(10),
    ]
    assert varied_columns(np.array(columns, np.float64).T).tolist() == [1, 4]


def test_cohens_d_is_the_difference_in_pooled_deviations():
    found = effect(np.array([3.0, 4, 5, 6, 7]), np.array([1.0, 2, 3, 4, 5]))
    assert found == pytest.approx({"d": 2 / 2.5**0.5, "p": 0.0805}, abs=1e-4)


def test_cut_points_fall_between_the_levels_and_no_weight_is_negative():
    levels = np.arange(5).repeat(200)
    noise = np.random.default_rng(0).normal(0, 0.4, (2, len(levels)))
    weights, cut_points = fit_ordinal(np.column_stack([levels + noise[0], -levels + noise[1]]), levels)
    assert weights[1] == 0
    assert cut_points / weights[0] == pytest.approx([0.5, 1.5, 2.5, 3.5], abs=0.15)


def test_levels_that_the_inputs_say_nothing_about_come_out_at_chance(parser):
    texts = measure_texts(own_passages()[::8], parser, shipped_model("default"))
    levels = np.random.default_rng(0).permutation([text.level for text in texts])
    shuffled = [replace(text, level=int(level)) for text, level in zip(texts, levels, strict=True)]
    assert np.mean(cross_validated(shuffled) == levels) < 0.33
    assert np.mean(cross_validated(texts) == [text.level for text in texts]) > 0.55


def test_our_passages_are_many_distinct_and_balanced():
    passages = own_passages()
    sizes = Counter(passage.level for passage in passages)
    assert len({passage.text for passage in passages}) == len(passages) >= 1000
    assert min(sizes[level] for level in LEVELS) > 0.15 * len(passages)


def test_the_audience_model_gives_calibrated_odds():
    chance = np.random.default_rng(0)
    rows = np.arange(1200)
    values = np.zeros((len(rows), len(PAPER_FEATURES)))
    values[:, 0] = chance.normal(rows % 2 * 2 - 1)
    model = fit_audience_model(Excerpts(values, rows % 2 == 1, rows // 2, rows))
    values[:3, 0] = -1, 0, 1
    # Two unit normals at -1 and 1 have log-odds of 2x.
    assert model.predict(values[:3]) == pytest.approx([-2, 0, 2], abs=0.3)


def test_a_table_is_markdown():
    assert (
        Table("T", ["a", "bb"], [["ccc", "d"]]).markdown()
        == "## T\n\n| a   | bb |\n| --- | -- |\n| ccc | d  |"
    )
