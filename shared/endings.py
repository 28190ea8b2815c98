"""A signal from the worker that ends a job to the long poll that waits for it.

It only shortens the wait. SQL says whether the job has ended, and a poll that gets no signal looks again.
"""

import time

from redis import RedisError
from redis.client import Pipeline

from shared.queue import QueueClient

# A list and no channel, so that a signal is not lost between a poll's look at SQL and its wait.
_KEY = "lesbar:ended:{}"
_KEPT_SECONDS = 2


def signal_end(pipeline: Pipeline, job_id: str) -> None:
    pipeline.rpush(_KEY.format(job_id), 1)
    pipeline.expire(_KEY.format(job_id), _KEPT_SECONDS)


def await_end(queue: QueueClient, job_id: str, seconds: float) -> None:
    """Returns at the signal, or after about that long. `seconds` must be under Redis's timeout."""
    if queue.paused:
        time.sleep(seconds)
        return
    try:
        # To Redis, a timeout of 0 is none.
        queue.redis.blpop([_KEY.format(job_id)], max(seconds, 0.01))
    except RedisError as error:
        queue.pause(error)
