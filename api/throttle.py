"""Keeping one tenant, or many waiting clients, from using up the service."""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from shared.queue import BULK, INTERACTIVE, MAX_INTERACTIVE_CHARACTERS, Queue
from shared.refusals import Refusal
from shared.settings import Settings
from shared.storage.database import Database
from shared.storage.jobs import backlog
from shared.storage.scope import Scope

# With this many jobs waiting, a tenant is importing, whether or not it says so.
INTERACTIVE_BACKLOG = 10
BACKLOG_RETRY_SECONDS = 10
# Counting a long backlog costs more than a submission. Far from the limit, a count a second will do.
RECOUNT_SECONDS = 1
RECOUNT_MARGIN = 2000


class Throttle:
    def __init__(self, settings: Settings, database: Database) -> None:
        self._database = database
        self._backlog_limit = settings.backlog_limit
        self._backlogs: dict[tuple[int, Queue], tuple[float, int]] = {}
        self._waiting_room = threading.Semaphore(settings.api_threads // 2)

    def queue_for(self, scope: Scope, priority: Queue | None, characters: int) -> Queue:
        if characters > MAX_INTERACTIVE_CHARACTERS:
            return BULK
        if priority is not None:
            return priority
        with self._database.read() as connection:
            return INTERACTIVE if backlog(connection, scope, INTERACTIVE) < INTERACTIVE_BACKLOG else BULK

    def admit(self, scope: Scope, queue: Queue, jobs: int) -> int:
        """Returns how many of the sender's jobs these wait behind. A teacher's pass the tenant's import.

        Each queue has the limit to itself, so that a full import does not lock out the teachers.
        """
        counted_at, waiting = self._backlogs.get((scope.tenant_id, queue), (-math.inf, 0))
        if (
            (queue == INTERACTIVE and waiting < RECOUNT_MARGIN)
            or time.monotonic() > counted_at + RECOUNT_SECONDS
            or waiting + jobs + RECOUNT_MARGIN > self._backlog_limit
        ):
            with self._database.read() as connection:
                counted_at, waiting = time.monotonic(), backlog(connection, scope, queue)
        # An empty queue takes any batch, or one larger than the limit could never be sent.
        if waiting and waiting + jobs > self._backlog_limit:
            message = f"{waiting} of this tenant's jobs are waiting, and the limit is {self._backlog_limit}."
            raise Refusal(429, "backlog_full", message, BACKLOG_RETRY_SECONDS)
        self._backlogs[scope.tenant_id, queue] = counted_at, waiting + jobs
        return 0 if scope.session and queue == BULK else waiting

    @contextmanager
    def patience(self, seconds: float) -> Iterator[float]:
        """How long this request may wait: not at all when half of the threads already do."""
        if not self._waiting_room.acquire(blocking=False):
            yield 0
            return
        try:
            yield seconds
        finally:
            self._waiting_room.release()
