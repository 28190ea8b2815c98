"""Drafts: analysed, but no version of anything. A draft belongs to its sign-in and goes with its text."""

from sqlalchemy import ColumnElement, Connection, insert, select, update

from shared.queue import Queue
from shared.storage.history import document_row
from shared.storage.jobs import cancel_jobs
from shared.storage.profiles import id_of_profile
from shared.storage.scope import Scope
from shared.storage.submissions import Receipt, Submission, job_row, submission_row
from shared.storage.tables import jobs, submissions
from shared.storage.targets import Choice, choices_of


def submit_draft(
    connection: Connection, scope: Scope, item: Submission, queue: Queue, draft_id: str | None
) -> Receipt:
    """Cancels the unfinished drafts of the same text. Naming a document ties the draft to its erasure."""
    course_id = scope.course_for(item.course_id)
    choice = Choice(item.target_level, item.profile and id_of_profile(connection, scope, item.profile))
    if item.document_id is not None:
        document = document_row(connection, scope, item.document_id)
        course_id, choice = document.course_id, next(filter(any, [choice, *choices_of(document)]), choice)
    if scope.session or draft_id or item.document_id:
        of_document = select(submissions.c.document_id).where(submissions.c.id == jobs.c.submission_id)
        cancel_jobs(
            connection, _of_editor(scope, draft_id) & (of_document.scalar_subquery() == item.document_id)
        )
    submission = submission_row(scope, item, item.document_id, None, late=False)
    job = job_row(
        scope.tenant_id,
        submission["id"],
        None,
        None,
        queue,
        choice.target_level,
        item.features,
        choice.profile_id,
    )
    connection.execute(insert(submissions), submission)
    owner = {"course_id": course_id, "session": scope.session, "draft_id": draft_id}
    connection.execute(insert(jobs), job | owner | {"kind": "draft"})
    return Receipt(job["id"], "created", queue)


def adopt_drafts(connection: Connection, scope: Scope, draft_id: str | None, document_id: str) -> None:
    """A text has been saved: the drafts that led to it now go with it."""
    if scope.session or draft_id:
        theirs = submissions.c.id.in_(select(jobs.c.submission_id).where(_of_editor(scope, draft_id)))
        unnamed = update(submissions).where(theirs, submissions.c.document_id.is_(None))
        connection.execute(unnamed.values(document_id=document_id))


def _of_editor(scope: Scope, draft_id: str | None) -> ColumnElement[bool]:
    drafts = (jobs.c.tenant_id == scope.tenant_id) & jobs.c.version.is_(None) & (jobs.c.kind == "draft")
    return drafts & (jobs.c.session == scope.session) & (jobs.c.draft_id == draft_id)
