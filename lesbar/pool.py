"""One Celery worker with its pool of processes, for one queue."""

import os
import sys
from typing import Any

from celery.bootsteps import StartStopStep

from shared.errors import SetupError
from shared.pulse import PULSE_SECONDS, pulse
from shared.queue import Queue
from worker.service.celery_app import app, settings, worker_arguments
from worker.service.tasks import QUEUE_VARIABLE, load_before_forking


def run_pool(queue: Queue, concurrency: int) -> None:
    class Pulse(StartStopStep):  # type: ignore[misc]
        """Celery runs it only while the worker is connected to Redis and its event loop turns."""

        requires = ("celery.worker.consumer.tasks:Tasks",)
        timer = None

        def start(self, consumer: Any) -> None:
            pulse(settings, queue)
            self.timer = consumer.timer.call_repeatedly(PULSE_SECONDS, pulse, (settings, queue))

        def stop(self, consumer: Any) -> None:
            if self.timer is not None:
                self.timer.cancel()

    # Here an error ends the worker. In Celery's signal it would be logged, and the worker would run on.
    try:
        load_before_forking()
    except (OSError, ValueError) as error:  # no submission has been read yet, so the words are safe to show
        raise SetupError(f"The parser or the models cannot be loaded: {error}") from error
    app.steps["consumer"].add(Pulse)
    os.environ[QUEUE_VARIABLE] = queue
    # Celery's banner and farewell are not JSON, and nothing else belongs there.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    app.worker_main(worker_arguments(queue, concurrency))
