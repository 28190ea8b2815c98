"""Logins that wait for their launch. They are kept in SQL, since a frame may not have cookies."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from api.lti.platforms import Platform, get_platform
from api.web.sessions import digest
from shared.storage.clock import now
from shared.storage.web_tables import lti_logins

LOGIN_SECONDS = 300
# A spent login still tells which platform may frame the refusal of a second launch.
KEPT_SECONDS = 3600


class Login(NamedTuple):
    platform: Platform
    nonce: str
    fresh: bool


def save_login(connection: Connection, platform: Platform, state: str, nonce: str) -> None:
    connection.execute(delete(lti_logins).where(lti_logins.c.expires_at < now(-KEPT_SECONDS)))
    connection.execute(
        insert(lti_logins).values(
            state=digest(state),
            platform_id=platform.id,
            nonce=nonce,
            used=False,
            expires_at=now(LOGIN_SECONDS),
        )
    )


def spend_login(connection: Connection, state: str) -> Login | None:
    """A login is fresh for one caller only, also when two launches race."""
    named = lti_logins.c.state == digest(state)
    row = connection.execute(select(lti_logins).where(named)).first()
    if row is None or (platform := get_platform(connection, row.platform_id)) is None:
        return None
    spend = update(lti_logins).where(named, ~lti_logins.c.used, lti_logins.c.expires_at > now())
    return Login(platform, row.nonce, fresh=connection.execute(spend.values(used=True)).rowcount == 1)
