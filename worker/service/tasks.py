"""The Celery task, and what each process sets up for it."""

import logging
import os
import threading
import time
from contextlib import suppress
from functools import cache
from typing import Any, cast

from celery import signals
from redis import RedisError
from sqlalchemy.exc import OperationalError

from shared.logs import configure_logging, log_context
from shared.pulse import PULSE_SECONDS, announce_worker
from shared.queue import BULK, RUN_JOB, Queue, QueueClient
from shared.storage.database import Database
from worker.analysis import Analyzer
from worker.service.celery_app import app, settings
from worker.service.companions import run_companions
from worker.service.running import Runner

# Names the pool's queue. A spawned child, as on macOS, inherits nothing but the environment.
QUEUE_VARIABLE = "LESBAR_POOL_QUEUE"
# A quarter of a core that an interactive job also wants: enough to keep a lease on a busy machine.
BULK_NICENESS = 5
COMPANIONS_SECONDS = 300

log = logging.getLogger(__name__)


@cache
def analyzer() -> Analyzer:
    return Analyzer(settings)


@cache
def runner() -> Runner:
    return Runner(settings, Database(settings, ping=False), QueueClient(settings), analyzer().analyze)


def run_job(job_id: str) -> None:
    started = time.monotonic()
    with log_context(job_id=job_id):
        lease = runner().run(job_id)
    # Companions share this task's time limit, so ample time must be left.
    has_time = settings.job_timeout_seconds - (time.monotonic() - started) > COMPANIONS_SECONDS
    if lease and lease.queue == BULK and has_time and not runner().queue.paused:
        try:
            run_companions(runner(), lease.tenant_id, analyzer().analyze_each)
        except RedisError as error:
            runner().queue.pause(error)
        except OperationalError as error:
            log.warning("The database cannot be reached: %s", error)


def load_before_forking(**_: Any) -> None:
    """The children share the models' memory, and a replacement is ready at once. PyTorch would hang."""
    if settings.parser == "spacy":
        analyzer()


def set_up_logging(**_: Any) -> None:
    configure_logging(settings.log_level)


def set_up_child(**_: Any) -> None:
    queue = cast(Queue, os.environ[QUEUE_VARIABLE])
    if queue == BULK:
        os.nice(BULK_NICENESS)
    # Loading analyses a text, so a child that gets past this line can finish a job.
    client = runner().queue
    threading.Thread(target=_keep_announcing, args=[client, queue], daemon=True).start()


def _keep_announcing(client: QueueClient, queue: Queue) -> None:
    while True:
        with suppress(RedisError):
            announce_worker(client, queue)
        time.sleep(PULSE_SECONDS / 5)


app.task(run_job, name=RUN_JOB)
signals.worker_init.connect(load_before_forking)
signals.setup_logging.connect(set_up_logging)
signals.worker_process_init.connect(set_up_child)
