"""The jobs that wait, across all tenants: for the sweeper, readiness and metrics."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, Connection, exists, func, select, update

from shared.queue import Message, Queue
from shared.storage.clock import now
from shared.storage.jobs import UNINDEXED_STATE
from shared.storage.tables import jobs

IDS_AT_ONCE = 500


def _queued(queue: Queue) -> ColumnElement[bool]:
    return (jobs.c.state == "queued") & (jobs.c.queue == queue)


def count_jobs(connection: Connection, queue: Queue, state: str) -> int:
    return connection.execute(
        select(func.count()).where(jobs.c.state == state, jobs.c.queue == queue)
    ).scalar_one()


def queued_ids(connection: Connection, queue: Queue, older_than_seconds: float) -> set[str]:
    old_enough = jobs.c.queued_at < now(-older_than_seconds)
    return set(connection.scalars(select(jobs.c.id).where(_queued(queue), old_enough)))


def longest_wait(connection: Connection, queue: Queue) -> float:
    """In seconds; 0 if nothing waits."""
    oldest, present = connection.execute(
        select(func.min(jobs.c.queued_at), now()).where(_queued(queue))
    ).one()
    return 0 if oldest is None else max((present - oldest).total_seconds(), 0)


def is_stuck(connection: Connection, queue: Queue, seconds: float) -> bool:
    """Work has waited this long while no worker held or ended a job. A long backlog alone is not stuck."""
    running = (jobs.c.state == "running") & (jobs.c.queue == queue)
    long_ago = now(-seconds)
    abandoned = exists().where(running, jobs.c.lease_until < long_ago)
    waiting = exists().where(_queued(queue), jobs.c.queued_at < long_ago)
    working = exists().where(running, jobs.c.lease_until > now())
    worked = exists().where(
        jobs.c.queue == queue, jobs.c.finished_at > long_ago, UNINDEXED_STATE != "cancelled"
    )
    return bool(connection.scalar(select(abandoned | (waiting & ~working & ~worked))))


def requeue_lost(connection: Connection, ids: Collection[str], seconds: float) -> list[Message]:
    """Of these jobs, those that still wait and that nobody has sent within `seconds`, oldest first."""
    ordered, messages = sorted(ids), []
    for first in range(0, len(ordered), IDS_AT_ONCE):
        requeue = (
            update(jobs)
            .where(jobs.c.id.in_(ordered[first : first + IDS_AT_ONCE]), UNINDEXED_STATE == "queued")
            .where(func.coalesce(jobs.c.resent_at, jobs.c.queued_at) < now(-seconds))
            .values(resent_at=now())
            .returning(jobs.c.id, jobs.c.queue)
        )
        messages += sorted(Message(*row) for row in connection.execute(requeue))
    return messages
