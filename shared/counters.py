"""What workers and the sweeper count. The sums lie in Redis, so that one scrape of the API sees them all."""

from collections.abc import Mapping
from typing import cast

from redis.client import Pipeline

from shared.queue import QueueClient

KEY = "lesbar:counters"
DURATION_BUCKETS = (0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15, 60, 300, float("inf"))


def count(queue: QueueClient, amounts: Mapping[str, float]) -> None:
    """A name is the metric and its label values, joined by colons. While Redis is away nothing is counted."""
    with queue.commands() as pipeline:
        _add(pipeline, amounts)


def count_attempt(pipeline: Pipeline, queue_name: str, outcome: str, seconds: float) -> None:
    bucket = next(bound for bound in DURATION_BUCKETS if seconds <= bound)
    _add(
        pipeline,
        {
            f"attempts:{queue_name}:{outcome}": 1,
            f"bucket:{queue_name}:{bucket}": 1,
            f"seconds:{queue_name}": seconds,
        },
    )


def _add(pipeline: Pipeline, amounts: Mapping[str, float]) -> None:
    for name, amount in amounts.items():
        pipeline.hincrbyfloat(KEY, name, amount)


def read_counters(queue: QueueClient) -> dict[str, float]:
    sums = cast(dict[bytes, bytes], queue.redis.hgetall(KEY))
    return {name.decode(): float(value) for name, value in sums.items()}
