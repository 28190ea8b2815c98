"""Dynamic registration, by invitation.

An invitation works once and names the platform's origin. Lesbar sends requests to that origin alone.
"""

import secrets
from datetime import timedelta
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import requests
from pydantic import BaseModel, Field
from sqlalchemy import Connection, delete, insert, select

from api.lti.addresses import Address, ask, origin_of
from api.lti.platforms import Identifier, Platform, require_one_issuer, save_platform
from api.lti.refusals import LtiRefusal
from api.lti.tool import ToolAddresses
from api.web.sessions import digest
from shared.errors import SetupError
from shared.storage.clock import now
from shared.storage.database import Database
from shared.storage.tenants import require_tenant
from shared.storage.web_tables import lti_invitations

INVITATION_LIFETIME = timedelta(days=7)
TOOL_CONFIGURATION = "https://purl.imsglobal.org/spec/lti-tool-configuration"


class Invitation(NamedTuple):
    digest: str
    tenant_id: int
    origin: str


class _Configuration(BaseModel):
    issuer: Address
    authorization_endpoint: Address
    registration_endpoint: Address
    jwks_uri: Address


class _Deployment(BaseModel):
    deployment_id: Identifier | None = None


class _Client(BaseModel):
    client_id: Identifier
    tool: _Deployment = Field(alias=TOOL_CONFIGURATION)


def invite(connection: Connection, tenant: str, origin: str) -> str:
    tenant_id = require_tenant(connection, tenant)
    token = secrets.token_hex(24)
    expiry = now(INVITATION_LIFETIME.total_seconds())
    connection.execute(delete(lti_invitations).where(lti_invitations.c.expires_at < now()))
    connection.execute(
        insert(lti_invitations).values(
            digest=digest(token), tenant_id=tenant_id, origin=origin, expires_at=expiry
        )
    )
    return token


def find_invitation(connection: Connection, token: str) -> Invitation | None:
    columns = lti_invitations.c
    query = select(columns.digest, columns.tenant_id, columns.origin)
    row = connection.execute(query.where(columns.digest == digest(token), columns.expires_at > now())).first()
    return None if row is None else Invitation(*row)


def register_platform(
    database: Database, invitation: Invitation, tool: ToolAddresses, configuration_url: str, token: str | None
) -> None:
    """A failed attempt leaves the invitation good for another."""
    try:
        _require_invited(invitation, configuration_url)
        found = _Configuration.model_validate(ask("GET", configuration_url))
        _require_invited(invitation, found.issuer, found.registration_endpoint, found.jwks_uri)
        with database.read() as connection:
            require_one_issuer(connection, invitation.tenant_id, found.issuer)
        client = _Client.model_validate(ask("POST", found.registration_endpoint, token, _description(tool)))
        platform = Platform(
            tenant_id=invitation.tenant_id,
            issuer=found.issuer,
            client_id=client.client_id,
            deployment_ids=[client.tool.deployment_id] if client.tool.deployment_id else [],
            auth_url=found.authorization_endpoint,
            jwks_url=found.jwks_uri,
            origins=[invitation.origin],
        )
        database.write(_accept, invitation, platform)
    except (requests.RequestException, ValueError) as error:
        raise LtiRefusal(502, "registration_failed") from error
    except SetupError as error:
        raise LtiRefusal(409, "already_registered") from error


def _require_invited(invitation: Invitation, *addresses: str) -> None:
    try:
        origins = set(map(origin_of, addresses))
    except ValueError:
        origins = set()
    if origins != {invitation.origin}:
        raise LtiRefusal(403, "other_platform", origin=invitation.origin)


def _accept(connection: Connection, invitation: Invitation, platform: Platform) -> None:
    spend = delete(lti_invitations).where(lti_invitations.c.digest == invitation.digest)
    if not connection.execute(spend).rowcount:
        raise LtiRefusal(403, "no_invitation")
    save_platform(connection, platform)


def _description(tool: ToolAddresses) -> dict[str, Any]:
    """It asks for no service and no personal claim, so Moodle sends neither names nor e-mail addresses."""
    return {
        "application_type": "web",
        "client_name": "Lesbar",
        "response_types": ["id_token"],
        "grant_types": ["implicit", "client_credentials"],
        "token_endpoint_auth_method": "private_key_jwt",
        "scope": "",
        "initiate_login_uri": tool.login,
        "redirect_uris": [tool.launch],
        "jwks_uri": tool.jwks,
        TOOL_CONFIGURATION: {
            "domain": urlsplit(tool.launch).netloc,
            "target_link_uri": tool.launch,
            "description": "Zeigt Lehrkräften, welche Sätze eines Textes zu schwer sind und warum.",
            "claims": ["iss", "sub"],
            "messages": [{"type": "LtiResourceLinkRequest"}],
        },
    }
