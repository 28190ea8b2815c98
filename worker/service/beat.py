"""The periodic work: the sweeper, webhooks and retention. It loads no model."""

import logging
import signal
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from functools import partial
from typing import Any

from celery.beat import ScheduleEntry, Scheduler, Service

from shared.queue import QueueClient
from shared.settings import Settings
from shared.storage.database import Database
from shared.storage.retention import apply_retention, clear_away
from shared.storage.scrubbing import scrub
from worker.service.sweeper import Sweeper
from worker.service.webhooks import Courier

log = logging.getLogger(__name__)


class LocalScheduler(Scheduler):  # type: ignore[misc]
    """Runs each entry in a thread. Sent through Redis, the sweeper would share the faults that it mends."""

    producer = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._threads = ThreadPoolExecutor(max(len(self.schedule), 1))
        self._runs: dict[str, Future[None]] = {}

    def install_default_entries(self, data: Any) -> None:
        """Celery's own entry cleans a result backend, and there is none."""

    def apply_entry(self, entry: ScheduleEntry, producer: None = None) -> None:
        if entry.name not in self._runs or self._runs[entry.name].done():
            self._runs[entry.name] = self._threads.submit(_run, entry.name, *entry.args)

    def close(self) -> None:
        self._threads.shutdown()


def _run(name: str, chore: Callable[[], None]) -> None:
    try:
        chore()
    except Exception:
        log.exception("Periodic work failed", extra={"chore": name})


def run_beat(settings: Settings | None = None) -> None:
    """Blocks until SIGTERM or SIGINT. More than one may run, though one is enough."""
    settings = settings or Settings()
    with (
        closing(Database(settings)) as database,
        closing(QueueClient(settings)) as queue,
        closing(Courier(database, queue, settings.webhook_networks)) as courier,
    ):
        interval = settings.sweep_seconds
        chores = {
            "sweep": (interval, Sweeper(database, queue, interval).sweep),
            "webhooks": (min(interval, 1), courier.dispatch),
            "clear_away": (interval * 12, partial(clear_away, database, settings)),
            "retention": (interval * 120, partial(apply_retention, database, settings)),
            "scrub": (interval * 24, partial(scrub, database, whatever_the_size=True)),
        }
        queue.celery.conf.beat_schedule = {
            name: {"task": name, "schedule": timedelta(seconds=seconds), "args": [chore]}
            for name, (seconds, chore) in chores.items()
        }
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        Service(queue.celery, scheduler_cls=LocalScheduler).start()
