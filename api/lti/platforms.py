"""Registered platforms. An issuer, a client id and a deployment id together belong to one tenant.

A vendor may give all its schools one issuer and client id. Each school is then a platform of its own here.
"""

from collections.abc import Mapping, Sequence
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field
from sqlalchemy import Connection, delete, insert, select, update

from api.lti.addresses import Address, Origin
from shared.errors import SetupError
from shared.storage.tables import new_id, tenants
from shared.storage.tenants import require_tenant
from shared.storage.web_tables import lti_platforms, web_sessions

Identifier = Annotated[
    str,
    Field(min_length=1, max_length=255, pattern=r"^[^\x00-\x1f]*$"),
    # ILIAS answers a registration with a number for the deployment id.
    BeforeValidator(lambda value: str(value) if type(value) is int else value),
]


class Platform(BaseModel):
    id: str = Field(default_factory=new_id)
    tenant_id: int
    issuer: Identifier
    client_id: Identifier
    deployment_ids: list[Identifier]
    auth_url: Address
    jwks_url: Address
    origins: list[Origin]
    erasing_roles: list[str] = []


def get_platform(connection: Connection, platform_id: str) -> Platform | None:
    row = connection.execute(select(lti_platforms).where(lti_platforms.c.id == platform_id)).first()
    return None if row is None else Platform(**row._mapping)


def platforms_of(connection: Connection, issuer: str, client_id: str | None) -> list[Platform]:
    query = select(lti_platforms).where(lti_platforms.c.issuer == issuer).order_by(lti_platforms.c.id)
    if client_id:
        query = query.where(lti_platforms.c.client_id == client_id)
    return [Platform(**row._mapping) for row in connection.execute(query)]


def platform_for_login(
    connection: Connection, issuer: str, client_id: str | None, deployment_id: str | None
) -> Platform | None:
    """One that can begin the login. Only the launch decides the tenant.

    A login may leave out the deployment, and also the client id if only one is possible.
    """
    possible = platforms_of(connection, issuer, client_id)
    possible = [platform for platform in possible if deployment_id in platform.deployment_ids] or possible
    return possible[0] if len({platform.client_id for platform in possible}) == 1 else None


def platform_for_launch(connection: Connection, begun_by: Platform, deployment_id: str) -> Platform | None:
    """The one platform that has this deployment under the login's issuer and client id."""
    possible = platforms_of(connection, begun_by.issuer, begun_by.client_id)
    owners = [platform for platform in possible if deployment_id in platform.deployment_ids]
    return owners[0] if len(owners) == 1 else None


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
    """Registering a tenant's issuer and client id again replaces the details, except who may erase."""
    require_one_issuer(connection, platform.tenant_id, platform.issuer)
    known = None
    for other in platforms_of(connection, platform.issuer, platform.client_id):
        if other.tenant_id == platform.tenant_id:
            known = other
        elif set(other.deployment_ids) & set(platform.deployment_ids):
            raise SetupError(f"This deployment is registered for another tenant, as {other.id}.")
    if known is None:
        connection.execute(insert(lti_platforms).values(platform.model_dump()))
        return platform.id
    details = platform.model_dump(exclude={"id", "erasing_roles"})
    connection.execute(update(lti_platforms).where(lti_platforms.c.id == known.id).values(details))
    return known.id


def register_by_hand(connection: Connection, tenant: str, details: Mapping[str, object]) -> str:
    platform = Platform.model_validate({"tenant_id": require_tenant(connection, tenant), **details})
    return save_platform(connection, platform)


def allow_deployment(
    connection: Connection, platform_id: str, deployment_id: str, tenant: str | None, origins: Sequence[str]
) -> str:
    """A tenant that is new to this issuer and client id gets a platform with the same endpoints."""
    named = _require_platform(connection, platform_id)
    sharing = {other.tenant_id: other for other in platforms_of(connection, named.issuer, named.client_id)}
    if tenant is None and len(sharing) > 1:
        raise SetupError("Several tenants share this issuer and client id. Name the school's with --tenant.")
    tenant_id = named.tenant_id if tenant is None else require_tenant(connection, tenant)
    if own := sharing.get(tenant_id):
        details = own.model_dump() | {
            "deployment_ids": sorted({*own.deployment_ids, deployment_id}),
            "origins": list(dict.fromkeys([*own.origins, *origins])),
        }
    elif origins:
        details = named.model_dump(include={"issuer", "client_id", "auth_url", "jwks_url"})
        details |= {"tenant_id": tenant_id, "deployment_ids": [deployment_id], "origins": origins}
    else:
        raise SetupError("This tenant is new to the platform. Name the school's site with --origin.")
    return save_platform(connection, Platform.model_validate(details))


def set_erasing_roles(connection: Connection, platform_id: str, roles: Sequence[str]) -> None:
    """Sessions keep no role, so taking one away takes the right from all until their next launch."""
    if set(_require_platform(connection, platform_id).erasing_roles) - set(roles):
        its_sessions = update(web_sessions).where(web_sessions.c.platform_id == platform_id)
        connection.execute(its_sessions.values(may_erase=False))
    named = update(lti_platforms).where(lti_platforms.c.id == platform_id)
    connection.execute(named.values(erasing_roles=sorted(set(roles))))


def remove_platform(connection: Connection, platform_id: str) -> None:
    _require_platform(connection, platform_id)
    connection.execute(delete(lti_platforms).where(lti_platforms.c.id == platform_id))


def _require_platform(connection: Connection, platform_id: str) -> Platform:
    platform = get_platform(connection, platform_id)
    if platform is None:
        raise SetupError("There is no such platform. `lesbar lti list` shows their ids.")
    return platform
