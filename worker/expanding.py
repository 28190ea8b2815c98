"""Turning a course archive into a batch of documents."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import PureWindowsPath
from tempfile import TemporaryFile

from sqlalchemy import Connection

from shared.queue import BULK, Message, QueueClient
from shared.records import Failure
from shared.storage import leases
from shared.storage.archives import load_archive, name_course
from shared.storage.batches import Rejection, add_items
from shared.storage.database import Database
from shared.storage.jobs import backlog
from shared.storage.leases import Lease
from shared.storage.scope import Scope
from shared.storage.submissions import MAX_COURSE_ID, MAX_TITLE, UNSTORABLE, Submission, course_external_id
from worker.extract.courses import CourseItem, read_course

# One transaction holds at most this many items, and ends once it has passed this many bytes.
GROUP_ITEMS = 50
GROUP_BYTES = 8 * 2**20

Entry = Submission | Rejection


def expand_archive(
    database: Database, queue: QueueClient, lease: Lease, analyzer: str, progress: Callable[[float], None]
) -> None:
    """A second attempt goes on where the first stopped. Ending the job deletes the archive."""
    with TemporaryFile() as file:
        batch = load_archive(database, lease, file)
        course = read_course(file, batch.filename)
        file_stem = PureWindowsPath(batch.filename or "").stem
        course_id = batch.course_id or _storable(course.course_id or file_stem, MAX_COURSE_ID) or batch.id
        database.write(name_course, lease, course_id, _storable(course.title, MAX_TITLE))
        scope = Scope(lease.tenant_id, course_id)
        with database.read() as connection:
            behind = 0 if batch.from_session else backlog(connection, scope, BULK)

        def record(connection: Connection, group: list[Entry]) -> list[Message]:
            leases.hold(connection, lease)
            return add_items(connection, scope, batch.id, group, analyzer)

        entries = (_entry(item, course_id, lease) for item in islice(course.items, batch.size, None))
        for group in _groups(entries):
            progress(0)
            behind += queue.send(database.write(record, group), behind)
    database.write(leases.succeed, lease, None)


def _entry(item: CourseItem, course_id: str, lease: Lease) -> Entry:
    external_id = course_external_id(course_id, UNSTORABLE.sub("\ufffd", item.external_id))
    title = _storable(item.title, MAX_TITLE)
    if item.source is None:
        assert item.error is not None
        return Rejection(
            Failure(code=item.error.code, message=item.error.message), external_id, course_id, title
        )
    content = item.source.content
    return Submission(
        content=content.encode(errors="replace") if isinstance(content, str) else content,
        is_text=isinstance(content, str),
        media_type=_storable(item.source.media_type, MAX_TITLE),
        filename=_storable(item.source.filename, MAX_TITLE),
        external_id=external_id,
        title=title,
        target_level=lease.target_level,
        source_modified_at=item.modified_at,
    )


def _groups(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    group: list[Entry] = []
    size = 0
    for entry in entries:
        group.append(entry)
        size += len(entry.content) if isinstance(entry, Submission) else 0
        if len(group) == GROUP_ITEMS or size > GROUP_BYTES:
            yield group
            group, size = [], 0
    if group:
        yield group


def _storable(name: str | None, length: int) -> str | None:
    return UNSTORABLE.sub("\ufffd", name or "")[:length] or None
