"""A nameless temporary file in which contents wait, since a tar file's order is not the course's."""

import weakref
from tempfile import TemporaryFile
from typing import NamedTuple

from shared import limits
from worker.extract.packages import unpacks_too_large


class Spooled(NamedTuple):
    start: int
    length: int


class Spool:
    def __init__(self) -> None:
        # It outlives the call that fills it, and a caller need not read every item.
        self._file = TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._file.close)

    def put(self, content: bytes) -> Spooled:
        start = self._file.seek(0, 2)
        # Many quizzes can ask the same questions, so this may outgrow the archive.
        if start + len(content) > limits.MAX_UNPACKED_BYTES:
            raise unpacks_too_large()
        return Spooled(start, self._file.write(content))

    def get(self, place: Spooled) -> bytes:
        self._file.seek(place.start)
        return self._file.read(place.length)
