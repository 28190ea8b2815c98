"""A log line for each request, and the metrics. Both name the route's pattern, never its path or query."""

import logging
import re
import secrets
import time
from collections.abc import Iterable, Iterator
from functools import cache
from http import HTTPMethod
from itertools import accumulate
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, current_app, request
from prometheus_client import CollectorRegistry, Histogram, Metric, ProcessCollector
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString
from redis import RedisError
from sqlalchemy.exc import SQLAlchemyError

from api.context import Backend
from shared.counters import DURATION_BUCKETS, read_counters
from shared.logs import log_context
from shared.queue import QUEUES
from shared.records import UNFINISHED
from shared.storage import backlog

_REGISTRY = "lesbar.metrics"
_ID, _FACTS = "lesbar.request_id", "lesbar.log_facts"
_METHODS = frozenset(HTTPMethod.__members__)
_REQUEST_ID = re.compile(r"[A-Za-z0-9-]{8,64}")

log = logging.getLogger(__name__)


def register(app: Flask, service: Backend) -> None:
    metrics = app.extensions[_REGISTRY] = CollectorRegistry()
    metrics.register(ServiceCollector(service))
    ProcessCollector(registry=metrics)
    durations = Histogram(
        "lesbar_http_request_seconds", "Time to answer.", ["method", "route", "status"], registry=metrics
    )

    answer = app.wsgi_app

    # Around Flask, since each of its hooks costs a poll more than the work that is done here.
    def observed(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        given = environ.get("HTTP_X_REQUEST_ID", "")
        request_id = environ[_ID] = given if _REQUEST_ID.fullmatch(given) else secrets.token_hex(8)
        facts = environ[_FACTS] = {}
        started = time.monotonic()

        def report(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
            seconds, asked = time.monotonic() - started, environ["werkzeug.request"]
            route = asked.url_rule.rule if asked.url_rule else "unknown"
            method = asked.method if asked.method in _METHODS else "other"
            code = int(status[:3])
            histogram(method, route, code).observe(seconds)
            line = {"method": method, "route": route, "status": code, "ms": round(seconds * 1000)} | facts
            log.log(logging.DEBUG if asked.blueprint == "health" else logging.INFO, "Request", extra=line)
            return start_response(status, [*headers, ("X-Request-Id", request_id)], *error)

        with log_context(request_id=request_id):
            return answer(environ, report)

    histogram = cache(durations.labels)
    app.wsgi_app = observed  # type: ignore[method-assign]


def id_of_request() -> str:
    found: str = request.environ[_ID]
    return found


def log_with_request(**ids: str | int) -> None:
    """Puts ids into the request's line. A new job's or batch's ties it to the workers' lines."""
    request.environ[_FACTS].update(ids)


def registry() -> CollectorRegistry:
    found: CollectorRegistry = current_app.extensions[_REGISTRY]
    return found


class ServiceCollector(Collector):
    """Reads the backlog from SQL and the workers' counts from Redis. A scrape survives the loss of either."""

    def __init__(self, service: Backend) -> None:
        self.service = service

    def collect(self) -> Iterator[Metric]:
        up = GaugeMetricFamily("lesbar_dependency_up", "Whether it answered this scrape.", labels=["name"])
        for name, read in (("database", self._from_sql), ("redis", self._from_redis)):
            try:
                yield from read()
                up.add_metric([name], 1)
            except (SQLAlchemyError, RedisError):
                up.add_metric([name], 0)
        yield up

    def _from_sql(self) -> list[Metric]:
        jobs = GaugeMetricFamily("lesbar_jobs", "Unfinished jobs.", labels=["queue", "state"])
        waits = GaugeMetricFamily(
            "lesbar_longest_wait_seconds", "Age of the oldest queued job.", labels=["queue"]
        )
        with self.service.database.read() as connection:
            for queue in QUEUES:
                waits.add_metric([queue], backlog.longest_wait(connection, queue))
                for state in UNFINISHED:
                    jobs.add_metric([queue, state], backlog.count_jobs(connection, queue, state))
        return [jobs, waits]

    def _from_redis(self) -> list[Metric]:
        sums = read_counters(self.service.queue)
        lengths = GaugeMetricFamily("lesbar_queue_messages", "Messages in Redis.", labels=["queue"])
        seconds = HistogramMetricFamily("lesbar_job_attempt_seconds", "Time in a worker.", labels=["queue"])
        attempts = CounterMetricFamily(
            "lesbar_job_attempts", "Attempts that ended.", labels=["queue", "outcome"]
        )
        for queue in QUEUES:
            lengths.add_metric([queue], self.service.queue.length(queue))
            counts = accumulate(sums.get(f"bucket:{queue}:{bound}", 0) for bound in DURATION_BUCKETS)
            buckets = list(zip(map(floatToGoString, DURATION_BUCKETS), counts, strict=True))
            seconds.add_metric([queue], buckets, sums.get(f"seconds:{queue}", 0))
            for outcome in ("succeeded", "failed", "error", "lease_lost", "moved"):
                attempts.add_metric([queue, outcome], sums.get(f"attempts:{queue}:{outcome}", 0))
        resent = CounterMetricFamily(
            "lesbar_jobs_resent", "Jobs that the sweeper sent again.", labels=["reason"]
        )
        for reason in ("lease_expired", "message_lost"):
            resent.add_metric([reason], sums.get(f"resent:{reason}", 0))
        deliveries = CounterMetricFamily("lesbar_webhook_attempts", "Webhook requests.", labels=["outcome"])
        for outcome in ("delivered", "failed"):
            deliveries.add_metric([outcome], sums.get(f"deliveries:{outcome}", 0))
        unclaimed = CounterMetricFamily(
            "lesbar_messages_unclaimed", "Messages that found no job to claim.", sums.get("unclaimed", 0)
        )
        abandoned = CounterMetricFamily(
            "lesbar_jobs_abandoned", "Jobs whose every attempt lost its worker.", sums.get("abandoned", 0)
        )
        return [lengths, seconds, attempts, resent, deliveries, unclaimed, abandoned]
