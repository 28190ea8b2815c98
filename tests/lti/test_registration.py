import httpx
import pytest

from tests.lti.launching import advice, cause, framed_by, get, launch, outcome, register, teacher, tenant_of
from tests.lti.platform import TOOL_CONFIGURATION
from tests.lti.products import Ilias


@pytest.fixture
def invitation(lesbar, school, stranger, service):
    return lesbar("lti", "invite", school.tenant, stranger.url, "--url", service.url)


def test_an_invited_platform_registers_itself_and_can_launch(invitation, stranger, school, service):
    response = register(invitation, stranger)
    assert outcome(response) == (200, "registered")
    assert framed_by(response) == stranger.url
    [sent] = stranger.registrations
    assert sent["initiate_login_uri"] == f"{service.url}/lti/login"
    assert sent[TOOL_CONFIGURATION]["claims"] == ["iss", "sub"]
    assert sent[TOOL_CONFIGURATION]["messages"] == [{"type": "LtiResourceLinkRequest"}]
    assert tenant_of(stranger) == school.tenant
    assert httpx.URL(invitation).params["invitation"] not in service.log()


def test_an_invitation_works_once(invitation, stranger):
    register(invitation, stranger).raise_for_status()
    assert outcome(register(invitation, stranger)) == (403, "no_invitation")


def test_without_an_invitation_lesbar_sends_no_request(stranger, service):
    for address in f"{service.url}/lti/register", f"{service.url}/lti/register?invitation=guessed":
        assert outcome(register(address, stranger)) == (403, "no_invitation")
    assert stranger.requests == []


def test_an_invitation_reaches_no_other_platform(invitation, stranger, platform):
    assert outcome(register(invitation, platform)) == (403, "other_platform")
    for endpoint in "issuer", "registration_endpoint", "jwks_uri":
        stranger.configuration_changes = {endpoint: f"{platform.url}/registration"}
        assert outcome(register(invitation, stranger)) == (403, "other_platform")
    assert platform.requests == []


def test_a_failed_registration_leaves_the_invitation_good(invitation, stranger):
    assert outcome(get(invitation)) == (400, "not_from_a_platform")
    assert outcome(register(invitation, stranger, token="stale")) == (502, "registration_failed")
    assert outcome(register(invitation, stranger, path="/moved")) == (502, "registration_failed")
    assert outcome(register(invitation, stranger)) == (200, "registered")


def test_a_failed_registration_shows_and_logs_its_cause_but_no_token(invitation, stranger, service):
    causes = [cause(register(invitation, stranger, token="stale-token"))]
    causes.append(cause(register(invitation, stranger, path="/frame?registration_token=stale-token")))
    stranger.deployment_id = ["3"]
    causes.append(cause(register(invitation, stranger)))
    assert causes == [
        "registration endpoint: HTTP 401",
        "OpenID configuration: JSONDecodeError",
        "registration endpoint: missing or invalid: deployment_id",
    ]
    assert all(found in service.log() for found in causes)
    assert "stale-token" not in service.log()


def test_ilias_registers_with_a_number_for_its_deployment(service, school, lesbar):
    with Ilias(service.url) as ilias:
        invitation = lesbar("lti", "invite", school.tenant, ilias.url, "--url", service.url)
        assert outcome(register(invitation, ilias)) == (200, "registered")
        assert tenant_of(ilias) == school.tenant


def test_an_invitation_does_not_join_another_tenants_client_id(platform, service, lesbar):
    platform.deployment_id = "4"
    invitation = lesbar("lti", "invite", "default", platform.url, "--url", service.url)
    assert outcome(register(invitation, platform)) == (409, "already_registered")


def test_the_command_on_the_refusal_page_lets_a_deployment_in(platform, school, lesbar):
    platform.deployment_id = "4; echo 'x' $HOME"
    assert lesbar(*advice(launch(platform), school.tenant)) == platform.id
    assert tenant_of(platform) == school.tenant


def test_a_new_deployment_gets_in_once_it_is_allowed(platform, lesbar):
    platform.deployment_id = "<b>4</b>"
    refused = launch(platform)
    assert outcome(refused) == (403, "unknown_deployment")
    assert "&lt;b&gt;4" in refused.text
    lesbar("lti", "allow", platform.id, platform.deployment_id)
    assert launch(platform).status_code == 303


def test_two_platforms_cannot_share_a_tenant_and_so_its_course_ids(platform, stranger, school, lesbar):
    assert "a tenant of its own" in lesbar("lti", "register", school.tenant, *stranger.options(), fails=True)
    assert "another tenant" in lesbar("lti", "register", "default", *platform.options(), fails=True)


def test_registering_again_changes_the_details(platform, school, lesbar):
    origins = ["--origin", "https://LMS.example:443/courses", "--origin", platform.url]
    assert lesbar("lti", "register", school.tenant, *platform.options(), *origins) == platform.id
    assert framed_by(launch(platform)) == f"https://lms.example {platform.url}"


@pytest.mark.parametrize("origin", ["http://lms.example", "https://*.example", "https://a.example;b", "lms"])
def test_an_origin_must_be_one_secure_site(stranger, school, lesbar, origin):
    message = lesbar("lti", "register", school.tenant, *stranger.options(), "--origin", origin, fails=True)
    assert "Invalid value for origin: It must" in message


def test_removing_a_platform_ends_its_sign_ins(platform, lesbar):
    with teacher(platform) as client:
        assert platform.id in lesbar("lti", "list")
        lesbar("lti", "remove", platform.id)
        assert client.get("/v1/me").status_code == 401
    assert "no such platform" in lesbar("lti", "remove", platform.id, fails=True)


def test_erasing_a_tenant_takes_its_platform_sign_ins_and_invitations(platform, school, invitation, lesbar):
    with teacher(platform) as client:
        assert school.delete("/v1/tenant").status_code == 204
        assert client.get("/v1/me").status_code == 401
    assert platform.id not in lesbar("lti", "list")
    assert outcome(get(invitation)) == (403, "no_invitation")
