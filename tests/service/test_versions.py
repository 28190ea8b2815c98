from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from shared.storage import tables
from shared.storage.retention import clear_away
from tests.service.rig import EASY, MIXED, accepted, refusal, zipped


def at_once(rig, requests):
    """Each request is a function of a client. They start together."""
    start = Barrier(len(requests))

    def send(request, client):
        start.wait()
        return request(client)

    with ThreadPoolExecutor(len(requests)) as threads:
        return list(threads.map(send, requests, [rig.client() for _ in requests]))


def test_the_same_external_id_again_is_a_new_version(rig, client):
    first = client.submit(EASY, external_id="page", title="Tiere", course_id="7")
    rig.work()
    second = client.submit(MIXED, external_id="page")
    assert (second["document_id"], second["version"]) == (first["document_id"], 2)
    waiting = client.document(first)
    assert (waiting["state"], waiting["summary"], waiting["title"], waiting["course_id"]) == (
        "queued", None, "Tiere", "7",
    )  # fmt: skip
    rig.work()
    new, old = client.read(f"/v1/documents/{first['document_id']}/versions")["items"]
    assert (new["current"], old["current"]) == (True, False)
    assert client.document(first)["summary"] == new["summary"] != old["summary"]


def test_a_document_without_an_external_id_gets_versions_by_its_id(client):
    first = client.submit(EASY)
    assert client.submit(EASY)["document_id"] != first["document_id"]
    assert client.submit(MIXED, document_id=first["document_id"])["version"] == 2
    assert refusal(client.post("/v1/jobs", json={"text": EASY, "document_id": "none"})) == (404, "not_found")


def test_unchanged_content_makes_no_version_and_no_work(rig, client):
    first = client.submit(external_id="page")
    assert client.submit(external_id="page")["id"] == first["id"]
    assert rig.work() == 1
    before = client.document(first)
    again = client.submit(external_id="page")
    assert (again["id"], again["state"], again["outcome"]) == (first["id"], "succeeded", "unchanged")
    assert (rig.work(), client.document(first)) == (0, before)


def test_unchanged_content_still_takes_a_new_title_and_target(rig, client):
    client.submit(MIXED, external_id="page", target_level="C1")
    rig.work()
    again = client.submit(MIXED, external_id="page", title="Neu", target_level="A1")
    assert (again["outcome"], client.document(again)["title"]) == ("unchanged", "Neu")
    assert client.read(f"/v1/jobs/{again['id']}/result")["summary"]["target_level"] == "A1"


def test_the_same_characters_in_another_format_are_a_change(client):
    client.submit("*Hallo*", external_id="page")
    assert client.submit("*Hallo*", external_id="page", media_type="text/markdown")["version"] == 2


def test_going_back_to_an_earlier_text_is_a_new_version(client):
    assert [client.submit(text, external_id="page")["version"] for text in (EASY, MIXED, EASY)] == [1, 2, 3]


def test_unchanged_content_is_analysed_again_by_a_new_model_or_after_a_cancel(rig, client, new_model):
    cancelled = client.submit(external_id="page")
    client.post(f"/v1/jobs/{cancelled['id']}/cancel")
    assert client.submit(external_id="page")["outcome"] == "reanalysed"
    rig.work()
    new_model()
    again = client.submit(external_id="page")
    rig.work()
    assert (again["outcome"], again["version"]) == ("reanalysed", 1)
    assert client.document(again)["model"]["version"] == "newer"


def test_racing_requests_with_the_same_content_make_one_version(rig):
    for text, version in ((EASY, 1), (MIXED, 2)):
        jobs = at_once(rig, [lambda client, text=text: client.submit(text, external_id="page")] * 8)
        assert {(job["id"], job["version"]) for job in jobs} == {(jobs[0]["id"], version)}
        assert rig.work() == 1


def test_racing_edits_get_a_version_each_and_the_latest_is_current(rig, client):
    edits = [
        lambda client, day=day: client.submit(
            f"Tag {day}.", external_id="a", source_modified_at=f"2026-03-0{day}"
        )
        for day in range(1, 9)
    ]
    jobs = at_once(rig, edits)
    assert sorted(job["version"] for job in jobs) == list(range(1, 9))
    assert client.document(jobs[0])["version"] == jobs[-1]["version"]


