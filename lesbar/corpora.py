"""What `lesbar train` and `lesbar evaluate` share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from shared.errors import SetupError

data_option = click.option(
    "--data",
    required=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder that holds the corpora, as docs/training.md lays it out.",
)


@contextmanager
def training_errors() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise SetupError(f"{error.name} is missing. Install Lesbar with the extra 'train'.") from error
    except FileNotFoundError as error:
        raise SetupError(f"{error} docs/training.md says where each corpus belongs.") from error
