import sys

import pytest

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
