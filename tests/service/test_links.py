"""Sign-in links that a platform asks for."""

from shared.storage.tenants import revoke_key
from shared.storage.web_tables import web_sessions
from tests.service.rig import EASY, refusal


def link(rig, client, **fields):
    response = client.post("/v1/links", json=fields)
    assert response.status_code == 201, response.text
    return rig.app.test_client().sign_in(response.json["url"].partition("/#session=")[2])


def test_a_link_for_a_course_sees_no_other_and_makes_no_link(rig, client):
    for course_id in "78":
        client.submit(course_id=course_id)
    teacher = link(rig, client, course_id="7")
    assert teacher.read("/v1/me") == {
        "tenant": "school",
        "course_id": "7",
        "read_only": False,
        "may_erase": True,
    }
    assert [course["id"] for course in teacher.read_all("/v1/courses")] == ["7"]
    assert len(link(rig, client).read_all("/v1/courses")) == 2
    assert refusal(teacher.post("/v1/links", json={"course_id": "8"})) == (403, "key_required")


def test_a_link_has_the_public_address(make_rig):
    client = make_rig(public_url="https://lesbar.example/de/").client()
    assert client.post("/v1/links", json={}).json["url"].startswith("https://lesbar.example/de/#session=")


def test_a_link_must_be_opened_soon_and_then_lasts_a_working_day(rig, client):
    opened, unopened = link(rig, client), link(rig, client)
    opened.read("/v1/me")
    rig.age(web_sessions.c.expires_at, minutes=11)
    assert (opened.get("/v1/me").status_code, unopened.get("/v1/me").status_code) == (200, 401)
    rig.age(web_sessions.c.expires_at, hours=12)
    assert opened.get("/v1/me").status_code == 401


def test_a_link_ends_with_its_key(rig, client):
    teacher = link(rig, client)
    rig.database.write(revoke_key, client.key)
    assert teacher.get("/v1/me").status_code == 401


def test_a_read_only_link_checks_drafts_prints_reports_and_signs_out(rig, client):
    saved = client.submit(course_id="7")
    reader = link(rig, client, course_id="7", read_only=True)
    assert reader.read("/v1/me")["read_only"]
    assert reader.post(f"/v1/jobs/{reader.submit(draft=True)['id']}/cancel").status_code == 200
    draft = reader.submit("Das ist neu.", draft=True, document_id=saved["document_id"])
    rig.work()
    assert reader.read(f"/v1/jobs/{draft['id']}/result")["text"] == "Das ist neu."
    assert reader.post("/web/report", json={"course_id": "7", "title": "Kurs"}).status_code == 200
    assert refusal(reader.post("/v1/jobs", json={"text": EASY})) == (403, "read_only")
    assert reader.post("/web/session").status_code == 401
    assert reader.delete("/web/session").status_code == 204
