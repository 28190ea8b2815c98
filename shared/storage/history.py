"""Documents and their versions."""

import re
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, Row, Select, func, select, union_all, update

from shared.records import Document, Page, Version
from shared.refusals import not_found
from shared.result import LEVELS, Level, Summary
from shared.storage.clock import now
from shared.storage.intake import SENT_SINGLY
from shared.storage.jobs import failure
from shared.storage.paging import Window, page_query, read_page
from shared.storage.results import OVERVIEW, judge, model_of, no_result
from shared.storage.scope import Scope
from shared.storage.tables import course_labels, courses, documents, jobs, results, submissions
from shared.storage.targets import COURSE_CHOICE, NOTHING_ASKED, WITH_COURSE, Asked, Targets, as_columns
from shared.target import Target

Order = Literal["newest", "updated", "hardest"]
_SORT_KEYS: dict[Order, list[ColumnElement[Any]]] = {
    "newest": [documents.c.id],
    "updated": [documents.c.updated_at, documents.c.id],
    "hardest": [documents.c.difficulty, documents.c.id],
}

IN_COURSE = documents.c.removed_at.is_(None)
_JOB_STATE = jobs.c["state", "error_code", "error_message"]

DOCUMENTS = select(documents, *COURSE_CHOICE, *_JOB_STATE, *OVERVIEW).select_from(
    WITH_COURSE.outerjoin(jobs, jobs.c.id == documents.c.job_id).outerjoin(
        results, results.c.job_id == documents.c.result_id
    )
)


def course_title(
    tenant_id: int | ColumnElement[int], course_id: str | ColumnElement[str]
) -> ColumnElement[Any]:
    labels = course_labels.alias()
    chosen = select(labels.c.title).where(labels.c.tenant_id == tenant_id, labels.c.course_id == course_id)
    imported = select(courses.c.title).where(courses.c.tenant_id == tenant_id, courses.c.id == course_id)
    return func.coalesce(func.nullif(chosen.scalar_subquery(), ""), imported.scalar_subquery())


_TITLED = DOCUMENTS.add_columns(
    course_title(documents.c.tenant_id, documents.c.course_id).label("course_title")
)


def latest_job(*, succeeded: bool = False) -> ColumnElement[Any]:
    job = jobs.alias()
    latest = select(job.c.id).where(job.c.submission_id == submissions.c.id).correlate(submissions)
    if succeeded:
        latest = latest.where(job.c.state + "" == "succeeded")
    return latest.order_by(job.c.id.desc()).limit(1).scalar_subquery()


VERSIONS = select(
    *submissions.c[
        "document_id", "version", "late", "media_type", "filename", "source_modified_at", "created_at"
    ],
    submissions.c.line_kinds,
    jobs.c.id.label("latest_job_id"),
    *_JOB_STATE,
    results.c.job_id,
    *OVERVIEW,
).select_from(
    submissions.join(jobs, jobs.c.id == latest_job()).outerjoin(
        results, results.c.job_id == latest_job(succeeded=True)
    )
)


@dataclass(frozen=True, slots=True)
class DocumentFilter:
    course_id: str | None = None
    external_id: str | None = None
    level: Level | None = None
    too_hard_for: Level | None = None
    updated_after: datetime | None = None
    updated_before: datetime | None = None
    removed: bool | None = None
    q: str | None = None

    def apply(self, query: Select[Any]) -> Select[Any]:
        for column in ("course_id", "external_id"):
            if (value := getattr(self, column)) is not None:
                query = query.where(documents.c[column] == value)
        if self.level is not None:
            # Within a course, its own index is the narrower one.
            query = query.where(
                (documents.c.level + "" if self.course_id else documents.c.level) == self.level
            )
        if self.removed is not None or self.external_id is None:
            query = query.where(documents.c.removed_at.is_not(None) if self.removed else IN_COURSE)
        if self.updated_after is not None:
            query = query.where(documents.c.updated_at >= self.updated_after)
        if self.updated_before is not None:
            query = query.where(documents.c.updated_at < self.updated_before)
        for word in (self.q or "").split():
            query = query.where(documents.c.title.regexp_match(_in_any_case(word)))
        return query


def _in_any_case(word: str) -> str:
    """A regular expression, since LIKE folds no umlauts in SQLite, nor in every locale of PostgreSQL."""
    spellings = (sorted({letter, letter.lower(), letter.upper()}) for letter in word)
    return "".join(f"(?:{'|'.join(map(re.escape, each))})" for each in spellings)


