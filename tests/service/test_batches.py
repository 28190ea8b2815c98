import json
import random

import pytest

from shared.storage import tables
from shared.storage.archives import store_archive
from shared.storage.retention import clear_away
from tests.service.rig import EASY, MIXED, accepted, refusal, zipped
from worker.service import expanding

NO_JOBS = dict.fromkeys(["queued", "running", "succeeded", "failed", "cancelled", "rejected"], 0)


def read(client, batch, **query):
    return client.read(f"/v1/batches/{batch['id']}", **query)


def test_a_bad_item_blocks_nothing(rig, client):
    items = [
        {"text": EASY, "external_id": "a"},
        {"text": "Hal\ud800lo", "external_id": "b"},
        {"txt": EASY, "external_id": "\0"},
        "Hallo",
        {"text": "a" * 1_000_001},
        {"text": EASY, "document_id": "none"},
        {"text": "1\tkaputt", "media_type": "text/x-conllu"},
        {"text": MIXED, "external_id": "c"},
    ]
    batch = accepted(client.post("/v1/batches", data=json.dumps({"items": items})))
    assert [item["error"] and item["error"]["code"] for item in batch["items"]] == [
        None, "lone_surrogate", "unknown_field", "invalid_field", "text_too_long", "not_found", None, None,
    ]  # fmt: skip
    assert [item["external_id"] for item in batch["items"]] == ["a", "b", *[None] * 5, "c"]
    assert (batch["state"], batch["counts"]) == ("running", NO_JOBS | {"queued": 3, "rejected": 5})
    rig.work()
    done = read(client, batch, wait=30)
    assert (done["state"], done["total"]) == ("finished", 8)
    assert done["counts"] == NO_JOBS | {"succeeded": 2, "failed": 1, "rejected": 5}
    assert done["items"][6]["error"]["message"]


def test_a_batch_holds_up_to_500_items(client):
    batch = client.submit_batch(*[{"text": "Hallo."}] * 500)
    assert [item["index"] for item in batch["items"]] == list(range(500))
    assert client.read_all(f"/v1/batches/{batch['id']}", limit=200) == batch["items"]
    assert read(client, batch, limit=0)["items"] == []
    for count in (0, 501):
        assert refusal(client.post("/v1/batches", json={"items": [{"text": ""}] * count})) == (
            422,
            "invalid_field",
        )


def test_items_with_one_external_id_count_one_after_the_other(rig, client):
    batch = client.submit_batch(*({"text": text, "external_id": "a"} for text in (EASY, EASY, MIXED)))
    assert [(item["outcome"], item["version"]) for item in batch["items"]] == [
        ("created", 1), ("unchanged", 1), ("created", 2),
    ]  # fmt: skip
    assert rig.work() == 2


def test_a_batch_is_cancelled_and_retried_as_a_whole(rig, client):
    batch = client.submit_batch(*[{"text": EASY}] * 3)
    other = client.submit(priority="bulk")
    rig.run(rig.take("bulk"))
    assert client.post(f"/v1/batches/{batch['id']}/cancel").json["counts"] == NO_JOBS | {
        "succeeded": 1, "cancelled": 2,
    }  # fmt: skip
    rig.work()
    assert client.job(other)["state"] == "succeeded"
    accepted(client.post(f"/v1/batches/{batch['id']}/retry"))
    assert (rig.work(), read(client, batch)["counts"]["succeeded"]) == (2, 3)


def test_a_course_archive_becomes_a_batch_and_is_not_kept(rig, client):
    picture = random.Random(1).randbytes(5 * 2**20)
    files = {"Woche 1/Tiere.txt": EASY, "bild.jpg": picture, "Recht.html": f"<p>{MIXED}</p>", "alt.doc": "x"}
    batch = accepted(client.upload("/v1/batches", zipped(files), "Deutsch.zip", target_level="A2"))
    assert (batch["state"], rig.count(tables.archive_chunks)) == ("expanding", 3)
    rig.work()
    done = read(client, batch)
    assert (done["state"], done["course_id"], done["counts"]["succeeded"]) == ("finished", "Deutsch", 2)
    assert {item["external_id"]: item["error"] is None for item in done["items"]} == {
        "Deutsch/Woche 1/Tiere.txt": True, "Deutsch/Recht.html": True, "Deutsch/alt.doc": False,
    }  # fmt: skip
    assert [(each["id"], each["title"]) for each in client.read_all("/v1/courses")] == [
        ("Deutsch", done["title"])
    ]
    assert client.read("/v1/courses/Deutsch/summary")["too_hard"] == 1
    assert rig.count(tables.archive_chunks) == 0


