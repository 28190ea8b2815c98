import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import jwt
import pytest
from sqlalchemy import select, update

from shared.storage.clock import now
from shared.storage.tables import metadata
from shared.storage.web_tables import lti_logins
from tests.lti.launching import TLS, framed_by, get, launch, launch_form, outcome, post_launch, teacher
from tests.lti.platform import EMAIL, LEARNER, MEMBERSHIP, NAME, USER_ID, key_pair

CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
VOCABULARY = "http://purl.imsglobal.org/vocab/lis/v2"


def signed_again(form, key, algorithm="RS256", drop=None, **changes):
    claims = jwt.decode(form["id_token"], options={"verify_signature": False}) | changes
    claims.pop(drop, None)
    header = {"kid": jwt.get_unverified_header(form["id_token"])["kid"]}
    return form | {"id_token": jwt.encode(claims, key, algorithm, header)}


def test_a_teachers_launch_signs_in_to_the_platforms_tenant_and_course(platform, school):
    with teacher(platform) as client:
        assert client.get("/v1/me").json() == {
            "tenant": school.tenant,
            "course_id": "42",
            "read_only": False,
            "may_erase": False,
        }


def test_a_login_may_be_posted_as_moodle_does(platform):
    fields = {"iss": platform.url, "login_hint": "2", "lti_message_hint": '{"cmid":7}'}
    response = httpx.post(f"{platform.tool_url}/lti/login", data=fields, verify=TLS, timeout=60)
    location = httpx.URL(response.headers["Location"])
    assert str(location).startswith(f"{platform.url}/auth?")
    assert location.params["lti_message_hint"] == '{"cmid":7}'
    assert location.params["redirect_uri"] == f"{platform.tool_url}/lti/launch"


def test_a_replayed_launch_is_refused(platform):
    form = launch_form(platform)
    assert post_launch(platform, form).status_code == 303
    replay = post_launch(platform, form)
    assert outcome(replay) == (401, "spent_launch")
    assert framed_by(replay) == platform.url


def test_a_used_token_is_refused_under_a_new_login(platform):
    used = launch_form(platform)
    assert post_launch(platform, used).status_code == 303
    form = launch_form(platform) | {"id_token": used["id_token"]}
    assert outcome(post_launch(platform, form)) == (400, "invalid_launch")


def test_of_launches_that_race_only_one_gets_in(platform):
    form = launch_form(platform)
    with ThreadPoolExecutor(4) as pool:
        statuses = pool.map(lambda _: post_launch(platform, form).status_code, range(4))
    assert sorted(statuses) == [303, 401, 401, 401]


def test_an_expired_launch_is_refused(platform):
    platform.lifetime = -400
    assert outcome(launch(platform)) == (401, "expired_launch")


def test_a_token_of_sixty_seconds_gets_in_from_a_clock_that_is_four_minutes_behind(platform):
    issued = int(time.time()) - 240
    form = signed_again(launch_form(platform), key_pair("platform")[0], iat=issued, exp=issued + 60)
    assert post_launch(platform, form).status_code == 303


def test_a_launch_long_after_its_login_is_refused(platform, database):
    form = launch_form(platform)
    age = update(lti_logins).where(lti_logins.c.platform_id == platform.id).values(expires_at=now(-1))
    database.write(lambda connection: connection.execute(age))
    assert outcome(post_launch(platform, form)) == (401, "spent_launch")


def test_a_wrongly_signed_launch_is_refused(platform):
    for key, algorithm in (key_pair("someone else")[0], "RS256"), ("x" * 32, "HS256"), (None, "none"):
        form = signed_again(launch_form(platform), key, algorithm)
        assert outcome(post_launch(platform, form)) == (401, "wrong_signature")


@pytest.mark.parametrize(
    "roles",
    [
        [LEARNER],
        [],
        [f"{MEMBERSHIP}#Mentor"],
        [f"{MEMBERSHIP}/Learner#Instructor"],
        [LEARNER, f"{VOCABULARY}/institution/person#Instructor", f"{VOCABULARY}/system/person#Administrator"],
    ],
)
def test_a_learners_launch_is_refused(platform, roles):
    platform.roles = roles
    assert outcome(launch(platform)) == (403, "not_a_teacher")


@pytest.mark.parametrize(
    "role", [f"{MEMBERSHIP}/Instructor#TeachingAssistant", f"{MEMBERSHIP}#ContentDeveloper", "Instructor"]
)
def test_other_teaching_roles_get_in(platform, role):
    platform.roles = [role]
    assert launch(platform).status_code == 303


