"""Keeping a lease while its job runs."""

import logging
import threading
from contextvars import copy_context
from typing import Self

from sqlalchemy.exc import SQLAlchemyError

from shared.storage.database import Database
from shared.storage.leases import Lease, LeaseLost, renew

# Also how soon progress shows and a cancelled job stops.
MAX_INTERVAL_SECONDS = 1.0

log = logging.getLogger(__name__)


class Heartbeat:
    """Renews from a thread, since one step, such as reading a large PDF, can outlast a lease.

    It dies or freezes with its process. A job that ends within the first interval costs no renewal.
    """

    def __init__(self, database: Database, lease: Lease, seconds: float) -> None:
        self._database, self._lease, self._seconds = database, lease, seconds
        self._progress = 0.0
        self._lost = False
        self._done = threading.Event()
        self._thread = threading.Thread(target=copy_context().run, args=[self._beat], daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()
        self._thread.join()

    def report(self, progress: float) -> None:
        """Raises `LeaseLost` once the job is no longer this worker's."""
        if self._lost:
            raise LeaseLost
        self._progress = round(min(progress, 0.99), 3)

    def _beat(self) -> None:
        while not self._done.wait(min(self._seconds / 4, MAX_INTERVAL_SECONDS)):
            try:
                with self._database.read() as connection:
                    renew(connection, self._lease, self._seconds, self._progress)
            except LeaseLost:
                self._lost = True
                return
            except SQLAlchemyError as error:
                log.warning("The lease could not be renewed: %s", error)
