"""Turning a course archive into a batch of documents, so that the course is what the archive holds."""

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import count
from pathlib import PureWindowsPath
from tempfile import TemporaryFile
from typing import Any

from sqlalchemy import Connection, Row

from shared.errors import InputError
from shared.queue import BULK, Message, QueueClient
from shared.storage import imports
from shared.storage.archives import has_earlier_import, load_archive, name_course
from shared.storage.batches import add_items
from shared.storage.database import Database
from shared.storage.jobs import backlog
from shared.storage.leases import Lease
from shared.storage.scope import Scope
from shared.storage.submissions import (
    MAX_COURSE_ID,
    MAX_TITLE,
    Submission,
)
from worker.extract.courses import read_course
from worker.service.import_plan import Archive, ImportPlan, as_failure, storable

# One transaction holds at most this many items, and ends once it has passed this many bytes.
GROUP_ITEMS = 50
GROUP_BYTES = 8 * 2**20


def expand_archive(
    database: Database, queue: QueueClient, lease: Lease, analyzer: str, progress: Callable[[float], None]
) -> None:
    """A second attempt goes on where the first stopped. Ending the job deletes the archive."""
    with TemporaryFile() as file, TemporaryFile() as spool:
        batch = load_archive(database, lease, file)
        course = read_course(file, batch.filename)
        title = storable(course.title, MAX_TITLE)
        if course_id := batch.course_id or storable(course.course_id, MAX_COURSE_ID):
            database.write(name_course, lease, course_id, title)
        archive = Archive(database, course, spool, lambda: progress(0))
        while _must_wait(database, lease, course_id):
            progress(0)
            time.sleep(0.1)
        if course_id is None:
            course_id = _course_of_files(database, lease, batch, archive)
            database.write(name_course, lease, course_id, title)
        scope = Scope(lease.tenant_id, course_id)
        plan = ImportPlan(database, scope, archive)
        if not batch.replaces and not batch.size and plan.replaces_another_course():
            raise InputError("other_course_archive", "The archive is of another course. Send `replace`.")
        # A file's name is no name for a course that is already there.
        is_named = course.course_id is not None or not plan.known
        database.write(
            imports.begin_import,
            lease,
            course_id,
            title if is_named else None,
            course.course_id,
            plan.names(),
            is_whole=course.only is None,
        )
        with database.read() as connection:
            behind = 0 if batch.from_session else backlog(connection, scope, BULK)

        def record(connection: Connection, group: list[Submission]) -> list[Message]:
            imports.hold_course(connection, lease)
            return add_items(connection, scope, batch.id, group, analyzer)

        entries = (
            replace(plan.submission(item, batch.id), target_level=lease.target_level)
            for item in list(plan.items)[batch.size :]
        )
        for group in _groups(entries):
            progress(0)
            behind += queue.send(database.write(record, group), behind)
    unread = [(storable(path, MAX_TITLE) or "", as_failure(error)) for path, error in course.unread]
    database.write(imports.end_import, lease, plan.removed(), unread)


def _must_wait(database: Database, lease: Lease, course_id: str | None) -> bool:
    with database.read() as connection:
        return has_earlier_import(connection, lease, course_id)


def _course_of_files(database: Database, lease: Lease, batch: Row[Any], archive: Archive) -> str:
    """A ZIP names no course. It continues one that came from a ZIP of its name only if it has its files."""
    name = storable(PureWindowsPath(batch.filename or "").stem, MAX_COURSE_ID - 10)
    if name is None:
        return str(batch.id)
    with database.read() as connection:
        earlier = imports.courses_from_files(connection, lease.tenant_id, name)
    for course_id in earlier:
        if ImportPlan(database, Scope(lease.tenant_id, course_id), archive).continues_course():
            return course_id
    with database.read() as connection:
        names = (f"{name}-{number}" if number > 1 else name for number in count(1))
        return next(free for free in names if not imports.is_course(connection, Scope(lease.tenant_id, free)))


def _groups(entries: Iterable[Submission]) -> Iterator[list[Submission]]:
    group: list[Submission] = []
    size = 0
    for entry in entries:
        group.append(entry)
        size += len(entry.content)
        if len(group) == GROUP_ITEMS or size > GROUP_BYTES:
            yield group
            group, size = [], 0
    if group:
        yield group
