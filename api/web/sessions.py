"""Signing in.

A session is a bearer token that the page itself puts into each request. No cookie carries it, so another
site cannot send a request in a teacher's name, and a frame works where third-party cookies are blocked.
"""

import hashlib
import secrets
from datetime import timedelta

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from shared.refusals import Refusal
from shared.settings import Settings
from shared.storage.clock import now
from shared.storage.erasure import erase_drafts
from shared.storage.lookup import Lookup
from shared.storage.schema import open_database
from shared.storage.scope import Scope
from shared.storage.tables import api_keys, jobs
from shared.storage.tenants import require_tenant, scope_of_key
from shared.storage.web_tables import web_sessions

TOKEN_PREFIX = "lsw_"
WORKING_DAY = timedelta(hours=12)
LINK_LIFETIME = timedelta(days=7)
TIME_TO_OPEN = timedelta(minutes=10)

_SESSION = Lookup(
    select(*web_sessions.c["tenant_id", "course_id", "read_only", "may_erase", "lasts_seconds"])
    .outerjoin(api_keys, api_keys.c.id == web_sessions.c.key_id)
    .where(
        web_sessions.c.digest == bindparam("token"),
        web_sessions.c.expires_at > now(),
        api_keys.c.revoked_at.is_(None),
    )
)


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def open_session(
    connection: Connection,
    scope: Scope,
    lifetime: timedelta = WORKING_DAY,
    *,
    key_id: str | None = None,
    platform_id: str | None = None,
    read_only: bool = False,
    open_soon: bool = False,
) -> str:
    """With `open_soon`, the lifetime starts at the first use, which must come within `TIME_TO_OPEN`."""
    token = TOKEN_PREFIX + secrets.token_hex(24)
    connection.execute(delete(web_sessions).where(web_sessions.c.expires_at < now()))
    connection.execute(
        insert(web_sessions).values(
            digest=digest(token),
            tenant_id=scope.tenant_id,
            course_id=scope.course_id,
            key_id=key_id,
            platform_id=platform_id,
            read_only=read_only or scope.read_only,
            may_erase=scope.may_erase,
            expires_at=now((TIME_TO_OPEN if open_soon else lifetime).total_seconds()),
            lasts_seconds=int(lifetime.total_seconds()) if open_soon else None,
        )
    )
    return token


def open_session_with_key(connection: Connection, key: str) -> str:
    """The browser keeps the session in place of the key, which can do more and does not expire."""
    scope = scope_of_key(connection, key)
    if scope is None:
        raise Refusal(401, "invalid_key", "This API key is unknown or revoked.")
    return open_session(connection, scope, key_id=key_id_of(key))


def key_id_of(key: str) -> str:
    _, key_id, _ = key.split("_")
    return key_id


def scope_of_session(connection: Connection, token: str) -> Scope | None:
    row = _SESSION.first(connection, token=digest(token))
    if row is None:
        return None
    if row.lasts_seconds is not None:
        opened = update(web_sessions).where(web_sessions.c.digest == digest(token))
        connection.execute(opened.values(expires_at=now(row.lasts_seconds), lasts_seconds=None))
    return Scope(row.tenant_id, row.course_id, digest(token), row.read_only, row.may_erase)


def close_session(connection: Connection, token: str) -> None:
    ended = delete(web_sessions).where(web_sessions.c.digest == digest(token))
    for tenant_id in connection.scalars(ended.returning(web_sessions.c.tenant_id)).all():
        erase_drafts(connection, (jobs.c.tenant_id == tenant_id) & (jobs.c.session == digest(token)))


def close_tenant_sessions(connection: Connection, tenant: str) -> int:
    own = web_sessions.c.tenant_id == require_tenant(connection, tenant)
    return connection.execute(delete(web_sessions).where(own)).rowcount


def sign_in_link(
    settings: Settings,
    tenant: str,
    base_url: str,
    course_id: str | None = None,
    lifetime: timedelta = LINK_LIFETIME,
    *,
    read_only: bool = False,
) -> str:
    with open_database(settings) as database:
        with database.read() as connection:
            scope = Scope(require_tenant(connection, tenant), course_id)
        return link_to(base_url, database.write(open_session, scope, lifetime, read_only=read_only))


def link_to(base_url: str, token: str) -> str:
    """The token stands in the fragment, which a browser sends to no server and so to no log."""
    return f"{base_url.rstrip('/')}/#session={token}"
