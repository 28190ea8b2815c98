import json
import logging
import subprocess
import sys
import threading

import pydantic
import pytest
import sqlalchemy
from billiard.einfo import RemoteTraceback

from shared.errors import InputError
from shared.logs import JsonFormatter, describe_error, log_context

SECRET = "Geheimnisvolle Hausaufgabe"


@pytest.fixture
def lines(caplog):
    """The lines logged so far; none of them may hold the secret."""
    caplog.set_level(logging.INFO)
    caplog.handler.setFormatter(JsonFormatter())

    def logged():
        assert "Geheim" not in caplog.text
        return [json.loads(line) for line in caplog.text.splitlines()]

    return logged


def test_a_line_holds_the_message_its_fields_and_the_ids_in_force(lines):
    log = logging.getLogger("worker.service.tasks")
    with log_context(request_id="r1"), log_context(job_id="j1"):
        log.info("Stored %d sentences\non two lines", 3, extra={"attempt": 2})
    log.info("Idle")
    stored, idle = lines()
    assert stored["message"] == "Stored 3 sentences\non two lines"
    assert (stored["request_id"], stored["job_id"], stored["attempt"]) == ("r1", "j1", 2)
    assert "job_id" not in idle


def test_one_threads_ids_stay_out_of_anothers_lines(lines):
    thread = threading.Thread(target=logging.getLogger("api").info, args=["Answered"])
    with log_context(request_id="r1"):
        thread.start()
        thread.join()
    assert "request_id" not in lines()[0]


def test_an_exception_is_logged_by_type_and_place_with_its_causes(lines):
    try:
        try:
            int(SECRET)
        except ValueError as cause:
            raise KeyError(SECRET) from cause
    except KeyError as error:
        logging.getLogger("worker").exception("Failed: %r", error, extra={"cause": error})
    (line,) = lines()
    assert line["error"] == line["cause"] == "KeyError"
    assert "caused by ValueError" in line["trace"]
    assert line["trace"][0].startswith(__file__)


def test_a_database_error_keeps_its_kind_but_not_its_parameters():
    engine = sqlalchemy.create_engine("sqlite://")
    with engine.connect() as connection, pytest.raises(sqlalchemy.exc.OperationalError) as raised:
        connection.execute(sqlalchemy.text("INSERT INTO missing VALUES (:text)"), {"text": SECRET})
    engine.dispose()
    assert SECRET in str(raised.value)
    assert describe_error(raised.value) == "sqlalchemy.exc.OperationalError: SQLITE_ERROR"


def test_only_errors_that_are_known_to_quote_nothing_keep_their_words():
    with pytest.raises(pydantic.ValidationError) as raised:
        pydantic.TypeAdapter(int).validate_python(SECRET)
    assert describe_error(raised.value).endswith("ValidationError")
    assert (
        describe_error(FileNotFoundError(2, SECRET, SECRET)) == "FileNotFoundError: No such file or directory"
    )
    assert describe_error(RemoteTraceback(SECRET)) == "billiard.einfo.RemoteTraceback"
    assert describe_error(InputError("empty", "The file is empty.")).endswith("The file is empty.")


@pytest.mark.parametrize(
    ("logger", "message", "arguments"),
    [
        ("pdfminer.pdfinterp", f"Cannot render {SECRET}", ()),
        ("celery.redirected", SECRET, ()),
        ("celery.app.trace", "Task %(name)s raised: %(exc)s", ({"name": "analyze", "exc": SECRET},)),
        ("gunicorn.error", f"Invalid request from ip=127.0.0.1: Invalid HTTP request line: {SECRET}", ()),
        ("gunicorn.error", "Error handling request %s %s", ("GET", f"/v1/documents?title={SECRET}")),
        ("api.app", f"Exception on /{SECRET} [GET]", ()),
        ("worker", "Too few places: %d", (1, SECRET)),
    ],
)
def test_what_libraries_quote_is_withheld(logger, message, arguments):
    record = logging.LogRecord(logger, logging.ERROR, __file__, 1, message, arguments, None)
    line = JsonFormatter().format(record)
    assert json.loads(line)["logger"] == logger
    assert "Geheim" not in line


def test_warnings_and_uncaught_exceptions_are_json_without_their_words():
    program = """
import sys, threading, warnings
from shared.logs import configure_logging
configure_logging()
warnings.warn(sys.argv[1])
thread = threading.Thread(target=int, args=[sys.argv[1]])
thread.start()
thread.join()
int(sys.argv[1])
"""
    log = subprocess.run([sys.executable, "-c", program, SECRET], capture_output=True, text=True).stderr
    warning, in_thread, in_main = map(json.loads, log.splitlines())
    assert warning["message"].endswith("UserWarning")
    assert in_thread["error"] == in_main["error"] == "ValueError"
    assert "Geheim" not in log
