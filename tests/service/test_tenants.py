"""Every route is walked as someone who must not see the data. A new route joins the walk by itself."""

import re

import pytest

from api.auth import accept_tokens
from shared.storage.scope import Scope
from shared.storage.tenants import revoke_key
from tests.service.receiver import receiving
from tests.service.rig import EASY, MIXED, accepted, refusal, zipped

SECRET = "Quokkazucht"


@pytest.fixture
def rig(make_rig):
    rig = make_rig(webhook_networks="127.0.0.1")
    rig.sessions = {}
    accept_tokens(rig.app, "test_", lambda connection, token: rig.sessions.get(token))
    return rig


def signed_in(rig, client, course_id, read_only=False):
    rig.sessions[f"test_{course_id}"] = Scope(client.scope.tenant_id, course_id, "signed-in", read_only)
    return rig.app.test_client().sign_in(f"test_{course_id}")


@pytest.fixture
def owned(rig, client):
    """Two sets of the owner's ids: of finished things, and of things that could be cancelled or retried."""
    names = {"external_id": SECRET, "course_id": SECRET, "title": SECRET, "activity": "1"}
    client.submit(f"Die {SECRET} ist alt.", **names)
    done = client.submit_batch({"text": f"Die {SECRET} ist neu.", **names})
    archive = accepted(client.upload("/v1/batches", zipped({"a.txt": SECRET}), "a.zip", course_id=SECRET))
    draft = client.submit(SECRET, draft=True, course_id=SECRET)
    rig.work()
    waiting = client.submit_batch(*[{"text": SECRET, "course_id": SECRET}] * 2)
    client.post(f"/v1/jobs/{waiting['items'][1]['id']}/cancel")
    with receiving() as receiver:
        webhook = client.post("/v1/webhooks", json={"url": receiver.url}).json
    client.read("/v1/events")
    signed_in(rig, client, SECRET).put(f"/v1/profiles/{SECRET}", json={"level": "A2", "words": [SECRET]})
    client.put(f"/v1/profiles/{SECRET}", json={"level": "A2", "words": [SECRET]})
    shared = {"name": SECRET, "course_id": SECRET, "version": 1, "webhook_id": webhook["id"]}
    item, queued, cancelled = *done["items"], *waiting["items"]
    return [
        shared | {"batch_id": batch["id"], "job_id": job["id"], "document_id": document["document_id"]}
        for batch, job, document in [
            (done, item, item), (waiting, queued, queued), (waiting, cancelled, item), (archive, draft, item),
        ]
    ]  # fmt: skip


