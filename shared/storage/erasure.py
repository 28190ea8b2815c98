"""Erasing documents, courses and tenants. Erasing what does not exist is no error.

The tables' foreign keys carry each DELETE on to sources, jobs, results, sentences, batch items and
idempotency keys. A worker whose job has gone finds its lease lost and stores nothing.
"""

from sqlalchemy import ColumnElement, Connection, delete, select

from shared.storage.database import Database
from shared.storage.events import record_events
from shared.storage.scope import Scope
from shared.storage.tables import batch_items, batches, documents, jobs, submissions, tenants

# In one transaction. Other writers get their turn in between.
DOCUMENTS_AT_ONCE = 200


def erase_document(database: Database, scope: Scope, document_id: str) -> None:
    erase_documents(database, scope.covers(documents) & (documents.c.id == document_id))
    database.scrub()


def erase_course(database: Database, scope: Scope, course_id: str) -> None:
    def erase_the_rest(connection: Connection) -> None:
        connection.execute(delete(batches).where(scope.covers(batches), batches.c.course_id == course_id))
        drafts = select(jobs.c.submission_id).where(
            scope.covers(jobs), jobs.c.course_id == course_id, jobs.c.version.is_(None)
        )
        connection.execute(delete(submissions).where(submissions.c.id.in_(drafts)))
        own_batches = select(batches.c.id).where(scope.covers(batches))
        connection.execute(
            delete(batch_items).where(
                batch_items.c.job_id.is_(None),
                batch_items.c.course_id == course_id,
                batch_items.c.batch_id.in_(own_batches),
            )
        )

    # First, since an archive that is being expanded would go on making documents.
    database.write(erase_the_rest)
    erase_documents(database, scope.covers(documents) & (documents.c.course_id == course_id))
    database.scrub()


def erase_tenant(database: Database, scope: Scope) -> None:
    scope.require_key()
    erase_documents(database, scope.covers(documents))
    database.write(
        lambda connection: connection.execute(delete(tenants).where(tenants.c.id == scope.tenant_id))
    )
    database.scrub()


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
    for tenant_id in {row.tenant_id for row in rows if row.external_id is not None}:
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
    connection.execute(delete(documents).where(documents.c.id.in_([row.id for row in rows])))
    record_events(
        connection,
        [{"tenant_id": row.tenant_id, "type": "document.erased", "document_id": row.id} for row in rows],
    )
    return len(rows)
