"""Mock platforms that differ from Moodle as these products do. docs/lti.md names what was read of each."""

from urllib.parse import urlencode

from flask import redirect, request

from tests.lti.platform import USER_ID, Platform

PLATFORM_CONFIGURATION = "https://purl.imsglobal.org/spec/lti-platform-configuration"


class Ilias(Platform):
    """`registerClient` answers with a number, and `LTISignJWT` sends the same id as a string."""

    def _deployment(self):
        return {"deployment_id": int(self.deployment_id)}


class Gateway(Platform):
    """A vendor's host for its schools' logins and keys. The school itself posts the launch."""

    def __init__(self, tool_url):
        super().__init__(tool_url)
        self.schools = {}

    def _authenticate(self):
        school = self.schools[request.args["lti_message_hint"]]
        return redirect(f"{school.url}/auth?{request.query_string.decode()}")

    def _register(self):
        """As Blackboard's developer portal, where no school has deployed the tool yet."""
        self.registrations.append(request.json)
        return request.json | {"client_id": self.client_id}


class HostedSchool(Platform):
    """Has its own site and deployment, and the vendor's issuer, client id and keys."""

    def __init__(self, tool_url, issuer, gateway, deployment_id):
        super().__init__(tool_url)
        self.issuer, self.gateway = issuer, gateway
        self.client_id, self.deployment_id = gateway.client_id, deployment_id
        # LTI leaves both to the platform.
        self.named_in_login = ["client_id", "lti_deployment_id"]
        gateway.schools[deployment_id] = self

    def _start(self):
        optional = {"client_id": self.client_id, "lti_deployment_id": self.deployment_id}
        hint = next(hint for hint, school in self.gateway.schools.items() if school is self)
        login = {"iss": self.issuer.url, "login_hint": USER_ID, "lti_message_hint": hint}
        login |= {name: optional[name] for name in self.named_in_login}
        return redirect(f"{self.tool_url}/lti/login?{urlencode(login)}")


class Canvas(HostedSchool):
    """Wants the token for its configuration too, and registers a tool without a deployment."""

    def _openid_configuration(self):
        if request.headers.get("Authorization") != "Bearer from-the-platform":
            return {"error": "Access token missing"}, 401
        return super()._openid_configuration() | {PLATFORM_CONFIGURATION: {"product_family_code": "canvas"}}

    def _deployment(self):
        return {}
