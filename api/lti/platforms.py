"""Registered platforms. Each belongs to one tenant."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import BaseModel, Field
from sqlalchemy import Connection, delete, insert, select, update

from api.lti.addresses import Address, Origin
from shared.errors import SetupError
from shared.storage.tables import new_id, tenants
from shared.storage.tenants import require_tenant
from shared.storage.web_tables import lti_platforms

Identifier = Annotated[str, Field(min_length=1, max_length=255, pattern=r"^[^\x00-\x1f]*$")]


class Platform(BaseModel):
    id: str = Field(default_factory=new_id)
    tenant_id: int
    issuer: Identifier
    client_id: Identifier
    deployment_ids: list[Identifier]
    auth_url: Address
    jwks_url: Address
    origins: list[Origin]


def get_platform(connection: Connection, platform_id: str) -> Platform | None:
    row = connection.execute(select(lti_platforms).where(lti_platforms.c.id == platform_id)).first()
    return None if row is None else Platform(**row._mapping)


def find_platform(connection: Connection, issuer: str, client_id: str | None) -> Platform | None:
    """A login may leave out the client id, as long as its issuer has only one."""
    query = select(lti_platforms).where(lti_platforms.c.issuer == issuer)
    if client_id:
        query = query.where(lti_platforms.c.client_id == client_id)
    rows = connection.execute(query).all()
    return Platform(**rows[0]._mapping) if len(rows) == 1 else None


def list_platforms(connection: Connection) -> list[tuple[str, Platform]]:
    """Each with its tenant's name."""
    rows = connection.execute(
        select(tenants.c.name, lti_platforms).join(tenants).order_by(lti_platforms.c.id)
    )
    return [(row.name, Platform(**row._mapping)) for row in rows]


def require_one_issuer(connection: Connection, tenant_id: int, issuer: str) -> None:
    """Two platforms may both have a course 42, whose teachers would then see each other's texts."""
    other = (lti_platforms.c.tenant_id == tenant_id) & (lti_platforms.c.issuer != issuer)
    if taken := connection.scalar(select(lti_platforms.c.issuer).where(other)):
        raise SetupError(f"This tenant belongs to {taken}. Give each platform a tenant of its own.")


def save_platform(connection: Connection, platform: Platform) -> str:
    """Registering the same issuer and client id again replaces the other details."""
    require_one_issuer(connection, platform.tenant_id, platform.issuer)
    known = find_platform(connection, platform.issuer, platform.client_id)
    if known is None:
        connection.execute(insert(lti_platforms).values(platform.model_dump()))
        return platform.id
    if known.tenant_id != platform.tenant_id:
        raise SetupError(f"This issuer and client id are registered for another tenant, as {known.id}.")
    details = platform.model_dump(exclude={"id"})
    connection.execute(update(lti_platforms).where(lti_platforms.c.id == known.id).values(details))
    return known.id


def register_by_hand(connection: Connection, tenant: str, details: Mapping[str, object]) -> str:
    platform = Platform.model_validate({"tenant_id": require_tenant(connection, tenant), **details})
    return save_platform(connection, platform)


def allow_deployment(connection: Connection, platform_id: str, deployment_id: str) -> None:
    known = _require_platform(connection, platform_id)
    deployments = sorted({*known.deployment_ids, deployment_id})
    save_platform(connection, Platform.model_validate(known.model_dump() | {"deployment_ids": deployments}))


def remove_platform(connection: Connection, platform_id: str) -> None:
    _require_platform(connection, platform_id)
    connection.execute(delete(lti_platforms).where(lti_platforms.c.id == platform_id))


def _require_platform(connection: Connection, platform_id: str) -> Platform:
    platform = get_platform(connection, platform_id)
    if platform is None:
        raise SetupError("There is no such platform. `lesbar lti list` shows their ids.")
    return platform
