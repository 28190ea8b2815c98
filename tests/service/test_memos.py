"""Which jobs start from an earlier one's memo, and how long a memo stays."""

import gzip
import io

import pytest
from sqlalchemy import select

from lesbar.backups import write_backup
from shared.storage import memos, tables
from shared.storage.retention import clear_away
from worker.training.levels import own_passages

PASSAGES = [passage.text for passage in own_passages()]
LONG, OTHER = ("\n\n".join(PASSAGES[first::80]) for first in (0, 1))
EDITED = f"Dieser Satz ist neu.\n\n{LONG}\n\nUnd dieser auch."


@pytest.fixture
def check(rig, analyzer):
    """Runs a job, and says how many sentences its memo brought."""

    def check(client, text, **fields):
        brought = []

        def analyze(source, *, memo, **options):
            brought.append(len(memo.sentences.earlier))
            return analyzer.analyze(source, memo=memo, **options)

        job = client.submit(text, **fields)
        rig.work(analyze)
        assert client.job(job)["state"] == "succeeded"
        return job, brought[-1]

    return check


@pytest.mark.parametrize(
    "fields", [{"draft": True}, {"draft": True, "draft_id": "tab"}, {"external_id": "7"}]
)
def test_an_edited_text_starts_from_its_last_check_and_gets_the_same_result(rig, client, check, fields):
    assert check(client, LONG, **fields)[1] == 0
    assert check(client, OTHER, draft=True)[1] == 0
    job, brought = check(client, EDITED, **fields)
    assert brought > 100
    assert rig.count(tables.memos) == 2

    stranger = rig.client("another school")
    fresh, brought = check(stranger, EDITED, **fields)
    assert brought == 0
    assert client.read(f"/v1/jobs/{job['id']}/result") == stranger.read(f"/v1/jobs/{fresh['id']}/result")


def test_a_page_that_is_being_typed_starts_from_its_last_check(client, check):
    check(client, LONG[:1500], draft=True)
    assert check(client, LONG[:1520], draft=True)[1] > 10


def test_a_memo_of_another_model_is_not_used(client, check, new_model):
    check(client, LONG, draft=True)
    new_model()
    assert check(client, EDITED, draft=True)[1] == 0


def test_short_texts_and_imports_keep_none(rig, client, check):
    check(client, LONG[:900], draft=True)
    check(client, LONG[:4000])
    client.submit_batch({"text": LONG, "external_id": "1"})
    assert rig.work() == 1
    assert (rig.count(tables.results), rig.count(tables.memos)) == (3, 0)


@pytest.mark.parametrize("erased", ["/v1/documents/{document_id}", "/v1/courses/7"])
def test_erasure_reaches_the_memos_of_a_text_and_of_its_drafts(rig, client, check, erased):
    saved, _ = check(client, LONG, course_id="7")
    check(client, OTHER, draft=True, document_id=saved["document_id"])
    assert rig.count(tables.memos) == 2
    assert client.delete(erased.format(**saved)).status_code == 204
    assert rig.count(tables.memos) == 0


def test_a_memo_lasts_as_long_as_a_draft(rig, client, check):
    check(client, LONG)
    clear_away(rig.database, rig.settings)
    assert rig.count(tables.memos) == 1
    rig.age(tables.memos.c.created_at, minutes=rig.settings.draft_retention_minutes + 1)
    clear_away(rig.database, rig.settings)
    assert (rig.count(tables.results), rig.count(tables.memos)) == (1, 0)


def test_a_tenant_over_its_room_loses_its_oldest_and_no_other_tenant_does(rig, client, check, monkeypatch):
    theirs, _ = check(rig.client("another school"), LONG, draft=True)
    check(client, LONG, draft=True)
    with rig.database.read() as connection:
        monkeypatch.setattr(
            memos, "BYTES_PER_TENANT", connection.scalar(select(tables.memos.c.size)) * 3 // 2
        )
    newest, _ = check(client, OTHER, draft=True)
    with rig.database.read() as connection:
        assert set(connection.scalars(select(tables.memos.c.job_id))) == {theirs["id"], newest["id"]}


def test_a_backup_leaves_memos_out(rig, client, check):
    check(client, LONG)
    assert rig.count(tables.memos) == 1
    write_backup(rig.settings, file := io.BytesIO())
    tables_in_it = {line.split(b'"')[1] for line in gzip.decompress(file.getvalue()).splitlines()}
    assert b"results" in tables_in_it
    assert b"memos" not in tables_in_it
