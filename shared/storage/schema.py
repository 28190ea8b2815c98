"""Bringing a database to the current schema."""

from functools import cache
from pathlib import Path

from sqlalchemy import Connection, column, inspect, select, table

import migrations
from shared.errors import SetupError
from shared.settings import Settings
from shared.storage.database import Database

SCRIPTS = Path(migrations.__file__).parent
# Any number: it only has to be the same in every process.
MIGRATION_LOCK = 0x4C455342


def migrate(settings: Settings) -> None:
    """Applies the missing revisions in one transaction. Several processes may call it at once."""
    if path := settings.sqlite_path:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)
    database = Database(settings)
    try:
        with database.read() as connection:
            if is_migrated(connection):
                return
            if database.is_sqlite:
                connection.exec_driver_sql("PRAGMA journal_mode=WAL")
                # SQLite alters a table by dropping and copying it, which would cascade into its children.
                connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                connection.exec_driver_sql("BEGIN")
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({MIGRATION_LOCK})")
            _upgrade(connection)
            connection.commit()
    finally:
        database.close()


def is_migrated(connection: Connection) -> bool:
    if not inspect(connection).has_table("alembic_version"):
        return False
    return connection.scalar(select(table("alembic_version", column("version_num")))) == _head()


def _upgrade(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config
    from alembic.script.revision import ResolutionError
    from alembic.util import CommandError

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    try:
        command.upgrade(config, "head")
    except CommandError as error:
        if isinstance(error.__cause__, ResolutionError):
            raise SetupError(
                "A newer Lesbar made this database. Install that version or a later one."
            ) from error
        raise


@cache
def _head() -> str:
    """Revisions are numbered, and each file's name starts with its number."""
    return max(path.name[:4] for path in (SCRIPTS / "versions").glob("[0-9]*.py"))
