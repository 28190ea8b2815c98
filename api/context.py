"""What a route works with."""

from dataclasses import dataclass

from flask import current_app

from api.rate_limit import RateLimit
from api.throttle import Throttle
from shared.queue import QueueClient
from shared.settings import Settings
from shared.storage.database import Database

EXTENSION = "lesbar"


@dataclass(frozen=True, slots=True)
class Backend:
    settings: Settings
    database: Database
    queue: QueueClient
    rate_limit: RateLimit
    throttle: Throttle

    def close(self) -> None:
        self.database.close()
        self.queue.close()


def backend() -> Backend:
    found: Backend = current_app.extensions[EXTENSION]
    return found
