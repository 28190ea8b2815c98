"""Jobs as their owner sees them: state, cancelling and retrying."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    FromClause,
    Row,
    Update,
    bindparam,
    delete,
    func,
    select,
    update,
)

from shared.queue import Message, Queue
from shared.records import UNFINISHED, Failure, Job, Page, State
from shared.refusals import Refusal, not_found
from shared.storage.clock import now
from shared.storage.events import record_events
from shared.storage.lookup import Lookup
from shared.storage.paging import Window, read_page
from shared.storage.scope import Scope
from shared.storage.scrubbing import note_erasure
from shared.storage.tables import archive_chunks, documents, jobs

MAX_ATTEMPTS = 3

# For statements that name their jobs. With the bare column, a planner whose statistics date from
# before an import would walk the index of all queued jobs to find one.
UNINDEXED_STATE = jobs.c.state + ""

_document = documents.alias()
_COURSE = func.coalesce(
    select(_document.c.course_id).where(_document.c.id == jobs.c.document_id).scalar_subquery(),
    jobs.c.course_id,
)


def visible(scope: Scope) -> ColumnElement[bool]:
    own = (jobs.c.tenant_id == scope.tenant_id) & (
        (jobs.c.kind != "draft") | (jobs.c.session == scope.session)
    )
    return own if scope.course_id is None else own & (scope.course_id == _COURSE)


def failure(row: Row[Any]) -> Failure | None:
    return None if row.error_code is None else Failure(code=row.error_code, message=row.error_message)


def as_job(row: Row[Any]) -> Job:
    return Job(**row._asdict(), error=failure(row))


_JOB_COLUMNS = [
    *(jobs.c[name] for name in Job.model_fields if name != "error"),
    *jobs.c["error_code", "error_message", "tenant_id", "session", "course_id", "submission_id"],
    *jobs.c["target_level", "profile_id"],
]


class JobLookup:
    """Finds a job that the scope may see, with further columns of what is joined to it."""

    def __init__(self, joined: FromClause = jobs, *columns: ColumnElement[Any]) -> None:
        query = select(*_JOB_COLUMNS, *columns).select_from(joined)
        query = query.where(jobs.c.id == bindparam("job"), jobs.c.tenant_id == bindparam("tenant"))
        self._of_tenant, self._of_course = Lookup(query), Lookup(query.where(bindparam("course") == _COURSE))

    def __call__(self, connection: Connection, scope: Scope, job_id: str) -> Row[Any]:
        lookup = self._of_tenant if scope.course_id is None else self._of_course
        row: Row[Any] | None = lookup.first(
            connection, job=job_id, tenant=scope.tenant_id, course=scope.course_id
        )
        if row is None or (row.kind == "draft" and row.session != scope.session):
            raise not_found("job")
        return row


job_row_in = JobLookup()


def get_job(connection: Connection, scope: Scope, job_id: str) -> Job:
    return as_job(job_row_in(connection, scope, job_id))


def list_jobs(
    connection: Connection,
    scope: Scope,
    window: Window,
    *,
    ids: Sequence[str] | None = None,
    state: State | None = None,
) -> Page[Job]:
    query = select(jobs).where(visible(scope))
    if ids is not None:
        query = query.where(jobs.c.id.in_(ids))
    if state is not None:
        query = query.where(jobs.c.state == state)
    rows, cursor = read_page(connection, query, [jobs.c.id], window, descending=True)
    return Page[Job](items=[as_job(row) for row in rows], next=cursor)


_BACKLOG = Lookup(
    select(func.count().label("jobs")).where(
        jobs.c.tenant_id == bindparam("tenant"), jobs.c.state == "queued", jobs.c.queue == bindparam("queue")
    )
)


def backlog(connection: Connection, scope: Scope, queue: Queue) -> int:
    return int(_BACKLOG.first(connection, tenant=scope.tenant_id, queue=queue).jobs)


def cancel_job(connection: Connection, scope: Scope, job_id: str) -> Job:
    """A running job stops at its next renewal of the lease. Cancelling twice is no error."""
    if job_row_in(connection, scope, job_id).kind != "draft":
        scope.require_write()
    cancel_jobs(connection, visible(scope) & (jobs.c.id == job_id))
    job = get_job(connection, scope, job_id)
    if job.state != "cancelled":
        raise Refusal(409, "job_finished", f"The job has already {job.state}.")
    return job


def cancel_jobs(connection: Connection, which: ColumnElement[bool]) -> None:
    end_jobs(connection, cancelling(which), {})


def cancelling(which: ColumnElement[bool]) -> Update:
    """A statement for `end_jobs`."""
    return ending(which & UNINDEXED_STATE.in_(UNFINISHED)).values(state="cancelled")


def retry_job(connection: Connection, scope: Scope, job_id: str) -> tuple[Job, list[Message]]:
    """Queues a failed or cancelled job again. One that is under way is left as it is."""
    job = get_job(connection, scope, job_id)
    if job.state == "succeeded":
        raise Refusal(409, "job_finished", "The job has already succeeded.")
    if job.kind == "archive" and job.state not in UNFINISHED:
        raise Refusal(409, "archive_deleted", "A course archive is not kept. Upload it again.")
    messages = retry_jobs(connection, jobs.c.id == job_id)
    return get_job(connection, scope, job_id), messages


def retry_jobs(connection: Connection, which: ColumnElement[bool]) -> list[Message]:
    requeue = (
        update(jobs)
        .where(which, UNINDEXED_STATE.in_(["failed", "cancelled"]))
        .values(state="queued", queued_at=now(), max_attempts=jobs.c.attempts + MAX_ATTEMPTS, progress=0)
        .values(dict.fromkeys(["analyzer", "error_code", "error_message", "started_at", "finished_at"]))
        .returning(jobs.c.id, jobs.c.queue)
    )
    return [Message(*row) for row in connection.execute(requeue)]


def ending(which: ColumnElement[bool]) -> Update:
    """The statement that `end_jobs` runs."""
    return (
        update(jobs)
        .where(which)
        .values(finished_at=now(), lease_until=None)
        .returning(*jobs.c["id", "tenant_id", "kind", "state", "document_id", "version", "batch_id"])
    )


def end_jobs(connection: Connection, statement: Update, values: dict[str, Any]) -> int:
    """Every way of ending a job comes through here, so that none forgets the event or keeps an archive."""
    ended = connection.execute(statement, values).all()
    record_events(
        connection,
        [
            {
                "tenant_id": job.tenant_id,
                "type": f"job.{job.state}",
                "job_id": job.id,
                "document_id": job.document_id,
                "version": job.version,
                "batch_id": job.batch_id,
            }
            for job in ended
            if job.kind != "draft"
        ],
    )
    if archives := [job.batch_id for job in ended if job.kind == "archive"]:
        connection.execute(delete(archive_chunks).where(archive_chunks.c.batch_id.in_(archives)))
        note_erasure(connection)
    return len(ended)
