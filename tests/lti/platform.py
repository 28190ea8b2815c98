"""A learning platform on loopback. lti1p3platform makes and signs its logins and launches."""

import logging
import secrets
import threading
from functools import cache

from flask import Flask, redirect, render_template_string, request
from lti1p3platform.ltiplatform import LTI1P3PlatformConfAbstract
from lti1p3platform.message_launch import MessageLaunchAbstract
from lti1p3platform.oidc_login import OIDCLoginAbstract
from lti1p3platform.registration import Registration
from lti1p3platform.request import Request
from pylti1p3.dynamic_registration import generate_key_pair
from werkzeug.serving import make_server

MEMBERSHIP = "http://purl.imsglobal.org/vocab/lis/v2/membership"
ASSISTANT = f"{MEMBERSHIP}/Instructor#TeachingAssistant"
INSTRUCTOR, LEARNER = f"{MEMBERSHIP}#Instructor", f"{MEMBERSHIP}#Learner"
TOOL_CONFIGURATION = "https://purl.imsglobal.org/spec/lti-tool-configuration"
USER_ID, NAME, EMAIL = "user-4711-0815", "Vorname Nachname", "lehrkraft@schule.example"

COURSE_PAGE = """<!doctype html><title>Kurs</title>
<iframe title="Lesbar" src="{{ address }}" width="1200" height="750"></iframe>"""
LAUNCH_FORM = """<!doctype html><title>Start</title><form method="post" action="{{ launch_url }}">
<input type="hidden" name="id_token" value="{{ id_token }}">
<input type="hidden" name="state" value="{{ state }}">
</form><script>document.forms[0].submit()</script>"""


@cache
def key_pair(owner):
    return generate_key_pair(2048)


class _Configuration(LTI1P3PlatformConfAbstract):
    def init_platform_config(self, registration):
        self._registration = registration

    def get_registration_by_params(self):
        return self._registration


class _Request(Request):
    def build_metadata(self, request):
        return {"get_data": request.args.to_dict(), "form_data": {}}


class _Login(OIDCLoginAbstract):
    def set_lti_message_hint(self):
        self._lti_message_hint = "activity-7"

    def get_redirect(self, url):
        return redirect(url)


class _Launch(MessageLaunchAbstract):
    def render_launch_form(self, launch_data):
        return render_template_string(LAUNCH_FORM, **launch_data)


class Platform:
    """Its attributes say what the next launch claims. It is `localhost`, another site than 127.0.0.1."""

    def __init__(self, tool_url):
        self.client_id, self.deployment_id = secrets.token_hex(6), "3"
        self.roles, self.course, self.course_title = [INSTRUCTOR], "42", "Deutsch B1 <b>Abendkurs</b>"
        self.lifetime, self.extra_claims = 60, {}
        self.configuration_changes, self.registrations, self.requests = {}, [], []
        self.tool_url = tool_url
        logging.getLogger("werkzeug").setLevel(logging.ERROR)
        self.server = make_server("127.0.0.1", 0, self._app(), threaded=True)
        self.url = f"http://localhost:{self.server.port}"
        # The servers that lend it their address as its issuer, and for its login and keys.
        self.issuer = self.gateway = self
        self.signer = "platform"

    def __enter__(self):
        self.thread = threading.Thread(target=self.server.serve_forever, args=(0.02,))
        self.thread.start()
        return self

    def __exit__(self, *_):
        self.server.shutdown()
        self.thread.join()

    def options(self):
        """What `lesbar lti register` needs to know."""
        return [
            *(
                "--issuer",
                self.issuer.url,
                "--client-id",
                self.client_id,
                "--deployment-id",
                self.deployment_id,
            ),
            *("--auth-url", f"{self.gateway.url}/auth", "--jwks-url", f"{self.gateway.url}/jwks"),
        ]

    def _configuration(self):
        private, public = key_pair(self.signer)
        registration = (
            Registration()
            .set_iss(self.issuer.url)
            .set_client_id(self.client_id)
            .set_deployment_id(self.deployment_id)
            .set_oidc_login_url(f"{self.tool_url}/lti/login")
            .set_launch_url(f"{self.tool_url}/lti/launch")
            .set_platform_private_key(private)
            .set_platform_public_key(public)
        )
        return _Configuration(registration=registration)

    def _start(self):
        login = _Login(None, self._configuration())
        login.set_lti_message_hint()
        return login.initiate_login(USER_ID)

    def _authenticate(self):
        launch = _Launch(_Request(request), self._configuration())
        launch.set_user_data(USER_ID, self.roles, NAME, EMAIL)
        launch.set_resource_link_claim("7")
        if self.course:
            launch.set_launch_context_claim(self.course, context_title=self.course_title)
        launch.set_id_token_expiration(self.lifetime)
        launch.set_extra_claims(self.extra_claims)
        return launch.lti_launch()

    # lti1p3platform has no dynamic registration. These two answer in the shape that Moodle's do.
    def _openid_configuration(self):
        return {
            "issuer": self.issuer.url,
            "authorization_endpoint": f"{self.gateway.url}/auth",
            "registration_endpoint": f"{self.url}/registration",
            "token_endpoint": f"{self.url}/token",
            "jwks_uri": f"{self.gateway.url}/jwks",
        } | self.configuration_changes

    def _register(self):
        if request.headers.get("Authorization") != "Bearer from-the-platform":
            return {"error": "invalid_token"}, 401
        self.registrations.append(request.json)
        tool = request.json[TOOL_CONFIGURATION] | self._deployment()
        return request.json | {"client_id": self.client_id, TOOL_CONFIGURATION: tool}

    def _deployment(self):
        return {"deployment_id": self.deployment_id}

    def _app(self):
        app = Flask(__name__)
        app.before_request(lambda: self.requests.append(request.path))
        pages = {
            "/frame": lambda: render_template_string(COURSE_PAGE, address=request.args.get("src", "/start")),
            "/start": self._start,
            "/auth": self._authenticate,
            "/jwks": lambda: self._configuration().get_jwks(),
            "/openid-configuration": self._openid_configuration,
            "/registration": self._register,
            "/moved": lambda: redirect("/openid-configuration"),
        }
        for path, view in pages.items():
            app.add_url_rule(path, path, view, methods=["GET", "POST"])
        return app
