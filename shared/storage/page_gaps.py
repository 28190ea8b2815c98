"""Zeroing the unallocated middle of SQLite's b-tree pages, where moved rows leave copies. A program: PATH.

SQLite can do that only by VACUUM, which holds up all writers and needs room for a second file. The format
(sqlite.org/fileformat2.html, 1.6) gives those bytes no meaning, so they can change under a reader. The search
holds no lock. The zeros are written under the write lock, with the log fully copied into the file, and the
commit that follows makes every other connection drop its cached pages.
"""

import os
import sqlite3
import struct
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

# By a page's first byte, the size of its header. Any other page starts with a page number, high byte first.
_HEADER_BYTES = {2: 12, 5: 12, 10: 8, 13: 8}
_MOST_PAGES = 2**25
_LOG_HEADER_BYTES, _FRAME_HEADER_BYTES = 32, 24
PAGES_AT_ONCE = 2000
PATIENCE_SECONDS = 20


class Pages:
    def __init__(self, path: Path, descriptor: int) -> None:
        self._path, self._descriptor = path, descriptor
        with self._connection() as connection:
            self._size = _pragma(connection, "page_size")
            if _pragma(connection, "auto_vacuum") or _pragma(connection, "page_count") >= _MOST_PAGES:
                sys.exit("In this file, a page's first byte does not tell its kind.")

    def zero_gaps(self) -> None:
        while True:
            with self._connection() as reader:
                # While this reads, the log keeps every page that changes, and so any that a copy moves to.
                reader.execute("BEGIN")
                erasures = _pragma(reader, "user_version")
                count = os.fstat(self._descriptor).st_size // self._size
                # Page 1 holds the schema.
                dirty = [number for number in range(2, count + 1) if self._dirty_gap(number)]
                if len(dirty) <= PAGES_AT_ONCE:
                    self._zero(dirty, reader, erasures)
                    return
                for first in range(0, len(dirty), PAGES_AT_ONCE):
                    self._zero(dirty[first : first + PAGES_AT_ONCE], reader, None)
                    time.sleep(0.15)  # SQLite has no queue for the lock: a writer tries every 0.1 s

    def _zero(self, numbers: Iterable[int], reader: sqlite3.Connection, erasures: int | None) -> None:
        """With `erasures`, these are all the pages, and that many erasures are done with."""
        with self._write_lock(reader) as writer:
            for number in {*numbers, *self._in_log()} - {1}:
                if gap := self._dirty_gap(number):
                    os.pwrite(self._descriptor, bytes(len(gap)), (number - 1) * self._size + gap.start)
            os.fsync(self._descriptor)
            noted = _pragma(writer, "user_version")
            writer.execute(f"PRAGMA user_version = {-abs(noted) if noted == erasures else noted}")
            writer.execute("COMMIT")

    @contextmanager
    def _write_lock(self, reader: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
        """Held once the file has every page of the log. A long reader delays that, but no writer with it."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        with self._connection() as writer:
            while True:
                writer.execute("BEGIN IMMEDIATE")
                reader.rollback()
                for _ in range(10):
                    busy, frames, copied = reader.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
                    if not busy and frames == copied:
                        yield writer
                        return
                    time.sleep(0.01)
                reader.execute("BEGIN")
                _pragma(reader, "user_version")
                writer.rollback()
                if time.monotonic() > deadline:
                    sys.exit("A reader keeps the log busy.")
                time.sleep(0.3)

    def _dirty_gap(self, number: int) -> range | None:
        """From the cell pointers to the first cell, unless that is all zeros."""
        page = os.pread(self._descriptor, self._size, (number - 1) * self._size)
        if not page or page[0] not in _HEADER_BYTES:
            return None
        cells, first_cell = struct.unpack_from(">HH", page, 3)
        gap = range(_HEADER_BYTES[page[0]] + 2 * cells, first_cell or 2**16)
        return gap if page[gap.start : gap.stop] != bytes(len(gap)) else None

    def _in_log(self) -> Iterator[int]:
        with Path(f"{self._path}-wal").open("rb", buffering=0) as log:
            frame = _FRAME_HEADER_BYTES + self._size
            for start in range(_LOG_HEADER_BYTES, os.fstat(log.fileno()).st_size - frame + 1, frame):
                if number := int.from_bytes(os.pread(log.fileno(), 4, start)):
                    yield number

    def _connection(self) -> closing[sqlite3.Connection]:
        return closing(sqlite3.connect(self._path, timeout=PATIENCE_SECONDS, isolation_level=None))


def _pragma(connection: sqlite3.Connection, name: str) -> int:
    return int(connection.execute(f"PRAGMA {name}").fetchone()[0])


def main() -> None:
    database = Path(sys.argv[1]).resolve()
    # The file stays open until the connections are closed, since closing it drops their locks.
    with database.open("r+b", buffering=0) as file:
        Pages(database, file.fileno()).zero_gaps()


if __name__ == "__main__":
    main()
