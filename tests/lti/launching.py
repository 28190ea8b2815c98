"""A launch as a browser without cookies carries it out."""

import shlex
from urllib.parse import parse_qs, urlsplit

import httpx
import lxml.html

from tests.support.service import Client

# One context for all requests: making one takes longer than a launch.
TLS = httpx.create_ssl_context()


def get(url, **options):
    return httpx.get(url, verify=TLS, timeout=60, **options)


def launch_form(platform):
    """The fields that the platform has the browser post to Lesbar."""
    page = get(f"{platform.url}/start", follow_redirects=True).raise_for_status()
    return dict(lxml.html.fromstring(page.text).forms[0].fields)


def post_launch(platform, form, **headers):
    headers = {"Origin": platform.url, **headers}
    return httpx.post(f"{platform.tool_url}/lti/launch", data=form, headers=headers, verify=TLS, timeout=60)


def launch(platform):
    return post_launch(platform, launch_form(platform))


def teacher(platform):
    """A client of the API with the session of a new launch."""
    response = launch(platform)
    assert response.status_code == 303, response.text
    [token] = parse_qs(urlsplit(response.headers["Location"]).fragment)["session"]
    return Client(platform.tool_url, token)


def outcome(response):
    """The status, and which message the page shows."""
    assert "Location" not in response.headers
    return response.status_code, lxml.html.fromstring(response.text).xpath("string(//@data-code)")


def framed_by(response):
    return response.headers["Content-Security-Policy"].partition("frame-ancestors ")[2]


def register(invitation, platform, token="from-the-platform", path="/openid-configuration"):
    parameters = {"openid_configuration": platform.url + path, "registration_token": token}
    return get(httpx.URL(invitation).copy_merge_params(parameters))


def cause(response):
    return lxml.html.fromstring(response.text).xpath("string(//*[@id='cause'])")


def advice(response, tenant="TENANT"):
    """The arguments of the command that a refusal shows, as a shell reads them, with the tenant filled in."""
    program, *arguments = shlex.split(lxml.html.fromstring(response.text).xpath("string(//code)"))
    assert program == "lesbar"
    return [tenant if argument == "TENANT" else argument for argument in arguments]


def tenant_of(platform):
    with teacher(platform) as client:
        return client.get("/v1/me").json()["tenant"]
