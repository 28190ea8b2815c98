"""The real stanza.Pipeline, on small models that know five sentences by heart."""

import shutil
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

from shared.errors import SetupError
from shared.settings import Settings
from worker.extract.blocks import Source
from worker.parse.conllu import read_conllu
from worker.parse.foreign_trees import depths
from worker.parse.parsers import check_parser, load_parser
from worker.parse.sentence import ROOT

pytestmark = pytest.mark.stanza
TREEBANK = Path(__file__).parent / "treebank.conllu"


def trained_on(treebank, folder):
    """In a process of its own, since Stanza's training leaves files open."""
    pytest.importorskip("stanza")
    subprocess.run([sys.executable, TREEBANK.with_name("stanza_training.py"), treebank, folder], check=True)
    return folder


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    return trained_on(TREEBANK, tmp_path_factory.mktemp("stanza"))


@pytest.fixture(scope="module")
def stanza_parser(models):
    return load_parser(Settings(parser="stanza", parser_model=models))


def rows(sentence):
    return [msgspec.structs.astuple(token) for token in sentence.tokens]


def test_stanzas_trees_come_out_like_those_of_its_treebank(stanza_parser):
    gold = [placed.sentence for placed in read_conllu(TREEBANK.read_text("utf-8")).sentences]
    assert list(map(rows, stanza_parser.parse([sentence.text for sentence in gold]))) == list(map(rows, gold))


def test_a_contraction_is_one_word_at_its_own_offsets(stanza_parser):
    (sentence,) = stanza_parser.parse(["  Wir gehen zum Markt und dann ins Kino."])
    contractions = [(t.form, t.lemma, t.start, t.end) for t in sentence.tokens if t.tag == "APPRART"]
    assert contractions == [("zum", "zu", 12, 15), ("ins", "in", 31, 34)]


def test_any_text_gives_one_tree_with_exact_offsets(stanza_parser):
    texts = [
        "Das Haus. Der\n\nKurs beginnt.",
        "",
        "😀 Lehrer:innen ___ z. B. im",
        "Haus, " * 100,
        "E-" * 100 + "Mails",
        "!",
    ]
    for text, sentence in zip(texts, stanza_parser.parse(texts), strict=True):
        assert all(text[token.start : token.end] == token.form for token in sentence.tokens)
        assert "".join("".join(token.form for token in sentence.tokens).split()) == "".join(text.split())
        heads = [token.head for token in sentence.tokens]
        assert heads.count(ROOT) == bool(text)
        assert -1 not in depths(heads)


@pytest.mark.corpora
def test_models_trained_on_gsd_keep_its_contractions(corpora, tmp_path):
    blocks = (corpora / "ud-gsd" / "de_gsd-ud-dev.conllu").read_text("utf-8").split("\n\n")
    treebank = tmp_path / "gsd.conllu"
    treebank.write_text("\n\n".join(blocks[:40]) + "\n\n", "utf-8")
    parser = load_parser(Settings(parser="stanza", parser_model=trained_on(treebank, tmp_path)))
    gold = [placed.sentence for placed in read_conllu(treebank.read_text("utf-8")).sentences]

    def contractions(sentences):
        return {(s.text, t.start, t.end, t.lemma) for s in sentences for t in s.tokens if t.tag == "APPRART"}

    found = contractions(parser.parse([sentence.text for sentence in gold]))
    assert len(found & contractions(gold)) >= 0.8 * len(contractions(gold)) > 5


def test_a_result_records_that_stanza_made_it(models):
    from worker.analysis import Analyzer

    result = Analyzer(Settings(parser="stanza", parser_model=models)).analyze(
        Source("Das Haus wird im Sommer gebaut.")
    )
    assert result.model.parser.startswith("stanza/de_small-")
    assert result.summary.words == 6
    assert "passive" in [reason.code for reason in result.sentences[0].reasons]


def test_a_folder_without_models_is_named_at_start_up(models, tmp_path):
    with pytest.raises(SetupError, match="holds no German Stanza models"):
        check_parser(Settings(parser="stanza", parser_model=tmp_path))


def test_a_damaged_model_is_named(models, tmp_path):
    folder = shutil.copytree(models, tmp_path / "models")
    (folder / "de" / "pos" / "small.pt").write_bytes(b"no model")
    with pytest.raises(SetupError, match="could not be loaded from"):
        load_parser(Settings(parser="stanza", parser_model=folder))


def test_stanzas_own_cache_is_tried_at_start_up(tmp_path, monkeypatch):
    pytest.importorskip("stanza")
    # A list that offers no German, so nothing is downloaded.
    (tmp_path / "resources.json").write_text("{}")
    monkeypatch.setenv("STANZA_RESOURCES_DIR", str(tmp_path))
    with pytest.raises(SetupError, match="could not be downloaded or loaded"):
        check_parser(Settings(parser="stanza"))


def test_a_failed_download_is_named(models, monkeypatch):
    def offline(*arguments, **options):
        raise ConnectionError

    monkeypatch.setattr("stanza.Pipeline", offline)
    with pytest.raises(SetupError, match="could not be downloaded"):
        load_parser(Settings(parser="stanza"))
