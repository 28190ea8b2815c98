"""Sending again the jobs whose lease ran out or whose message was lost."""

import logging

from redis import RedisError

from shared.counters import count
from shared.queue import QUEUES, Message, Queue, QueueClient
from shared.storage import backlog, leases
from shared.storage.database import Database
from shared.storage.scrubbing import scrub

log = logging.getLogger(__name__)


class Sweeper:
    """A job's age cannot tell a lost message from one deep in a backlog, so the queue itself is asked.

    A waiting job is also absent from the queue just before it is sent and just after a worker has taken
    its message. It counts as lost only when it is older than a sweep and two in a row miss it.
    """

    def __init__(self, database: Database, queue: QueueClient, interval_seconds: float) -> None:
        self.database, self.queue, self.interval_seconds = database, queue, interval_seconds
        self.missed: dict[Queue, set[str]] = {name: set() for name in QUEUES}

    def sweep(self) -> None:
        self._expire_leases()
        try:
            for name in QUEUES:
                self._resend_lost(name)
        except RedisError as error:
            self.queue.pause(error)

    def _expire_leases(self) -> None:
        with self.database.read() as connection:
            if not leases.has_expired_leases(connection):
                return
        messages, failed = self.database.write(leases.expire_leases)
        self._send(messages, "lease_expired")
        if failed:
            log.error("Jobs failed after their last attempt", extra={"count": failed})
            count(self.queue, {"abandoned": failed})
            # One of them may have been an archive.
            scrub(self.database)

    def _resend_lost(self, name: Queue) -> None:
        missed_before, self.missed[name] = self.missed[name], set()
        # In this order, since jobs that start in between must not look like lost ones.
        length = self.queue.length(name)
        with self.database.read() as connection:
            if backlog.count_jobs(connection, name, "queued") <= length:
                return
            queued = backlog.queued_ids(connection, name, self.interval_seconds)
        missed = queued - self.queue.waiting_ids(name)
        self.missed[name] = missed - missed_before
        if lost := missed & missed_before:
            self._send(
                self.database.write(backlog.requeue_lost, lost, self.interval_seconds / 2), "message_lost"
            )

    def _send(self, messages: list[Message], reason: str) -> None:
        if sent := self.queue.send(messages):
            log.warning("Jobs sent again", extra={"reason": reason, "count": sent})
            count(self.queue, {f"resent:{reason}": sent})
