"""Signs of life from the parts that answer no HTTP."""

from shared.queue import QUEUES, Queue, QueueClient
from shared.settings import Settings

PULSE_SECONDS = 5
_READY = "lesbar:ready:{}"


def pulse(settings: Settings, part: str) -> None:
    """Touches the part's file, if the operator has named a folder for it."""
    if settings.pulse_folder is not None:
        settings.pulse_folder.mkdir(parents=True, exist_ok=True)
        (settings.pulse_folder / part).touch()


def announce_worker(client: QueueClient, queue: Queue) -> None:
    """From a process that has analysed a text and takes this queue's jobs."""
    client.redis.set(_READY.format(queue), 1, ex=3 * PULSE_SECONDS)


def queues_without_worker(client: QueueClient) -> list[Queue]:
    return [queue for queue in QUEUES if not client.redis.exists(_READY.format(queue))]
