"""For the operator: liveness, readiness and metrics. None of them tells anything about a tenant."""

import hmac
from typing import Literal

from apiflask import APIBlueprint
from flask import Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from pydantic import BaseModel
from redis import RedisError
from sqlalchemy.exc import SQLAlchemyError

from api.auth import bearer_token
from api.context import backend
from api.observing import registry
from api.openapi import download
from api.storage.room import has_room
from shared.pulse import queues_without_worker
from shared.queue import QUEUES
from shared.refusals import Refusal
from shared.storage.backlog import is_stuck
from shared.storage.schema import is_migrated

blueprint = APIBlueprint("health", __name__)


class Health(BaseModel):
    status: Literal["ok"] = "ok"


@blueprint.get("/healthz")
@blueprint.output(Health)
def check_liveness() -> Health:
    """Whether this process answers."""
    return Health()


@blueprint.get("/readyz")
@blueprint.output(Health)
@blueprint.doc(responses=[503])
def check_readiness() -> Health:
    """Whether a job would get done: there is room to store it, and workers that can analyse it."""
    service = backend()
    try:
        with service.database.read() as connection:
            if not is_migrated(connection):
                raise Refusal(503, "not_migrated", "The database needs `lesbar migrate`.", 5)
            stuck = [name for name in QUEUES if is_stuck(connection, name, service.settings.stuck_seconds)]
            if not has_room(connection, service.settings):
                raise Refusal(503, "cannot_store", "The disk is full, or the database is read-only.", 5)
        unserved = queues_without_worker(service.queue)
    except SQLAlchemyError:
        raise Refusal(503, "database_unavailable", "The database cannot be reached.", 5) from None
    except RedisError:
        raise Refusal(503, "redis_unavailable", "Redis cannot be reached.", 5) from None
    if unserved:
        message = f"No worker of the queue {' and '.join(unserved)} has loaded the models. See their log."
        raise Refusal(503, "no_worker", message, 5)
    if stuck:
        message = f"Jobs wait in the queue {' and '.join(stuck)}, but none moves. Check the workers and beat."
        raise Refusal(503, "queue_stuck", message, 5)
    return Health()


@blueprint.get("/metrics")
@blueprint.doc(responses=download("text/plain", "Prometheus's text format."))
def get_metrics() -> Response:
    """Metrics of the whole service.

    Needs `LESBAR_METRICS_TOKEN` as the bearer token, if the operator has set one.
    """
    token = backend().settings.metrics_token
    if token and not hmac.compare_digest(bearer_token().encode(), token.get_secret_value().encode()):
        raise Refusal(401, "invalid_key", "This is not the token for metrics.")
    return Response(generate_latest(registry()), content_type=CONTENT_TYPE_PLAIN_0_0_4)
