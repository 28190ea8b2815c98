"""The figures that the docs promise, through the commands that the docs name."""

import json

import pytest
from click.testing import CliRunner

from lesbar.cli import main
from shared.model_files import MODELS
from worker.scoring.default_model import DefaultModel
from worker.scoring.levels import LevelScale
from worker.scoring.sentences import score_sentences
from worker.training.short_sentences import short_sentences
from worker.training.textcomplexity import rated_sentences, simplifications

pytestmark = pytest.mark.corpora


@pytest.fixture
def lesbar(corpora):
    def run(*arguments, data=corpora):
        done = CliRunner().invoke(main, [*map(str, arguments), "--data", str(data)], catch_exceptions=False)
        assert done.exit_code == 0, done.stderr
        return done.stdout

    return run


def test_the_corpus_is_read_with_its_full_stops_and_without_footnote_marks(corpora):
    texts = [sentence.text for sentence in rated_sentences(corpora)]
    assert (len(texts), len(simplifications(corpora))) == (1000, 249)
    assert any("v. Chr." in text for text in texts)
    assert not any("[3]" in text for text in texts)
    assert not {sentence.text for sentence in short_sentences()} & set(texts)


def test_the_sentence_models_beat_the_paper(lesbar):
    models = json.loads(lesbar("evaluate", "sentences", "--seeds", 1, "--json"))["models"]
    default = models["default"]
    assert default["rmse"] < 0.59 < models["complexity"]["rmse"] < 0.65 < models["length"]["rmse"] < 0.77
    assert default["rmse_by_article"] < 0.62
    assert default["ranking_accuracy"] >= 0.97
    assert 0.75 <= default["interval_coverage"] <= 0.85


def test_levels_are_placed_within_one(lesbar):
    figures = json.loads(lesbar("evaluate", "levels", "--json"))
    for corpus in ("cefr-reading", "dialogues"):
        assert figures[corpus]["exact"] > figures[corpus]["letters_exact"]
        assert figures[corpus]["within_one"] >= 0.96
    assert figures["above_b1"]["chopped"] >= 0.8


def test_readers_find_words_of_higher_levels_harder(lesbar):
    assert json.loads(lesbar("evaluate", "words", "--json"))["level"]["auc"] >= 0.78


def test_documents_are_told_apart_also_in_another_corpus(lesbar):
    figures = json.loads(lesbar("evaluate", "documents", "--json"))
    assert figures["accuracy"] >= 0.97
    assert figures["accuracy"] > figures["feature_sets"]["TRAD"]["accuracy"]
    assert figures["mean_words"]["adult"] == pytest.approx(figures["mean_words"]["children"], rel=0.02)
    assert figures["deplain"]["bible"]["ordered"] >= 0.85


def test_profiles_rise_with_the_level_and_are_drawn(lesbar, corpora, tmp_path):
    (tmp_path / "lexica").mkdir()
    for file in (corpora / "lexica").glob("*_corpus.txt"):
        first = {name: articles[:60] for name, articles in json.loads(file.read_bytes()).items()}
        (tmp_path / "lexica" / file.name).write_text(json.dumps(first))
    printed = lesbar("evaluate", "profiles", "--json", "--heatmap", tmp_path / "map.png", data=tmp_path)
    easy, medium, advanced = json.loads(printed)["models"]["complexity"]["means"]["article mean"]
    assert easy < medium < advanced
    assert (tmp_path / "map.png").read_bytes().startswith(b"\x89PNG")


def test_training_again_gives_the_shipped_model(lesbar, parser, corpora, tmp_path):
    """Fails when a change to the parser or a feature has left models/ behind."""
    lesbar("train", "sentences", "levels", "--out", tmp_path)
    sentences = parser.parse([sentence.text for sentence in rated_sentences(corpora)])
    assert score_sentences(sentences, DefaultModel.load(tmp_path)) == pytest.approx(
        score_sentences(sentences), abs=0.01
    )
    assert LevelScale.load(tmp_path).whole.cut_points == pytest.approx(
        LevelScale.load(MODELS).whole.cut_points, rel=0.02
    )
