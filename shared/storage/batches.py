"""Batches: many submissions with an outcome each, from one request or from a course archive."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, func, insert, select, update

from shared.queue import BULK, Message
from shared.records import UNFINISHED, Batch, BatchCounts, BatchItem, Failure
from shared.refusals import not_found
from shared.storage.intake import submit
from shared.storage.jobs import cancel_jobs, failure, retry_jobs, visible
from shared.storage.paging import Window, read_page
from shared.storage.scope import Scope
from shared.storage.submissions import Receipt, Submission
from shared.storage.tables import batch_items, batches, documents, jobs, new_id

MAX_BATCH_ITEMS = 500


@dataclass(frozen=True, slots=True)
class Rejection:
    """An item that gets no job, with what its sender knows it by."""

    failure: Failure
    external_id: str | None = None
    course_id: str | None = None
    title: str | None = None


def create_batch(
    connection: Connection,
    scope: Scope,
    *,
    is_archive: bool = False,
    course_id: str | None = None,
    filename: str | None = None,
    replaces: bool = True,
) -> str:
    batch = {
        "id": new_id(),
        "tenant_id": scope.tenant_id,
        "course_id": scope.course_for(course_id),
        "is_archive": is_archive,
        "from_session": scope.session is not None,
        "replaces": replaces,
        "filename": filename,
        "size": 0,
    }
    connection.execute(insert(batches), batch)
    return str(batch["id"])


def add_items(
    connection: Connection,
    scope: Scope,
    batch_id: str,
    items: Sequence[Submission | Rejection],
    analyzer: str,
) -> list[Message]:
    """Appends the items and returns the messages to send."""
    grow = update(batches).where(batches.c.id == batch_id).values(size=batches.c.size + len(items))
    first = connection.execute(grow.returning(batches.c.size)).scalar_one() - len(items)
    receipts = iter(
        submit(connection, scope, [i for i in items if isinstance(i, Submission)], BULK, analyzer)
    )
    rows, messages = [], []
    for position, item in enumerate(items, first):
        row = dict.fromkeys(batch_items.c.keys()) | {"batch_id": batch_id, "position": position}
        outcome = next(receipts) if isinstance(item, Submission) else item.failure
        if isinstance(item, Submission) and isinstance(outcome, Receipt):
            row["change"] = item.imported and item.imported.change
            row |= {"outcome": outcome.outcome, "job_id": outcome.job_id}
            if outcome.queue is not None:
                messages.append(Message(outcome.job_id, outcome.queue, item.characters))
        elif not isinstance(outcome, Receipt):
            row |= {"outcome": "rejected", "error_code": outcome.code, "error_message": outcome.message}
            row |= {"external_id": item.external_id, "course_id": item.course_id, "title": item.title}
        rows.append(row)
    if rows:
        connection.execute(insert(batch_items), rows)
    return messages


def get_batch(connection: Connection, scope: Scope, batch_id: str, window: Window | None) -> Batch:
    """Without a window, the counts alone."""
    # The archive's job is read first: once it has ended, no item can be missing from the counts.
    batch = batch_row(connection, scope, batch_id)
    items = batch_items.outerjoin(jobs)
    shown = batch_items.c.batch_id == batch_id
    if scope.course_id is not None:
        shown &= jobs.c.id.is_(None) | visible(scope)
    by_state = select(jobs.c.state, func.count()).select_from(items).where(shown).group_by(jobs.c.state)
    counts = {state or "rejected": count for state, count in connection.execute(by_state)}
    rows: Sequence[Row[Any]] = []
    cursor = None
    if window is not None:
        query = select(
            batch_items.c.position.label("index"),
            batch_items.c.outcome,
            *jobs.c["id", "state", "document_id", "version"],
            *(func.coalesce(documents.c[n], batch_items.c[n]).label(n) for n in ("external_id", "title")),
            *(func.coalesce(jobs.c[n], batch_items.c[n]).label(n) for n in ("error_code", "error_message")),
        ).select_from(items.outerjoin(documents, documents.c.id == jobs.c.document_id))
        rows, cursor = read_page(connection, query.where(shown), [batch_items.c.position], window)
    if batch.state in UNFINISHED:
        state = "expanding"
    elif batch.state in ("failed", "cancelled"):
        state = batch.state
    else:
        state = "running" if counts.keys() & UNFINISHED else "finished"
    return Batch(
        **batch._asdict() | {"state": state},
        error=failure(batch),
        total=sum(counts.values()),
        counts=BatchCounts(**counts),
        items=[BatchItem(**row._asdict(), error=failure(row)) for row in rows],
        next=cursor,
    )


def cancel_batch(connection: Connection, scope: Scope, batch_id: str) -> None:
    batch_row(connection, scope, batch_id)
    # First the archive, so that it adds no items behind the second statement's back.
    cancel_jobs(connection, jobs.c.batch_id == batch_id)
    cancel_jobs(connection, _of_batch(scope, batch_id))


def retry_batch(connection: Connection, scope: Scope, batch_id: str) -> list[Message]:
    batch_row(connection, scope, batch_id)
    return retry_jobs(connection, _of_batch(scope, batch_id))


def _of_batch(scope: Scope, batch_id: str) -> ColumnElement[bool]:
    return jobs.c.id.in_(select(batch_items.c.job_id).where(batch_items.c.batch_id == batch_id)) & visible(
        scope
    )


def batch_row(connection: Connection, scope: Scope, batch_id: str) -> Row[Any]:
    query = select(batches, *jobs.c["state", "error_code", "error_message"]).select_from(
        batches.outerjoin(jobs)
    )
    if (
        row := connection.execute(query.where(batches.c.id == batch_id, scope.covers(batches))).first()
    ) is None:
        raise not_found("batch")
    return row
