"""The OpenID Connect login and the launch, on pylti1p3.

The library keeps state in cookies and lets a nonce be used again. Here both come from `logins` instead.
"""

import secrets
import time
from typing import Any, Self, cast

import jwt
from pydantic import BaseModel, ValidationError
from pylti1p3.contrib.flask.message_launch import FlaskMessageLaunch
from pylti1p3.contrib.flask.oidc_login import FlaskOIDCLogin
from pylti1p3.contrib.flask.request import FlaskRequest
from pylti1p3.deployment import Deployment
from pylti1p3.exception import LtiException, LtiInvalidNonceException, LtiKeyException
from pylti1p3.registration import Registration, TKeySet
from pylti1p3.tool_config.abstract import ToolConfAbstract

from api.lti.addresses import PlatformFault, ask, faulty_fields
from api.lti.claims import Claims
from api.lti.platforms import Platform
from api.lti.refusals import LtiRefusal

# Moodle's and ILIAS's tokens last 60 seconds. It is the nonce that shows a token to be new.
CLOCK_SKEW_SECONDS = 300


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
        """Any will do here: the deployment is what finds the platform."""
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
    def __init__(self, platform: Platform, nonce: str, parameters: dict[str, str]) -> None:
        super().__init__(_request(parameters), _OnePlatform(platform))
        self.nonce = nonce
        # The library allows for no difference between clocks, so `verify_launch` checks the expiry.
        self.set_jwt_verify_options(
            {
                "verify_aud": False,
                "verify_iat": False,
                "verify_nbf": False,
                "verify_exp": False,
                "require": ["exp", "iat"],
            }
        )

    def validate_state(self) -> Self:
        """The state is what found the login."""
        return self

    def validate_nonce(self) -> Self:
        if self._get_jwt_body().get("nonce") != self.nonce:
            raise LtiInvalidNonceException("The nonce belongs to another login.")
        return self

    def fetch_public_key(self, key_set_url: str) -> TKeySet:
        try:
            return cast(TKeySet, ask(_KeySet, "key set", key_set_url).model_dump())
        except PlatformFault as fault:
            raise LtiRefusal(502, "no_keys", cause=str(fault)) from fault


def unverified_claims(parameters: dict[str, str]) -> Claims:
    try:
        token = jwt.decode(parameters.get("id_token", ""), options={"verify_signature": False})
        return Claims.model_validate(token)
    except jwt.PyJWTError as error:
        raise LtiRefusal(400, "invalid_launch", cause="id_token: not a JWT") from error
    except ValidationError as error:
        raise LtiRefusal(400, "invalid_launch", cause=f"id_token: {faulty_fields(error)}") from error


def verify_launch(platform: Platform, nonce: str, claims: Claims, parameters: dict[str, str]) -> None:
    """Checks the nonce, issuer, audience, signature, kind of message and expiry."""
    try:
        _Launch(platform, nonce, parameters).validate()
    except (jwt.PyJWTError, LtiException) as error:
        if isinstance(error, LtiKeyException) or isinstance(error.__cause__, jwt.InvalidSignatureError):
            raise LtiRefusal(401, "wrong_signature") from error
        raise LtiRefusal(400, "invalid_launch", cause=type(error).__name__) from error
    if claims.azp not in (None, platform.client_id):
        raise LtiRefusal(400, "invalid_launch", cause="azp: another client id")
    if (overdue := time.time() - claims.exp) > CLOCK_SKEW_SECONDS:
        raise LtiRefusal(401, "expired_launch", cause=f"exp: {overdue:.0f} s ago")