@pytest.mark.parametrize(
    "changes",
    [
        {"iss": "https://other.example"},
        {"aud": "another-tool"},
        {"aud": []},
        {"azp": "another-tool"},
        {"drop": "exp"},
        {"exp": "NaN"},
        {CLAIM + "version": "1.1"},
        {CLAIM + "message_type": "LtiDeepLinkingRequest"},
        {CLAIM + "context": "42"},
        {CLAIM + "context": {"id": ""}},
    ],
    ids=str,
)
def test_a_launch_with_wrong_claims_is_refused(platform, changes):
    form = signed_again(launch_form(platform), key_pair("platform")[0], **changes)
    assert outcome(post_launch(platform, form)) == (400, "invalid_launch")


def test_a_platform_whose_clock_runs_ahead_gets_in(platform):
    form = signed_again(launch_form(platform), key_pair("platform")[0], iat=int(time.time()) + 30)
    assert post_launch(platform, form).status_code == 303


def test_a_launch_that_is_no_token_is_refused(platform):
    assert outcome(post_launch(platform, {})) == (401, "spent_launch")
    for token in "", "a.b.c", "\0":
        form = launch_form(platform) | {"id_token": token}
        assert outcome(post_launch(platform, form)) == (400, "invalid_launch")


def test_a_launch_from_outside_a_course_is_refused(platform):
    platform.course = None
    assert outcome(launch(platform)) == (403, "no_course")


def test_another_site_cannot_post_a_launch_into_a_teachers_browser(platform):
    for origin in "https://other.example", "null":
        assert outcome(post_launch(platform, launch_form(platform), Origin=origin)) == (403, "other_site")


def test_the_logins_cookie_stands_in_where_the_platform_hides_its_origin(platform):
    login = get(get(f"{platform.url}/start").headers["Location"])
    cookie = login.headers["Set-Cookie"].partition(";")[0]
    page = get(login.headers["Location"]).text
    form = {name: page.split(f'name="{name}" value="')[1].split('"')[0] for name in ("id_token", "state")}
    assert post_launch(platform, form, Origin="null", Cookie=cookie).status_code == 303


def test_an_unregistered_platform_cannot_log_in(stranger):
    response = get(f"{stranger.url}/start", follow_redirects=True)
    assert outcome(response) == (400, "unknown_platform")
    assert framed_by(response) == "'none'"


def test_a_launch_sees_only_its_own_course(platform, school):
    own = school.submit("Der Hund schläft.", course_id="42")
    other = school.submit("Die Katze schläft.", course_id="43")
    school.wait(other["id"])
    with teacher(platform) as client:
        assert [text["id"] for text in client.get("/v1/documents").json()["items"]] == [own["document_id"]]
        for path in (
            f"/v1/documents/{other['document_id']}",
            f"/v1/jobs/{other['id']}",
            "/v1/courses/43/summary",
        ):
            assert client.get(path).status_code == 404
        for subject in {"job_id": other["id"]}, {"course_id": "43"}:
            assert client.post("/web/report", json=subject | {"title": "x"}).status_code == 404
        assert client.delete("/v1/tenant").status_code == 403
        written = client.submit("Der Vogel singt.")
    assert school.get(f"/v1/documents/{written['document_id']}").json()["course_id"] == "42"


def test_neither_the_teacher_nor_the_token_is_stored_or_logged(platform, service, database):
    with teacher(platform) as client:
        client.get("/v1/me").raise_for_status()
    with database.read() as connection:
        stored = str([connection.execute(select(table)).all() for table in metadata.sorted_tables])
    assert platform.client_id in stored
    for secret in USER_ID, NAME, EMAIL, client.key:
        assert secret not in stored + service.log()


def test_only_the_launching_platform_may_frame_the_workbench(platform, service):
    assert framed_by(get(launch(platform).headers["Location"])) == platform.url
    assert framed_by(get(service.url)) == "'none'"
    assert framed_by(get(service.url, params={"platform": "unknown"})) == "'none'"


def test_the_key_set_holds_one_lasting_public_key(service):
    first, second = (get(f"{service.url}/lti/jwks").json() for _ in range(2))
    assert first == second
    [key] = first["keys"]
    assert set(key) == {"kty", "kid", "n", "e", "alg", "use"}
    assert jwt.PyJWK(key).key.key_size >= 2048
