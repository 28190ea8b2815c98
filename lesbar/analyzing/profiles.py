"""The class that `lesbar analyze --profile FILE` judges for."""

import codecs
from pathlib import Path

import click
from pydantic import ValidationError

from lesbar.analyzing.inputs import printable
from shared.errors import InputError
from shared.profile import Knowledge
from shared.result import Level
from shared.target import Target
from shared.word_lists import read_word_list


def read_profile(path: Path, level: Level | None) -> Target:
    """A profile's JSON, whose level `level` replaces, or a word list for `level`."""
    content, name = path.read_bytes(), printable(path.stem)
    if path.suffix.lower() == ".json" or content.removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"{"):
        try:
            profile = Knowledge.model_validate_json(content.removeprefix(codecs.BOM_UTF8))
        except ValidationError as error:
            fault = error.errors()[0]
            field = printable(".".join(map(str, fault["loc"]))) or "The file"
            raise _bad(f"{field}: {fault['msg'].removeprefix('Value error, ')}.") from None
        return Target.of_profile(name, level or profile.level, profile.words, profile.grammar)
    if level is None:
        raise _bad("A word list names no level. Add --target-level.")
    try:
        found = read_word_list(content)
    except InputError as error:
        raise _bad(error.message) from None
    if not found.words:
        raise _bad("The word list has no German word.")
    click.echo(f"{name}: {len(found.words)} words taken", err=True)
    for line in found.left_out:
        click.echo(f"  line {line.line} left out ({line.reason}): {printable(line.text)}", err=True)
    return Target.of_profile(name, level, found.words, ())


def _bad(message: str) -> click.BadParameter:
    return click.BadParameter(message, param_hint="--profile")
