"""Tenants and their API keys. Only a key's digest is stored."""

import hashlib
import secrets
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, func, insert, select, update

from shared.errors import SetupError
from shared.storage.clock import now
from shared.storage.lookup import Lookup
from shared.storage.scope import Scope
from shared.storage.tables import api_keys, tenants

KEY_PREFIX = "lsb_"


class Tenant(NamedTuple):
    id: int
    name: str
    created_at: datetime


class Key(NamedTuple):
    id: str
    tenant: str
    created_at: datetime
    revoked_at: datetime | None


def find_tenant(connection: Connection, name: str) -> int | None:
    tenant_id: int | None = connection.scalar(select(tenants.c.id).where(tenants.c.name == name))
    return tenant_id


def require_tenant(connection: Connection, name: str) -> int:
    if (tenant_id := find_tenant(connection, name)) is None:
        raise SetupError(f"There is no tenant {name!r}. `lesbar keys create` makes one.")
    return tenant_id


def ensure_tenant(connection: Connection, name: str) -> int:
    if (tenant_id := find_tenant(connection, name)) is not None:
        return tenant_id
    return int(connection.execute(insert(tenants).values(name=name).returning(tenants.c.id)).scalar_one())


def tenant_name(connection: Connection, scope: Scope) -> str | None:
    name: str | None = connection.scalar(select(tenants.c.name).where(tenants.c.id == scope.tenant_id))
    return name


def list_tenants(connection: Connection) -> list[Tenant]:
    query = select(tenants.c.id, tenants.c.name, tenants.c.created_at).order_by(tenants.c.name)
    return [Tenant(*row) for row in connection.execute(query)]


def create_key(connection: Connection, name: str) -> str:
    """Makes the tenant if it is new. The key begins with its id, so that its holder can name it."""
    key_id = secrets.token_hex(6)
    key = f"{KEY_PREFIX}{key_id}_{secrets.token_hex(24)}"
    tenant_id = ensure_tenant(connection, name)
    connection.execute(insert(api_keys).values(id=key_id, tenant_id=tenant_id, digest=_digest(key)))
    return key


def list_keys(connection: Connection, name: str | None = None) -> list[Key]:
    query = (
        select(api_keys.c.id, tenants.c.name, api_keys.c.created_at, api_keys.c.revoked_at)
        .join(tenants)
        .order_by(tenants.c.name, api_keys.c.created_at)
    )
    if name is not None:
        query = query.where(tenants.c.name == name)
    return [Key(*row) for row in connection.execute(query)]


def revoke_key(connection: Connection, key_or_id: str) -> bool:
    named = (api_keys.c.id == key_or_id) | (api_keys.c.digest == _digest(key_or_id))
    revoke = update(api_keys).where(named).values(revoked_at=func.coalesce(api_keys.c.revoked_at, now()))
    return connection.execute(revoke).rowcount > 0


_TENANT_OF_KEY = Lookup(
    select(api_keys.c.tenant_id).where(
        api_keys.c.digest == bindparam("digest"), api_keys.c.revoked_at.is_(None)
    )
)


def scope_of_key(connection: Connection, key: str) -> Scope | None:
    row = _TENANT_OF_KEY.first(connection, digest=_digest(key))
    return None if row is None or row.tenant_id is None else Scope(row.tenant_id)


def is_key_of_erased_tenant(connection: Connection, key: str) -> bool:
    row = _TENANT_OF_KEY.first(connection, digest=_digest(key))
    return row is not None and row.tenant_id is None


def _digest(key: str) -> str:
    # A key is 192 random bits, so a slow hash would add nothing.
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()
