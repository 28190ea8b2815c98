"""The Celery task, and what each process sets up for it."""

from functools import cache
from typing import Any

from celery import signals

from shared.logs import log_context
from shared.queue import RUN_JOB, QueueClient
from shared.storage.database import Database
from worker.analysis import Analyzer
from worker.celery_app import app, settings
from worker.running import Runner


@cache
def analyzer() -> Analyzer:
    return Analyzer(settings)


@cache
def runner() -> Runner:
    return Runner(settings, Database(settings, ping=False), QueueClient(settings), analyzer().analyze)


def run_job(job_id: str) -> None:
    with log_context(job_id=job_id):
        runner().run(job_id)


def load_before_forking(**_: Any) -> None:
    """The children share the models' memory, and a replacement is ready at once. PyTorch would hang."""
    if settings.parser == "spacy":
        analyzer()


def load_in_child(**_: Any) -> None:
    runner()


app.task(run_job, name=RUN_JOB)
signals.worker_init.connect(load_before_forking)
signals.worker_process_init.connect(load_in_child)