def list_documents(
    connection: Connection,
    scope: Scope,
    wanted: DocumentFilter,
    window: Window,
    sort: Order | None = None,
    asked: Asked = NOTHING_ASKED,
) -> Page[Document]:
    keys = _SORT_KEYS[sort or ("updated" if wanted.updated_after or wanted.updated_before else "newest")]
    matching = wanted.apply(select(documents.c.id).where(scope.covers(documents)))
    parts = [matching]
    if wanted.too_hard_for is not None:
        counts = range(LEVELS.index(wanted.too_hard_for) + 1, len(LEVELS) + 1)
        if scope.course_id or wanted.course_id or wanted.external_id:
            parts = [matching.where(documents.c.levels_exceeded + 0 >= counts.start)]
        else:
            # An index is in order only within one count, so each gives its own first page.
            scored = matching.where(documents.c.result_id.is_not(None))
            parts = [scored.where(documents.c.levels_exceeded == count) for count in counts]
    # The ids are chosen first, so that only a page's worth of results is ever joined.
    pages = (page_query(part, keys, window, descending=True).subquery().select() for part in parts)
    query = _TITLED.where(documents.c.id.in_(union_all(*pages)))
    rows, cursor = read_page(connection, query, keys, Window(window.limit), descending=True)
    targets = Targets(connection, scope, asked._replace(level=asked.level or wanted.too_hard_for))
    return Page[Document](items=[_as_document(row, targets) for row in rows], next=cursor)


def get_document(
    connection: Connection, scope: Scope, document_id: str, asked: Asked = NOTHING_ASKED
) -> Document:
    query = _TITLED.where(documents.c.id == document_id, scope.covers(documents))
    if (row := connection.execute(query).first()) is None:
        raise not_found("document")
    return _as_document(row, Targets(connection, scope, asked))


def relabel_document(
    connection: Connection, scope: Scope, document_id: str, labels: dict[str, Any]
) -> Document:
    """Sets any of `title`, `course_id`, `target_level` and `profile`, and makes no version."""
    values = as_columns(connection, scope, labels)
    if "target_level" in labels:
        values["own_target"] = labels["target_level"] is not None
    if "course_id" in labels:
        values["course_id"] = scope.course_for(labels["course_id"])
        if values["course_id"] != document_row(connection, scope, document_id).course_id:
            # Or the next archive of its new course would remove it.
            values |= SENT_SINGLY
    if labels:
        which = (documents.c.id == document_id) & scope.covers(documents)
        connection.execute(
            update(documents).where(which).values(**values, updated_at=now(), submitted_at=now())
        )
    return get_document(connection, scope, document_id)


def document_row(connection: Connection, scope: Scope, document_id: str) -> Row[Any]:
    query = select(documents, *COURSE_CHOICE).select_from(WITH_COURSE)
    query = query.where(documents.c.id == document_id, scope.covers(documents))
    if (row := connection.execute(query).first()) is None:
        raise not_found("document")
    return row


def list_versions(connection: Connection, scope: Scope, document_id: str, window: Window) -> Page[Version]:
    document = document_row(connection, scope, document_id)
    query = VERSIONS.where(submissions.c.document_id == document_id, submissions.c.version.is_not(None))
    rows, cursor = read_page(connection, query, [submissions.c.version], window, descending=True)
    target = Targets(connection, scope).of_document(document)
    return Page[Version](items=[_as_version(document, row, target) for row in rows], next=cursor)


def get_version(connection: Connection, scope: Scope, document_id: str, number: int) -> Version:
    document = document_row(connection, scope, document_id)
    target = Targets(connection, scope).of_document(document)
    return _as_version(document, _version_row(connection, VERSIONS, document, number), target)


def latest_result(connection: Connection, document: Row[Any], number: int) -> Row[Any]:
    """The overview and `job_id` of a version's latest result."""
    row = _version_row(connection, VERSIONS, document, number)
    if row.job_id is None:
        raise no_result(row.state, row.error_message)
    return row


def get_source(connection: Connection, scope: Scope, document_id: str, number: int) -> Row[Any]:
    """A version as it was submitted."""
    return _version_row(connection, select(submissions), document_row(connection, scope, document_id), number)


def _version_row(connection: Connection, query: Select[Any], document: Row[Any], number: int) -> Row[Any]:
    query = query.where(submissions.c.document_id == document.id, submissions.c.version == number)
    if (row := connection.execute(query).first()) is None:
        raise not_found("version")
    return row


def verdict_of(summary: Summary | None) -> dict[str, Any]:
    """The fields of `Novelty`."""
    if summary is None or summary.known is None:
        return {}
    return {"known": summary.known, "new_words": len(summary.new_words), "new_grammar": summary.new_grammar}


def _analysed(row: Row[Any], target: Target | None) -> dict[str, Any]:
    scored = row.summary is not None
    return row._asdict() | {
        "error": failure(row),
        "summary": judge(row, target)[0] if scored else None,
        "model": model_of(row) if scored else None,
    }


def _as_document(row: Row[Any], targets: Targets) -> Document:
    values = _analysed(row, targets.of_document(row))
    return Document(
        **values | verdict_of(values["summary"]),
        path=row.import_path,
        folder=row.section or (row.import_path or "").rpartition("/")[0] or None,
        profile=targets.name_of(row.profile_id),
    )


def _as_version(document: Row[Any], row: Row[Any], target: Target | None) -> Version:
    values = _analysed(row, target) | {"job_id": row.latest_job_id}
    return Version(**values, current=row.version == document.version)
