"""Did the edit help? Scores are only ever subtracted when one model gave both."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import pairwise
from typing import Any

from pydantic_core import from_json, to_json
from sqlalchemy import Connection, Row, select

from api.alignment import align
from shared.records import ComparedVersion, Comparison, Page, SentenceChange, TrendPoint
from shared.storage.history import document_row, latest_result
from shared.storage.results import OVERVIEW, as_sentence, judge, model_of, summary_of
from shared.storage.scope import Scope
from shared.storage.sentences import details_of
from shared.storage.submissions import is_credible
from shared.storage.tables import jobs, results, submissions
from shared.storage.targets import Asked, Targets

AnyRow = Row[*tuple[Any, ...]]
# A version's results by the model that made them, oldest first.
Scorings = dict[tuple[str, str], AnyRow]


def get_trend(connection: Connection, scope: Scope, document_id: str) -> Page[TrendPoint]:
    """A point for each version that has a result, in the order in which they were written."""
    document = document_row(connection, scope, document_id)
    history = _in_order_of_writing(_scorings(connection, document_id))
    points = []
    for earlier, scorings in pairwise([{}, *history]):
        latest = _latest(scorings)
        summary = summary_of(latest)
        pair = _by_one_model(earlier, scorings)
        point = TrendPoint(
            version=latest.version,
            current=latest.version == document.version,
            created_at=latest.created_at,
            model=model_of(latest),
            score=summary.score,
            level=summary.level,
            change=_mean_change(*pair) if pair else None,
            model_changed=bool(earlier) and model_of(_latest(earlier)) != model_of(latest),
        )
        points.append(point)
    return Page[TrendPoint](items=points)


def comparison_json(
    connection: Connection,
    scope: Scope,
    document_id: str,
    first: int,
    second: int,
    asked: Asked,
) -> Iterator[bytes]:
    """A `Comparison` as JSON in pieces: as objects, two long texts would take hundreds of megabytes."""
    document = document_row(connection, scope, document_id)
    latest = latest_result(connection, document, first), latest_result(connection, document, second)
    scorings = _scorings(connection, document_id, (first, second))
    pair = _by_one_model(scorings[first], scorings[second])
    old, new = pair or latest
    target = Targets(connection, scope, asked).of_document(document)
    old_summary, old_verdicts = judge(old, target)
    new_summary, new_verdicts = judge(new, target)
    old_details, new_details = details_of(connection, old.job_id), details_of(connection, new.job_id)
    head = Comparison(
        before=ComparedVersion(version=first, model=model_of(old), summary=old_summary),
        after=ComparedVersion(version=second, model=model_of(new), summary=new_summary),
        same_model=pair is not None,
        score_change=_mean_change(*pair) if pair else None,
        sentences=[],
    )

    def describe(old_at: int | None, new_at: int | None) -> SentenceChange:
        before = None if old_at is None else as_sentence(old, old_at, old_details[old_at], old_verdicts)
        after = None if new_at is None else as_sentence(new, new_at, new_details[new_at], new_verdicts)
        if before is None or after is None:
            change = "removed" if before else "added"
            return SentenceChange(change=change, before=before, after=after, score_change=None)
        return SentenceChange(
            change="unchanged" if before.text == after.text else "changed",
            before=before,
            after=after,
            score_change=round(after.score - before.score, 4) if pair else None,
        )

    def pieces() -> Iterator[bytes]:
        yield to_json(head).removesuffix(b"]}")
        texts = (
            [from_json(detail)["text"] for detail in each.values()] for each in (old_details, new_details)
        )
        for index, positions in enumerate(align(*texts)):
            yield (b"," if index else b"") + to_json(describe(*positions))
        yield b"]}"

    return pieces()


def _scorings(connection: Connection, document_id: str, only: Sequence[int] = ()) -> dict[int, Scorings]:
    query = (
        select(
            *submissions.c["version", "late", "source_modified_at", "created_at"], results.c.job_id, *OVERVIEW
        )
        .select_from(submissions.join(jobs).join(results))
        .where(submissions.c.document_id == document_id)
        .where(submissions.c.version.in_(only) if only else submissions.c.version.is_not(None))
        .order_by(submissions.c.version, jobs.c.id)
    )
    by_version: dict[int, Scorings] = defaultdict(dict)
    for row in connection.execute(query):
        model = row.model_version, row.parser
        by_version[row.version].pop(model, None)
        by_version[row.version][model] = row
    return by_version


def _in_order_of_writing(by_version: dict[int, Scorings]) -> list[Scorings]:
    """By number, except that a late version goes back to where its `source_modified_at` puts it."""
    written, newest = {}, datetime.min.replace(tzinfo=UTC)
    for number, scorings in by_version.items():
        version = _latest(scorings)
        if not version.late and is_credible(version.source_modified_at, version.created_at):
            newest = max(version.source_modified_at, newest)
        written[number] = version.source_modified_at if version.late else newest
    return [by_version[number] for number in sorted(by_version, key=written.__getitem__)]


def _latest(scorings: Scorings) -> AnyRow:
    return next(reversed(scorings.values()))


def _by_one_model(old: Scorings, new: Scorings) -> tuple[AnyRow, AnyRow] | None:
    return next(((old[model], new[model]) for model in reversed(new) if model in old), None)


def _mean_change(old: AnyRow, new: AnyRow) -> float | None:
    before, after = (summary_of(row).score for row in (old, new))
    return round(after.mean - before.mean, 4) if before and after else None
