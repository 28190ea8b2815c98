"""Course archives, kept only until a worker has expanded them: a backup may hold its users' data."""

from itertools import count
from typing import IO, Any

from sqlalchemy import Connection, Row, delete, exists, insert, select, true, update

from shared.queue import BULK, Message
from shared.storage.batches import create_batch
from shared.storage.clock import now
from shared.storage.database import Database
from shared.storage.jobs import MAX_ATTEMPTS
from shared.storage.leases import Lease, LeaseLost, hold
from shared.storage.scope import Scope
from shared.storage.tables import archive_chunks, batches, jobs, new_id
from shared.storage.targets import Choice

CHUNK_BYTES = 2 * 2**20
ABANDONED_AFTER_SECONDS = 1800


def store_archive(
    database: Database,
    scope: Scope,
    file: IO[bytes],
    filename: str | None,
    course_id: str | None,
    replaces: bool = True,
) -> str:
    """Returns the new batch's id. Each chunk is its own transaction, so that other writers get their turn."""
    batch_id = database.write(
        create_batch, scope, is_archive=True, course_id=course_id, filename=filename, replaces=replaces
    )
    for position, content in enumerate(iter(lambda: file.read(CHUNK_BYTES), b"")):
        database.write(_store_chunk, batch_id, position, content)
    return batch_id


def _store_chunk(connection: Connection, batch_id: str, position: int, content: bytes) -> None:
    connection.execute(
        insert(archive_chunks), {"batch_id": batch_id, "position": position, "content": content}
    )


def queue_archive(connection: Connection, scope: Scope, batch_id: str, choice: Choice) -> Message:
    job_id = new_id()
    connection.execute(
        insert(jobs).values(
            id=job_id,
            tenant_id=scope.tenant_id,
            kind="archive",
            batch_id=batch_id,
            course_id=select(batches.c.course_id).where(batches.c.id == batch_id).scalar_subquery(),
            **choice._asdict(),
            features=False,
            queue=BULK,
            max_attempts=MAX_ATTEMPTS,
        )
    )
    return Message(job_id, BULK)


def discard_archive(connection: Connection, batch_id: str) -> None:
    connection.execute(delete(batches).where(batches.c.id == batch_id))


def discard_abandoned_archives(connection: Connection) -> int:
    """Those whose request died before it made the job."""
    abandoned = delete(batches).where(
        batches.c.is_archive,
        batches.c.created_at < now(-ABANDONED_AFTER_SECONDS),
        ~exists().where(jobs.c.batch_id == batches.c.id),
    )
    return connection.execute(abandoned).rowcount


def load_archive(database: Database, lease: Lease, file: IO[bytes]) -> Row[Any]:
    """Writes the archive into `file` and returns its batch."""
    chunk = select(archive_chunks.c.content).where(archive_chunks.c.batch_id == lease.batch_id)
    with database.read() as connection:
        for position in count():
            if (content := connection.scalar(chunk.where(archive_chunks.c.position == position))) is None:
                break
            file.write(content)
        batch = connection.execute(select(batches).where(batches.c.id == lease.batch_id)).first()
    if batch is None:
        raise LeaseLost
    file.seek(0)
    return batch


def name_course(connection: Connection, lease: Lease, course_id: str, title: str | None) -> None:
    """From here on, erasing the course reaches the archive."""
    connection.execute(
        update(batches).where(batches.c.id == lease.batch_id).values(course_id=course_id, title=title)
    )
    hold(connection, lease)
    connection.execute(update(jobs).where(jobs.c.id == lease.job_id).values(course_id=course_id))


def has_earlier_import(connection: Connection, lease: Lease, course_id: str | None) -> bool:
    """Whether a worker is reading an archive that came before this one and may be for the same course."""
    earlier = exists().where(
        jobs.c.tenant_id == lease.tenant_id,
        jobs.c.state == "running",
        jobs.c.batch_id < lease.batch_id,
        true() if course_id is None else jobs.c.course_id.is_(None) | (jobs.c.course_id == course_id),
    )
    return bool(connection.scalar(select(earlier)))
