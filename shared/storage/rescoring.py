"""Applying a new model to what is stored. Each version gets one more job; its old results stay."""

from collections.abc import Iterator

from sqlalchemy import Connection, bindparam, insert, select, update

from shared.queue import BULK, Message
from shared.records import UNFINISHED
from shared.storage.database import Database
from shared.storage.history import latest_job
from shared.storage.submissions import job_row
from shared.storage.tables import documents, jobs, submissions

DOCUMENTS_AT_ONCE = 200


def rescore(
    database: Database,
    analyzer: str,
    *,
    tenant_id: int | None = None,
    course_id: str | None = None,
    current_only: bool = False,
) -> Iterator[list[Message]]:
    """Yields the messages to send after each transaction. Running it again queues nothing twice."""
    wanted = select(documents.c.id).order_by(documents.c.id).limit(DOCUMENTS_AT_ONCE)
    if tenant_id is not None:
        wanted = wanted.where(documents.c.tenant_id == tenant_id)
    if course_id is not None:
        wanted = wanted.where(documents.c.course_id == course_id)

    def rescore_after(connection: Connection, last: str) -> tuple[str | None, list[Message]]:
        ids = connection.scalars(wanted.where(documents.c.id > last).with_for_update(key_share=True)).all()
        stale = (
            select(jobs, documents.c.version.label("current_version"))
            .select_from(documents.join(submissions).join(jobs, jobs.c.id == latest_job()))
            .where(documents.c.id.in_(ids), submissions.c.version.is_not(None))
        )
        new_jobs, shown = [], []
        for old in connection.execute(stale).all():
            is_current = old.version == old.current_version
            if old.state in UNFINISHED or old.analyzer == analyzer or (current_only and not is_current):
                continue
            job = job_row(
                old.tenant_id,
                old.submission_id,
                old.document_id,
                old.version,
                BULK,
                old.target_level,
                old.features,
                old.profile_id,
            )
            new_jobs.append(job)
            if is_current:
                shown.append({"key": old.document_id, "job_id": job["id"]})
        if new_jobs:
            connection.execute(insert(jobs), new_jobs)
        if shown:
            connection.execute(update(documents).where(documents.c.id == bindparam("key")), shown)
        return ids[-1] if ids else None, [Message(job["id"], BULK) for job in new_jobs]

    last: str | None = ""
    while last is not None:
        last, messages = database.write(rescore_after, last)
        yield messages
