import os
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import insert

import shared.storage.web_tables  # noqa: F401
from shared.errors import SetupError
from shared.settings import Settings
from shared.storage import tables
from shared.storage.database import Database
from shared.storage.schema import is_migrated, migrate, open_database
from tests.support.processes import environment, run_lesbar


def test_the_revisions_make_the_tables_that_the_code_expects(rig):
    with rig.database.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), tables.metadata) == []


def test_processes_may_migrate_at_the_same_time(database_url):
    with ThreadPoolExecutor() as threads:
        list(
            threads.map(lambda _: run_lesbar("migrate", env=environment(database_url=database_url)), range(2))
        )
    with closing(Database(Settings(database_url=database_url))) as database, database.read() as connection:
        assert is_migrated(connection)


def test_a_new_sqlite_database_is_private_and_a_newer_one_is_not_touched(tmp_path):
    settings = Settings(home=tmp_path / "50% neu?")
    with open_database(settings) as database, database.read() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    assert [path.name for path in tmp_path.iterdir()] == ["50% neu?"]
    assert stat.S_IMODE((settings.home / "lesbar.db").stat().st_mode) == 0o600
    with pytest.raises(SetupError, match="newer Lesbar"):
        migrate(settings)


def test_a_database_that_cannot_be_opened_is_named_without_its_password(tmp_path):
    (tmp_path / "file").write_text("This is no database. " * 20)
    for url in (
        "lesbar.db",
        "mysql://lesbar:geheim@/lesbar",
        "sqlite://",
        f"postgresql://lesbar:geheim@/lesbar?host={tmp_path}",
        f"sqlite:///{tmp_path}/file/lesbar.db",
        f"sqlite:///{tmp_path}/file",
    ):
        with pytest.raises(SetupError, match="LESBAR_DATABASE_URL") as raised:
            migrate(Settings(database_url=url))
        assert "geheim" not in str(raised.value)


def test_a_transaction_that_raises_leaves_nothing(rig):
    def half_done(connection):
        connection.execute(insert(tables.tenants).values(name="half"))
        raise KeyError

    with pytest.raises(KeyError):
        rig.database.write(half_done)
    assert rig.count(tables.tenants) == 0


@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")
def test_a_forked_child_does_not_share_its_parents_connection(rig):
    rig.count(tables.tenants)
    if (child := os.fork()) == 0:
        os._exit(rig.database.engine.pool.checkedin())
    assert (os.waitpid(child, 0)[1], rig.database.engine.pool.checkedin()) == (0, 1)


def test_every_table_hangs_from_a_tenant():
    def cascades(table):
        owners = [key.column.table for key in table.foreign_keys if key.ondelete == "CASCADE"]
        return table is tables.tenants or any(map(cascades, owners))

    # The digests of keys, and the service's own signing key.
    assert {name for name, table in tables.metadata.tables.items() if not cascades(table)} == {
        "api_keys",
        "lti_keys",
    }
