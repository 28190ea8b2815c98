"""Every error as an RFC 9457 problem with a stable code."""

import logging
from http import HTTPStatus

from apiflask import HTTPError
from flask import Flask, Response
from pydantic import BaseModel, Field, ValidationError
from sqlalchemy.exc import OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from werkzeug.exceptions import HTTPException

from api.observing import id_of_request
from shared.refusals import Refusal

MEDIA_TYPE = "application/problem+json"
MAX_FAULTS = 5
MAX_FIELD_NAME = 40

# Pydantic's types of error that have a code of their own. Our validators raise the last three.
_CODES = {
    "extra_forbidden": (422, "unknown_field"),
    "missing": (422, "missing_field"),
    "string_unicode": (422, "lone_surrogate"),
    "lone_surrogate": (422, "lone_surrogate"),
    "nul_character": (422, "nul_character"),
    "text_too_long": (413, "text_too_long"),
}
_HTTP_ERRORS = {
    404: ("not_found", "There is no such route or object."),
    405: ("method_not_allowed", "This route does not take that method."),
    413: ("request_too_large", "The request is larger than this route allows."),
}

log = logging.getLogger(__name__)


class Problem(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    code: str = Field(description="Stable: programs may branch on it.")
    detail: str
    request_id: str | None = Field(description="Finds the request in the service's log.")


def invalid(error: ValidationError) -> Refusal:
    """Names each field and its fault, and never the value."""
    # A misspelt field is both unknown and missing, and the first says more.
    faults = sorted(error.errors(include_input=False), key=lambda fault: fault["type"] != "extra_forbidden")
    sentences = []
    for fault in faults[:MAX_FAULTS]:
        field = ".".join(str(part)[:MAX_FIELD_NAME] for part in fault["loc"])
        message = {
            "extra_forbidden": "Unknown field",
            "model_type": "Must be a JSON object",
            "string_unicode": "Has a lone surrogate",
        }.get(fault["type"], fault["msg"].removeprefix("Value error, "))
        sentences.append(f"{field}: {message}." if field else f"{message}.")
    status, code = _CODES.get(faults[0]["type"], (422, "invalid_field"))
    return Refusal(status, code, " ".join(sentences).encode(errors="replace").decode().replace("\0", "?"))


def answer(refusal: Refusal) -> Response:
    problem = Problem(
        title=HTTPStatus(refusal.status).phrase,
        status=refusal.status,
        code=refusal.code,
        detail=refusal.message,
        request_id=id_of_request(),
    )
    response = Response(problem.model_dump_json(), refusal.status, mimetype=MEDIA_TYPE)
    if refusal.retry_after is not None:
        response.headers["Retry-After"] = str(refusal.retry_after)
    if refusal.status == HTTPStatus.UNAUTHORIZED:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def register(app: Flask) -> None:
    app.register_error_handler(Refusal, answer)
    app.register_error_handler(HTTPError, _answer_invalid)
    app.register_error_handler(HTTPException, _answer_http_error)
    app.register_error_handler(OperationalError, _answer_unavailable)
    app.register_error_handler(PoolTimeout, _answer_unavailable)
    app.register_error_handler(Exception, _answer_bug)


def _answer_invalid(error: HTTPError) -> Response:
    if isinstance(error.__cause__, ValidationError):
        return answer(invalid(error.__cause__))
    return _answer_bug(error)


def _answer_http_error(error: HTTPException) -> Response:
    status = HTTPStatus(error.code or 500)
    code, message = _HTTP_ERRORS.get(status, (status.name.lower(), f"{status.description}."))
    response = answer(Refusal(status, code, message))
    response.headers.extend((name, value) for name, value in error.get_headers() if name != "Content-Type")
    return response


def _answer_unavailable(error: Exception) -> Response:
    log.error("The database cannot be reached: %s", error)
    return answer(Refusal(503, "database_unavailable", "The database cannot be reached. Try again.", 2))


def _answer_bug(error: Exception) -> Response:
    log.error("The request raised an error", exc_info=error)
    return answer(Refusal(500, "internal_error", "Lesbar failed on this request. The log has its id."))
