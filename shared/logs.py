"""Logs as one JSON object a line, on standard error, that never hold users' text.

Text gets into logs through exception messages (SQL parameters, validation errors), through libraries that
quote their input, and through query strings. So only wording that is known to be safe is written, and
for the rest the line says where in the code it came from.
"""

import json
import logging
import os
import sys
import threading
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime
from types import MappingProxyType

from shared.errors import InputError, SetupError

OWN_PACKAGES = {"api", "lesbar", "migrations", "shared", "worker"}
# These handle ids and processes. Their few lines that can quote something are in QUOTING_LINES.
INFRASTRUCTURE = {"alembic", "billiard", "celery", "gunicorn", "kombu", "multiprocessing"}
QUOTING_LINES = ("Invalid request", "Error handling request", "Exception on")
CAPTURED_OUTPUT = "celery.redirected"
# Of the values that Celery logs with a task; the others are its exception, arguments and result.
TASK_VALUES = {"name", "id", "description", "runtime"}
WITHHELD = "[withheld]"

_RECORD_ATTRIBUTES = {*vars(logging.makeLogRecord({})), "message", "asctime"}
_ids: ContextVar[Mapping[str, object]] = ContextVar("log_ids", default=MappingProxyType({}))
_ENCODER = json.JSONEncoder(default=lambda value: str(_without_message(value)))


@contextmanager
def log_context(**ids: object) -> Iterator[None]:
    """Adds ids, such as `job_id` or `request_id`, to every line that this thread logs in the block."""
    token = _ids.set({**_ids.get(), **ids})
    try:
        yield
    finally:
        _ids.reset(token)


def configure_logging(level: int | str = logging.INFO) -> None:
    """Sends all logging, warnings and uncaught exceptions of this process through `JsonFormatter`."""
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(JsonFormatter())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.lastResort = handler  # for loggers that do not pass their lines on
    for package in OWN_PACKAGES:
        logging.getLogger(package).setLevel(level)
    logging.captureWarnings(True)

    def log_uncaught(error: BaseException | None) -> None:
        logging.getLogger(__name__).critical("Uncaught exception", exc_info=error)

    sys.excepthook = lambda _type, error, _traceback: log_uncaught(error)
    threading.excepthook = lambda failure: log_uncaught(failure.exc_value)
    sys.unraisablehook = lambda failure: log_uncaught(failure.exc_value)


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "pid": record.process,
            "message": _message(record),
            **_ids.get(),
        }
        if _package(record.name) in OWN_PACKAGES:
            line |= {key: value for key, value in vars(record).items() if key not in _RECORD_ATTRIBUTES}
        if record.exc_info and isinstance(record.exc_info[1], BaseException):
            line["error"] = describe_error(record.exc_info[1])
            line["trace"] = _trace(record.exc_info[1])
        return _ENCODER.encode(line)


def describe_error(error: BaseException) -> str:
    """The type of an error, and as much of its cause as is sure to quote no submission."""
    kind = type(error)
    name = kind.__name__ if kind.__module__ == "builtins" else f"{kind.__module__}.{kind.__name__}"
    cause = _safe_cause(error)
    return f"{name}: {cause}" if cause else name


def _safe_cause(error: BaseException) -> str | None:
    package = _package(type(error).__module__)
    if isinstance(error, InputError | SetupError | ImportError):
        return str(error)
    if isinstance(error, OSError) and isinstance(error.errno, int):
        return os.strerror(error.errno) if error.errno > 0 else None
    # billiard's other modules wrap a task's exception, words and all.
    if package in {"kombu", "redis"} or type(error).__module__ == "billiard.exceptions":
        return str(error)
    if package == "sqlalchemy" and isinstance(original := getattr(error, "orig", None), BaseException):
        return _safe_cause(original)
    if package == "sqlite3":
        return getattr(error, "sqlite_errorname", None)
    if package == "psycopg":
        # The server's messages quote rows. Without a state the error is the client's own: no connection.
        if state := getattr(error, "sqlstate", None):
            return f"SQLSTATE {state}"
        return str(error) if type(error).__name__ in {"OperationalError", "ConnectionTimeout"} else None
    return None


def _trace(error: BaseException | None) -> list[str]:
    lines: list[str] = []
    seen: set[int] = set()
    while error is not None and id(error) not in seen:
        if seen:
            lines.append(f"caused by {describe_error(error)}")
        seen.add(id(error))
        lines += [
            f"{frame.f_code.co_filename}:{number} {frame.f_code.co_name}"
            for frame, number in traceback.walk_tb(error.__traceback__)
        ]
        error = error.__cause__ or error.__context__
    return lines


def _message(record: logging.LogRecord) -> str:
    template = str(_without_message(record.msg))
    package = _package(record.name)
    if record.name == "py.warnings" and isinstance(record.args, tuple):
        # "file:line: Category: words": all but the words.
        return ": ".join(record.getMessage().split(": ")[:2])
    if package not in OWN_PACKAGES | INFRASTRUCTURE or record.name == CAPTURED_OUTPUT:
        return f"{WITHHELD} {record.pathname}:{record.lineno}"
    for opening in QUOTING_LINES:
        if template.startswith(opening):
            return f"{opening} {WITHHELD}"
    if not record.args:
        return template
    try:
        if isinstance(record.args, Mapping):
            return template % {
                key: _without_message(value) if package != "celery" or key in TASK_VALUES else WITHHELD
                for key, value in record.args.items()
            }
        return template % tuple(map(_without_message, record.args))
    except (TypeError, ValueError, KeyError):  # logging's own handling of these would print the arguments
        return template


def _without_message(value: object) -> object:
    return describe_error(value) if isinstance(value, BaseException) else value


def _package(dotted_name: str) -> str:
    return dotted_name.partition(".")[0]
