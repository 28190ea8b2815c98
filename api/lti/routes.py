"""The addresses that a platform is given."""

import logging
import shlex
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from flask import Blueprint, Response, make_response, redirect, render_template, request

from api.context import backend
from api.lti.addresses import origin_of
from api.lti.logins import LOGIN_SECONDS, save_login, spend_login
from api.lti.platforms import Platform, platform_for_launch, platform_for_login
from api.lti.protocol import authentication_url, unverified_claims, verify_launch
from api.lti.refusals import LtiRefusal
from api.lti.registration import find_invitation, register_platform
from api.lti.roles import teaching_roles
from api.lti.tool import ToolAddresses, key_set
from api.web.policy import confine
from api.web.sessions import open_session
from shared.report.phrases import LANGUAGES, Phrases
from shared.storage.scope import Scope

WORDING = Path(__file__).parent / "wording"
MAX_FORM_BYTES = 256 * 1024
LONGEST_TITLE = 200
ANY_SITE = ["*"]

log = logging.getLogger(__name__)
blueprint = Blueprint("lti", __name__, url_prefix="/lti", template_folder="templates")


@blueprint.get("/jwks")
def jwks() -> dict[str, Any]:
    return key_set(backend().database)


@blueprint.route("/login", methods=["GET", "POST"])
def login() -> Response:
    parameters = _parameters()
    with backend().database.read() as connection:
        platform = platform_for_login(
            connection,
            parameters.get("iss", ""),
            parameters.get("client_id"),
            parameters.get("lti_deployment_id"),
        )
    if platform is None:
        raise LtiRefusal(400, "unknown_platform")
    if not parameters.get("login_hint"):
        raise LtiRefusal(400, "invalid_launch", platform.origins)

    url = authentication_url(platform, parameters, _tool().launch)
    query = dict(parse_qsl(urlsplit(url).query))
    backend().database.write(save_login, platform, query["state"], query["nonce"])
    response = make_response(redirect(url))
    response.set_cookie(
        query["state"], "1", LOGIN_SECONDS, httponly=True, secure=True, samesite="None", partitioned=True
    )
    return confine(response, platform.origins)


@blueprint.post("/launch")
def launch() -> Response:
    parameters = _parameters()
    state = parameters.get("state", "")
    found = backend().database.write(spend_login, state)
    if found is None:
        raise LtiRefusal(401, "spent_launch")
    with _refusals_framed_by(found.platform.origins):
        claims = unverified_claims(parameters)
    with backend().database.read() as connection:
        owner = platform_for_launch(connection, found.platform, claims.deployment_id)
    platform = owner or found.platform
    with _refusals_framed_by(platform.origins):
        if not found.fresh:
            raise LtiRefusal(401, "spent_launch")
        verify_launch(platform, found.nonce, claims, parameters)
    if owner is None:
        raise _unknown_deployment(platform, claims.deployment_id)
    if not _is_from_the_login(platform, state):
        raise LtiRefusal(403, "other_site", platform.origins)
    if not (roles := teaching_roles(claims.roles)):
        raise LtiRefusal(403, "not_a_teacher", platform.origins)
    if claims.context is None:
        raise LtiRefusal(403, "no_course", platform.origins)

    may_erase = not roles.isdisjoint(platform.erasing_roles)
    scope = Scope(platform.tenant_id, claims.context.id, may_erase=may_erase)
    token = backend().database.write(open_session, scope, platform_id=platform.id)
    query = urlencode({"platform": platform.id, "lang": claims.language})
    fragment = urlencode({"session": token, "course": (claims.context.title or "")[:LONGEST_TITLE]})
    return confine(make_response(redirect(f"{_base_url()}/?{query}#{fragment}", 303)), platform.origins)


@blueprint.get("/register")
def register() -> Response:
    parameters, database = _parameters(), backend().database
    with database.read() as connection:
        invitation = find_invitation(connection, parameters.get("invitation", ""))
    if invitation is None:
        raise LtiRefusal(403, "no_invitation")
    with _refusals_framed_by(invitation.origins):
        if not (configuration_url := parameters.get("openid_configuration")):
            raise LtiRefusal(400, "not_from_a_platform")
        token = parameters.get("registration_token")
        register_platform(database, invitation, _tool(), configuration_url, token)
    return _message(200, "registered", invitation.origins)


@blueprint.errorhandler(LtiRefusal)
def refuse(refusal: LtiRefusal) -> Response:
    log.info("LTI request refused", extra={"code": refusal.code, "cause": refusal.cause})
    return _message(refusal.status, refusal.code, refusal.framed_by, refusal.cause, **refusal.values)


def _unknown_deployment(platform: Platform, deployment_id: str) -> LtiRefusal:
    """It may be another school's, so the command leaves the tenant to the operator.

    That school's site is not known yet either, and the page has no controls, so any site may frame it.
    """
    command = shlex.join(["lesbar", "lti", "allow", "--tenant", "TENANT", platform.id, deployment_id])
    cause = f"issuer {platform.issuer}, client id {platform.client_id}, deployment id {deployment_id}"
    return LtiRefusal(403, "unknown_deployment", ANY_SITE, cause=cause, command=command)


def _is_from_the_login(platform: Platform, state: str) -> bool:
    """Keeps another site from posting its own launch, which would have a teacher type into its course.

    The login's cookie shows that this browser began the launch. Where cookies are blocked, the Origin header
    shows that the platform posted it. Every browser sends that header with a form; other clients need not.
    """
    return state in request.cookies or request.origin in (
        None,
        origin_of(platform.auth_url),
        *platform.origins,
    )


@contextmanager
def _refusals_framed_by(origins: Sequence[str]) -> Iterator[None]:
    try:
        yield
    except LtiRefusal as refusal:
        refusal.framed_by = origins
        raise


def _parameters() -> dict[str, str]:
    request.max_content_length = MAX_FORM_BYTES
    parameters = request.values.to_dict()
    if any("\0" in value for value in parameters.values()):
        raise LtiRefusal(400, "invalid_launch")
    return parameters


def _base_url() -> str:
    return (backend().settings.public_url or request.url_root).rstrip("/")


def _tool() -> ToolAddresses:
    return ToolAddresses.under(_base_url())


def _message(status: int, code: str, framed_by: Sequence[str], cause: str = "", **values: str) -> Response:
    wordings = [Phrases(language, WORDING) for language in LANGUAGES]
    page = render_template("message.html", code=code, cause=cause, values=values, wordings=wordings)
    return confine(make_response(page, status), framed_by)
