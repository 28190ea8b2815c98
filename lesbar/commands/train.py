"""`lesbar train`: rebuild the models from the corpora."""

import shutil
from pathlib import Path

import click

from lesbar.corpora import data_option, training_errors
from shared.model_files import MODELS

_PARTS = ("tables", "sketch", "sentences", "levels", "audience")
_BY_DEFAULT = ("sentences", "levels", "audience")


@click.command("train")
@click.argument("parts", nargs=-1, type=click.Choice(["nouns", *_PARTS, "all"]))
@data_option
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), help="Write here, not into models/.")
def command(parts: tuple[str, ...], data: Path, out: Path | None) -> None:
    """Rebuild the named parts of models/, by default sentences, levels and audience.

    The tables and the sketch need no labels and take longer; the sketch needs the extra 'teacher'.
    The nouns are built alone, and are no part of 'all'.
    """
    if "nouns" in parts and len(parts) > 1:
        raise click.UsageError("The parser of the other parts reads the nouns. Build the nouns alone.")
    chosen = [part for part in _PARTS if part in (parts or _BY_DEFAULT) or "all" in parts]
    if out and "tables" in chosen and len(chosen) > 1:
        raise click.UsageError("Later parts read the tables in models/. With --out, build the tables alone.")
    with training_errors():
        from shared.settings import Settings
        from worker.parse.parsers import load_parser
        from worker.training.build import BUILDERS

        parser = load_parser(Settings())
        if out and out.resolve() != MODELS:
            # The parts that are not rebuilt belong in a complete set too.
            out.mkdir(parents=True, exist_ok=True)
            for file in MODELS.iterdir():
                if not (out / file.name).exists():
                    shutil.copyfile(file, out / file.name)
        for part in chosen or ["nouns"]:
            click.echo(f"Building {part}", err=True)
            BUILDERS[part](data, parser, out or MODELS)
