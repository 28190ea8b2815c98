"""Courses. One exists as long as a document names it."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Annotated, Any, Literal

from pydantic import Field
from sqlalchemy import ColumnElement, Connection, Row, Select, exists, func, insert, select, update

from shared.records import UNFINISHED, Counts, Course, CourseDocument, CourseSummary, Page
from shared.refusals import not_found
from shared.result import LEVELS, RANKS
from shared.storage.history import DOCUMENTS, IN_COURSE, course_title, verdict_of
from shared.storage.jobs import failure
from shared.storage.paging import Window, decode_cursor, encode_cursor
from shared.storage.results import judge, model_of
from shared.storage.scope import Scope
from shared.storage.tables import course_labels, courses, documents, jobs
from shared.storage.targets import (
    COURSE_CHOICE,
    NOTHING_ASKED,
    WITH_COURSE,
    Asked,
    Targets,
    as_columns,
    course_choice,
)
from shared.target import Target

CourseOrder = Literal["id", "too_hard"]
MemberOrder = Literal["hardest", "course", "known", "new_words", "new_grammar"]

# Ties stay in the course's order, and what has no verdict comes last.
_SORT_KEYS: dict[MemberOrder, Callable[[CourseDocument], tuple[Any, ...]]] = {
    "hardest": lambda member: (-member.score.mean if member.score else 0, member.id),
    "course": lambda member: (),
    "known": lambda member: (member.known is None, -(member.known or 0), member.new_words or 0),
    "new_words": lambda member: (member.known is None, member.new_words or 0, -(member.known or 0)),
    "new_grammar": lambda member: (member.known is None, len(member.new_grammar), -(member.known or 0)),
}
_CourseId = Annotated[str, Field(pattern=r"^[^\x00]*$")]


def list_courses(
    connection: Connection, scope: Scope, window: Window, sort: CourseOrder = "id"
) -> Page[Course]:
    targets = Targets(connection, scope)
    if sort == "id":
        (after,) = decode_cursor(window.cursor, _CourseId) if window.cursor else ("",)
        ids = _course_ids(connection, scope, after, window.limit + 1)
        too_hard = _count_too_hard(connection, scope, targets, documents.c.course_id.in_(ids))
        cursor = encode_cursor(ids[-2]) if len(ids) > window.limit else None
    else:
        too_hard = _count_too_hard(connection, scope, targets, documents.c.course_id.is_not(None))
        keys = sorted((-too_hard[key], key) for key in _course_ids(connection, scope, "", None))
        if window.cursor:
            last = decode_cursor(window.cursor, int, _CourseId)
            keys = [key for key in keys if key > last]
        ids = [key for _, key in keys[: window.limit]]
        cursor = encode_cursor(*keys[window.limit - 1]) if len(keys) > window.limit else None
    listed = [_as_course(connection, scope, targets, key, too_hard[key]) for key in ids[: window.limit]]
    return Page[Course](items=listed, next=cursor)


def summarise_course(
    connection: Connection,
    scope: Scope,
    course_id: str,
    asked: Asked = NOTHING_ASKED,
    *,
    scores: bool = False,
    sort: MemberOrder = "hardest",
) -> CourseSummary:
    # Read first: once no archive is under way, no document can be missing below.
    importing = is_importing(connection, scope, course_id)
    query = DOCUMENTS.where(scope.covers(documents), documents.c.course_id == course_id, IN_COURSE)
    rows = sorted(
        connection.execute(query), key=lambda row: (row.position is None, row.position or 0, row.id)
    )
    if not rows and not _has_documents(connection, scope, course_id):
        raise not_found("course")
    targets = Targets(connection, scope, asked)
    members = [_as_member(row, at, targets.of_document(row), scores) for at, row in enumerate(rows)]
    members.sort(key=_SORT_KEYS[sort])
    shown = [member for member in members if member.visible]
    levels = Counter(member.level for member in shown)
    weighted = [(member.score.mean, member.sentences or 0) for member in shown if member.score]
    sentences = sum(count for _, count in weighted)
    course = course_row(connection, scope.tenant_id, course_id)
    target = targets.first(course_choice(connection, scope.tenant_id, course_id))
    return CourseSummary(
        id=course_id,
        title=connection.scalar(select(course_title(scope.tenant_id, course_id))),
        last_import=course.import_id if course else None,
        importing=importing,
        target_level=target.level if target else None,
        profile=target.profile if target else None,
        counts=Counts.model_validate(Counter(member.state for member in members)),
        hidden=len(members) - len(shown),
        levels={name: levels[name] for name in LEVELS},
        too_hard=sum(member.fits is False for member in shown),
        score_mean=round(sum(mean * count for mean, count in weighted) / sentences, 4) if sentences else None,
        documents=members,
    )


def relabel_course(connection: Connection, scope: Scope, course_id: str, labels: dict[str, Any]) -> Course:
    """Sets any of `title`, `target_level` and `profile`."""
    if not _has_documents(connection, scope, course_id) and not is_importing(connection, scope, course_id):
        raise not_found("course")
    label_course(connection, scope.tenant_id, course_id, as_columns(connection, scope, labels))
    targets = Targets(connection, scope)
    too_hard = _count_too_hard(connection, scope, targets, documents.c.course_id == course_id)
    return _as_course(connection, scope, targets, course_id, too_hard[course_id])


def label_course(connection: Connection, tenant_id: int, course_id: str, columns: dict[str, Any]) -> None:
    key = {"tenant_id": tenant_id, "course_id": course_id}
    if columns and not connection.execute(update(course_labels).filter_by(**key).values(columns)).rowcount:
        connection.execute(insert(course_labels), key | columns)


def is_importing(connection: Connection, scope: Scope, course_id: str) -> bool:
    archives = scope.covers(jobs) & jobs.c.batch_id.is_not(None) & (jobs.c.course_id == course_id)
    return bool(connection.scalar(select(exists().where(archives, jobs.c.state.in_(UNFINISHED)))))


def course_row(connection: Connection, tenant_id: int, course_id: str) -> Row[Any] | None:
    query = select(courses).where(courses.c.tenant_id == tenant_id, courses.c.id == course_id)
    return connection.execute(query).first()


def _has_documents(connection: Connection, scope: Scope, course_id: str) -> bool:
    its_documents = exists().where(scope.covers(documents), documents.c.course_id == course_id)
    return bool(connection.scalar(select(its_documents)))


def _course_ids(connection: Connection, scope: Scope, after: str, limit: int | None) -> Sequence[str]:
    def course_after(previous: str | ColumnElement[Any]) -> Select[Any]:
        return select(func.min(documents.c.course_id).label("id")).where(
            scope.covers(documents), documents.c.course_id > previous
        )

    # One step through the index for each course, where DISTINCT would read every document.
    found = course_after(after).cte(recursive=True)
    found = found.union_all(select(course_after(found.c.id).scalar_subquery()).where(found.c.id.is_not(None)))
    return connection.scalars(select(found.c.id).where(found.c.id.is_not(None)).limit(limit)).all()


def _count_too_hard(
    connection: Connection, scope: Scope, targets: Targets, which: ColumnElement[bool]
) -> Counter[str]:
    """By course. SQL counts by level; only a text that a profile might bring within reach is read."""
    candidates = scope.covers(documents) & which & IN_COURSE & documents.c.visible
    kinds = documents.c["course_id", "target_level", "own_target", "profile_id", "levels_exceeded"]
    groups = select(*kinds, *COURSE_CHOICE, func.count().label("size")).select_from(WITH_COURSE)
    too_hard: Counter[str] = Counter()
    for group in connection.execute(groups.where(candidates).group_by(*kinds, *COURSE_CHOICE)).all():
        target = targets.of_document(group)
        if target is None or group.levels_exceeded <= RANKS[target.level]:
            continue
        if target.knows_more:
            alike = (column.is_not_distinct_from(value) for column, value in zip(kinds, group, strict=False))
            query = DOCUMENTS.where(candidates, documents.c.course_id == group.course_id, *alike)
            rows = (row for row in connection.execute(query) if row.summary is not None)
            too_hard[group.course_id] += sum(judge(row, target)[0].fits is False for row in rows)
        else:
            too_hard[group.course_id] += group.size
    return too_hard


def _as_course(
    connection: Connection, scope: Scope, targets: Targets, course_id: str, too_hard: int
) -> Course:
    choice = course_choice(connection, scope.tenant_id, course_id)
    return Course(
        id=course_id,
        title=connection.scalar(select(course_title(scope.tenant_id, course_id))),
        target_level=choice.target_level,
        profile=targets.name_of(choice.profile_id),
        too_hard=too_hard,
    )


def _as_member(row: Row[Any], position: int, target: Target | None, scores: bool) -> CourseDocument:
    values = row._asdict() | {"error": failure(row), "scores": None, "position": position}
    values |= {"path": row.import_path, "level": None}
    values |= {"target_level": target and target.level, "profile": target and target.profile}
    if row.summary is not None and row.state != "failed":
        summary, verdicts = judge(row, target)
        values |= verdict_of(summary) | {
            "model": model_of(row),
            "sentences": summary.sentences,
            "words": summary.words,
            "score": summary.score,
            "level": summary.level,
            "level_reason": summary.level_reason,
            "fits": summary.fits,
            "barriers": None if target is None else len(summary.barriers),
            "scores": [verdict.score for verdict in verdicts] if scores else None,
            "barrier_positions": sorted(summary.barriers) if scores else None,
        }
    return CourseDocument(**values)
