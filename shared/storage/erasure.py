"""Erasing documents, courses and tenants. Erasing what does not exist is no error.

The tables' foreign keys carry each DELETE on to sources, jobs, results, sentences, batch items and
idempotency keys. A worker whose job has gone finds its lease lost and stores nothing.
"""

from sqlalchemy import ColumnElement, Connection, Delete, delete, select

from shared.storage.database import Database
from shared.storage.events import record_events
from shared.storage.scope import Scope
from shared.storage.scrubbing import note_erasure, scrub
from shared.storage.tables import (
    batch_items,
    batches,
    course_labels,
    documents,
    jobs,
    profiles,
    submissions,
    tenants,
)

# In one transaction. Other writers get their turn in between.
DOCUMENTS_AT_ONCE = 200


def erase_document(database: Database, scope: Scope, document_id: str) -> None:
    scope.require_erase()
    erase_documents(database, scope.covers(documents) & (documents.c.id == document_id))
    scrub(database)


def erase_course(database: Database, scope: Scope, course_id: str) -> None:
    scope.require_erase()
    rejected = (
        batch_items.c.job_id.is_(None)
        & (batch_items.c.course_id == course_id)
        & batch_items.c.batch_id.in_(select(batches.c.id).where(scope.covers(batches)))
    )
    # Before the documents, since an archive that is being expanded would go on making them.
    database.write(
        erase_rows,
        delete(batches).where(scope.covers(batches), batches.c.course_id == course_id),
        _drafts(scope.covers(jobs) & (jobs.c.course_id == course_id)),
        delete(batch_items).where(rejected),
        delete(course_labels).where(scope.covers(course_labels), course_labels.c.course_id == course_id),
        delete(profiles).where(scope.covers(profiles), profiles.c.course_id == course_id),
    )
    erase_documents(database, scope.covers(documents) & (documents.c.course_id == course_id))
    scrub(database)


def erase_tenant(database: Database, scope: Scope) -> None:
    scope.require_key()
    erase_documents(database, scope.covers(documents))
    database.write(erase_rows, delete(tenants).where(tenants.c.id == scope.tenant_id))
    scrub(database)


def erase_rows(connection: Connection, *statements: Delete) -> int:
    """The caller scrubs."""
    if erased := sum(connection.execute(statement).rowcount for statement in statements):
        note_erasure(connection)
    return erased


def erase_drafts(connection: Connection, which: ColumnElement[bool]) -> int:
    """Those whose jobs meet the condition. The caller scrubs."""
    return erase_rows(connection, _drafts(which))


def _drafts(which: ColumnElement[bool]) -> Delete:
    chosen = select(jobs.c.submission_id).where(jobs.c.version.is_(None), which)
    return delete(submissions).where(submissions.c.id.in_(chosen))


def erase_documents(database: Database, which: ColumnElement[bool]) -> int:
    """The caller scrubs."""
    erased = 0
    while True:
        erased += (count := database.write(_erase_some, which))
        if count < DOCUMENTS_AT_ONCE:
            return erased


def _erase_some(connection: Connection, which: ColumnElement[bool]) -> int:
    chosen = select(*documents.c["id", "tenant_id", "external_id"]).where(which).limit(DOCUMENTS_AT_ONCE)
    rows = connection.execute(chosen.with_for_update()).all()
    for tenant_id in {row.tenant_id for row in rows}:
        # A draft of the same content is a copy, whoever sent it.
        version, draft = submissions.alias(), submissions.alias()
        own = [row.id for row in rows if row.tenant_id == tenant_id]
        contents = select(version.c.digest).where(version.c.document_id.in_(own))
        its_content = select(draft.c.digest).where(draft.c.id == jobs.c.submission_id).scalar_subquery()
        erase_drafts(connection, (jobs.c.tenant_id == tenant_id) & its_content.in_(contents))
        # A rejected item of a batch may still name the document.
        connection.execute(
            delete(batch_items).where(
                batch_items.c.job_id.is_(None),
                batch_items.c.external_id.in_(
                    [row.external_id for row in rows if row.tenant_id == tenant_id]
                ),
                select(batches.c.tenant_id).where(batches.c.id == batch_items.c.batch_id).scalar_subquery()
                == tenant_id,
            )
        )
    erase_rows(connection, delete(documents).where(documents.c.id.in_([row.id for row in rows])))
    record_events(
        connection,
        [{"tenant_id": row.tenant_id, "type": "document.erased", "document_id": row.id} for row in rows],
    )
    return len(rows)
