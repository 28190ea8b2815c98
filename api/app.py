"""The Flask application."""

from collections.abc import Callable
from importlib.metadata import version
from typing import Any

from apiflask import APIFlask
from flask import Response, request
from werkzeug.routing import BaseConverter, IntegerConverter

from api import lti, observing, openapi, problems, web
from api.auth import authenticate
from api.bodies import MEGABYTE
from api.context import EXTENSION, Backend
from api.rate_limit import RateLimit
from api.routes import (
    batches,
    courses,
    documents,
    events,
    handouts,
    health,
    jobs,
    links,
    patterns,
    profiles,
    tenant,
)
from api.throttle import Throttle
from shared.queue import QueueClient
from shared.settings import Settings
from shared.storage.database import Database


class Segment(BaseConverter):
    """PostgreSQL takes no NUL, even to compare."""

    regex = r"[^/\x00]+"
    part_isolating = True


class CourseId(BaseConverter):
    """A platform may name its courses by path or URL."""

    regex = r"[^\x00]+?"
    part_isolating = False


class SmallInteger(IntegerConverter):
    regex = r"[0-9]{1,9}"


class _Application(APIFlask):
    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """No view is a coroutine. Flask would inspect each view and hook again for every request."""
        return func


def create_app(settings: Settings | None = None) -> APIFlask:
    settings = settings or Settings()
    release = version("lesbar")
    app = _Application(__name__, title="Lesbar", version=release, docs_path=None, static_folder=None)  # type: ignore[arg-type]
    # The routes that take texts and files raise it for themselves.
    app.config["MAX_CONTENT_LENGTH"] = MEGABYTE
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.url_map.merge_slashes = False
    app.url_map.converters |= {"default": Segment, "course": CourseId, "int": SmallInteger}

    database, queue = Database(settings), QueueClient(settings)
    service = app.extensions[EXTENSION] = Backend(
        settings, database, queue, RateLimit(settings.rate_limit, queue), Throttle(settings, database)
    )
    observing.register(app, service)
    problems.register(app)
    openapi.register(app)

    for resource in (jobs, handouts, batches, documents, courses, events, links, patterns, profiles):
        app.register_blueprint(resource.blueprint, url_prefix="/v1")
        app.before_request_funcs.setdefault(resource.blueprint.name, []).append(authenticate)
    app.register_blueprint(tenant.blueprint, url_prefix="/v1")
    app.register_blueprint(health.blueprint)
    app.after_request(_protect)
    web.register(app)
    lti.register(app)
    return app


def _protect(response: Response) -> Response:
    response.headers["X-Content-Type-Options"] = "nosniff"
    if request.path.startswith("/v1/"):
        response.headers["Cache-Control"] = "no-store"
    return response
