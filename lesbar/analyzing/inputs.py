"""From the paths on a command line to the documents in them."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from shared import limits, media
from shared.errors import InputError
from worker.extract.blocks import Source

STANDARD_INPUT = Path("-")


@dataclass(frozen=True, slots=True)
class Input:
    name: str
    source: Source | InputError


def files_in(paths: Iterable[Path]) -> list[Path]:
    """A folder stands for the documents below it, in the order of their names."""
    files = []
    for path in paths:
        if path != STANDARD_INPUT and path.is_dir():
            # Here and below: a single document needs none of the course readers, which are slow to load.
            from worker.extract.courses.items import is_document

            below = (file for file in path.rglob("*") if is_document(file.relative_to(path).as_posix()))
            files += sorted(file for file in below if not file.is_dir()) or [path]
        else:
            files.append(path)
    return files


def inputs_in(file: Path) -> Iterator[Input]:
    """One for a document, and one for each item of a course archive."""
    name = printable(str(file))
    try:
        if file == STANDARD_INPUT:
            yield Input(name, Source(sys.stdin.buffer.read(limits.MAX_FILE_BYTES + 1)))
        elif file.is_dir():
            raise InputError("no_documents", "The folder holds no document of a type that Lesbar reads.")
        elif media.is_course_archive(file.name, None):
            yield from _course_items(file, name)
        else:
            # One byte over the limit is enough for extraction to refuse it.
            with file.open("rb") as stream:
                yield Input(name, Source(stream.read(limits.MAX_FILE_BYTES + 1), filename=file.name))
    except InputError as error:
        yield Input(name, error)
    except OSError as error:
        yield Input(name, InputError("unreadable_file", f"The file cannot be read: {error.strerror}."))


def _course_items(file: Path, name: str) -> Iterator[Input]:
    from worker.extract.courses import read_course

    with file.open("rb") as stream:
        for item in read_course(stream, file.name).items:
            outcome = item.source or item.error
            assert outcome is not None
            label = (
                item.external_id if item.title in item.external_id else f"{item.external_id} ({item.title})"
            )
            yield Input(f"{name}#{printable(label)}", outcome)


def printable(text: str) -> str:
    """A file name may hold a terminal's control codes, or bytes that are no text."""
    return "".join(character if character.isprintable() else "\ufffd" for character in text)
