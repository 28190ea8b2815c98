"""Removing deleted data from SQLite's files. PostgreSQL reuses the space by its own vacuum.

`secure_delete` zeroes a deleted row, but old pages stay in the write-ahead log, and a row that was once moved
within its page leaves a copy in the page's unused middle. `page_gaps` zeroes those.
"""

import subprocess
import sys
import time

from sqlalchemy import Connection

from shared.refusals import Refusal
from shared.storage import page_gaps
from shared.storage.database import Database

# Finding the copies reads the whole file, so a larger one is left to beat, which does it for many erasures.
SEARCH_AT_ONCE_BYTES = 128 * 2**20
CHECKPOINT_SECONDS = 20


def note_erasure(connection: Connection) -> None:
    """In the erasing transaction. The file's header counts erasures; zeroing the gaps negates the count."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql(f"PRAGMA user_version = {abs(_pragma(connection, 'user_version')) + 1}")


def scrub(database: Database, *, whatever_the_size: bool = False) -> None:
    if not database.is_sqlite:
        return
    with database.read() as connection:
        _empty_log(connection)
        size = _pragma(connection, "page_count") * _pragma(connection, "page_size")
        if _pragma(connection, "user_version") > 0 and (whatever_the_size or size <= SEARCH_AT_ONCE_BYTES):
            # In a process of its own: closing the file here would drop this process's locks on it.
            command = [sys.executable, "-I", "-S", page_gaps.__file__, str(database.engine.url.database)]
            if subprocess.run(command, capture_output=True, check=False).returncode:
                raise _not_yet()
            _empty_log(connection)


def _empty_log(connection: Connection) -> None:
    """In short tries, since writers are held up while a checkpoint waits for a reader, such as a backup."""
    patience = _pragma(connection, "busy_timeout")
    deadline = time.monotonic() + CHECKPOINT_SECONDS
    connection.exec_driver_sql("PRAGMA busy_timeout = 200")
    try:
        while _pragma(connection, "wal_checkpoint(TRUNCATE)"):
            if time.monotonic() > deadline:
                raise _not_yet()
            time.sleep(0.2)
    finally:
        connection.exec_driver_sql(f"PRAGMA busy_timeout = {patience}")


def _not_yet() -> Refusal:
    return Refusal(503, "busy", "The data is deleted but not yet overwritten. Try again.", 1)


def _pragma(connection: Connection, name: str) -> int:
    return int(connection.exec_driver_sql(f"PRAGMA {name}").scalar_one())
