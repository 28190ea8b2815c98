import base64
import json
import random
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from shared.storage import tables
from shared.storage.retention import apply_retention
from shared.storage.scrubbing import scrub
from tests.service.rig import EASY, MIXED, accepted, refusal, zipped

SECRET = "Quokkazucht"


def fill(rig, client):
    """Puts SECRET wherever a client can put something, all in or around one document."""
    text = f"Die {SECRET} ist schwer. {EASY} " * 40
    names = {"external_id": f"{SECRET}-1", "course_id": "7", "title": SECRET}
    job = accepted(client.post("/v1/jobs", json={"text": text, **names}, headers={"Idempotency-Key": SECRET}))
    accepted(client.upload("/v1/jobs", text.encode("utf-8"), f"{SECRET}.md", **names))
    client.submit(text, draft=True, document_id=job["document_id"])
    client.submit_batch({"text": f"{SECRET}.", **names}, {"text": 5, **names})
    rig.work()
    client.submit(f"Noch eine {SECRET}.", **names)
    return job


def traces(rig):
    """In the rows and, for SQLite, in the bytes of the file and its log."""
    path = rig.settings.sqlite_path
    files = path.parent.glob(f"{path.name}*") if path else []
    # Read by another process: closing a file here would drop this process's SQLite locks on it.
    found = [file.name for file in files if subprocess.run(["grep", "-q", SECRET, file]).returncode == 0]
    return found + ["rows"] * (SECRET in rig.everything_stored())


@pytest.mark.parametrize("path", ["/v1/documents/{document_id}", "/v1/courses/7", "/v1/tenant"])
def test_erasure_leaves_no_trace_and_can_be_repeated(rig, client, path):
    neighbour = rig.client("another school")
    kept = neighbour.submit(course_id="7")
    job = fill(rig, client)
    assert "rows" in traces(rig)
    assert len(traces(rig)) > 1 or not rig.database.is_sqlite
    for _ in range(2):
        assert client.delete(path.format(**job)).status_code == 204
        assert traces(rig) == []
    assert rig.count(tables.idempotency_keys) == 0
    rig.work()
    assert traces(rig) == []
    assert client.get(f"/v1/jobs/{job['id']}").status_code == (401 if path == "/v1/tenant" else 404)
    assert neighbour.document(kept)["summary"]


@pytest.mark.parametrize("is_large", [False, True])
def test_no_trace_stays_in_pages_that_other_documents_still_use(rig, client, monkeypatch, is_large):
    if not rig.database.is_sqlite:
        pytest.skip("PostgreSQL's files are not ours to read")
    if is_large:
        monkeypatch.setattr("shared.storage.scrubbing.SEARCH_AT_ONCE_BYTES", 0)
    chance = random.Random(2)
    for _ in range(3):
        words = [(number, SECRET if number % 3 else "Hund") for number in chance.sample(range(10_000), 400)]
        items = [
            {
                "text": f"{word} " * chance.randrange(1, 60),
                "title": word * chance.randrange(1, 9),
                "external_id": f"{number}-{word}",
                "course_id": f"{word}",
            }
            for number, word in words
        ]
        batch = client.submit_batch(*items)
        client.post(f"/v1/batches/{batch['id']}/cancel")
    assert client.delete(f"/v1/courses/{SECRET}").status_code == 204
    assert rig.count(tables.documents) > 300
    if is_large:
        scrub(rig.database, whatever_the_size=True)
    assert traces(rig) == []
    with rig.database.read() as connection:
        assert connection.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"


@pytest.mark.parametrize("pages_at_once", [2000, 3])
def test_zeroing_the_gaps_damages_nothing_that_others_write_meanwhile(tmp_path, pages_at_once):
    path, chance, rows = tmp_path / "busy.db", random.Random(3), {}
    program = f"from shared.storage import page_gaps as p; p.PAGES_AT_ONCE = {pages_at_once}; p.main()"
    with closing(sqlite3.connect(path, timeout=30, isolation_level=None)) as database:
        database.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON; PRAGMA synchronous=OFF;"
            "CREATE TABLE texts (id INTEGER PRIMARY KEY, text TEXT); CREATE INDEX by_text ON texts (text)"
        )

        def write(word):
            number = chance.randrange(1500)
            rows[number] = f"{chance.random()}{word * chance.randrange(1, 12)}"
            database.execute("REPLACE INTO texts VALUES (?, ?)", (number, rows[number]))

        for _ in range(3000):
            write(chance.choice([SECRET, "Hund"]))
        database.execute("DELETE FROM texts WHERE text LIKE ?", (f"%{SECRET}%",))
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        assert subprocess.run(["grep", "-q", SECRET, path]).returncode == 0
        with subprocess.Popen([sys.executable, "-c", program, path]) as zeroing:
            for _ in range(60):
                write("Katze")
                time.sleep(0.01)
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        assert (zeroing.returncode, subprocess.run(["grep", "-q", SECRET, path]).returncode) == (0, 1)
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        kept = {number: text for number, text in rows.items() if SECRET not in text}
        assert dict(database.execute("SELECT * FROM texts")) == kept


