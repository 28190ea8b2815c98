"""Taking in texts: which become a new version, which need a job, and which change nothing."""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, insert, select, update

from shared.media import declared_type
from shared.queue import BULK, INTERACTIVE, Queue
from shared.records import UNFINISHED, Outcome
from shared.refusals import Refusal, not_found
from shared.result import Level
from shared.storage.clock import now
from shared.storage.jobs import MAX_ATTEMPTS
from shared.storage.scope import Scope
from shared.storage.tables import documents, jobs, new_id, submissions

MAX_EXTERNAL_ID = 500
MAX_COURSE_ID = 255
MAX_TITLE = 1000
# PostgreSQL's text takes no NUL, and UTF-8 no lone surrogate.
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")

Values = dict[str, Any]


@dataclass(frozen=True)
class Submission:
    content: bytes
    # It arrived as a string, so `content` is UTF-8 whatever the text itself declares.
    is_text: bool = True
    media_type: str | None = None
    filename: str | None = None
    external_id: str | None = None
    document_id: str | None = None
    course_id: str | None = None
    title: str | None = None
    target_level: Level | None = None
    source_modified_at: datetime | None = None
    features: bool = False

    @cached_property
    def digest(self) -> str:
        """Equal for submissions that must give the same result."""
        digest = hashlib.sha256(json.dumps(declared_type(self.filename, self.media_type)).encode())
        digest.update(self.content)
        return digest.hexdigest()


class Receipt(NamedTuple):
    job_id: str
    outcome: Outcome
    # Where the job's id must be sent once the transaction is committed, if anywhere.
    queue: Queue | None


def submit(
    connection: Connection, scope: Scope, items: Sequence[Submission], queue: Queue, analyzer: str
) -> list[Receipt | Refusal]:
    """Records the items as if one after the other, in a number of statements that does not grow with them.

    Known documents are locked. Two requests that race to make the same new document collide on its
    unique external id, and `Database.write` runs the loser again.
    """
    if scope.course_id is not None:
        items = [_within(scope.course_id, item) for item in items]
    intake = _Intake(connection, scope, items, queue, analyzer)
    receipts: list[Receipt | Refusal] = []
    for item in items:
        try:
            receipts.append(intake.add(item))
        except Refusal as refusal:
            receipts.append(refusal)
    intake.write(connection)
    return receipts


def submit_draft(connection: Connection, scope: Scope, item: Submission, queue: Queue) -> Receipt:
    """A draft is analysed but makes no document or version. Naming a document only ties it to its erasure."""
    course_id, target_level = scope.course_for(item.course_id), item.target_level
    if item.document_id is not None:
        document = connection.execute(
            select(documents).where(documents.c.id == item.document_id, scope.covers(documents))
        ).first()
        if document is None:
            raise not_found("document")
        course_id, target_level = document.course_id, target_level or document.target_level
    submission = _submission_row(scope, item, item.document_id, None, late=False)
    job = job_row(scope.tenant_id, submission["id"], None, None, queue, target_level, item.features)
    connection.execute(insert(submissions), submission)
    connection.execute(insert(jobs), job | {"kind": "draft", "course_id": course_id})
    return Receipt(job["id"], "created", queue)


def job_row(
    tenant_id: int,
    submission_id: str,
    document_id: str | None,
    version: int | None,
    queue: Queue,
    target_level: Level | None,
    features: bool,
) -> Values:
    return {
        "id": new_id(),
        "tenant_id": tenant_id,
        "kind": "analysis",
        "submission_id": submission_id,
        "document_id": document_id,
        "version": version,
        "target_level": target_level,
        "features": features,
        "queue": queue,
        "state": "queued",
        "max_attempts": MAX_ATTEMPTS,
    }


def course_external_id(course_id: str, external_id: str) -> str:
    """External ids are unique in a tenant, so those that a course chooses get a prefix of their own."""
    name = external_id if external_id.startswith(f"{course_id}/") else f"{course_id}/{external_id}"
    if len(name) <= MAX_EXTERNAL_ID:
        return name
    return name[: MAX_EXTERNAL_ID - 32] + hashlib.sha256(name.encode()).hexdigest()[:32]


