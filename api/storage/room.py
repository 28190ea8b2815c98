"""Whether the database could store a job."""

import os
import shutil
import tempfile
from pathlib import Path

from sqlalchemy import Connection, text
from sqlalchemy.exc import DBAPIError

from shared.limits import MAX_FILE_BYTES
from shared.settings import Settings

# The largest file, in the database and in its log, and its result.
NEEDED_BYTES = 4 * MAX_FILE_BYTES
_PROBE_BYTES = 2**17
# PostgreSQL's disk_full and read_only_sql_transaction.
_CANNOT_WRITE = ("53100", "25006")


def has_room(connection: Connection, settings: Settings) -> bool:
    """An upload passes through the temporary folder. PostgreSQL's disk shows only in a write."""
    folders = filter(None, [Path(tempfile.gettempdir()), settings.sqlite_path])
    if any(shutil.disk_usage(folder).free < NEEDED_BYTES for folder in folders):
        return False
    if settings.sqlite_path:
        return os.access(settings.sqlite_path, os.W_OK)
    try:
        connection.execute(text("CREATE TEMP TABLE IF NOT EXISTS probe (bytes bytea) ON COMMIT DELETE ROWS"))
        connection.execute(text("INSERT INTO probe VALUES (:bytes)"), {"bytes": os.urandom(_PROBE_BYTES)})
    except DBAPIError as error:
        state = getattr(error.orig, "sqlstate", None)
        if state in _CANNOT_WRITE:
            return False
        # A role that may not make temporary tables leaves the question open.
        if state != "42501":
            raise
    return True
