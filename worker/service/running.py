"""One attempt at a job, from claiming it to storing how it ended."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from celery.exceptions import SoftTimeLimitExceeded
from sqlalchemy import Connection, bindparam, select
from sqlalchemy.exc import OperationalError

from shared.counters import count, count_attempt
from shared.endings import signal_end
from shared.errors import InputError
from shared.queue import BULK, INTERACTIVE, MAX_INTERACTIVE_CHARACTERS, Message, QueueClient
from shared.records import Failure
from shared.result import Result
from shared.settings import Settings
from shared.storage import leases
from shared.storage.database import Database
from shared.storage.leases import Lease, LeaseLost
from shared.storage.lookup import Lookup
from shared.storage.memos import Earlier, find_earlier, store_memo
from shared.storage.results import current_analyzer, store_result
from shared.storage.scrubbing import scrub
from shared.storage.tables import submissions
from worker.extract.blocks import Source
from worker.memo import Memo
from worker.service.expanding import expand_archive
from worker.service.heartbeat import Heartbeat
from worker.service.sources import stored_source

Value = TypeVar("Value")

INTERNAL_ERROR = Failure(
    code="internal_error", message="Lesbar failed on this job. The log has the job's id."
)
TIMED_OUT = Failure(code="timed_out", message="The job ran longer than this service allows.")
DATABASE_PATIENCE_SECONDS = 60

# An interactive job that has used this much CPU time on reading its file moves to the bulk queue.
INTERACTIVE_SECONDS = 0.6

_SOURCE = Lookup(select(submissions).where(submissions.c.id == bindparam("submission")))

log = logging.getLogger(__name__)


class _TooLong(BaseException):
    """Not an Exception, so that no file reader catches it."""


class _Watch:
    """Follows an analysis, and stops one that would hold up the interactive queue."""

    def __init__(self, heartbeat: Heartbeat, is_interactive: bool) -> None:
        self._heartbeat, self._is_interactive = heartbeat, is_interactive
        self._began: float | None = None

    def progress(self, share: float) -> None:
        self._heartbeat.report(share)
        self._began = self._began or time.thread_time()
        if self._is_interactive and time.thread_time() - self._began > INTERACTIVE_SECONDS:
            raise _TooLong

    def sized(self, characters: int) -> None:
        if self._is_interactive and characters > MAX_INTERACTIVE_CHARACTERS:
            raise _TooLong
        # A text of this size is done soon, however slow the parser.
        self._is_interactive = False


@dataclass(frozen=True)
class Runner:
    settings: Settings
    database: Database
    queue: QueueClient
    analyze: Callable[..., Result]

    def run(self, job_id: str, ready: Result | None = None) -> Lease | None:
        """Returns the lease if the attempt succeeded. A result that is `ready` is only stored."""
        lease = _patiently(lambda: self._claim(job_id))
        if lease is None:
            count(self.queue, {"unclaimed": 1})
            return None
        started = time.monotonic()
        try:
            if ready:
                outcome = self._attempt(lease, partial(self._store, lease, ready))
            else:
                with Heartbeat(self.database, lease, self.settings.lease_seconds) as heartbeat:
                    work = self._analyse if lease.batch_id is None else self._expand
                    outcome = self._attempt(lease, partial(work, lease, heartbeat))
        except LeaseLost:
            outcome = "lease_lost"
        seconds = time.monotonic() - started
        with self.queue.commands() as pipeline:
            signal_end(pipeline, job_id)
            count_attempt(pipeline, lease.queue, outcome, seconds)
        log.info(
            "Attempt ended", extra={"outcome": outcome, "attempt": lease.attempt, "ms": round(seconds * 1000)}
        )
        if lease.batch_id is not None:
            scrub(self.database)
        return lease if outcome == "succeeded" else None

    def _claim(self, job_id: str) -> Lease | None:
        with self.database.read() as connection:
            return leases.claim(connection, job_id, self.settings.lease_seconds)

    def _attempt(self, lease: Lease, work: Callable[[str], None]) -> str:
        analyzer, write = current_analyzer(self.settings), self.database.write
        try:
            work(analyzer)
        except _TooLong:
            _patiently(lambda: write(leases.move_to_bulk, lease))
            self.queue.send([Message(lease.job_id, BULK, MAX_INTERACTIVE_CHARACTERS)])
            return "moved"
        except Exception as error:
            # A file reader may have taken the timeout for a fault of the file.
            if _is_timeout(error):
                _patiently(lambda: write(leases.fail, lease, TIMED_OUT))
                return "failed"
            if isinstance(error, InputError):
                failure = Failure(code=error.code, message=error.message)
                _patiently(lambda: write(leases.fail, lease, failure, analyzer))
                return "failed"
            log.exception("The attempt raised an error")
            messages, _ = _patiently(lambda: write(leases.release, lease, INTERNAL_ERROR))
            self.queue.send(messages)
            return "error"
        return "succeeded"

    def _expand(self, lease: Lease, heartbeat: Heartbeat, analyzer: str) -> None:
        _patiently(lambda: expand_archive(self.database, self.queue, lease, analyzer, heartbeat.report))

    def _store(self, lease: Lease, result: Result, analyzer: str) -> None:
        _patiently(lambda: self.database.write(store_result, lease, result, analyzer))

    def _analyse(self, lease: Lease, heartbeat: Heartbeat, analyzer: str) -> None:
        source, earlier = _patiently(lambda: self._source(lease, analyzer))
        watch, memo = _Watch(heartbeat, lease.queue == INTERACTIVE), Memo(earlier and earlier.content)
        result = self.analyze(
            source, features=lease.features, progress=watch.progress, sized=watch.sized, memo=memo
        )

        def store(connection: Connection) -> None:
            store_result(connection, lease, result, analyzer)
            if earlier:
                store_memo(connection, lease, earlier, memo.encode(), analyzer)

        _patiently(lambda: self.database.write(store))

    def _source(self, lease: Lease, analyzer: str) -> tuple[Source, Earlier | None]:
        with self.database.read() as connection:
            row = _SOURCE.first(connection, submission=lease.submission_id)
            if row is None:
                raise LeaseLost
            if row.error_code is not None:
                raise InputError(row.error_code, row.error_message)
            source = stored_source(row)
            text = source.content if isinstance(source.content, str) else ""
            return source, find_earlier(connection, lease, text, analyzer)


def _patiently(operation: Callable[[], Value]) -> Value:
    """Waits out a restart of the database, which should cost neither an attempt nor a finished analysis."""
    deadline = time.monotonic() + DATABASE_PATIENCE_SECONDS
    while True:
        try:
            return operation()
        except OperationalError as error:
            if time.monotonic() > deadline:
                raise
            log.warning("The database cannot be reached: %s", error)
            time.sleep(1)


def _is_timeout(error: BaseException | None) -> bool:
    return error is not None and (isinstance(error, SoftTimeLimitExceeded) or _is_timeout(error.__context__))
