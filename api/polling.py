"""Long polling."""

import time
from collections.abc import Callable
from typing import TypeVar

from sqlalchemy import Connection

from api.context import backend
from api.requests import MAX_WAIT_SECONDS

Thing = TypeVar("Thing")

MIN_PAUSE_SECONDS = 0.01
MAX_PAUSE_SECONDS = 0.5


def poll(read: Callable[[Connection], Thing], is_over: Callable[[Thing], bool], seconds: float) -> Thing:
    """Looks again after a fifth of the time waited so far. It holds no connection in between."""
    started = time.monotonic()
    with backend().throttle.patience(min(seconds, MAX_WAIT_SECONDS)) as patience:
        while True:
            with backend().database.read() as connection:
                thing = read(connection)
            waited = time.monotonic() - started
            if is_over(thing) or waited >= patience:
                return thing
            time.sleep(min(max(waited / 5, MIN_PAUSE_SECONDS), MAX_PAUSE_SECONDS, patience - waited))
