"""The queues in Redis. A message is a job's id and nothing else; SQL is the record."""

import logging
import re
import time
from bisect import bisect
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import compress
from typing import Final, Literal, NamedTuple, cast

from celery import Celery
from kombu.exceptions import KombuError
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.client import Pipeline
from redis.retry import Retry

from shared.settings import Settings

Queue = Literal["interactive", "bulk"]
INTERACTIVE: Final = "interactive"
BULK: Final = "bulk"
QUEUES: tuple[Queue, ...] = (INTERACTIVE, BULK)

# A longer text takes a worker over half a second, so it goes to the bulk queue.
MAX_INTERACTIVE_CHARACTERS = 50_000

# A queue has lanes, and a worker takes from the first that is not empty. A job goes one lane further back
# for each of these numbers that its pages and its sender's waiting jobs reach, so senders take turns.
LANE_BOUNDS = (1, 3, 10, 30, 100, 500, 2000, 8000)
PAGE_CHARACTERS = 5000
LANES = range(len(LANE_BOUNDS) + 1)

RUN_JOB = "lesbar.run_job"
TIMEOUT_SECONDS = 2
# After a failure Redis is left alone for this long, or a frozen one would delay every request.
PAUSE_SECONDS = 3
MESSAGES_AT_ONCE = 2000
_TASK_ID = re.compile(rb'"correlation_id": ?"(\w+)"')

log = logging.getLogger(__name__)


class Message(NamedTuple):
    job_id: str
    queue: Queue
    # Of the text, where that is known.
    characters: int = 0


def lane_keys(queue: Queue) -> list[str]:
    """The lists in Redis, as Celery names them."""
    return [f"{queue}:{lane}" if lane else queue for lane in LANES]


def make_celery(settings: Settings) -> Celery:
    celery = Celery("lesbar", set_as_current=False, fixups=[])
    url = settings.redis
    if url.startswith("unix://"):
        url = re.sub(r"(?<=[?&])db=", "virtual_host=", url.replace("unix://", "redis+socket://", 1))
    elif url.startswith("rediss://") and "ssl_cert_reqs" not in url:
        # Celery would accept any certificate.
        url += f"{'&' if '?' in url else '?'}ssl_cert_reqs=required"
    celery.conf.update(
        broker_url=url,
        # Unlike `broker_url`, these do not yield to another program's CELERY_BROKER_URL.
        broker_read_url=url,
        broker_write_url=url,
        broker_transport_options={
            "socket_timeout": TIMEOUT_SECONDS,
            "socket_connect_timeout": TIMEOUT_SECONDS,
            "max_retries": 0,
            "priority_steps": list(LANES),
            "sep": ":",
            # Leases do the work of Celery's list of unacknowledged messages. With that list, a worker
            # whose acknowledgement fails while Redis is away never frees its slot, and goes deaf.
            "ack_emulation": False,
        },
        task_publish_retry=False,
        task_ignore_result=True,
        task_default_queue=INTERACTIVE,
    )
    return celery


class QueueClient:
    """Connects on first use."""

    def __init__(self, settings: Settings) -> None:
        self.celery = make_celery(settings)
        self.redis = Redis.from_url(
            settings.redis,
            socket_timeout=TIMEOUT_SECONDS,
            socket_connect_timeout=TIMEOUT_SECONDS,
            retry=Retry(NoBackoff(), 0),
            # A long poll holds one. Running out would look as if Redis were away.
            max_connections=settings.api_threads + 100,
        )
        self._paused_until = 0.0

    @property
    def paused(self) -> bool:
        return time.monotonic() < self._paused_until

    def pause(self, error: Exception) -> None:
        self._paused_until = time.monotonic() + PAUSE_SECONDS
        log.warning("Redis cannot be reached: %s", error)

    @contextmanager
    def commands(self) -> Iterator[Pipeline]:
        """Sends the block's commands in one round trip. They are dropped while Redis is away."""
        with self.redis.pipeline(transaction=False) as pipeline:
            yield pipeline
            if not self.paused:
                try:
                    pipeline.execute()
                except RedisError as error:
                    self.pause(error)

    def send(self, messages: Iterable[Message], behind: int = 0) -> int:
        """Returns how many went out. It never raises: the sweeper sends the rest.

        `behind` is how many of the sender's jobs already wait.
        """
        sent, messages = 0, list(messages)
        if not messages or self.paused:
            return 0
        try:
            with self.celery.producer_or_acquire() as producer:
                for job_id, queue, characters in messages:
                    self.celery.send_task(
                        RUN_JOB,
                        [job_id],
                        task_id=job_id,
                        queue=queue,
                        priority=bisect(LANE_BOUNDS, behind + sent + characters // PAGE_CHARACTERS),
                        producer=producer,
                        ignore_result=True,
                    )
                    sent += 1
        except (KombuError, RedisError, OSError) as error:
            self.pause(error)
        return sent

    def peek(self, queue: Queue, most: int) -> tuple[str, dict[str, bytes]]:
        """The first lane that is not empty, and its next messages in order, by job id."""
        with self.redis.pipeline(transaction=False) as pipeline:
            for key in lane_keys(queue):
                pipeline.lrange(key, -most, -1)
            lanes = zip(lane_keys(queue), pipeline.execute(), strict=True)
        key, messages = next(((key, messages) for key, messages in lanes if messages), (queue, []))
        return key, {
            match[1].decode(): each for each in reversed(messages) if (match := _TASK_ID.search(each))
        }

    def take(self, lane: str, messages: dict[str, bytes]) -> list[str]:
        """Removes messages that `peek` gave. Returns the job ids of those that nobody took first."""
        with self.redis.pipeline() as pipeline:
            for message in messages.values():
                pipeline.lrem(lane, -1, message)  # type: ignore[arg-type]
            return list(compress(messages, pipeline.execute()))

    def length(self, queue: Queue) -> int:
        return sum(self.redis.llen(key) for key in lane_keys(queue))

    def waiting_ids(self, queue: Queue) -> set[str]:
        """Includes every message that was in the queue from the start of the call to its end."""
        ids: set[str] = set()
        for key in lane_keys(queue):
            first = 0
            # New messages enter at index 0 and push the rest up, so reading upwards skips none.
            while messages := cast(list[bytes], self.redis.lrange(key, first, first + MESSAGES_AT_ONCE - 1)):
                ids.update(match[1].decode() for message in messages if (match := _TASK_ID.search(message)))
                first += len(messages)
        return ids

    def close(self) -> None:
        self.celery.close()
        self.redis.close()
