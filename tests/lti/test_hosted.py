"""Vendors that spread a platform over hosts, and give all their schools one issuer."""

import secrets

import pytest
from sqlalchemy import update

from shared.storage.tenants import create_key
from shared.storage.web_tables import lti_platforms
from tests.lti.launching import advice, cause, framed_by, launch, outcome, register, teacher, tenant_of
from tests.lti.platform import TOOL_CONFIGURATION
from tests.lti.products import Canvas, Gateway, HostedSchool


@pytest.fixture
def gateway(service, stranger):
    with Gateway(service.url) as gateway:
        gateway.issuer = stranger
        yield gateway


@pytest.fixture
def north(service, gateway, school, lesbar):
    with HostedSchool(service.url, gateway.issuer, gateway, "north") as north:
        north.tenant = school.tenant
        north.id = lesbar("lti", "register", north.tenant, *north.options(), "--origin", north.url)
        yield north


@pytest.fixture
def south(service, gateway, database):
    """It has a tenant, but is not registered."""
    with HostedSchool(service.url, gateway.issuer, gateway, "south") as south:
        south.tenant = f"sued-{secrets.token_hex(4)}"
        database.write(create_key, south.tenant)
        yield south


def invite(lesbar, tenant, platform, *hosts):
    also = [part for host in hosts for part in ("--also", host.url)]
    return lesbar("lti", "invite", tenant, platform.url, *also, "--url", platform.tool_url)


def test_canvas_registers_once_the_invitation_names_its_hosts(service, gateway, school, lesbar):
    with Canvas(service.url, gateway.issuer, gateway, "5:d3a2") as canvas:
        refused = register(invite(lesbar, school.tenant, canvas, gateway.issuer), canvas)
        assert (outcome(refused), cause(refused)) == ((403, "other_platform"), f"not invited: {gateway.url}")
        assert gateway.requests == canvas.registrations == []

        invitation = invite(lesbar, school.tenant, canvas, gateway.issuer, gateway)
        assert outcome(register(invitation, canvas)) == (200, "registered")
        [message] = canvas.registrations[0][TOOL_CONFIGURATION]["messages"]
        assert message["placements"] == ["course_navigation"]
        lesbar(*advice(launch(canvas), school.tenant))
        assert tenant_of(canvas) == school.tenant
        assert framed_by(launch(canvas)) == canvas.url


def test_blackboard_registers_at_its_portal_and_launches_from_the_school(gateway, south, lesbar):
    invitation = invite(lesbar, south.tenant, south, gateway.issuer, gateway)
    assert outcome(register(invitation, gateway)) == (200, "registered")
    lesbar(*advice(launch(south), south.tenant))
    assert tenant_of(south) == south.tenant


def test_a_second_school_is_never_advised_into_the_first_ones_tenant(north, south, lesbar):
    refused = launch(south)
    assert (outcome(refused), framed_by(refused)) == ((403, "unknown_deployment"), "*")
    assert north.tenant not in refused.text
    lesbar(*advice(refused), fails=True)
    assert "--origin" in lesbar(*advice(refused, south.tenant), fails=True)
    assert outcome(launch(south)) == (403, "unknown_deployment")

    lesbar("lti", "may-erase", north.id, "Instructor")
    assert lesbar(*advice(refused, south.tenant), "--origin", south.url) != north.id
    with teacher(south) as client:
        me = client.get("/v1/me").json()
    assert (me["tenant"], me["may_erase"]) == (south.tenant, False)
    assert "--tenant" in lesbar("lti", "allow", north.id, "west", fails=True)
    assert "another tenant" in lesbar("lti", "allow", north.id, "south", "--tenant", north.tenant, fails=True)


@pytest.mark.parametrize("named", [["client_id", "lti_deployment_id"], ["client_id"], []], ids=str)
def test_schools_with_one_client_id_and_course_id_stay_apart(north, south, school, lesbar, named):
    lesbar("lti", "register", south.tenant, *south.options(), "--origin", south.url)
    school.submit("Der Hund schläft.", course_id="42")
    for platform, texts in (north, 1), (south, 0):
        platform.named_in_login = named
        assert framed_by(launch(platform)) == platform.url
        with teacher(platform) as client:
            assert client.get("/v1/me").json()["tenant"] == platform.tenant
            assert len(client.get("/v1/documents").json()["items"]) == texts


def test_a_login_without_a_client_id_finds_it_by_the_deployment(north, south, lesbar):
    south.client_id = "another"
    lesbar("lti", "register", south.tenant, *south.options(), "--origin", south.url)
    south.named_in_login = ["lti_deployment_id"]
    assert tenant_of(south) == south.tenant


def test_a_launch_is_checked_with_the_keys_of_the_tenant_that_it_claims(north, south, lesbar):
    south.signer = "someone else"
    own_keys = ["--jwks-url", f"{south.url}/jwks", "--origin", south.url]
    lesbar("lti", "register", south.tenant, *south.options(), *own_keys)
    assert tenant_of(south) == south.tenant
    south.extra_claims = {"https://purl.imsglobal.org/spec/lti/claim/deployment_id": "north"}
    assert outcome(launch(south)) == (401, "wrong_signature")


def test_a_deployment_that_two_tenants_came_to_hold_opens_neither(north, south, lesbar, database):
    second = lesbar("lti", "register", south.tenant, *south.options(), "--origin", south.url)
    clash = update(lti_platforms).where(lti_platforms.c.id == second).values(deployment_ids=["north"])
    database.write(lambda connection: connection.execute(clash))
    assert outcome(launch(north)) == (403, "unknown_deployment")


def test_removing_one_school_leaves_the_other(north, south, lesbar):
    lesbar("lti", "allow", north.id, "south", "--tenant", south.tenant, "--origin", south.url)
    with teacher(south) as client:
        lesbar("lti", "remove", north.id)
        assert client.get("/v1/me").status_code == 200
    assert tenant_of(south) == south.tenant
    assert outcome(launch(north)) == (403, "unknown_deployment")
