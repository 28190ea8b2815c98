"""Everything that is stored of a tenant, as one JSON object a line."""

import base64
from collections.abc import Iterator
from typing import Any

from pydantic_core import to_json
from sqlalchemy import ColumnElement, Row, Select, select

from shared.refusals import Refusal
from shared.storage.database import Database
from shared.storage.paging import Window, read_page
from shared.storage.results import result_json
from shared.storage.scope import Scope
from shared.storage.tables import (
    api_keys,
    batch_items,
    batches,
    course_labels,
    courses,
    documents,
    events,
    import_notes,
    jobs,
    profiles,
    submissions,
    tenants,
    webhooks,
)
from shared.target import Target

FORMAT = 1
_ROWS_AT_ONCE = 500

_DOCUMENT = documents.c[
    "id", "external_id", "course_id", "title", "target_level", "version", "source_modified_at",
    "created_at", "updated_at", "import_path", "import_title", "edited", "removed_at",
    "section", "item_type", "visible", "url", "activity", "position", "profile_id",
]  # fmt: skip
_JOB = jobs.c[
    "id", "kind", "state", "submission_id", "document_id", "version", "batch_id", "target_level", "attempts",
    "error_code", "error_message", "created_at", "started_at", "finished_at", "profile_id",
]  # fmt: skip
_SUBMISSION = submissions.c[
    "id", "document_id", "version", "late", "media_type", "filename", "source_modified_at", "created_at"
]
_COURSE_LABEL = course_labels.c["course_id", "title", "target_level", "profile_id"]
_PROFILE = profiles.c["id", "course_id", "name", "level", "words", "grammar", "updated_at"]
_EVENT = events.c["id", "type", "job_id", "document_id", "version", "batch_id", "created_at"]


def export_tenant(database: Database, scope: Scope) -> Iterator[bytes]:
    """It holds one source or result in memory at a time, and no connection while the reader is slow."""
    scope.require_key()
    return _lines(database, scope.tenant_id)


def _lines(database: Database, tenant_id: int) -> Iterator[bytes]:
    def rows(
        query: Select[Any], *keys: ColumnElement[Any], at_once: int = _ROWS_AT_ONCE
    ) -> Iterator[dict[str, Any]]:
        cursor = None
        while True:
            with database.read() as connection:
                page, cursor = read_page(connection, query, keys, Window(at_once, cursor))
            yield from (dict(zip(row._fields[: -len(keys)], row, strict=False)) for row in page)
            if cursor is None:
                return

    def own(*columns: Any, at_once: int = _ROWS_AT_ONCE) -> Iterator[dict[str, Any]]:
        table = columns[0].table
        return rows(select(*columns).where(table.c.tenant_id == tenant_id), table.c.id, at_once=at_once)

    for tenant in rows(
        select(*tenants.c["name", "created_at"]).where(tenants.c.id == tenant_id), tenants.c.id
    ):
        yield _line("tenant", tenant | {"format": FORMAT})
    for record, found in (
        ("key", own(*api_keys.c["id", "created_at", "revoked_at"])),
        ("webhook", own(*webhooks.c["id", "url", "created_at"])),
        ("document", own(*_DOCUMENT)),
        ("batch", own(*batches.c["id", "course_id", "title", "filename", "created_at"])),
        (
            "batch_item",
            rows(
                select(batch_items).join(batches).where(batches.c.tenant_id == tenant_id),
                *batch_items.primary_key,
            ),
        ),
        (
            "import_note",
            rows(
                select(import_notes).join(batches).where(batches.c.tenant_id == tenant_id),
                *import_notes.primary_key,
            ),
        ),
        ("course", own(*courses.c["id", "title", "origin", "import_id"])),
        (
            "course_label",
            rows(
                select(*_COURSE_LABEL).where(course_labels.c.tenant_id == tenant_id),
                course_labels.c.course_id,
            ),
        ),
        ("profile", own(*_PROFILE, at_once=10)),
        ("event", own(*_EVENT)),
    ):
        yield from (_line(record, values) for values in found)
    for submission in own(*_SUBMISSION):
        with database.read() as connection:
            source = connection.execute(
                select(submissions).where(submissions.c.id == submission["id"])
            ).first()
        if source is not None:
            yield _line("submission", submission | _content(source))
    for job in own(*_JOB):
        yield _line("job", job)
        if job["state"] == "succeeded" and job["kind"] != "archive":
            yield from _result_line(database, job)
    # Without this line, the export was cut short.
    yield _line("end", {})


def _result_line(database: Database, job: dict[str, Any]) -> Iterator[bytes]:
    try:
        pieces = result_json(database, job["id"], job["target_level"] and Target(job["target_level"]), None)
    except Refusal:  # erased since its page was read
        return
    yield b'{"record":"result","job_id":%s,"result":' % to_json(job["id"])
    yield from (piece.encode() for piece in pieces)
    yield b"}\n"


def _content(source: Row[Any]) -> dict[str, str]:
    if source.is_text:
        return {"text": source.content.decode()}
    return {"content_base64": base64.b64encode(source.content).decode()}


def _line(record: str, values: dict[str, Any]) -> bytes:
    return to_json({"record": record} | values) + b"\n"
