"""Deleting what has been kept long enough."""

from sqlalchemy import ColumnElement, Connection, Table, delete, exists, func, or_, select, update

from shared.settings import Settings
from shared.storage.archives import discard_abandoned_archives
from shared.storage.clock import now
from shared.storage.database import Database
from shared.storage.erasure import erase_documents, erase_drafts, erase_rows
from shared.storage.events import number_events
from shared.storage.idempotency import forget_old_keys
from shared.storage.jobs import UNINDEXED_STATE
from shared.storage.memos import expire_memos
from shared.storage.profiles import NO_COURSE
from shared.storage.scrubbing import scrub
from shared.storage.tables import (
    batch_items,
    batches,
    course_labels,
    documents,
    events,
    jobs,
    profiles,
    submissions,
    tenants,
)
from shared.storage.tenants import list_tenants

DAY = 24 * 3600
VERSIONS_AT_ONCE = 200


def clear_away(database: Database, settings: Settings) -> None:
    """What is never meant to last: drafts, memos, idempotency keys and half-received archives."""
    database.write(forget_old_keys)
    database.write(expire_memos, settings.draft_retention_minutes * 60)
    texts = database.write(erase_drafts, jobs.c.finished_at < now(-settings.draft_retention_minutes * 60))
    if texts + database.write(discard_abandoned_archives):
        scrub(database)


def apply_retention(database: Database, settings: Settings) -> None:
    """The periods that the operator has set."""
    deleted = 0
    if days := settings.document_retention_days:
        deleted += erase_documents(database, documents.c.submitted_at < now(-days * DAY))
        deleted += database.write(_expire_batches, days * DAY)
        deleted += database.write(_expire_courses, days * DAY)
    if days := settings.version_retention_days:
        while count := database.write(_expire_versions, days * DAY):
            deleted += count
    if days := settings.event_retention_days:
        with database.read() as connection:
            everyone = list_tenants(connection)
        for tenant in everyone:
            number_events(database, tenant.id)
            database.write(_expire_events, tenant.id, days * DAY)
    if deleted:
        scrub(database)


def _expire_batches(connection: Connection, seconds: float) -> int:
    """Those that have no document left."""
    has_document = exists().where(batch_items.c.batch_id == batches.c.id, batch_items.c.job_id.is_not(None))
    unread = exists().where(jobs.c.batch_id == batches.c.id, UNINDEXED_STATE.in_(["queued", "running"]))
    old = delete(batches).where(batches.c.created_at < now(-seconds), ~has_document, ~unread)
    return erase_rows(connection, old)


def _expire_courses(connection: Connection, seconds: float) -> int:
    """The labels and the unchanged profiles of courses that have no document and no import left."""

    def is_gone(table: Table) -> ColumnElement[bool]:
        remains = (
            exists().where(part.c.tenant_id == table.c.tenant_id, part.c.course_id == table.c.course_id)
            for part in (documents, batches)
        )
        return ~or_(*remains)

    stale = (profiles.c.course_id != NO_COURSE) & (profiles.c.updated_at < now(-seconds))
    return erase_rows(
        connection,
        delete(course_labels).where(is_gone(course_labels)),
        delete(profiles).where(stale, is_gone(profiles)),
    )


def _expire_versions(connection: Connection, seconds: float) -> int:
    """Never a document's current version."""
    old = (
        select(submissions.c.id)
        .join(documents)
        .where(submissions.c.version != documents.c.version, submissions.c.created_at < now(-seconds))
    )
    ids = connection.scalars(old.limit(VERSIONS_AT_ONCE)).all()
    return erase_rows(connection, delete(submissions).where(submissions.c.id.in_(ids)))


def _expire_events(connection: Connection, tenant_id: int, seconds: float) -> None:
    own = events.c.tenant_id == tenant_id
    last = connection.scalar(
        select(func.max(events.c.position)).where(own, events.c.created_at < now(-seconds))
    )
    if last is not None:
        connection.execute(update(tenants).where(tenants.c.id == tenant_id).values(expired_event=last))
        connection.execute(delete(events).where(own, events.c.position <= last))
