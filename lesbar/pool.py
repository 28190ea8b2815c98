"""One Celery worker with its pool of processes, for one queue."""

import os
import sys
from typing import Any

from celery import signals
from celery.bootsteps import StartStopStep

from shared.errors import SetupError
from shared.logs import configure_logging
from shared.pulse import PULSE_SECONDS, pulse
from shared.queue import BULK, Queue
from worker.celery_app import app, settings, worker_arguments
from worker.tasks import load_before_forking

# A quarter of a core that an interactive job also wants: enough to keep a lease on a busy machine.
BULK_NICENESS = 5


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
    signals.setup_logging.connect(lambda **_: configure_logging(settings.log_level), weak=False)
    if queue == BULK:
        signals.worker_process_init.connect(lambda **_: os.nice(BULK_NICENESS), weak=False)
    # Celery's banner and farewell are not JSON, and nothing else belongs there.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    app.worker_main(worker_arguments(queue, concurrency))
