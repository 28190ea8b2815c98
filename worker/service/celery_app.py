"""The Celery app. Each queue has workers of its own, so that an import can never occupy the teachers'."""

from shared.queue import BULK, Queue, make_celery
from shared.settings import Settings

# How long a job that ignores its timeout gets before its process is killed.
KILL_AFTER_SECONDS = 30

settings = Settings()
app = make_celery(settings)
app.conf.update(
    include=["worker.service.tasks"],
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    # Only with late acknowledgement does a busy process leave the next message to an idle one.
    task_acks_late=True,
    worker_cancel_long_running_tasks_on_connection_loss=False,
    task_soft_time_limit=settings.job_timeout_seconds,
    task_time_limit=settings.job_timeout_seconds + KILL_AFTER_SECONDS,
    # A child may have to load a parser before it reports.
    worker_proc_alive_timeout=300,
    worker_enable_remote_control=False,
)


def worker_arguments(queue: Queue, concurrency: int) -> list[str]:
    """For `app.start`."""
    return [
        "worker",
        f"--queues={queue}",
        f"--hostname={queue}@%h",
        f"--concurrency={concurrency}",
        # In an import the next message should be at hand when a job ends.
        f"--prefetch-multiplier={2 if queue == BULK else 1}",
        "--without-gossip",
        "--without-mingle",
        "--without-heartbeat",
    ]
