import httpx
import pytest

from shared.storage.tenants import revoke_key
from tests.support.service import Client


@pytest.fixture
def session(school, service):
    with Client(service.url, school.post("/web/session").raise_for_status().json()["token"]) as client:
        yield client


def client_of(link):
    return Client(*link.split("/#session="))


def test_the_link_that_serve_prints_signs_in_and_is_in_no_log(service):
    [link] = [word for word in service.output().split() if "#session=" in word]
    with client_of(link) as client:
        assert client.get("/v1/me").json().items() >= {"tenant": "default", "course_id": None}.items()
    assert client.key not in service.log()


def test_a_link_can_be_held_to_a_course_and_be_revoked(school, service, lesbar):
    with client_of(lesbar("link", school.tenant, "--course", "7", "--url", service.url)) as client:
        assert client.get("/v1/me").json()["course_id"] == "7"
        lesbar("link", school.tenant, "--revoke")
        assert client.get("/v1/me").status_code == 401
    assert "no tenant 'nobody'" in lesbar("link", "nobody", fails=True)


def test_a_session_ends_with_the_key_that_opened_it(session, school, database):
    assert session.get("/v1/me").json()["tenant"] == school.tenant
    database.write(revoke_key, school.key)
    assert session.get("/v1/me").status_code == 401


def test_a_session_can_neither_prolong_itself_nor_act_for_the_whole_tenant(session):
    assert session.post("/web/session").status_code == 401
    assert session.get("/v1/export").status_code == 403
    assert session.delete("/v1/tenant").status_code == 403


def test_another_site_cannot_send_a_request_in_a_teachers_name(school, service):
    assert "Set-Cookie" not in school.post("/web/session").headers
    with httpx.Client(base_url=service.url, headers={"Origin": "https://other.example"}) as other:
        assert "Set-Cookie" not in other.get("/").headers
        for path in "/v1/jobs", "/web/report", "/web/session":
            assert other.post(path, data={"text": "Hallo Welt."}).status_code == 401
            preflight = other.options(path, headers={"Access-Control-Request-Method": "POST"})
            assert "Access-Control-Allow-Origin" not in preflight.headers


def test_the_page_allows_no_inline_script_and_no_other_host(school):
    policy = dict(
        part.split(" ", 1) for part in school.get("/").headers["Content-Security-Policy"].split("; ")
    )
    assert policy["default-src"] == policy["base-uri"] == policy["frame-ancestors"] == "'none'"
    assert policy["script-src"] == "'self'"
    sources = {source for sources in policy.values() for source in sources.split()}
    assert {source for source in sources if not source.startswith("'sha256-")} == {"'none'", "'self'"}