def test_a_second_import_adds_to_each_history_but_not_to_another_course(rig, client):
    def outcomes(course, **files):
        archive = zipped({f"{name}.txt": text for name, text in files.items()})
        batch = accepted(client.upload("/v1/batches", archive, "export.zip", course_id=course))
        rig.work()
        return [(item["outcome"], item["version"]) for item in read(client, batch)["items"]]

    assert outcomes("7", a=EASY, b=EASY) == [("created", 1), ("created", 1)]
    assert outcomes("7", a=EASY, b=MIXED) == [("unchanged", 1), ("created", 2)]
    assert outcomes("8", a=MIXED) == [("created", 1)]


def test_an_unreadable_archive_fails_its_batch_and_is_not_kept(rig, client):
    batch = accepted(client.upload("/v1/batches", b"kein Archiv", "kurs.mbz"))
    rig.work()
    failed = read(client, batch)
    assert (failed["state"], failed["error"]["code"]) == ("failed", "mislabelled_file")
    assert rig.count(tables.archive_chunks) == 0
    (job,) = client.read("/v1/jobs")["items"]
    assert refusal(client.post(f"/v1/jobs/{job['id']}/retry")) == (409, "archive_deleted")


def test_a_cancelled_archive_is_not_kept(rig, client):
    batch = accepted(client.upload("/v1/batches", zipped({"a.txt": EASY}), "kurs.zip"))
    assert client.post(f"/v1/batches/{batch['id']}/cancel").json["state"] == "cancelled"
    rig.work()
    assert (rig.count(tables.archive_chunks), rig.count(tables.documents)) == (0, 0)


@pytest.fixture
def after_each_group(monkeypatch):
    """Calls a function whenever the worker has recorded two more items of an archive."""

    def install(action):
        groups = expanding._groups

        def watched(entries):
            for group in groups(entries):
                yield group
                action()

        monkeypatch.setattr(expanding, "GROUP_ITEMS", 2)
        monkeypatch.setattr(expanding, "_groups", watched)

    return install


FIVE_FILES = zipped({f"{number}.txt": EASY for number in range(5)})


def test_an_interrupted_expansion_goes_on_where_it_stopped(rig, client, after_each_group):
    faults = [RuntimeError()]

    def fail_once():
        if faults:
            raise faults.pop()

    after_each_group(fail_once)
    batch = accepted(client.upload("/v1/batches", FIVE_FILES, "kurs.zip"))
    rig.work()
    items = read(client, batch)["items"]
    assert not faults
    assert [(item["external_id"], item["outcome"]) for item in items] == [
        (f"kurs/{number}.txt", "created") for number in range(5)
    ]


def test_erasing_a_course_stops_its_import(rig, client, after_each_group):
    after_each_group(lambda: client.delete("/v1/courses/kurs"))
    client.upload("/v1/batches", FIVE_FILES, "kurs.zip")
    rig.work()
    assert [rig.count(table) for table in (tables.documents, tables.archive_chunks, tables.batches)] == [
        0
    ] * 3


def test_an_archive_whose_request_died_is_cleared_away(rig, client, tmp_path):
    (path := tmp_path / "kurs.zip").write_bytes(FIVE_FILES)
    with path.open("rb") as file:
        store_archive(rig.database, client.scope, file, path.name, None)
    waiting = accepted(client.upload("/v1/batches", FIVE_FILES, "kurs.zip"))
    rig.age(tables.batches.c.created_at, hours=1)
    clear_away(rig.database, rig.settings)
    assert (rig.count(tables.archive_chunks), read(client, waiting)["state"]) == (1, "expanding")
