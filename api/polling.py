"""Long polling."""

import time
from collections.abc import Callable
from typing import TypeVar

from sqlalchemy import Connection

from api.context import backend
from api.requests import MAX_WAIT_SECONDS
from shared.endings import await_end

Thing = TypeVar("Thing")

MIN_PAUSE_SECONDS = 0.01
# A job's worker signals its end, so looking again is only for what else may end it.
MIN_PAUSE_FOR_JOB_SECONDS = 0.2
MAX_PAUSE_SECONDS = 0.5


def poll(
    read: Callable[[Connection], Thing],
    is_over: Callable[[Thing], bool],
    seconds: float,
    job_id: str | None = None,
) -> Thing:
    """Looks again after a fifth of the time waited so far, or when that job's worker signals its end.

    It holds no connection in between.
    """
    service, started = backend(), time.monotonic()

    def look() -> Thing:
        with service.database.read() as connection:
            return read(connection)

    if is_over(thing := look()) or not seconds:
        return thing
    with service.throttle.patience(min(seconds, MAX_WAIT_SECONDS)) as patience:
        while not is_over(thing) and (waited := time.monotonic() - started) < patience:
            shortest = MIN_PAUSE_SECONDS if job_id is None else MIN_PAUSE_FOR_JOB_SECONDS
            pause = min(max(waited / 5, shortest), MAX_PAUSE_SECONDS, patience - waited)
            if job_id is None:
                time.sleep(pause)
            else:
                await_end(service.queue, job_id, pause)
            thing = look()
    return thing
