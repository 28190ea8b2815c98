import gzip
import io
import json
from contextlib import closing

import pytest
from sqlalchemy import select

from api.app import create_app
from api.context import backend
from lesbar.backups import restore_backup, write_backup
from shared.errors import SetupError
from shared.settings import Settings
from shared.storage.database import Database
from shared.storage.schema import is_migrated, migrate, upgrade
from shared.storage.tables import metadata
from shared.storage.tenants import create_key, ensure_tenant, list_tenants, scope_of_key
from tests.support.postgres import new_database
from tests.support.processes import environment, run_lesbar


def contents(settings):
    with closing(Database(settings)) as database, database.read() as connection:
        return {
            name: sorted(map(tuple, connection.execute(select(table))), key=repr)
            for name, table in metadata.tables.items()
        }


def backup_of(settings):
    file = io.BytesIO()
    write_backup(settings, file)
    return file.getvalue()


@pytest.fixture(scope="module")
def backup(service, tmp_path_factory):
    """Of the running service, with a document and an upload, and with its newest tenant erased."""
    with service.client() as client, service.client() as leaver:
        result = client.analyze("Die Straße 😀 ist breit.\n\nSie führt nach Köln.", external_id="page-1")
        upload = client.post("/v1/jobs", files={"file": ("a.txt", "Grüße aus Köln!".encode("utf-16"))})
        client.wait(upload.raise_for_status().json()["id"])
        leaver.delete("/v1/tenant").raise_for_status()
    path = tmp_path_factory.mktemp("backup") / "lesbar.jsonl.gz"
    service.run("backup", path)
    return path, client.key, result


def test_a_restored_service_answers_the_old_key_with_the_old_result(backup, tmp_path):
    path, key, result = backup
    assert path.stat().st_mode & 0o077 == 0
    assert "Restored" in run_lesbar("restore", path, env=environment(home=tmp_path)).stderr
    app = create_app(Settings(home=tmp_path))
    with app.test_client() as client:
        client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {key}"
        (document,) = client.get("/v1/documents?external_id=page-1").json["items"]
        assert client.get(f"/v1/documents/{document['id']}/versions/1/result").json == result
        backend().database.close()


def test_every_row_survives_the_way_to_postgresql_and_back(backup, postgres_url, tmp_path):
    with new_database(postgres_url) as url:
        first, second, third = (
            Settings(home=tmp_path / "a"),
            Settings(database_url=url),
            Settings(home=tmp_path / "b"),
        )
        restore_backup(first, io.BytesIO(backup[0].read_bytes()))
        restore_backup(second, io.BytesIO(backup_of(first)))
        restore_backup(third, io.BytesIO(backup_of(second)))
        original = contents(first)
        assert original["sentences"]
        assert original == contents(second) == contents(third)

        erased = max(tenant[0] for tenant in original["tenants"]) + 1
        for settings in (second, third):
            with closing(Database(settings)) as database:
                assert database.write(ensure_tenant, "newcomer") > erased


def test_a_backup_of_an_older_schema_opens_in_this_version(tmp_path):
    old, new = Settings(database_url=f"sqlite:///{tmp_path / 'old.db'}"), Settings(home=tmp_path / "new")
    with closing(Database(old)) as database:
        database.write(upgrade, "0001")
        key = database.write(create_key, "school")
    restore_backup(new, io.BytesIO(backup_of(old)))
    with closing(Database(new)) as database, database.read() as connection:
        assert is_migrated(connection)
        assert scope_of_key(connection, key)


def with_header(data, **changes):
    header, rows = gzip.decompress(data).split(b"\n", 1)
    return gzip.compress(json.dumps(json.loads(header) | changes).encode() + b"\n" + rows)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: b"", "not a Lesbar backup"),
        (lambda data: b"SQLite format 3", "not a Lesbar backup"),
        (lambda data: data[:-20], "incomplete"),
        (lambda data: data[:-8] + bytes(8), "damaged"),
        (lambda data: gzip.compress(b"\n".join(gzip.decompress(data).split(b"\n")[:-3])), "incomplete"),
        (lambda data: with_header(data, revision="9999"), "newer Lesbar"),
    ],
)
def test_a_bad_file_restores_nothing(backup, tmp_path, damage, message):
    settings = Settings(home=tmp_path)
    with pytest.raises(SetupError, match=message):
        restore_backup(settings, io.BytesIO(damage(backup[0].read_bytes())))
    assert not any(contents(settings).values())


def test_a_restore_overwrites_no_tenant(backup, tmp_path):
    settings = Settings(home=tmp_path)
    migrate(settings)
    with closing(Database(settings)) as database:
        database.write(create_key, "school")
        with pytest.raises(SetupError, match="already has tenants"):
            restore_backup(settings, io.BytesIO(backup[0].read_bytes()))
        assert [tenant.name for tenant in database.write(list_tenants)] == ["school"]


def test_a_backup_overwrites_no_file_and_leaves_none_when_it_fails(tmp_path):
    env = environment(home=tmp_path / "nowhere")
    assert "no Lesbar database" in run_lesbar("backup", tmp_path / "new", env=env, check=False).stderr
    assert not list(tmp_path.iterdir())
    (tmp_path / "old").write_text("kept")
    assert "exists" in run_lesbar("backup", tmp_path / "old", env=env, check=False).stderr
    assert (tmp_path / "old").read_text() == "kept"
