"""Many texts in one request, or a whole course archive."""

from contextlib import suppress

from apiflask import APIBlueprint
from flask import request, url_for

from api.auth import current_scope
from api.bodies import JSON, MEGABYTE, MULTIPART, name_of, read_json, read_upload, type_of, validated
from api.context import backend
from api.intake import accept_archive, accept_batch
from api.observing import log_with_request
from api.openapi import AcceptedHeaders, bodies
from api.polling import poll
from api.requests import ArchiveUpload, BatchQuery, BatchRequest, IdempotencyHeader, Placement, TextItem
from shared.limits import MAX_ARCHIVE_BYTES
from shared.media import DOCUMENT_TYPES, TEXT, declared_type
from shared.records import Batch, Failure, ImportReport
from shared.refusals import Refusal
from shared.storage import batches, imports
from shared.storage.batches import MAX_BATCH_ITEMS, Rejection
from shared.storage.paging import Window
from shared.storage.scrubbing import scrub
from shared.storage.submissions import Submission

MAX_JSON_BYTES = 25 * MEGABYTE
UNDER_WAY = ("expanding", "running")

blueprint = APIBlueprint("batches", __name__)

Headers = dict[str, str]


@blueprint.post("/batches")
@blueprint.input(IdempotencyHeader, location="headers", arg_name="headers")
@blueprint.output(Batch, status_code=202, headers=AcceptedHeaders)
@blueprint.doc(extensions=bodies({JSON: BatchRequest, MULTIPART: ArchiveUpload}))
def submit_batch(headers: IdempotencyHeader) -> tuple[Batch, Headers]:
    """Submit up to 500 texts, or a course archive.

    Each item has its own outcome, and a bad one is rejected alone. An archive is a Moodle backup,
    an IMS Common Cartridge or a ZIP of files.
    """
    if request.mimetype == MULTIPART:
        return _accepted(_submit_archive(headers.idempotency_key))
    items = read_json(BatchRequest, MAX_JSON_BYTES).items
    # Each text is let go as soon as it is encoded, or the batch would be in memory twice.
    entries = [_as_entry(items.pop(0)) for _ in range(len(items))]
    return _accepted(accept_batch(current_scope(), entries, headers.idempotency_key))


@blueprint.get("/batches/<batch_id>")
@blueprint.input(BatchQuery, location="query", arg_name="query")
@blueprint.output(Batch)
def get_batch(batch_id: str, query: BatchQuery) -> tuple[Batch, Headers]:
    """Get a batch's counts by state and a page of its items."""
    if query.wait:
        poll(
            lambda connection: batches.get_batch(connection, current_scope(), batch_id, None),
            lambda batch: batch.state not in UNDER_WAY,
            query.wait,
        )
    batch = _read(batch_id, query.window if query.limit else None)
    return batch, {"Retry-After": "2"} if batch.state in UNDER_WAY else {}


@blueprint.get("/batches/<batch_id>/report")
@blueprint.output(ImportReport)
def report_import(batch_id: str) -> ImportReport:
    """List what a course archive added, changed and removed, what failed, and what was not read."""
    with backend().database.read() as connection:
        return imports.report_import(connection, current_scope(), batch_id)


@blueprint.post("/batches/<batch_id>/cancel")
@blueprint.output(Batch)
def cancel_batch(batch_id: str) -> Batch:
    """Cancel a batch's unfinished jobs."""
    backend().database.write(batches.cancel_batch, current_scope(), batch_id)
    batch = _read(batch_id, Window(MAX_BATCH_ITEMS))
    if batch.state == "cancelled":
        scrub(backend().database)
    return batch


@blueprint.post("/batches/<batch_id>/retry")
@blueprint.output(Batch, status_code=202, headers=AcceptedHeaders)
def retry_batch(batch_id: str) -> tuple[Batch, Headers]:
    """Queue a batch's failed and cancelled jobs again."""
    backend().queue.send(backend().database.write(batches.retry_batch, current_scope(), batch_id))
    return _accepted(batch_id)


def _submit_archive(key: str | None) -> str:
    too_large = Refusal(
        413, "archive_too_large", f"The archive is larger than {MAX_ARCHIVE_BYTES // MEGABYTE} MB."
    )
    fields, file = read_upload(ArchiveUpload, MAX_ARCHIVE_BYTES, too_large)
    filename, media_type = name_of(file), type_of(file)
    # What has no telling name goes to the worker, which knows an archive by its content.
    if declared_type(filename, None if media_type == TEXT else media_type) in DOCUMENT_TYPES:
        raise Refusal(
            415, "not_an_archive", "This is one document, not a course archive. Send it to /v1/jobs."
        )
    return accept_archive(current_scope(), file.stream, filename, fields, key)


def _as_entry(item: object) -> Submission | Rejection:
    try:
        return validated(TextItem, item).submission()
    except Refusal as refusal:
        names = {}
        for name in ("external_id", "course_id") if isinstance(item, dict) else ():
            with suppress(Refusal):
                names[name] = getattr(validated(Placement, {name: item.get(name)}), name)  # type: ignore[attr-defined]
        return Rejection(Failure(code=refusal.code, message=refusal.message), **names)


def _read(batch_id: str, window: Window | None) -> Batch:
    with backend().database.read() as connection:
        return batches.get_batch(connection, current_scope(), batch_id, window)


def _accepted(batch_id: str) -> tuple[Batch, Headers]:
    log_with_request(batch_id=batch_id)
    headers = {"Location": url_for(".get_batch", batch_id=batch_id), "Retry-After": "2"}
    return _read(batch_id, Window(MAX_BATCH_ITEMS)), headers