def routes(rig):
    found = [
        (method, re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", rule.rule))
        for rule in rig.app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if rule.rule.startswith("/v1/")
    ]
    # The caller's own erasure comes last.
    return sorted(found, key=lambda route: (route[1] == "/v1/tenant", route[0] == "DELETE"))


def call(client, method, path, ids):
    bodies = {
        "/v1/jobs": {"text": EASY, "document_id": ids["document_id"]},
        "/v1/jobs/status": {"ids": [ids["job_id"]]},
        "/v1/batches": {"items": [{"text": EASY, "document_id": ids["document_id"]}]},
        "/v1/documents/{document_id}": {"title": "Meins"},
        "/v1/webhooks": {"url": "none"},
        "/v1/links": {},
        "/v1/courses/{course_id}": {"title": "Meins"},
        "/v1/courses/{course_id}/remove-activity": {"activity": "1"},
        "/v1/profiles/{name}": {"level": "B1"},
        "/v1/profiles/{name}/chapters": {"job_id": ids["job_id"]},
        "/v1/profiles/{name}/word-list": {"text": "die Umfrage"},
    }
    query = {"from": 1, "to": 2} if path.endswith("comparison") else {}
    body = bodies.get(path) if method in ("POST", "PUT", "PATCH") else None
    return client.open(path.format(**ids), method=method, json=body, query_string=query)


def own_data(client):
    """Without the batches, which the walk adds to."""
    return [
        line for line in client.get("/v1/export").text.splitlines() if not line.startswith('{"record":"batch')
    ]


@pytest.mark.parametrize("stranger", ["another tenant", "another course"])
def test_no_route_shows_or_changes_what_belongs_to_someone_else(rig, client, owned, stranger):
    other = rig.client(stranger) if stranger == "another tenant" else signed_in(rig, client, "8")
    before = own_data(client)
    nothing = {name: 1 if name == "version" else "0" * 32 for name in owned[0]}
    # A PUT makes the caller's own profile, which test_profiles.py tells from the owner's.
    for method, path in (route for route in routes(rig) if route[0] != "PUT"):
        for ids in owned:
            response = call(other, method, path, ids)
            assert not any(str(value) in response.text for name, value in ids.items() if name != "version"), (
                path
            )
            if "{" in path:
                missing = call(other, method, path, nothing)
                assert response.status_code == missing.status_code in (204, 403, 404), (method, path)
                assert response.status_code == 204 or response.json["detail"] == missing.json["detail"]
    assert own_data(client) == before


def test_the_same_walk_reaches_everything_for_the_owner(rig, client, owned):
    for caller in (signed_in(rig, client, SECRET), client):
        for method, path in routes(rig):
            if method != "DELETE" and "{" in path:
                statuses = {call(caller, method, path, ids).status_code for ids in owned}
                assert statuses & {200, 202, 204}, (method, path)


def test_no_route_answers_without_a_valid_key(rig, client, owned):
    nobody, revoked = rig.app.test_client(), rig.client()
    assert rig.database.write(revoke_key, revoked.key)
    for method, path in routes(rig):
        assert refusal(call(nobody, method, path, owned[0])) == (401, "missing_key")
        response = call(revoked, method, path, owned[0])
        assert (*refusal(response), response.headers["WWW-Authenticate"]) == (401, "invalid_key", "Bearer")


@pytest.mark.parametrize("course_id", [SECRET, None])
def test_a_read_only_sign_in_reads_everything_and_changes_nothing(rig, client, owned, course_id):
    reader = signed_in(rig, client, course_id, read_only=True)
    before = rig.everything_stored()
    for method, path in routes(rig):
        responses = [call(reader, method, path, ids) for ids in owned[:3]]
        if method == "GET" or path == "/v1/jobs/status":
            assert not any(each.status_code == 403 and each.json["code"] == "read_only" for each in responses)
        else:
            assert set(map(refusal, responses)) == {(403, "read_only")}, (method, path)
    for path, name in (("/v1/jobs", "a.txt"), ("/v1/batches", "a.zip")):
        assert refusal(reader.upload(path, b"Ja.", name)) == (403, "read_only")
    assert rig.everything_stored() == before


def test_keys_are_stored_hashed(rig, client):
    assert client.read("/v1/me") == {
        "tenant": "school",
        "course_id": None,
        "read_only": False,
        "may_erase": True,
    }
    assert client.key.rpartition("_")[2] not in rig.everything_stored()


def test_two_tenants_may_use_one_external_id(rig, client):
    mine, theirs = client.submit(external_id="page"), rig.client("other").submit(external_id="page")
    assert mine["document_id"] != theirs["document_id"]


def test_a_course_session_writes_only_into_its_course(rig, client):
    teacher = signed_in(rig, client, "7")
    elsewhere = client.submit(EASY, external_id="page", course_id="8")
    own = teacher.submit(MIXED, external_id="page")
    assert (client.document(own)["course_id"], client.document(own)["external_id"]) == ("7", "7/page")
    assert teacher.submit(EASY, external_id="7/page")["version"] == 2
    assert client.document(elsewhere)["version"] == 1
    assert refusal(teacher.post("/v1/jobs", json={"text": EASY, "course_id": "8"})) == (403, "other_course")
    assert refusal(teacher.patch(f"/v1/documents/{own['document_id']}", json={"course_id": "8"}))[0] == 403
    accepted(teacher.upload("/v1/batches", zipped({"a.txt": EASY}), "8.zip"))
    rig.work()
    assert [course["id"] for course in teacher.read("/v1/courses")["items"]] == ["7"]
    assert len(teacher.read("/v1/documents")["items"]) == 2


def test_a_document_that_moves_takes_its_jobs_out_of_the_old_course(rig, client):
    teacher = signed_in(rig, client, "7")
    batch = teacher.submit_batch({"text": EASY, "external_id": "page"})
    (job,) = batch["items"]
    client.patch(f"/v1/documents/{job['document_id']}", json={"course_id": "8"})
    assert teacher.get(f"/v1/jobs/{job['id']}").status_code == 404
    assert teacher.read(f"/v1/batches/{batch['id']}")["items"] == []
    assert refusal(teacher.post("/v1/jobs", json={"text": MIXED, "external_id": "page"}))[0] == 409


def test_a_session_cannot_act_for_the_whole_tenant(rig, client):
    teacher = signed_in(rig, client, None)
    for route in (
        "GET export",
        "DELETE tenant",
        "POST links",
        "GET events",
        "GET webhooks",
        "POST webhooks",
        "DELETE webhooks/a",
    ):
        method, path = route.split()
        assert refusal(teacher.open(f"/v1/{path}", method=method)) == (403, "key_required")
