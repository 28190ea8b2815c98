"""The parser that the settings choose."""

from pathlib import Path

from shared.errors import SetupError
from shared.settings import Settings
from worker.parse.sentence import Parser


def check_parser(settings: Settings) -> None:
    """Raises SetupError if the chosen parser cannot work. Loads and downloads nothing."""
    if settings.parser_model and not (settings.parser_model / "config.cfg").is_file():
        raise SetupError(
            f"LESBAR_PARSER_MODEL is {settings.parser_model}, which holds no spaCy model (no config.cfg). "
            "Unset it, or set it to the folder that `lesbar setup` prints."
        )


def load_parser(settings: Settings) -> Parser:
    check_parser(settings)
    from worker.parse.spacy_parser import SpacyParser

    return SpacyParser(_spacy_model(settings))


def _spacy_model(settings: Settings) -> Path:
    if settings.parser_model:
        return settings.parser_model
    from shared.downloads import parser_model

    return parser_model(settings)
