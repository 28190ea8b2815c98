"""Accepting work: check the limits, commit it, and only then tell the queue."""

import hashlib
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import IO

from pydantic_core import to_json
from sqlalchemy import Connection

from api.context import backend
from api.requests import ArchiveUpload, JobOptions
from api.storage.drafts import adopt_drafts, submit_draft
from shared.queue import BULK, INTERACTIVE, Message, Queue
from shared.records import AcceptedJob
from shared.refusals import Refusal
from shared.storage import archives
from shared.storage.batches import Rejection, add_items, create_batch
from shared.storage.idempotency import IdempotencyKey, recall, remember
from shared.storage.intake import submit
from shared.storage.jobs import get_job
from shared.storage.profiles import id_of_profile
from shared.storage.results import current_analyzer
from shared.storage.scope import Scope
from shared.storage.submissions import Receipt, Submission
from shared.storage.targets import Choice

_LATER_FIELDS = ("line_kinds", "base_version", "imported", "error", "profile", "place")


def accept_job(scope: Scope, item: Submission, options: JobOptions, key: str | None) -> AcceptedJob:
    service, draft = backend(), options.draft
    if not draft:
        scope.require_write()
    item = replace(item, base_version=options.base_version)
    idempotency = _idempotency(scope, key, "draft" if draft else "job", [item])
    queue = service.throttle.queue_for(
        scope, options.priority or (INTERACTIVE if draft else None), item.characters
    )
    behind = _admit(scope, queue, 1, idempotency)

    def record(connection: Connection) -> tuple[AcceptedJob, Queue | None]:
        if earlier := recall(connection, idempotency):
            receipt: Receipt | Refusal = Receipt(earlier.job_id, earlier.outcome, None)
        elif draft:
            receipt = submit_draft(connection, scope, item, queue, options.draft_id)
        else:
            (receipt,) = submit(connection, scope, [item], queue, current_analyzer(service.settings))
        if isinstance(receipt, Refusal):
            raise receipt
        if not earlier:
            remember(connection, idempotency, job_id=receipt.job_id, outcome=receipt.outcome)
        job = get_job(connection, scope, receipt.job_id)
        if job.document_id is not None:
            adopt_drafts(connection, scope, options.draft_id, job.document_id)
        return AcceptedJob(**dict(job), outcome=receipt.outcome), receipt.queue

    job, send_to = service.database.write(record)
    if send_to is not None:
        service.queue.send([Message(job.id, send_to, item.characters)], behind)
    return job


def accept_batch(scope: Scope, items: Sequence[Submission | Rejection], key: str | None) -> str:
    service = backend()
    idempotency = _idempotency(scope, key, "batch", items)
    behind = _admit(scope, BULK, sum(isinstance(item, Submission) for item in items), idempotency)

    def record(connection: Connection) -> tuple[str, list[Message]]:
        if earlier := recall(connection, idempotency):
            return earlier.batch_id, []
        batch_id = create_batch(connection, scope)
        remember(connection, idempotency, batch_id=batch_id)
        return batch_id, add_items(connection, scope, batch_id, items, current_analyzer(service.settings))

    batch_id, messages = service.database.write(record)
    service.queue.send(messages, behind)
    return batch_id


def accept_archive(
    scope: Scope,
    file: IO[bytes],
    filename: str | None,
    fields: ArchiveUpload,
    key: str | None,
) -> str:
    service, course_id, level = backend(), fields.course_id, fields.target_level
    idempotency = None
    if key:
        content = hashlib.file_digest(file, "sha256").digest()  # type: ignore[call-overload]
        file.seek(0)
        request = Submission(
            content, filename=filename, course_id=course_id, target_level=level, profile=fields.profile
        )
        idempotency = _idempotency(scope, key, "archive", [request])
    with service.database.read() as connection:
        if earlier := recall(connection, idempotency):
            return str(earlier.batch_id)
        choice = Choice(level, fields.profile and id_of_profile(connection, scope, fields.profile))
    behind = service.throttle.admit(scope, BULK, 1)
    stored = archives.store_archive(service.database, scope, file, filename, course_id, fields.replace)

    def record(connection: Connection) -> tuple[str, list[Message]]:
        if earlier := recall(connection, idempotency):
            archives.discard_archive(connection, stored)
            return earlier.batch_id, []
        remember(connection, idempotency, batch_id=stored)
        return stored, [archives.queue_archive(connection, scope, stored, choice)]

    batch_id, messages = service.database.write(record)
    service.queue.send(messages, behind)
    return batch_id


def _admit(scope: Scope, queue: Queue, jobs: int, idempotency: IdempotencyKey | None) -> int:
    """A repeat adds nothing, so a full backlog is no reason to keep its answer from the client."""
    try:
        return backend().throttle.admit(scope, queue, jobs)
    except Refusal:
        with backend().database.read() as connection:
            if recall(connection, idempotency) is None:
                raise
        return 0


def _idempotency(
    scope: Scope, key: str | None, kind: str, items: Sequence[Submission | Rejection]
) -> IdempotencyKey | None:
    """The fingerprint is of what was asked, not of the bytes: a multipart boundary differs each time."""
    if not key:
        return None
    fingerprint = hashlib.sha256(kind.encode())
    for item in items:
        brief = replace(item, content=item.digest.encode()) if isinstance(item, Submission) else item
        # Fields that were added later count only when set, so a repeat is known across an upgrade.
        asked = {name: value for name, value in asdict(brief).items() if value or name not in _LATER_FIELDS}
        fingerprint.update(to_json(asked))
    return IdempotencyKey(scope, key, fingerprint.hexdigest())