def test_racing_batches_in_opposite_order_both_succeed(rig):
    for text in (EASY, MIXED):
        items = [{"text": text, "external_id": f"page-{number}"} for number in range(40)]
        at_once(rig, [lambda client, i=i: client.submit_batch(*i) for i in (items, items[::-1]) * 2])
    assert (rig.count(tables.documents), rig.count(tables.jobs), rig.queue.length("bulk")) == (40, 80, 80)


def test_a_late_older_submission_never_becomes_current(rig, client):
    new = client.submit(EASY, external_id="page", title="Neu", source_modified_at="2026-03-02T10:00:00Z")
    old = {"external_id": "page", "title": "Alt", "source_modified_at": "2026-03-02T11:00:00+02:00"}
    late = client.submit(MIXED, **old)
    rig.work()
    document = client.document(new)
    assert (late["outcome"], late["version"], client.job(late)["state"]) == ("late", 2, "succeeded")
    assert (document["version"], document["title"], document["job_id"]) == (1, "Neu", new["id"])
    assert document["summary"] == client.read(f"/v1/jobs/{new['id']}/result")["summary"]
    assert client.submit(MIXED, **old)["outcome"] == "unchanged"
    assert client.submit("Ganz neu.", external_id="page", source_modified_at=1_800_000_000)["version"] == 3
    assert client.document(new)["version"] == 3


def test_an_unchanged_save_also_shuts_out_older_submissions(client):
    client.submit(EASY, external_id="page", source_modified_at="2026-03-01")
    client.submit(EASY, external_id="page", source_modified_at="2026-03-03")
    assert client.submit(MIXED, external_id="page", source_modified_at="2026-03-02")["outcome"] == "late"


def test_an_older_version_that_finishes_last_does_not_show_as_current(rig, client):
    old, new = client.submit(MIXED, external_id="page"), client.submit(EASY, external_id="page")
    rig.run(new["id"])
    rig.run(old["id"])
    assert client.document(new)["summary"] == client.read(f"/v1/jobs/{new['id']}/result")["summary"]


def with_key(client, path="/v1/jobs", key="k-1", **body):
    return client.post(path, json=body or {"text": EASY}, headers={"Idempotency-Key": key})


def test_a_repeated_idempotency_key_gets_the_first_job(rig, client):
    jobs = [accepted(response) for response in at_once(rig, [with_key] * 8)]
    assert {(job["id"], job["outcome"]) for job in jobs} == {(jobs[0]["id"], "created")}
    assert (rig.count(tables.documents), rig.work()) == (1, 1)
    assert refusal(with_key(client, text=MIXED)) == (422, "idempotency_key_reused")
    assert refusal(with_key(client, "/v1/batches", items=[{"text": EASY}])) == (422, "idempotency_key_reused")
    assert accepted(with_key(rig.client("another school")))["id"] != jobs[0]["id"]


def test_batches_files_and_archives_are_idempotent_too(rig, client):
    def upload(path, content, name):
        return lambda client: client.upload(path, content, name, {"Idempotency-Key": name})

    for send in (
        lambda client: with_key(client, "/v1/batches", items=[{"text": EASY}, {"text": 1}]),
        upload("/v1/jobs", EASY.encode(), "a.txt"),
        upload("/v1/batches", zipped({"a.txt": EASY}), "a.zip"),
    ):
        assert len({accepted(response)["id"] for response in [*at_once(rig, [send] * 3), send(client)]}) == 1
    assert (rig.count(tables.jobs), rig.count(tables.batches), rig.count(tables.archive_chunks)) == (3, 2, 1)


def test_an_idempotency_key_is_forgotten_after_a_day(rig, client):
    first = accepted(with_key(client))
    rig.age(tables.idempotency_keys.c.created_at, hours=25)
    clear_away(rig.database, rig.settings)
    assert accepted(with_key(client))["id"] != first["id"]