def test_erasure_says_so_when_a_reader_keeps_the_old_pages_alive(rig, client, monkeypatch):
    if not rig.database.is_sqlite:
        pytest.skip("PostgreSQL's files are not ours to read")
    monkeypatch.setattr("shared.storage.scrubbing.CHECKPOINT_SECONDS", 0)
    path = f"/v1/documents/{client.submit(SECRET)['document_id']}"
    with rig.database.read() as backup:
        backup.exec_driver_sql("BEGIN")
        backup.execute(tables.documents.select()).all()
        assert refusal(client.delete(path)) == (503, "busy")
        assert client.get(path).status_code == 404
    assert (client.delete(path).status_code, traces(rig)) == (204, [])


def test_erasing_a_course_takes_its_drafts_and_waiting_archives_but_no_other_course(rig, client):
    kept = client.submit(course_id="8")
    client.submit(SECRET, draft=True, course_id="7")
    client.submit_batch({"text": None, "external_id": SECRET, "course_id": "7"})
    accepted(client.upload("/v1/batches", zipped({"a.txt": SECRET}), f"{SECRET}.zip", course_id="7"))
    client.delete("/v1/courses/7")
    assert traces(rig) == []
    assert client.document(kept)


def test_what_else_was_in_a_course_archive_is_gone_after_the_import(rig, client):
    client.upload("/v1/batches", zipped({"a.txt": EASY, "users.xml": SECRET}), "kurs.zip")
    assert traces(rig)
    rig.work()
    assert (traces(rig), rig.count(tables.results)) == ([], 1)


def test_an_erased_tenant_does_not_come_back_with_its_name(rig, client):
    client.submit()
    client.delete("/v1/tenant")
    reborn = rig.client("school")
    kept = reborn.submit()
    assert refusal(client.get("/v1/documents")) == (401, "invalid_key")
    assert client.delete("/v1/tenant").status_code == 204
    assert reborn.scope != client.scope
    assert reborn.document(kept)


def test_the_export_holds_all_of_one_tenant_and_no_secret(rig, client):
    rig.client("another school").submit(SECRET)
    text = client.submit(MIXED, external_id="page", target_level="A2")
    accepted(client.upload("/v1/jobs", "Bären.".encode("cp1252"), "a.txt", external_id="page"))
    client.submit_batch({"text": 1, "external_id": "bad"})
    rig.work()
    response = client.get("/v1/export")
    records = [json.loads(line) for line in response.data.split(b"\n")[:-1]]
    assert [record["record"] for record in records] == [
        "tenant", "key", "document", "batch", "batch_item", "event", "event", "submission", "submission",
        "job", "result", "job", "result", "end",
    ]  # fmt: skip
    assert records[7]["text"] == MIXED
    assert base64.b64decode(records[8]["content_base64"]) == "Bären.".encode("cp1252")
    assert records[10]["result"] == client.read(f"/v1/jobs/{text['id']}/result")
    assert SECRET not in response.text
    assert client.key not in response.text


def age_everything(rig, days):
    for column in (
        tables.documents.c.submitted_at,
        tables.submissions.c.created_at,
        tables.batches.c.created_at,
    ):
        rig.age(column, days=days)


def test_by_default_nothing_expires(rig, client):
    fill(rig, client)
    age_everything(rig, 4000)
    rig.age(tables.events.c.created_at, days=4000)
    before = rig.everything_stored()
    apply_retention(rig.database, rig.settings)
    assert rig.everything_stored() == before


def test_a_document_expires_unless_it_is_still_being_synced(make_rig):
    rig = make_rig(document_retention_days=30)
    client = rig.client()
    fill(rig, client)
    client.submit(external_id="synced")
    age_everything(rig, 31)
    client.submit(external_id="synced")
    apply_retention(rig.database, rig.settings)
    assert [document["external_id"] for document in client.read("/v1/documents")["items"]] == ["synced"]
    assert (traces(rig), rig.count(tables.batches)) == ([], 0)


def test_old_versions_expire_but_never_the_current_one(make_rig):
    rig = make_rig(version_retention_days=30)
    client = rig.client()
    for text in (SECRET, EASY):
        job = client.submit(text, external_id="page")
    rig.work()
    age_everything(rig, 31)
    apply_retention(rig.database, rig.settings)
    assert [v["version"] for v in client.read(f"/v1/documents/{job['document_id']}/versions")["items"]] == [2]
    assert traces(rig) == []
    assert client.submit(MIXED, external_id="page")["version"] == 3
