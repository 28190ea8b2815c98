"""A worker's hold on a job. Each write names the attempt, so a worker that lost its lease changes nothing."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, Float, bindparam, select, update

from shared.queue import BULK, Message, Queue
from shared.records import Failure
from shared.storage.clock import Now, now
from shared.storage.jobs import UNINDEXED_STATE, end_jobs, ending
from shared.storage.tables import jobs

WORKER_LOST = Failure(code="worker_lost", message="The worker died or stalled on each attempt at this job.")


class LeaseLost(BaseException):
    """The job was cancelled, erased or taken over. Not an Exception, so that no file reader catches it."""


@dataclass(frozen=True, slots=True)
class Lease:
    job_id: str
    attempt: int
    tenant_id: int
    queue: Queue
    submission_id: str | None
    batch_id: str | None
    document_id: str | None
    version: int | None
    target_level: Any
    features: bool

    @property
    def guard(self) -> dict[str, Any]:
        return {"job": self.job_id, "attempt": self.attempt}


_LEASE_END = Now(bindparam("seconds", type_=Float))
_HELD = (
    (jobs.c.id == bindparam("job"))
    & (jobs.c.attempts == bindparam("attempt"))
    & (UNINDEXED_STATE == "running")
)
_CLAIM = (
    update(jobs)
    .where(jobs.c.id == bindparam("job"), UNINDEXED_STATE == "queued")
    .values(state="running", attempts=jobs.c.attempts + 1, lease_until=_LEASE_END, started_at=now())
    .returning(*jobs.c["id", "attempts", "tenant_id", "queue", "submission_id", "batch_id"])
    .returning(*jobs.c["document_id", "version", "target_level", "features"])
)
_RENEW = update(jobs).where(_HELD).values(lease_until=_LEASE_END)
_HOLD = select(jobs.c.id).where(_HELD).with_for_update(key_share=True)
_END = ending(_HELD)


def claim(connection: Connection, job_id: str, seconds: float) -> Lease | None:
    """None for a duplicate message, or for a job that was cancelled or erased while it waited."""
    rows = connection.execute(_CLAIM, {"job": job_id, "seconds": seconds}).all()
    return Lease(*rows[0]) if rows else None


def renew(connection: Connection, lease: Lease, seconds: float, progress: float) -> None:
    if not connection.execute(_RENEW, lease.guard | {"seconds": seconds, "progress": progress}).rowcount:
        raise LeaseLost


def hold(connection: Connection, lease: Lease) -> None:
    """Keeps the job this worker's own until the transaction ends."""
    if connection.scalar(_HOLD, lease.guard) is None:
        raise LeaseLost


def succeed(connection: Connection, lease: Lease, analyzer: str | None) -> None:
    if not end_jobs(
        connection, _END, lease.guard | {"state": "succeeded", "progress": 1, "analyzer": analyzer}
    ):
        raise LeaseLost


def fail(connection: Connection, lease: Lease, failure: Failure, analyzer: str | None = None) -> None:
    """With `analyzer`, the input is at fault, and submitting it again makes no new job."""
    if not end_jobs(connection, _END, lease.guard | _failed(failure) | {"analyzer": analyzer}):
        raise LeaseLost


def release(connection: Connection, lease: Lease, failure: Failure) -> tuple[list[Message], int]:
    """Gives up this attempt. `failure` is recorded if it was the last."""
    hold(connection, lease)
    return _requeue_or_fail(connection, jobs.c.id == lease.job_id, failure)


def move_to_bulk(connection: Connection, lease: Lease) -> None:
    """For a job that turns out to be long. It keeps its number of attempts."""
    move = update(jobs).where(_HELD).values(state="queued", queue=BULK, max_attempts=jobs.c.max_attempts + 1)
    if not connection.execute(
        move.values(queued_at=now(), lease_until=None, progress=0), lease.guard
    ).rowcount:
        raise LeaseLost


def has_expired_leases(connection: Connection) -> bool:
    return connection.scalar(_EXPIRED.limit(1)) is not None


_EXPIRED = select(jobs.c.id).where(jobs.c.state == "running", jobs.c.lease_until < now())


def expire_leases(connection: Connection) -> tuple[list[Message], int]:
    """The jobs to send again, and how many had no attempt left."""
    # A locked job is being stored at this moment.
    expired = connection.scalars(_EXPIRED.with_for_update(skip_locked=True, key_share=True)).all()
    return _requeue_or_fail(connection, jobs.c.id.in_(expired), WORKER_LOST)


def _requeue_or_fail(
    connection: Connection, which: ColumnElement[bool], failure: Failure
) -> tuple[list[Message], int]:
    failed = end_jobs(connection, ending(which & (jobs.c.attempts >= jobs.c.max_attempts)), _failed(failure))
    requeue = (
        update(jobs)
        .where(which, UNINDEXED_STATE == "running")
        .values(state="queued", queued_at=now(), lease_until=None, progress=0)
        .returning(jobs.c.id, jobs.c.queue)
    )
    return [Message(*row) for row in connection.execute(requeue)], failed


def _failed(failure: Failure) -> dict[str, Any]:
    return {"state": "failed", "error_code": failure.code, "error_message": failure.message}
