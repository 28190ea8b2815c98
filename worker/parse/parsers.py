"""The parser that the settings choose. One is never swapped for the other."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from importlib.util import find_spec

from shared.downloads import parser_model
from shared.errors import SetupError
from shared.settings import Settings
from worker.parse.sentence import Parser


def check_parser(settings: Settings) -> None:
    """Raises SetupError if the chosen parser cannot work. Loads nothing into this process."""
    _check_installation(settings)
    if settings.parser == "stanza":
        # Only Stanza knows whether its models are whole. PyTorch stays out of a process that will fork.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            pool.submit(_try_loading, settings).result()


def _try_loading(settings: Settings) -> None:
    load_parser(settings)


def _check_installation(settings: Settings) -> None:
    folder = settings.parser_model
    if settings.parser == "spacy":
        if folder and not (folder / "config.cfg").is_file():
            raise SetupError(
                f"LESBAR_PARSER_MODEL is {folder}, which holds no spaCy model (no config.cfg). "
                "Unset it, or set it to the folder that `lesbar setup` prints."
            )
    elif find_spec("stanza") is None:
        raise SetupError(
            "LESBAR_PARSER is stanza, but Stanza is not installed. Install Lesbar with its extra, "
            "as in `pip install '.[stanza]'`, or unset LESBAR_PARSER."
        )
    elif folder and not ((folder / "resources.json").is_file() and (folder / "de").is_dir()):
        raise SetupError(
            f"LESBAR_PARSER is stanza, but LESBAR_PARSER_MODEL is {folder}, which holds no German Stanza "
            "models (resources.json and de/). Unset it, or fill it with "
            "stanza.download('de', model_dir=FOLDER)."
        )


def load_parser(settings: Settings) -> Parser:
    _check_installation(settings)
    if settings.parser == "stanza":
        from worker.parse.stanza_parser import StanzaParser

        return StanzaParser(settings.parser_model)
    from worker.parse.spacy.parser import SpacyParser

    return SpacyParser(parser_model(settings))
