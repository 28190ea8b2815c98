"""Bringing a database to the current schema."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

from filelock import FileLock
from sqlalchemy import Connection, column, inspect, select, table
from sqlalchemy.exc import DatabaseError

import migrations
from shared.errors import SetupError
from shared.logs import describe_error
from shared.settings import Settings
from shared.storage.database import Database

SCRIPTS = Path(migrations.__file__).parent
# Any number: it only has to be the same in every process.
MIGRATION_LOCK = 0x4C455342


def migrate(settings: Settings) -> None:
    """Applies the missing revisions in one transaction. Several processes may call it at once."""
    with _connected(settings) as connection:
        if is_migrated(connection):
            return
        if settings.sqlite_path:
            # If two processes switch at once, SQLite refuses one without waiting.
            with FileLock(f"{settings.sqlite_path}.lock"):
                connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            # SQLite alters a table by copying and dropping it, which would cascade into its children.
            connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.exec_driver_sql("BEGIN")
            connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({MIGRATION_LOCK})")
        upgrade(connection)
        connection.commit()


@contextmanager
def open_database(settings: Settings) -> Iterator[Database]:
    """For a command. It sets up an empty database, but leaves an upgrade to `lesbar migrate`."""
    with _connected(settings) as connection:
        revision = _revision(connection)
    if revision is None:
        migrate(settings)
    elif revision != _head():
        raise SetupError("The database is from another version of Lesbar. Run `lesbar migrate`.")
    with closing(Database(settings)) as database:
        yield database


def is_migrated(connection: Connection) -> bool:
    return _revision(connection) == _head()


def upgrade(connection: Connection, revision: str = "head") -> None:
    from alembic import command
    from alembic.config import Config

    if (_revision(connection) or "") > _head():
        raise SetupError("A newer Lesbar made this database. Install that version or a later one.")
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    command.upgrade(config, revision)


@contextmanager
def _connected(settings: Settings) -> Iterator[Connection]:
    with closing(Database(settings)) as database:
        try:
            if (path := settings.sqlite_path) and not path.exists():
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                path.touch(mode=0o600)
            connection = database.read()
        except (OSError, DatabaseError) as error:
            cause = " ".join(describe_error(error).partition(": ")[2].split())
            hint = "Check LESBAR_DATABASE_URL" + ("" if settings.database_url else " and LESBAR_HOME")
            raise SetupError(
                f"The database {database.engine.url} cannot be opened ({cause}). {hint}."
            ) from None
        with connection:
            yield connection


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.scalar(select(table("alembic_version", column("version_num"))))


@cache
def _head() -> str:
    """Revisions are numbered, and each file's name starts with its number."""
    return max(path.name[:4] for path in (SCRIPTS / "versions").glob("[0-9]*.py"))
