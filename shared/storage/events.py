"""The change feed.

A number drawn when an event is written would not do as a cursor: a transaction with a lower number can
commit after a reader has passed it. So events are written without one, and readers number those that
are committed, one reader at a time. Writers never wait for each other.
"""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field
from sqlalchemy import Connection, bindparam, insert, select, update

from shared.records import Event, Feed
from shared.refusals import Refusal
from shared.storage.database import Database
from shared.storage.paging import Window, decode_cursor, encode_cursor
from shared.storage.scope import Scope
from shared.storage.tables import events, new_id, tenants

NUMBERED_AT_ONCE = 5000

_RECORD = insert(events)


def record_events(connection: Connection, news: Sequence[dict[str, Any]]) -> None:
    if news:
        connection.execute(_RECORD, [event | {"id": new_id()} for event in news])


def read_feed(database: Database, scope: Scope, window: Window) -> Feed:
    """Without a cursor it starts at the oldest event that is kept."""
    scope.require_key()
    after = None
    if window.cursor is not None:
        (after,) = decode_cursor(window.cursor, Annotated[int, Field(ge=0, lt=2**63)])
    number_events(database, scope.tenant_id)
    with database.read() as connection:
        rows = connection.execute(
            select(events)
            .where(events.c.tenant_id == scope.tenant_id, events.c.position > (after or 0))
            .order_by(events.c.position)
            .limit(window.limit)
        ).all()
        # Read second, so that an expiry between the two statements is noticed.
        feed = connection.execute(select(tenants).where(tenants.c.id == scope.tenant_id)).first()
    expired, last = (feed.expired_event, feed.last_event) if feed else (0, 0)
    if after is not None and not expired <= after <= last:
        message = (
            "Events after this cursor are no longer kept. List the documents, then start without a cursor."
        )
        raise Refusal(410, "cursor_expired", message)
    position = rows[-1].position if rows else after or expired
    return Feed(items=[Event(**row._asdict()) for row in rows], next=encode_cursor(position))


def number_events(database: Database, tenant_id: int) -> None:
    unnumbered = select(events.c.id).where(events.c.tenant_id == tenant_id, events.c.position.is_(None))

    def number_some(connection: Connection) -> int:
        tenant = tenants.c.id == tenant_id
        last = connection.scalar(select(tenants.c.last_event).where(tenant).with_for_update(key_share=True))
        ids = connection.scalars(unnumbered.order_by(events.c.id).limit(NUMBERED_AT_ONCE)).all()
        if last is not None and ids:
            numbers = [{"key": key, "position": position} for position, key in enumerate(ids, last + 1)]
            connection.execute(update(events).where(events.c.id == bindparam("key")), numbers)
            connection.execute(update(tenants).where(tenant).values(last_event=last + len(ids)))
        return len(ids)

    with database.read() as connection:
        if connection.scalar(unnumbered.limit(1)) is None:
            return
    while database.write(number_some) == NUMBERED_AT_ONCE:
        pass
