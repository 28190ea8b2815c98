import random
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from shared.storage import tables
from shared.storage.events import record_events
from shared.storage.retention import apply_retention
from tests.service.rig import refusal


def happen(connection, client, name, linger=0):
    record_events(connection, [{"tenant_id": client.scope.tenant_id, "type": "job.failed", "job_id": name}])
    time.sleep(linger)


def follow(client, cursor=None):
    page = client.read("/v1/events", **{"cursor": cursor} if cursor else {})
    return [event["job_id"] for event in page["items"]], page["next"]


def test_the_feed_tells_of_each_ended_job_and_each_erasure(rig, client):
    done, dropped = client.submit(), client.submit()
    client.post(f"/v1/jobs/{dropped['id']}/cancel")
    rig.work()
    client.delete(f"/v1/documents/{done['document_id']}")
    page = client.read("/v1/events")
    assert [(event["type"], event["job_id"], event["document_id"]) for event in page["items"]] == [
        ("job.cancelled", dropped["id"], dropped["document_id"]),
        ("job.succeeded", done["id"], done["document_id"]),
        ("document.erased", None, done["document_id"]),
    ]
    assert follow(client, page["next"]) == ([], page["next"])


def test_an_event_that_commits_after_a_later_one_is_not_missed(rig, client):
    if rig.database.is_sqlite:
        pytest.skip("SQLite has one writer at a time")

    def slow(connection):
        happen(connection, client, "slow")
        rig.database.write(happen, client, "quick")
        return follow(client)

    seen, cursor = rig.database.write(slow)
    assert (seen, follow(client, cursor)[0]) == (["quick"], ["slow"])


def test_readers_see_every_event_once_while_many_commit(rig, client):
    names = [str(number) for number in range(120)]
    delays = random.Random(1).choices([0, 0.002, 0.01], k=len(names))

    def read(reader):
        seen, cursor = [], None
        while True:
            was_over = all(writer.done() for writer in writers)
            news, cursor = follow(reader, cursor)
            seen += news
            if was_over and not news:
                return seen
            time.sleep(0.005)

    readers = [rig.client(), rig.client()]
    with ThreadPoolExecutor(6) as writing, ThreadPoolExecutor(2) as reading:
        writers = [
            writing.submit(rig.database.write, happen, client, *job)
            for job in zip(names, delays, strict=True)
        ]
        first, second = reading.map(read, readers)
    assert first == second
    assert sorted(first, key=int) == names


def test_a_cursor_behind_the_retention_period_is_refused_not_skipped(make_rig):
    rig = make_rig(event_retention_days=30)
    client = rig.client()
    _, start = follow(client)
    rig.database.write(happen, client, "old")
    _, after_old = follow(client)
    rig.age(tables.events.c.created_at, days=31)
    rig.database.write(happen, client, "new")
    apply_retention(rig.database, rig.settings)
    assert refusal(client.get("/v1/events", query_string={"cursor": start})) == (410, "cursor_expired")
    assert follow(client)[0] == follow(client, after_old)[0] == ["new"]