def _within(course_id: str, item: Submission) -> Submission:
    if item.external_id is None:
        return item
    return replace(item, external_id=course_external_id(course_id, item.external_id))


def _submission_row(
    scope: Scope, item: Submission, document_id: str | None, version: int | None, *, late: bool
) -> Values:
    return {
        "id": new_id(),
        "tenant_id": scope.tenant_id,
        "document_id": document_id,
        "version": version,
        "late": late,
        "digest": item.digest,
        "media_type": item.media_type,
        "filename": item.filename,
        "is_text": item.is_text,
        "source_modified_at": item.source_modified_at,
        "content": item.content,
    }


_UNSCORED = {"result_id": None, "level": None, "difficulty": 0.0, "levels_exceeded": 0}
_LABELS = ("course_id", "title", "target_level")
_STATE = ("version", "last_version", "source_modified_at", "job_id", *_LABELS, *_UNSCORED)

_LOCK = select(documents).where(documents.c.tenant_id == bindparam("tenant")).with_for_update(key_share=True)
_LOCK_BY = {
    column: _LOCK.where(documents.c[column].in_(bindparam("names", expanding=True))).order_by(
        documents.c[column]
    )
    for column in ("external_id", "id")
}
_JOBS_OF_CONTENT = (
    select(jobs, submissions.c.digest)
    .join(submissions)
    .where(
        submissions.c.document_id.in_(bindparam("documents", expanding=True)),
        submissions.c.digest.in_(bindparam("digests", expanding=True)),
    )
    .order_by(jobs.c.id)
)
_SEE_DOCUMENT = update(documents).where(documents.c.id == bindparam("key")).values(submitted_at=now())
_CHANGE_DOCUMENT = _SEE_DOCUMENT.values(updated_at=now())
_CHANGE_JOB = update(jobs).where(jobs.c.id == bindparam("key"))


