"""Submitting a text or file, following its job, and reading the result."""

from apiflask import APIBlueprint
from flask import Response, request, url_for

from api.answers import json_answer
from api.auth import current_scope, open_to_readers
from api.bodies import JSON, MEGABYTE, MULTIPART, name_of, read_json, read_upload, type_of
from api.context import backend
from api.intake import accept_job
from api.observing import log_with_request
from api.openapi import AcceptedHeaders, bodies
from api.polling import poll
from api.requests import FileJob, IdempotencyHeader, JobIds, JobQuery, ResultQuery, TextJob, Waiting
from shared.limits import MAX_FILE_BYTES, MAX_TEXT_CHARACTERS
from shared.media import is_course_archive
from shared.records import UNFINISHED, AcceptedJob, Job, Page
from shared.refusals import Refusal
from shared.result import Result
from shared.storage import jobs
from shared.storage.paging import Window
from shared.storage.results import job_result
from shared.storage.scrubbing import scrub
from shared.storage.submissions import Submission

# JSON may spell one character as two escapes of six bytes.
MAX_JSON_BYTES = 12 * MAX_TEXT_CHARACTERS + MEGABYTE

blueprint = APIBlueprint("jobs", __name__)

Headers = dict[str, str]


@blueprint.post("/jobs")
@blueprint.input(IdempotencyHeader, location="headers", arg_name="headers")
@blueprint.output(AcceptedJob, status_code=202, headers=AcceptedHeaders)
@blueprint.doc(extensions=bodies({JSON: TextJob, MULTIPART: FileJob}))
@open_to_readers
def submit_job(headers: IdempotencyHeader) -> tuple[AcceptedJob, Headers]:
    """Submit a text or a file.

    Unchanged content under the same `external_id` makes no new version and answers with the earlier job.
    """
    fields, item = _read_file() if request.mimetype == MULTIPART else _read_text()
    if fields.draft and fields.external_id is not None:
        raise Refusal(
            422, "invalid_field", "external_id: A draft makes no version. Give document_id or nothing."
        )
    job = accept_job(current_scope(), item, fields, headers.idempotency_key)
    log_with_request(job_id=job.id)
    return job, {"Location": url_for(".get_job", job_id=job.id), "Retry-After": "1"}


@blueprint.get("/jobs")
@blueprint.input(JobQuery, location="query", arg_name="query")
@blueprint.output(Page[Job])
def list_jobs(query: JobQuery) -> Page[Job]:
    """List jobs, newest first."""
    ids = None if query.ids is None else query.ids.split(",")
    window = query.window if ids is None or "limit" in request.args else Window(len(ids), query.window.cursor)
    with backend().database.read() as connection:
        return jobs.list_jobs(connection, current_scope(), window, ids=ids, state=query.state)


@blueprint.post("/jobs/status")
@blueprint.output(Page[Job])
@blueprint.doc(extensions=bodies({JSON: JobIds}))
@open_to_readers
def get_jobs() -> Page[Job]:
    """Get up to 500 jobs in one call.

    An unknown id is left out.
    """
    ids = read_json(JobIds).ids
    with backend().database.read() as connection:
        return jobs.list_jobs(connection, current_scope(), Window(len(ids)), ids=ids)


@blueprint.get("/jobs/<job_id>")
@blueprint.input(Waiting, location="query", arg_name="query")
@blueprint.output(Job)
def get_job(job_id: str, query: Waiting) -> Response:
    """Get a job's state and progress."""
    scope = current_scope()
    job = poll(
        lambda connection: jobs.get_job(connection, scope, job_id),
        lambda job: job.state not in UNFINISHED,
        query.wait,
        job_id,
    )
    headers = {"Retry-After": "1"} if job.state in UNFINISHED else None
    return Response(job.model_dump_json(), headers=headers, content_type=JSON)


@blueprint.get("/jobs/<job_id>/result")
@blueprint.input(ResultQuery, location="query", arg_name="query")
@blueprint.output(Result)
@blueprint.doc(responses=[409])
def get_result(job_id: str, query: ResultQuery) -> Response:
    """Get a job's result."""
    pieces = job_result(
        backend().database, current_scope(), job_id, query.target_level, query.features, query.profile
    )
    return json_answer(pieces)


@blueprint.post("/jobs/<job_id>/cancel")
@blueprint.output(Job)
@open_to_readers
def cancel_job(job_id: str) -> Job:
    """Cancel a queued or running job."""
    job = backend().database.write(jobs.cancel_job, current_scope(), job_id)
    if job.kind == "archive":
        scrub(backend().database)
    return job


@blueprint.post("/jobs/<job_id>/retry")
@blueprint.output(Job, status_code=202, headers=AcceptedHeaders)
def retry_job(job_id: str) -> tuple[Job, Headers]:
    """Queue a failed or cancelled job again, with three more attempts."""
    job, messages = backend().database.write(jobs.retry_job, current_scope(), job_id)
    backend().queue.send(messages)
    return job, {"Location": url_for(".get_job", job_id=job.id), "Retry-After": "1"}


def _read_text() -> tuple[TextJob, Submission]:
    too_long = Refusal(
        413, "text_too_long", f"The text is too long: the limit is {MAX_TEXT_CHARACTERS:,} characters."
    )
    fields = read_json(TextJob, MAX_JSON_BYTES, too_long)
    return fields, fields.submission()


def _read_file() -> tuple[FileJob, Submission]:
    message = (
        f"The file is larger than {MAX_FILE_BYTES // MEGABYTE} MB. A course archive goes to /v1/batches."
    )
    fields, file = read_upload(FileJob, MAX_FILE_BYTES, Refusal(413, "file_too_large", message))
    filename, media_type = name_of(file), fields.media_type or type_of(file)
    if is_course_archive(filename, media_type):
        raise Refusal(415, "course_archive", "A course archive holds many documents. Send it to /v1/batches.")
    return fields, Submission(file.read(), False, media_type, filename, **fields.placement())
