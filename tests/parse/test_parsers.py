import json
import sys

import pytest

from shared.downloads import parser_model
from shared.errors import SetupError
from shared.settings import Settings
from worker.parse.parsers import check_parser, load_parser


def test_a_missing_stanza_is_named_and_not_replaced(monkeypatch):
    monkeypatch.setitem(sys.modules, "stanza", None)
    for start in (check_parser, load_parser):
        with pytest.raises(SetupError, match="Stanza is not installed"):
            start(Settings(parser="stanza"))


def test_a_folder_without_a_model_is_named(tmp_path):
    with pytest.raises(SetupError, match="holds no spaCy model"):
        check_parser(Settings(parser_model=tmp_path))


def test_a_damaged_model_is_named(tmp_path):
    (tmp_path / "config.cfg").write_text("[nlp]\n")
    with pytest.raises(SetupError, match="cannot be loaded"):
        load_parser(Settings(parser_model=tmp_path))


def test_another_pipeline_runs_on_stock_spacy_through_the_same_conversion(tmp_path, parser):
    for file in parser_model(Settings()).iterdir():
        (tmp_path / file.name).symlink_to(file)
    meta = json.loads((tmp_path / "meta.json").read_bytes()) | {"name": "own_training"}
    (tmp_path / "meta.json").unlink()
    (tmp_path / "meta.json").write_text(json.dumps(meta))
    other = load_parser(Settings(parser_model=tmp_path))
    texts = ["Das Haus, in dem wir wohnen, wird verkauft.", "Nimm bitte dein Heft mit!", "Liebst du mich?"]

    def trees(chosen):
        return [[(t.lemma, t.tag, t.head, t.relation) for t in tree.tokens] for tree in chosen.parse(texts)]

    assert other.name == "spacy/de_own_training-3.8.0"
    assert trees(other) == trees(parser)


def test_a_pipeline_without_a_german_parser_is_refused(tmp_path):
    import spacy

    spacy.blank("de").to_disk(tmp_path)
    with pytest.raises(SetupError, match="no German tagger and TIGER parser"):
        load_parser(Settings(parser_model=tmp_path))
