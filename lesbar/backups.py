"""Backups that do not depend on the kind of database: gzipped JSON, a row a line.

The first line names the schema's revision. A restore builds that revision, loads the rows and migrates
from there, so a backup opens in every later version. Both read the tables from the database for that reason.
"""

import base64
import gzip
import json
import zlib
from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime
from itertools import groupby
from typing import IO, Any, NamedTuple

from alembic.util import CommandError
from sqlalchemy import (
    Column,
    Connection,
    DateTime,
    LargeBinary,
    MetaData,
    Table,
    insert,
    inspect,
    select,
    text,
)

from shared.errors import SetupError
from shared.settings import Settings
from shared.storage import web_tables  # noqa: F401 (completes the metadata)
from shared.storage.database import Database
from shared.storage.schema import migrate, upgrade
from shared.storage.tables import memos
from shared.storage.tables import metadata as current_tables
from shared.storage.tenants import list_tenants

FORMAT = "lesbar-backup"
VERSION_TABLE = "alembic_version"
INSERT_BYTES = 4 * 2**20


class Entry(NamedTuple):
    size: int
    table: str | None  # None on the closing line
    row: dict[str, Any]


def write_backup(settings: Settings, file: IO[bytes]) -> int:
    """Writes one moment's state, also while the service runs. Returns the number of rows."""
    missing = SetupError("There is no Lesbar database here. Check LESBAR_HOME and LESBAR_DATABASE_URL.")
    if settings.sqlite_path and not settings.sqlite_path.exists():
        raise missing
    rows = 0
    with closing(Database(settings)) as database, database.read() as connection:
        _begin(connection, "BEGIN", "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        if not inspect(connection).has_table(VERSION_TABLE):
            raise missing
        revision = connection.scalar(text(f"SELECT version_num FROM {VERSION_TABLE}"))
        tables = _tables(connection)
        with gzip.open(file, "wt", encoding="ascii", compresslevel=3) as lines:
            header = {"format": FORMAT, "revision": revision, "last_ids": _last_ids(connection, tables)}
            print(json.dumps(header), file=lines)
            for table in tables:
                if table.name == memos.name:
                    continue
                holds_files = any(isinstance(column.type, LargeBinary) for column in table.columns)
                query = select(table).execution_options(yield_per=4 if holds_files else 100)
                for row in connection.execute(query).mappings():
                    print(json.dumps([table.name, dict(row)], default=_encode), file=lines)
                    rows += 1
            # gzip closes properly even when an error cuts the rows short.
            print(json.dumps([None, {"rows": rows}]), file=lines)
    return rows


def restore_backup(settings: Settings, file: IO[bytes]) -> int:
    """Loads a backup into a database without tenants: all of it, or nothing. Returns the number of rows."""
    migrate(settings)
    with closing(Database(settings)) as database, database.read() as connection:
        _begin(connection, "BEGIN IMMEDIATE", "BEGIN")
        if list_tenants(connection):
            raise SetupError(
                "This database already has tenants, and a restore overwrites nothing. "
                "Set LESBAR_HOME to a new folder, or LESBAR_DATABASE_URL to an empty database."
            )
        try:
            with gzip.open(file) as lines:
                rows = _load(connection, lines)
        except (gzip.BadGzipFile, EOFError, zlib.error, ValueError, KeyError, TypeError) as error:
            raise SetupError(
                "The file is not a Lesbar backup, or it is damaged or incomplete. Nothing was restored."
            ) from error
        connection.commit()
    migrate(settings)
    return rows


def _load(connection: Connection, lines: Iterator[bytes]) -> int:
    header = json.loads(next(lines, b""))
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise ValueError("no header")
    for table in reversed(_tables(connection)):
        if table.name in current_tables.tables:
            table.drop(connection)
    connection.execute(text(f"DROP TABLE {VERSION_TABLE}"))
    try:
        upgrade(connection, header["revision"])
    except CommandError as error:
        raise SetupError("A newer Lesbar made this backup. Install that version or a later one.") from error
    tables = {table.name: table for table in _tables(connection)}

    rows, expected = 0, None
    parsed = (Entry(len(line), *json.loads(line)) for line in lines)
    for name, entries in groupby(parsed, lambda entry: entry.table):
        if name is None:
            expected = next(entries).row["rows"]
        else:
            rows += _insert(connection, tables[name], entries)
    if rows != expected:
        raise ValueError("rows are missing")
    _set_last_ids(connection, header["last_ids"], tables)
    return rows


def _insert(connection: Connection, table: Table, entries: Iterator[Entry]) -> int:
    pending, pending_bytes, count = [], 0, 0
    for size, _, row in entries:
        pending.append({name: _decode(table.c[name], value) for name, value in row.items()})
        pending_bytes += size
        count += 1
        if pending_bytes > INSERT_BYTES:
            connection.execute(insert(table), pending)
            pending, pending_bytes = [], 0
    if pending:
        connection.execute(insert(table), pending)
    return count


def _begin(connection: Connection, on_sqlite: str, on_postgresql: str) -> None:
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql(on_sqlite)
    else:
        connection.exec_driver_sql(on_postgresql)
        # The other end of a pipe may be slow.
        connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")


def _tables(connection: Connection) -> list[Table]:
    """Parents before their children."""
    reflected = MetaData()
    reflected.reflect(connection)
    return [table for table in reflected.sorted_tables if table.name != VERSION_TABLE]


def _encode(value: bytes | datetime) -> str:
    if isinstance(value, datetime):
        return (value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC)).isoformat()
    return base64.b64encode(value).decode()


def _decode(column: Column[Any], value: Any) -> object:
    if value is not None and isinstance(column.type, DateTime):
        return datetime.fromisoformat(value)
    if value is not None and isinstance(column.type, LargeBinary):
        return base64.b64decode(value)
    return value


def _last_ids(connection: Connection, tables: list[Table]) -> dict[str, int]:
    """The counters behind numbered rows. An erased tenant's number must not be given out again."""
    if connection.dialect.name == "sqlite":
        return {row.name: row.seq for row in connection.execute(text("SELECT * FROM sqlite_sequence"))}
    query = text("SELECT pg_sequence_last_value(pg_get_serial_sequence(:table, :column))")
    return {
        table.name: last
        for table in tables
        if (column := table.autoincrement_column) is not None
        and (last := connection.scalar(query, {"table": table.name, "column": column.name}))
    }


def _set_last_ids(connection: Connection, last_ids: dict[str, int], tables: dict[str, Table]) -> None:
    if connection.dialect.name == "sqlite":
        statements = [
            "DELETE FROM sqlite_sequence WHERE name = :table",
            "INSERT INTO sqlite_sequence (name, seq) VALUES (:table, :last)",
        ]
    else:
        statements = ["SELECT setval(pg_get_serial_sequence(:table, :column), :last)"]
    for name, last in last_ids.items():
        (column,) = tables[name].primary_key
        for statement in statements:
            connection.execute(text(statement), {"table": name, "column": column.name, "last": last})
