"""Removing deleted data from SQLite's files. PostgreSQL reuses the space by its own vacuum.

`secure_delete` zeroes a deleted row, but old pages stay in the write-ahead log, and a row that was once moved
within its page leaves a copy in the page's unused middle. Only rewriting the file removes those copies.
"""

import time

from sqlalchemy import Connection

from shared.refusals import Refusal
from shared.storage.database import Database

# Rewriting blocks all writers, so a larger file is left to beat, which does it once for many erasures.
REWRITE_AT_ONCE_BYTES = 64 * 2**20
CHECKPOINT_SECONDS = 20


def note_erasure(connection: Connection) -> None:
    """In the erasing transaction. The file's header counts erasures; a rewrite negates the count."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql(f"PRAGMA user_version = {abs(_pragma(connection, 'user_version')) + 1}")


def scrub(database: Database, *, whatever_the_size: bool = False) -> None:
    if not database.is_sqlite:
        return
    with database.read() as connection:
        size = _pragma(connection, "page_count") * _pragma(connection, "page_size")
        noted = _pragma(connection, "user_version")
        if noted > 0 and (whatever_the_size or size <= REWRITE_AT_ONCE_BYTES):
            connection.exec_driver_sql("VACUUM")
            database.write(_settle, noted)
        if not _empty_log(connection):
            raise Refusal(503, "busy", "The data is deleted but not yet overwritten. Try again.", 1)


def _empty_log(connection: Connection) -> bool:
    """In short tries, since writers are held up while a checkpoint waits for a reader, such as a backup."""
    patience = _pragma(connection, "busy_timeout")
    deadline = time.monotonic() + CHECKPOINT_SECONDS
    connection.exec_driver_sql("PRAGMA busy_timeout = 200")
    try:
        while _pragma(connection, "wal_checkpoint(TRUNCATE)"):
            if time.monotonic() > deadline:
                return False
            time.sleep(0.2)
        return True
    finally:
        connection.exec_driver_sql(f"PRAGMA busy_timeout = {patience}")


def _settle(connection: Connection, noted: int) -> None:
    # An erasure that came after the rewrite has raised the count, and needs another.
    if _pragma(connection, "user_version") == noted:
        connection.exec_driver_sql(f"PRAGMA user_version = {-noted}")


def _pragma(connection: Connection, name: str) -> int:
    return int(connection.exec_driver_sql(f"PRAGMA {name}").scalar_one())
