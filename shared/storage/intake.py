"""Taking in texts: which become a new version, which need a job, and which change nothing."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache, partial

from sqlalchemy import Connection, bindparam, insert, select, update

from shared.queue import BULK, INTERACTIVE, Queue
from shared.records import UNFINISHED
from shared.refusals import Refusal, not_found
from shared.storage.clock import now
from shared.storage.profiles import id_of_profile
from shared.storage.scope import Scope
from shared.storage.submissions import (
    PLACE,
    Imported,
    Receipt,
    Submission,
    Values,
    course_external_id,
    is_credible,
    job_row,
    submission_row,
)
from shared.storage.tables import documents, jobs, new_id, submissions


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


def _within(course_id: str, item: Submission) -> Submission:
    if item.external_id is None:
        return item
    return replace(item, external_id=course_external_id(course_id, item.external_id))


_UNSCORED = {"result_id": None, "level": None, "difficulty": 0.0, "levels_exceeded": 0}
_LABELS = ("course_id", "title", "target_level", "profile_id", *PLACE)
_READABLE = {"readable_digest": None, "readable_version": None}
# The columns of a document that no archive has brought.
SENT_SINGLY = _READABLE | {"edited": False, "removed_at": None}
SENT_SINGLY |= dict.fromkeys(
    ["import_path", "import_digest", "import_title", "import_target", "import_id", "position"]
)
_STATE = (
    "version",
    "last_version",
    "source_modified_at",
    "job_id",
    "own_target",
    *_LABELS,
    *_UNSCORED,
    *SENT_SINGLY,
)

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
_JOB_OF_VERSION = (
    select(jobs)
    .join(submissions)
    .where(submissions.c.document_id == bindparam("document"), submissions.c.version == bindparam("number"))
    .order_by(jobs.c.id.desc())
    .limit(1)
)
_SEE_DOCUMENT = update(documents).where(documents.c.id == bindparam("key")).values(submitted_at=now())
_CHANGE_DOCUMENT = _SEE_DOCUMENT.values(updated_at=now())
_CHANGE_JOB = update(jobs).where(jobs.c.id == bindparam("key"))


class _Intake:
    """The rows that some submissions touch: read once, changed in memory, written once."""

    def __init__(
        self, connection: Connection, scope: Scope, items: Sequence[Submission], queue: Queue, analyzer: str
    ) -> None:
        self.connection, self.scope, self.queue, self.analyzer = connection, scope, queue, analyzer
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
        self.id_of_profile = cache(partial(id_of_profile, connection, scope))
        self.seen: dict[str, Values] = {}
        self.new_submissions: list[Values] = []
        self.new_jobs: list[Values] = []
        self.changed_jobs: dict[str, Values] = {}

    def add(self, item: Submission) -> Receipt:
        course_id = self.scope.course_for(item.course_id)
        profile_id = self._profile_id(item)
        document = self._document_for(item)
        if item.imported is not None:
            self.seen[document["id"]] = document
            return self._add_imported(document, item, item.imported)
        is_current = document["version"] in self.latest_jobs[document["id"], item.digest]
        if item.base_version not in (None, document["version"]) and not is_current:
            message = f"The current version is {document['version']}, not the one that was edited."
            raise Refusal(409, "newer_version", message)
        self.seen[document["id"]] = document
        present, newest = datetime.now(UTC), document["source_modified_at"]
        date = item.source_modified_at if is_credible(item.source_modified_at, present) else None
        if date and is_credible(newest, present) and date < newest:
            return self._add_content(document, item, late=True)
        if document["removed_at"] or course_id not in (None, document["course_id"]):
            document |= SENT_SINGLY
        elif document["import_path"] is not None and not is_current:
            # A program that names the item as the LMS does speaks for the LMS.
            in_lesbar = bool(item.document_id or self.scope.session)
            document |= _READABLE | {"edited": in_lesbar and item.digest != document["import_digest"]}
        given = {
            "course_id": course_id,
            "title": item.title,
            "target_level": item.target_level,
            "source_modified_at": date,
        }
        document |= {column: value for column, value in given.items() if value is not None} | item.place
        if item.target_level or profile_id:
            document["profile_id"] = profile_id
            document["own_target"] |= item.target_level is not None
        return self._add_content(document, item, late=False)

    def _profile_id(self, item: Submission) -> str | None:
        return None if item.profile is None else self.id_of_profile(item.profile)

    def _add_imported(self, document: Values, item: Submission, imported: Imported) -> Receipt:
        """An import changes what has changed in the LMS since the one before, whatever the dates say."""
        is_overtaken = (document["import_id"] or "") > (imported.batch_id or "")
        if is_overtaken:
            return Receipt(document["job_id"], "unchanged", None)
        document |= item.place | {"position": imported.position, "import_id": imported.batch_id}
        if item.title != document["import_title"]:
            document |= {"title": item.title or document["title"], "import_title": item.title}
        if item.target_level is not None:
            if document["target_level"] == document["import_target"] != item.target_level:
                document |= {"target_level": item.target_level, "own_target": False}
            document["import_target"] = item.target_level
        document |= {"course_id": self.scope.course_id, "import_path": imported.path, "removed_at": None}
        item = replace(item, target_level=None if document["profile_id"] else document["target_level"])
        before, document["import_digest"] = document["import_digest"], item.digest
        if item.digest == before:
            job = self.latest_jobs[document["id"], before].get(document["version"])
            if job := job or self._latest_job(document, document["version"]):
                return self._answer(document, item, job)
        if item.error is not None:
            if document["readable_digest"] is None:
                document |= {"readable_digest": before, "readable_version": document["version"]}
            return self._add_content(document, item, late=False)
        is_back = item.digest == document["readable_digest"]
        job = self._latest_job(document, document["readable_version"]) if is_back else None
        document |= _READABLE
        if job:
            document |= _UNSCORED | {"version": job["version"]}
            return self._analyse_again(document, item, job)
        document["edited"] = False
        if is_credible(item.source_modified_at, datetime.now(UTC)):
            document["source_modified_at"] = item.source_modified_at
        return self._add_content(document, item, late=False)

    def _latest_job(self, document: Values, version: int) -> Values | None:
        row = self.connection.execute(
            _JOB_OF_VERSION, {"document": document["id"], "number": version}
        ).first()
        return None if row is None else row._asdict()

    def _add_content(self, document: Values, item: Submission, *, late: bool) -> Receipt:
        # Going back to an earlier text is an edit too, but a late copy of one is no news.
        same_content = self.latest_jobs[document["id"], item.digest]
        if job := same_content.get(max(same_content, default=0) if late else document["version"]):
            return self._answer(document, item, job)
        submission = self._add_version(document, item, late=late)
        job = self._add_job(document, item, submission["id"], submission["version"])
        return Receipt(job["id"], "late" if late else "created", self.queue)

    def _answer(self, document: Values, item: Submission, job: Values) -> Receipt:
        return (
            self._reuse(job, item) if self._answers(job, item) else self._analyse_again(document, item, job)
        )

    def _analyse_again(self, document: Values, item: Submission, job: Values) -> Receipt:
        job = self._add_job(document, item, job["submission_id"], job["version"])
        return Receipt(job["id"], "reanalysed", self.queue)

    def write(self, connection: Connection) -> None:
        new, changed, unchanged = [], [], []
        for key, document in self.seen.items():
            if (stored := self.stored.get(key)) is None:
                new.append(document)
            elif any(document[column] != stored[column] for column in ("version", "removed_at", *_LABELS)):
                changed.append({"key": key} | {column: document[column] for column in _STATE})
            else:
                unchanged.append({"key": key} | {column: document[column] for column in _STATE})
        changed_jobs = [
            {"key": key} | {column: job[column] for column in ("target_level", "profile_id", "queue")}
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
            "edited": False,
            "visible": True,
            "own_target": False,
            "version": 0,
            "last_version": 0,
        }
        self.by_external_id[item.external_id] = document
        return document

    def _add_version(self, document: Values, item: Submission, *, late: bool) -> Values:
        document["last_version"] += 1
        if not late:
            document |= _UNSCORED | {"version": document["last_version"]}
        submission = submission_row(self.scope, item, document["id"], document["last_version"], late=late)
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
            self._profile_id(item) or (None if item.target_level else document["profile_id"]),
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
        chosen = {
            "target_level": item.target_level or job["target_level"],
            "profile_id": self._profile_id(item),
        }
        if (item.target_level or item.profile) and any(job[name] != chosen[name] for name in chosen):
            job |= chosen
            self.changed_jobs[job["id"]] = job
        # Someone now waits for a job that is somewhere inside an import.
        if (job["state"], job["queue"], self.queue) == ("queued", BULK, INTERACTIVE):
            job["queue"] = INTERACTIVE
            self.changed_jobs[job["id"]] = job
            return Receipt(job["id"], "unchanged", INTERACTIVE)
        return Receipt(job["id"], "unchanged", None)
