"""The OpenID Connect login and the launch, on pylti1p3.

The library keeps state in cookies and lets a nonce be used again. Here both come from `logins` instead.
"""

import secrets
from typing import Any, Self, cast

import jwt
import requests
from pydantic import BaseModel, ValidationError
from pylti1p3.contrib.flask.message_launch import FlaskMessageLaunch
from pylti1p3.contrib.flask.oidc_login import FlaskOIDCLogin
from pylti1p3.contrib.flask.request import FlaskRequest
from pylti1p3.deployment import Deployment
from pylti1p3.exception import LtiException, LtiInvalidNonceException, LtiKeyException
from pylti1p3.registration import Registration, TKeySet
from pylti1p3.tool_config.abstract import ToolConfAbstract

from api.lti.addresses import ask
from api.lti.claims import Claims
from api.lti.logins import Login
from api.lti.platforms import Platform
from api.lti.refusals import LtiRefusal


class _OnePlatform(ToolConfAbstract[FlaskRequest]):
    def __init__(self, platform: Platform) -> None:
        self.platform = platform

    def find_registration_by_issuer(self, iss: str, *args: Any, **kwargs: Any) -> Registration:
        if iss != self.platform.issuer:
            raise LtiException("The launch comes from another issuer than its login.")
        return (
            Registration()
            .set_issuer(iss)
            .set_client_id(self.platform.client_id)
            .set_auth_login_url(self.platform.auth_url)
            .set_key_set_url(self.platform.jwks_url)
        )

    def find_deployment(self, iss: str, deployment_id: str) -> Deployment:
        if deployment_id not in self.platform.deployment_ids:
            command = f"lesbar lti allow {self.platform.id}"
            raise LtiRefusal(403, "unknown_deployment", deployment=deployment_id, command=command)
        return Deployment().set_deployment_id(deployment_id)

    def find_registration_by_params(
        self, iss: str, client_id: str, *args: Any, **kwargs: Any
    ) -> Registration:
        return self.find_registration_by_issuer(iss)

    def find_deployment_by_params(
        self, iss: str, deployment_id: str, *args: Any, **kwargs: Any
    ) -> Deployment:
        return self.find_deployment(iss, deployment_id)


def _request(parameters: dict[str, str]) -> FlaskRequest:
    # The session is thrown away, and with it the copy of the launch that the library puts there.
    return FlaskRequest(cookies={}, session={}, request_data=parameters)  # type: ignore[no-untyped-call]


class _Login(FlaskOIDCLogin):
    def _generate_nonce(self) -> str:
        # The library's nonce holds the machine's network address.
        return secrets.token_hex(24)


def authentication_url(platform: Platform, parameters: dict[str, str], launch_url: str) -> str:
    """Where to send the browser. The query holds a new `state` and `nonce`."""
    login = _Login(_request(parameters), _OnePlatform(platform))
    return str(login.get_redirect_object(launch_url).get_redirect_url())


class _KeySet(BaseModel):
    keys: list[dict[str, Any]]


class _Launch(FlaskMessageLaunch):
    def __init__(self, login: Login, parameters: dict[str, str]) -> None:
        super().__init__(_request(parameters), _OnePlatform(login.platform))
        self.login = login
        # The nonce shows that the token is new, so a platform whose clock runs ahead is not turned away.
        self.set_jwt_verify_options(
            {"verify_aud": False, "verify_iat": False, "verify_nbf": False, "require": ["exp", "iat"]}
        )

    def validate_state(self) -> Self:
        """The state is what found the login."""
        return self

    def validate_nonce(self) -> Self:
        if self._get_jwt_body().get("nonce") != self.login.nonce:
            raise LtiInvalidNonceException("The nonce belongs to another login.")
        return self

    def fetch_public_key(self, key_set_url: str) -> TKeySet:
        try:
            return cast(TKeySet, _KeySet.model_validate(ask("GET", key_set_url)).model_dump())
        except (requests.RequestException, ValidationError) as error:
            raise LtiRefusal(502, "no_keys") from error


def verify_launch(login: Login, parameters: dict[str, str]) -> Claims:
    """Checks the nonce, issuer, audience, signature, expiry, deployment and kind of message."""
    try:
        unverified = jwt.decode(parameters.get("id_token", ""), options={"verify_signature": False})
        claims = Claims.model_validate(unverified)
        _Launch(login, parameters).validate()
    except (jwt.PyJWTError, ValidationError, LtiException) as error:
        if isinstance(error.__cause__, jwt.ExpiredSignatureError):
            raise LtiRefusal(401, "expired_launch") from error
        if isinstance(error, LtiKeyException) or isinstance(error.__cause__, jwt.InvalidSignatureError):
            raise LtiRefusal(401, "wrong_signature") from error
        raise LtiRefusal(400, "invalid_launch") from error
    if claims.azp not in (None, login.platform.client_id):
        raise LtiRefusal(400, "invalid_launch")
    return claims