class _Intake:
    """The rows that some submissions touch: read once, changed in memory, written once."""

    def __init__(
        self, connection: Connection, scope: Scope, items: Sequence[Submission], queue: Queue, analyzer: str
    ) -> None:
        self.scope, self.queue, self.analyzer = scope, queue, analyzer
        self.stored: dict[str, Values] = {}
        for column, names in (
            ("external_id", [item.external_id for item in items if item.external_id is not None]),
            ("id", [item.document_id for item in items if item.document_id is not None]),
        ):
            if names:
                rows = connection.execute(_LOCK_BY[column], {"tenant": scope.tenant_id, "names": names})
                self.stored |= {row.id: row._asdict() for row in rows}
        self.documents = {key: dict(document) for key, document in self.stored.items()}
        self.by_external_id = {document["external_id"]: document for document in self.documents.values()}
        # By document and content: the latest job of each version.
        self.latest_jobs: dict[tuple[str, str], dict[int, Values]] = defaultdict(dict)
        if self.stored:
            wanted = {"documents": list(self.stored), "digests": [item.digest for item in items]}
            for job in connection.execute(_JOBS_OF_CONTENT, wanted):
                self.latest_jobs[job.document_id, job.digest][job.version] = job._asdict()
        self.seen: dict[str, Values] = {}
        self.new_submissions: list[Values] = []
        self.new_jobs: list[Values] = []
        self.changed_jobs: dict[str, Values] = {}

    def add(self, item: Submission) -> Receipt:
        course_id = self.scope.course_for(item.course_id)
        document = self._document_for(item)
        self.seen[document["id"]] = document
        newest = document["source_modified_at"]
        late = bool(newest and item.source_modified_at and item.source_modified_at < newest)
        if not late:
            given = {
                "course_id": course_id,
                "title": item.title,
                "target_level": item.target_level,
                "source_modified_at": item.source_modified_at,
            }
            document |= {column: value for column, value in given.items() if value is not None}

        # Going back to an earlier text is an edit too, but a late copy of one is no news.
        same_content = self.latest_jobs[document["id"], item.digest]
        job = same_content.get(max(same_content, default=0) if late else document["version"])
        if job is None:
            submission = self._add_version(document, item, late=late)
            job = self._add_job(document, item, submission["id"], submission["version"])
            return Receipt(job["id"], "late" if late else "created", self.queue)
        if self._answers(job, item):
            return self._reuse(job, item)
        job = self._add_job(document, item, job["submission_id"], job["version"])
        return Receipt(job["id"], "reanalysed", self.queue)

    def write(self, connection: Connection) -> None:
        new, changed, unchanged = [], [], []
        for key, document in self.seen.items():
            if (stored := self.stored.get(key)) is None:
                new.append(document)
            elif any(document[column] != stored[column] for column in ("version", *_LABELS)):
                changed.append({"key": key} | {column: document[column] for column in _STATE})
            else:
                unchanged.append({"key": key} | {column: document[column] for column in _STATE})
        changed_jobs = [
            {"key": key, "target_level": job["target_level"], "queue": job["queue"]}
            for key, job in self.changed_jobs.items()
        ]
        for statement, rows in (
            (insert(documents), sorted(new, key=lambda document: document["external_id"] or "")),
            (_CHANGE_DOCUMENT, changed),
            (_SEE_DOCUMENT, unchanged),
            (insert(submissions), self.new_submissions),
            (insert(jobs), self.new_jobs),
            (_CHANGE_JOB, changed_jobs),
        ):
            if rows:
                connection.execute(statement, rows)

    def _document_for(self, item: Submission) -> Values:
        if item.document_id is not None:
            document = self.documents.get(item.document_id)
            if document is None or self.scope.course_id not in (None, document["course_id"]):
                raise not_found("document")
            return document
        if item.external_id is not None and (document := self.by_external_id.get(item.external_id)):
            if self.scope.course_id not in (None, document["course_id"]):
                raise Refusal(409, "external_id_taken", "This external_id cannot be used in this course.")
            return document
        document = dict.fromkeys(_STATE) | {
            "id": new_id(),
            "tenant_id": self.scope.tenant_id,
            "external_id": item.external_id,
            "title": item.filename,
            "version": 0,
            "last_version": 0,
        }
        self.by_external_id[item.external_id] = document
        return document

    def _add_version(self, document: Values, item: Submission, *, late: bool) -> Values:
        document["last_version"] += 1
        if not late:
            document |= _UNSCORED | {"version": document["last_version"]}
        submission = _submission_row(self.scope, item, document["id"], document["last_version"], late=late)
        self.new_submissions.append(submission)
        return submission

    def _add_job(self, document: Values, item: Submission, submission_id: str, version: int) -> Values:
        target_level = item.target_level or document["target_level"]
        job = job_row(
            self.scope.tenant_id,
            submission_id,
            document["id"],
            version,
            self.queue,
            target_level,
            item.features,
        )
        self.new_jobs.append(job)
        self.latest_jobs[document["id"], item.digest][version] = job
        if version == document["version"]:
            document["job_id"] = job["id"]
        return job

    def _answers(self, job: Values, item: Submission) -> bool:
        """Whether a new job could only come to the same end."""
        if item.features and not job["features"]:
            return False
        # A text can be too long for features and still be analysed without them.
        if job["features"] and not item.features and job["state"] == "failed":
            return False
        return job["state"] in UNFINISHED or job["analyzer"] == self.analyzer

    def _reuse(self, job: Values, item: Submission) -> Receipt:
        if item.target_level not in (None, job["target_level"]):
            job["target_level"] = item.target_level
            self.changed_jobs[job["id"]] = job
        # Someone now waits for a job that is somewhere inside an import.
        if (job["state"], job["queue"], self.queue) == ("queued", BULK, INTERACTIVE):
            job["queue"] = INTERACTIVE
            self.changed_jobs[job["id"]] = job
            return Receipt(job["id"], "unchanged", INTERACTIVE)
        return Receipt(job["id"], "unchanged", None)
