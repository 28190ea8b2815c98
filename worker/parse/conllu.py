"""CoNLL-U, read and written."""

from shared.errors import InputError
from worker.parse.reading import Reading


def read_conllu(text: str) -> Reading:
    raise InputError("unsupported_format", "CoNLL-U cannot be read yet.")
