"""The limit on a tenant's requests, counted in Redis for all API processes."""

import math
import time
from collections import defaultdict, deque
from contextlib import suppress

import limits
from limits.storage import RedisStorage
from redis import RedisError

from shared.queue import QueueClient
from shared.refusals import Refusal

# Of the limit, what a process books at once: all that it can keep from the others by standing idle.
BOOKED_SHARE = 1 / 250
MOST_BOOKED = 100


class RateLimit:
    """Fixed windows. Requests are booked ahead in blocks, so that few of them have to ask Redis."""

    def __init__(self, rate: str, queue: QueueClient) -> None:
        self._rate, self._queue = limits.parse(rate), queue
        self._storage = RedisStorage("redis://", connection_pool=queue.redis.connection_pool)
        self._block = max(1, min(int(self._rate.amount * BOOKED_SHARE), MOST_BOOKED))
        # By tenant, for each request that is booked and not yet made, when its window ends.
        self._booked: dict[int, deque[float]] = defaultdict(deque)

    def count_request(self, tenant_id: int) -> None:
        """While Redis is away there is no rate limit: jobs are still taken, up to the backlog limit."""
        booked = self._booked[tenant_id]
        with suppress(IndexError):
            while booked.popleft() < time.monotonic():
                pass
            return
        if self._queue.paused:
            return
        key, asked_at = self._rate.key_for(str(tenant_id)), time.monotonic()
        try:
            count = self._storage.incr(key, self._rate.get_expiry(), self._block)
            seconds_left = self._queue.redis.pttl(self._storage.prefixed_key(key)) / 1000
        except RedisError as error:
            self._queue.pause(error)
            return
        granted = self._block - max(count - self._rate.amount, 0)
        if granted < 1:
            wait = max(math.ceil(seconds_left), 1)
            raise Refusal(429, "rate_limited", f"This tenant may send {self._rate} requests.", wait)
        booked.extend([asked_at + seconds_left] * (granted - 1))
