"""Courses. One exists as long as a document names it."""

from collections import Counter
from typing import Annotated, Any

from pydantic import Field
from sqlalchemy import ColumnElement, Connection, Row, Select, func, select

from shared.records import Counts, Course, CourseDocument, CourseSummary, Page
from shared.refusals import not_found
from shared.result import LEVELS, Level
from shared.storage.history import DOCUMENTS
from shared.storage.jobs import failure
from shared.storage.paging import Window, decode_cursor, encode_cursor
from shared.storage.results import judge, model_of
from shared.storage.scope import Scope
from shared.storage.tables import batches, documents


def list_courses(connection: Connection, scope: Scope, window: Window) -> Page[Course]:
    after = ""
    if window.cursor is not None:
        (after,) = decode_cursor(window.cursor, Annotated[str, Field(pattern=r"^[^\x00]*$")])

    def course_after(previous: str | ColumnElement[Any]) -> Select[Any]:
        return select(func.min(documents.c.course_id).label("id")).where(
            scope.covers(documents), documents.c.course_id > previous
        )

    # One step through the index for each course, where DISTINCT would read every document.
    found = course_after(after).cte(recursive=True)
    found = found.union_all(select(course_after(found.c.id).scalar_subquery()).where(found.c.id.is_not(None)))
    query = select(found.c.id, _title(scope, found.c.id).scalar_subquery()).where(found.c.id.is_not(None))
    courses = [
        Course(id=key, title=title) for key, title in connection.execute(query.limit(window.limit + 1))
    ]
    cursor = encode_cursor(courses[-2].id) if len(courses) > window.limit else None
    return Page[Course](items=courses[: window.limit], next=cursor)


def summarise_course(
    connection: Connection, scope: Scope, course_id: str, level: Level | None = None, *, scores: bool = False
) -> CourseSummary:
    """Each document is judged for `level` or, without one, for its own target level."""
    query = DOCUMENTS.where(scope.covers(documents), documents.c.course_id == course_id)
    members = [_as_member(row, level or row.target_level, scores) for row in connection.execute(query)]
    if not members:
        raise not_found("course")
    members.sort(key=lambda member: (-member.score.mean if member.score else 0, member.id))
    levels = Counter(member.level for member in members)
    weighted = [(member.score.mean, member.sentences or 0) for member in members if member.score]
    sentences = sum(count for _, count in weighted)
    return CourseSummary(
        id=course_id,
        title=connection.scalar(_title(scope, course_id)),
        target_level=level,
        counts=Counts.model_validate(Counter(member.state for member in members)),
        levels={name: levels[name] for name in LEVELS},
        too_hard=sum(member.fits is False for member in members),
        score_mean=round(sum(mean * count for mean, count in weighted) / sentences, 4) if sentences else None,
        documents=members,
    )


def _title(scope: Scope, course_id: str | ColumnElement[Any]) -> Select[Any]:
    titled = (batches.c.course_id == course_id) & batches.c.title.is_not(None)
    return select(batches.c.title).where(scope.covers(batches), titled).order_by(batches.c.id.desc()).limit(1)


def _as_member(row: Row[Any], level: Level | None, scores: bool) -> CourseDocument:
    values = row._asdict() | {"error": failure(row), "target_level": level, "scores": None}
    if row.summary is not None:
        summary, verdicts = judge(row, level)
        values |= {
            "model": model_of(row),
            "sentences": summary.sentences,
            "words": summary.words,
            "score": summary.score,
            "fits": summary.fits,
            "barriers": None if level is None else len(summary.barriers),
            "scores": [verdict.score for verdict in verdicts] if scores else None,
        }
    return CourseDocument(**values)
