"""Memos: what the analysis of a text leaves for the next analysis of that text, after an edit.

A memo hangs from its job and holds only that job's text, so whatever erases the text erases the memo.
"""

import re
from typing import NamedTuple
from zlib import crc32

from sqlalchemy import ColumnElement, Connection, Delete, bindparam, delete, exists, func, insert, select

from shared.storage.clock import now
from shared.storage.leases import Lease
from shared.storage.tables import batch_items, memos

# In characters. A draft is nearly always edited again; a saved text seldom is.
SHORTEST_DRAFT = 1_000
SHORTEST_TEXT = 5_000
# Beyond this, a tenant's oldest go. A small one counts as more, to bound the rows that a job looks through.
BYTES_PER_TENANT = 100_000_000
LEAST_BYTES = 250_000

_STRETCH = re.compile(rb"[^.\n]{20,200}")


class Earlier(NamedTuple):
    """What a job starts from."""

    # The lowest and highest hash of a text's sentences. An edit seldom changes both, and another text seldom
    # has either (MinHash), so a client need not say which text it has edited.
    hashes: dict[str, int]
    job_id: str | None = None
    content: bytes | None = None


def _without_waiting(which: ColumnElement[bool]) -> Delete:
    """A locked memo is being deleted already, perhaps by an erasure that waits for this transaction."""
    unlocked = select(memos.c.job_id).where(which).with_for_update(skip_locked=True)
    return delete(memos).where(memos.c.job_id.in_(unlocked.correlate(None)))


_OF_TENANT = memos.c.tenant_id == bindparam("tenant")
_SAME_LOWEST, _SAME_HIGHEST = (memos.c[name] == bindparam(name) for name in ("lowest_hash", "highest_hash"))
_MOST_ALIKE = (
    select(memos.c.job_id)
    .where(_OF_TENANT, memos.c.analyzer == bindparam("analyzer"), _SAME_LOWEST | _SAME_HIGHEST)
    .order_by((_SAME_LOWEST & _SAME_HIGHEST).desc(), memos.c.job_id.desc())
    .limit(1)
    .correlate(None)
)
_EARLIER = select(memos.c.job_id, memos.c.content).where(memos.c.job_id == _MOST_ALIKE.scalar_subquery())
_IS_IMPORTED = select(exists().where(batch_items.c.job_id == bindparam("job")))
_INSERT = insert(memos)
_SUPERSEDED = _without_waiting(memos.c.job_id == bindparam("earlier"))
_WITH_NEWER = (
    select(memos.c.job_id, func.sum(memos.c.size).over(order_by=memos.c.job_id.desc()).label("size"))
    .where(_OF_TENANT)
    .subquery()
)
_SURPLUS = _without_waiting(
    memos.c.job_id.in_(select(_WITH_NEWER.c.job_id).where(_WITH_NEWER.c.size > bindparam("room")))
)


def find_earlier(connection: Connection, lease: Lease, text: str, analyzer: str) -> Earlier | None:
    """None for a job that keeps no memo. An import's texts are seldom edited within minutes."""
    is_draft = lease.version is None
    if len(text) < (SHORTEST_DRAFT if is_draft else SHORTEST_TEXT):
        return None
    if not is_draft and connection.scalar(_IS_IMPORTED, {"job": lease.job_id}):
        return None
    found = list(map(crc32, _STRETCH.findall(text.encode()))) or [0]
    hashes = {"lowest_hash": min(found), "highest_hash": max(found)}
    row = connection.execute(_EARLIER, hashes | {"tenant": lease.tenant_id, "analyzer": analyzer}).first()
    return Earlier(hashes, *row or ())


def store_memo(connection: Connection, lease: Lease, earlier: Earlier, content: bytes, analyzer: str) -> None:
    """It takes the place of the earlier one. The transaction must hold the lease."""
    if earlier.job_id:
        connection.execute(_SUPERSEDED, {"earlier": earlier.job_id})
    owner = {"job_id": lease.job_id, "tenant_id": lease.tenant_id, "analyzer": analyzer}
    connection.execute(
        _INSERT, owner | earlier.hashes | {"size": max(len(content), LEAST_BYTES), "content": content}
    )
    connection.execute(_SURPLUS, {"tenant": lease.tenant_id, "room": BYTES_PER_TENANT})


def expire_memos(connection: Connection, seconds: float) -> None:
    connection.execute(_without_waiting(memos.c.created_at < now(-seconds)))
