"""Drafts: analysed, but no version of anything. A draft belongs to its sign-in and goes with its text."""

from functools import cache
from typing import Any

from sqlalchemy import BindParameter, ColumnElement, Connection, Update, bindparam, insert, select, update

from shared.queue import Queue
from shared.storage.history import document_row
from shared.storage.jobs import cancelling, end_jobs
from shared.storage.profiles import id_of_profile
from shared.storage.scope import Scope
from shared.storage.submissions import Receipt, Submission, job_row, submission_row
from shared.storage.tables import jobs, submissions
from shared.storage.targets import Choice, choices_of

_INSERT_SUBMISSION, _INSERT_JOB = insert(submissions), insert(jobs)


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
        editor = _editor(scope, draft_id, item.document_id)
        end_jobs(connection, _cancel_earlier(frozenset(editor)), editor)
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
    connection.execute(_INSERT_SUBMISSION, submission)
    owner = {"course_id": course_id, "session": scope.session, "draft_id": draft_id}
    connection.execute(_INSERT_JOB, job | owner | {"kind": "draft"})
    return Receipt(job["id"], "created", queue)


def adopt_drafts(connection: Connection, scope: Scope, draft_id: str | None, document_id: str) -> None:
    """A text has been saved: the drafts that led to it now go with it."""
    if scope.session or draft_id:
        editor = _editor(scope, draft_id, document_id)
        connection.execute(_adopt(frozenset(editor)), editor)


def _editor(scope: Scope, draft_id: str | None, document_id: str | None) -> dict[str, Any]:
    """The parameters of the statements below. What is null is left out, and the statement asks IS NULL."""
    values = {"tenant": scope.tenant_id, "sign_in": scope.session, "name": draft_id, "document": document_id}
    return {name: value for name, value in values.items() if value is not None}


@cache
def _cancel_earlier(given: frozenset[str]) -> Update:
    document = select(submissions.c.document_id).where(submissions.c.id == jobs.c.submission_id)
    return cancelling(_of_editor(given) & (document.scalar_subquery() == _parameter("document", given)))


@cache
def _adopt(given: frozenset[str]) -> Update:
    theirs = submissions.c.id.in_(select(jobs.c.submission_id).where(_of_editor(given)))
    unnamed = update(submissions).where(theirs, submissions.c.document_id.is_(None))
    return unnamed.values(document_id=bindparam("document"))


def _of_editor(given: frozenset[str]) -> ColumnElement[bool]:
    drafts = (jobs.c.tenant_id == bindparam("tenant")) & jobs.c.version.is_(None) & (jobs.c.kind == "draft")
    own = jobs.c.session == _parameter("sign_in", given)
    return drafts & own & (jobs.c.draft_id == _parameter("name", given))


def _parameter(name: str, given: frozenset[str]) -> BindParameter[Any] | None:
    return bindparam(name) if name in given else None
