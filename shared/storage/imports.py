"""Making a course what its last archive holds, and telling what that changed."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, bindparam, case, func, insert, select, update

from shared.errors import InputError
from shared.records import Failure, ImportEntry, ImportReport
from shared.refusals import Refusal, not_found
from shared.storage.batches import batch_row
from shared.storage.clock import now
from shared.storage.courses import course_row, is_importing, label_course
from shared.storage.jobs import failure
from shared.storage.leases import Lease, hold, succeed
from shared.storage.scope import Scope
from shared.storage.submissions import MAX_EXTERNAL_ID
from shared.storage.tables import batch_items, batches, courses, documents, import_notes, jobs, submissions

_DOCUMENT = update(documents).where(documents.c.id == bindparam("key"))


class KnownItem(NamedTuple):
    """A document of the course, as its last import left it."""

    id: str
    external_id: str | None
    # None for a text that was sent singly.
    path: str | None
    title: str | None
    # Of its last readable content.
    digest: str | None
    # Of what the last import brought, which may have been an error.
    last_digest: str | None
    removed: bool
    section: str | None = None
    activity: str | None = None
    position: float | None = None


def known_items(connection: Connection, scope: Scope) -> list[KnownItem]:
    query = select(
        *documents.c["id", "external_id", "import_path", "import_title"],
        func.coalesce(documents.c.readable_digest, documents.c.import_digest),
        documents.c.import_digest,
        documents.c.removed_at.is_not(None),
        *documents.c["section", "activity", "position"],
    )
    rows = connection.execute(query.where(scope.covers(documents)).order_by(documents.c.id))
    return [KnownItem._make(row) for row in rows]


def imported_source(connection: Connection, item: KnownItem) -> Row[Any] | None:
    its_own = select(submissions).where(submissions.c.document_id == item.id)
    return connection.execute(its_own.where(submissions.c.digest == item.digest).limit(1)).first()


def courses_from_files(connection: Connection, tenant_id: int, name: str) -> list[str]:
    """The courses that a ZIP of this name may have made: `name`, `name-2` and so on. Last imported first."""
    query = select(courses.c.id).where(
        courses.c.tenant_id == tenant_id,
        (courses.c.id == name)
        | (courses.c.id.startswith(f"{name}-", autoescape=True) & (courses.c.title == name)),
    )
    return list(connection.scalars(query.order_by(courses.c.import_id.desc())))


def is_course(connection: Connection, scope: Scope) -> bool:
    return connection.scalar(select(documents.c.id).where(scope.covers(documents)).limit(1)) is not None


def begin_import(
    connection: Connection,
    lease: Lease,
    course_id: str,
    title: str | None,
    origin: str | None,
    names: Mapping[str, str],
    *,
    is_whole: bool,
) -> None:
    """Makes this the course's last import, and gives each document in `names` its new external id."""
    hold(connection, lease)
    whole = {"whole_import_id": lease.batch_id} if is_whole else {}
    if (course := course_row(connection, lease.tenant_id, course_id)) is None:
        first = {"tenant_id": lease.tenant_id, "id": course_id, "title": title, "origin": origin}
        connection.execute(insert(courses), first | whole | {"import_id": lease.batch_id})
    else:
        take = update(courses).where(
            courses.c.tenant_id == lease.tenant_id,
            courses.c.id == course_id,
            _not_after(courses.c.whole_import_id, lease),
        )
        last = case((courses.c.import_id > lease.batch_id, courses.c.import_id), else_=lease.batch_id)
        values = {"title": course.title or title, "origin": origin, "import_id": last}
        if not connection.execute(take.values(values | whole)).rowcount:
            raise _overtaken()
    if profile_id := connection.scalar(select(jobs.c.profile_id).where(jobs.c.id == lease.job_id)):
        label_course(connection, lease.tenant_id, course_id, {"profile_id": profile_id})
    if names:
        # In two steps, since two documents may exchange their ids.
        connection.execute(_DOCUMENT, [{"key": key, "external_id": None} for key in names])
        connection.execute(_DOCUMENT, [{"key": key, "external_id": name} for key, name in names.items()])


