"""Dynamic registration, by invitation.

An invitation works once and names the platform's origins. Lesbar sends requests to those alone.
"""

import secrets
from collections.abc import Sequence
from datetime import timedelta
from typing import Annotated, Any, NamedTuple
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, Field
from sqlalchemy import Connection, delete, insert, select

from api.lti.addresses import Address, PlatformFault, ask, checked_address, origin_of
from api.lti.platforms import Identifier, Platform, platforms_of, require_one_issuer, save_platform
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
PLATFORM_CONFIGURATION = "https://purl.imsglobal.org/spec/lti-platform-configuration"
# Canvas shows a tool only where it asks to be placed. Its "admins" include teachers.
CANVAS_PLACEMENT = {
    "placements": ["course_navigation"],
    "https://canvas.instructure.com/lti/visibility": "admins",
}


class Invitation(NamedTuple):
    digest: str
    tenant_id: int
    # The site that teachers see, and the vendor's hosts for its issuer and endpoints.
    origin: str
    other_origins: list[str]

    @property
    def origins(self) -> list[str]:
        return [self.origin, *self.other_origins]


class _Product(BaseModel):
    product_family_code: str | None = None


class _Configuration(BaseModel):
    issuer: Annotated[Identifier, AfterValidator(checked_address)]
    authorization_endpoint: Address
    registration_endpoint: Address
    jwks_uri: Address
    product: _Product = Field(default=_Product(), alias=PLATFORM_CONFIGURATION)


class _Deployment(BaseModel):
    deployment_id: Identifier | None = None


class _Client(BaseModel):
    client_id: Identifier
    tool: _Deployment = Field(alias=TOOL_CONFIGURATION)


def invite(connection: Connection, tenant: str, origin: str, other_origins: Sequence[str] = ()) -> str:
    tenant_id = require_tenant(connection, tenant)
    token = secrets.token_hex(24)
    expiry = now(INVITATION_LIFETIME.total_seconds())
    connection.execute(delete(lti_invitations).where(lti_invitations.c.expires_at < now()))
    connection.execute(
        insert(lti_invitations).values(
            digest=digest(token),
            tenant_id=tenant_id,
            origin=origin,
            other_origins=list(other_origins),
            expires_at=expiry,
        )
    )
    return token


def find_invitation(connection: Connection, token: str) -> Invitation | None:
    columns = lti_invitations.c
    query = select(columns.digest, columns.tenant_id, columns.origin, columns.other_origins)
    row = connection.execute(query.where(columns.digest == digest(token), columns.expires_at > now())).first()
    return None if row is None else Invitation(*row)


def register_platform(
    database: Database, invitation: Invitation, tool: ToolAddresses, configuration_url: str, token: str | None
) -> None:
    """A failed attempt leaves the invitation good for another."""
    try:
        _require_invited(invitation, configuration_url)
        found = ask(_Configuration, "OpenID configuration", configuration_url, token)
        _require_invited(invitation, found.issuer, found.registration_endpoint, found.jwks_uri)
        with database.read() as connection:
            require_one_issuer(connection, invitation.tenant_id, found.issuer)
        description = _description(tool, found.product)
        client = ask(_Client, "registration endpoint", found.registration_endpoint, token, description)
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
    except PlatformFault as fault:
        raise LtiRefusal(502, "registration_failed", cause=str(fault)) from fault
    except SetupError as error:
        raise LtiRefusal(409, "already_registered") from error


def _require_invited(invitation: Invitation, *addresses: str) -> None:
    try:
        unnamed = ", ".join(sorted(set(map(origin_of, addresses)) - set(invitation.origins)))
    except ValueError:
        unnamed = "an address that is not https://"
    if unnamed:
        invited = ", ".join(invitation.origins)
        raise LtiRefusal(403, "other_platform", cause=f"not invited: {unnamed}", origin=invited)


def _accept(connection: Connection, invitation: Invitation, platform: Platform) -> None:
    spend = delete(lti_invitations).where(lti_invitations.c.digest == invitation.digest)
    if not connection.execute(spend).rowcount:
        raise LtiRefusal(403, "no_invitation")
    # Only the operator may say that two schools share a client id.
    sharing = platforms_of(connection, platform.issuer, platform.client_id)
    if any(other.tenant_id != platform.tenant_id for other in sharing):
        raise LtiRefusal(409, "already_registered")
    save_platform(connection, platform)


def _description(tool: ToolAddresses, product: _Product) -> dict[str, Any]:
    """It asks for no service and no personal claim, so Moodle sends neither names nor e-mail addresses."""
    placement = CANVAS_PLACEMENT if product.product_family_code == "canvas" else {}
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
            "messages": [{"type": "LtiResourceLinkRequest", **placement}],
        },
    }