def displaced_id(item: KnownItem) -> str:
    """For a document whose external id now names another item."""
    return f"{(item.external_id or '')[: MAX_EXTERNAL_ID - 33]}~{item.id}"


def hold_course(connection: Connection, lease: Lease) -> None:
    """Keeps a later import of the course waiting until the transaction ends."""
    hold(connection, lease)
    course_id = select(batches.c.course_id).where(batches.c.id == lease.batch_id).scalar_subquery()
    own = select(courses.c.id).where(
        courses.c.tenant_id == lease.tenant_id,
        courses.c.id == course_id,
        _not_after(courses.c.whole_import_id, lease),
    )
    if connection.scalar(own.with_for_update()) is None:
        raise _overtaken()


def _not_after(import_id: ColumnElement[str], lease: Lease) -> ColumnElement[bool]:
    return func.coalesce(import_id, "") <= lease.batch_id


def _overtaken() -> InputError:
    return InputError("superseded", "A later archive of this course was imported first.")


def end_import(
    connection: Connection, lease: Lease, removed: Sequence[str], unread: Sequence[tuple[str, Failure]]
) -> None:
    hold_course(connection, lease)
    gone = _DOCUMENT.where(_not_after(documents.c.import_id, lease))
    gone = gone.values(removed_at=now(), updated_at=now(), import_id=lease.batch_id)
    # One of them may have been erased meanwhile.
    removed = [key for key in removed if connection.execute(gone, {"key": key}).rowcount]
    notes: list[dict[str, Any]] = [{"document_id": key} for key in removed]
    notes += [{"path": path, "error_code": why.code, "error_message": why.message} for path, why in unread]
    if notes:
        empty = dict.fromkeys(import_notes.c.keys()) | {"batch_id": lease.batch_id}
        connection.execute(
            insert(import_notes), [empty | note | {"position": at} for at, note in enumerate(notes)]
        )
    succeed(connection, lease, None)


def remove_activity(connection: Connection, scope: Scope, course_id: str, activity: str) -> None:
    """As an archive that lacks them would: the items keep their history, and return with the activity."""
    if is_importing(connection, scope, course_id):
        message = "An archive of this course is under way and could bring the activity back. Try again."
        raise Refusal(409, "importing", message, retry_after=5)
    its_items = update(documents).where(
        scope.covers(documents),
        documents.c.course_id == course_id,
        documents.c.activity == activity,
        documents.c.removed_at.is_(None),
    )
    connection.execute(its_items.values(removed_at=now(), updated_at=now()))


def report_import(connection: Connection, scope: Scope, batch_id: str) -> ImportReport:
    if not batch_row(connection, scope, batch_id).is_archive:
        raise not_found("report: this batch is not a course archive")
    items = select(
        batch_items.c.change,
        jobs.c.document_id,
        func.coalesce(documents.c.import_path, batch_items.c.external_id).label("path"),
        func.coalesce(documents.c.title, batch_items.c.title).label("title"),
        *(
            func.coalesce(jobs.c[name], batch_items.c[name]).label(name)
            for name in ("error_code", "error_message")
        ),
    ).select_from(batch_items.outerjoin(jobs).outerjoin(documents, documents.c.id == jobs.c.document_id))
    notes = select(
        *import_notes.c["document_id", "error_code", "error_message"],
        func.coalesce(documents.c.import_path, import_notes.c.path).label("path"),
        documents.c.title,
    ).select_from(import_notes.outerjoin(documents))
    # A document may have moved to another course since.
    shown = documents.c.id.is_(None) | scope.covers(documents)
    lists: dict[str, list[ImportEntry]] = defaultdict(list)
    for table, query in ((batch_items, items), (import_notes, notes)):
        for row in connection.execute(
            query.where(table.c.batch_id == batch_id, shown).order_by(table.c.position)
        ):
            if table is import_notes:
                name = "removed" if row.document_id else "not_read"
            else:
                name = "failed" if row.error_code else row.change or "unchanged"
            lists[name].append(ImportEntry(**row._asdict(), error=failure(row)))
    named = {name: lists[name] for name in ("added", "changed", "removed", "failed", "not_read")}
    return ImportReport(**named, unchanged=len(lists["unchanged"]))
