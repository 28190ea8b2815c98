"""Results, stored without a target level and judged when they are read."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import Any, Literal, NamedTuple

from pydantic import FiniteFloat
from pydantic_core import from_json, to_json
from sqlalchemy import Connection, Row, bindparam, exists, insert, select, update

from shared.model_files import model_version
from shared.needs import Needs, needs_of
from shared.records import UNFINISHED, Page, Sentence
from shared.refusals import Refusal, not_found
from shared.result import LEVELS, Level, ModelInfo, Result, Summary
from shared.settings import Settings
from shared.storage.database import Database
from shared.storage.jobs import JobLookup, job_row_in
from shared.storage.leases import Lease, succeed
from shared.storage.lookup import Lookup
from shared.storage.paging import Position, Window, decode_cursor, encode_cursor
from shared.storage.result_formats import stamped, upgrader
from shared.storage.scope import Scope
from shared.storage.sentences import details_of, run_of, sentences_from, store_sentences
from shared.storage.tables import documents, jobs, profiles, results, sentences
from shared.storage.targets import Asked, Targets
from shared.target import Outline, Target, apply_target, outline_of

# Enough of a result to list, judge and compare it.
OVERVIEW = results.c["model_version", "parser", "summary", "scores", "outline", "needs"]

_SHOW = update(documents).where(
    documents.c.id == bindparam("document"), documents.c.version == bindparam("number")
)
_INSERT_RESULT = insert(results)
# With its first run of sentences, which for most texts is all of them.
_FIRST_RUN = (sentences.c.job_id == results.c.job_id) & (sentences.c.position == 0)
_STORED = [*results.c, sentences.c.detail, sentences.c.features.label("sentence_features")]
_RESULT = Lookup(
    select(*_STORED).outerjoin(sentences, _FIRST_RUN).where(results.c.job_id == bindparam("job"))
)
_JOB_WITH_RESULT = JobLookup(jobs.outerjoin(results).outerjoin(sentences, _FIRST_RUN), *_STORED)
_ANY_PROFILE = Lookup(select(exists().where(profiles.c.tenant_id == bindparam("tenant")).label("found")))
_BARRIER = {barrier: f',"barrier":{to_json(barrier).decode()}' for barrier in (None, False, True)}


def current_analyzer(settings: Settings) -> str:
    """Names what would analyse a text now, without loading it."""
    folder = f"/{settings.parser_model.name}" if settings.parser_model else ""
    return f"{model_version()}+{settings.parser}{folder}"


def store_result(connection: Connection, lease: Lease, result: Result, analyzer: str) -> None:
    """Ends the job. If the lease is lost it raises, and the transaction stores nothing."""
    summary, outline = result.summary, outline_of(result)
    if lease.document_id is not None:
        # The document is locked before the job, in the order that submitting and erasing use.
        shown = {
            "result_id": lease.job_id,
            "level": summary.level,
            "difficulty": summary.score.mean if summary.score else 0,
            "levels_exceeded": sum(_exceeds(summary, outline, level) for level in LEVELS),
        }
        connection.execute(_SHOW, shown | {"document": lease.document_id, "number": lease.version})
    succeed(connection, lease, analyzer)
    connection.execute(
        _INSERT_RESULT,
        {
            "job_id": lease.job_id,
            "model_version": result.model.version,
            "parser": result.model.parser,
            "summary": stamped(summary.model_dump_json(exclude={"features"})),
            "scores": _json(outline.scores),
            "outline": _json(outline[1:]),
            "needs": _json(needs_of(result)) if _keeps_needs(connection, lease) else None,
            "vocabulary": _json(result.vocabulary),
            "grammar": _json(result.grammar),
            "features": None if summary.features is None else _json(summary.features),
            "skipped": _json(result.skipped),
            "text": _json(result.text),
        },
    )
    store_sentences(connection, lease.job_id, result.sentences)


def _keeps_needs(connection: Connection, lease: Lease) -> bool:
    """A draft is soon gone. If a first class profile is made meanwhile, reading works the needs out."""
    return lease.document_id is not None or _ANY_PROFILE.first(connection, tenant=lease.tenant_id).found


def _exceeds(summary: Summary, outline: Outline, level: Level) -> bool:
    apply_target(judged := summary.model_copy(), outline, Target(level))
    return judged.fits is False


class Verdict(NamedTuple):
    score: float
    barrier: bool | None


def judge(
    overview: Row[Any], target: Target | None, needs: Needs | None = None
) -> tuple[Summary, list[Verdict]]:
    """The summary and the sentences' barriers for a target, without reading the sentences."""
    summary, scores, barriers = _judged(overview, target, needs)
    return summary, list(map(Verdict, scores, barriers))


def _judged(
    overview: Row[Any], target: Target | None, needs: Needs | None
) -> tuple[Summary, Sequence[float], Sequence[bool | None]]:
    summary, outline = summary_of(overview), _stored_outline(overview)
    if target and target.knows_more and overview.needs:
        needs = Needs(*from_json(overview.needs))
    return summary, outline.scores, apply_target(summary, outline, target, needs)


def _stored_outline(overview: Row[Any]) -> Outline:
    scores = from_json(overview.scores)
    rest: Any = from_json(overview.outline) if overview.outline else ([None] * len(scores), {}, {}, None)
    return Outline(scores, *rest)


def summary_of(overview: Row[Any]) -> Summary:
    return Summary.model_validate_json(upgrader(overview.summary, "summary")(overview.summary))


def model_of(overview: Row[Any]) -> ModelInfo:
    return ModelInfo(version=overview.model_version, parser=overview.parser)


def no_result(state: str, reason: str | None = None) -> Refusal:
    if state in UNFINISHED:
        return Refusal(409, "job_not_finished", f"The job is still {state}.", retry_after=1)
    if state == "cancelled":
        return Refusal(409, "job_cancelled", "The job was cancelled, so it has no result.")
    return Refusal(409, "job_failed", f"The job failed. {reason}")


def job_result(
    database: Database,
    scope: Scope,
    job_id: str,
    level: Level | None = None,
    features: bool | None = None,
    profile: str | None = None,
) -> Iterator[str]:
    with database.read() as connection:
        job = succeeded_job(connection, scope, job_id, _JOB_WITH_RESULT)
        target = Targets(connection, scope, Asked(level, profile)).of_job(job)
    return _as_json(database, job, target, features)


def job_outline(connection: Connection, scope: Scope, job_id: str) -> Outline:
    job = succeeded_job(connection, scope, job_id)
    if (row := connection.execute(select(*OVERVIEW).where(results.c.job_id == job.id)).first()) is None:
        raise not_found("result")
    if row.outline is None:
        raise Refusal(409, "older_format", "This result lists no words. Submit the text again.")
    return _stored_outline(row)


def succeeded_job(
    connection: Connection, scope: Scope, job_id: str, find: JobLookup = job_row_in
) -> Row[Any]:
    job = find(connection, scope, job_id)
    if job.kind == "archive":
        raise not_found("result: this job expands a course archive, and its batch lists the items")
    if job.state != "succeeded":
        raise no_result(job.state, job.error_message)
    return job


def result_json(
    database: Database, job_id: str, target: Target | None, features: bool | None
) -> Iterator[str]:
    """A `Result` as JSON in pieces, since the largest are hundreds of megabytes.

    `features` left open gives them if the job computed them.
    """
    with database.read() as connection:
        stored = _RESULT.first(connection, job=job_id)
    if stored is None:
        raise not_found("result")
    return _as_json(database, stored, target, features)


def _as_json(
    database: Database, stored: Row[Any], target: Target | None, features: bool | None
) -> Iterator[str]:
    if features and stored.features is None:
        raise Refusal(409, "features_not_computed", 'Submit the text again with "features": true.')
    needs = None
    if target and target.knows_more and stored.outline and not stored.needs:
        needs = needs_of(Result.model_validate_json("".join(_as_json(database, stored, None, False))))
    summary, _, barriers = _judged(stored, target, needs)
    upgrade = upgrader(stored.summary, "sentence")

    def closing(values: str | None) -> str:
        return "}" if values is None or features is False else f',"features":{values}}}'

    def pieces() -> Iterator[str]:
        opening = (
            f'{{"text":{stored.text},"model":{_json(model_of(stored))},'
            f'"summary":{_json(summary)[:-1]}{closing(stored.features)},"sentences":['
        )
        first, run = 0, run_of(stored)
        while True:
            ends = map(closing, run.features) if run.features else repeat("}")
            judged = zip(
                map(upgrade, run.details), barriers[first : first + len(run.details)], ends, strict=False
            )
            piece = opening + ",".join(
                [f"{detail[:-1]}{_BARRIER[barrier]}{end}" for detail, barrier, end in judged]
            )
            if (first := first + len(run.details)) == len(barriers):
                break
            yield piece
            # A slow client must not hold a connection, so each piece takes its own.
            with database.read() as connection:
                opening, run = ",", sentences_from(connection, stored.job_id, first)
            if not run.details:
                raise not_found("result")
        yield (
            f'{piece}],"skipped":{upgrader(stored.summary, "skipped")(stored.skipped)},'
            f'"vocabulary":{stored.vocabulary or "[]"},"grammar":{stored.grammar or "[]"}}}'
        )

    return pieces()


def list_sentences(
    connection: Connection,
    overview: Row[Any],
    target: Target | None,
    window: Window,
    *,
    sort: Literal["position", "hardest"] = "position",
    min_score: float | None = None,
    max_score: float | None = None,
) -> Page[Sentence]:
    _, verdicts = judge(overview, target)
    low, high = -math.inf if min_score is None else min_score, math.inf if max_score is None else max_score
    by_score = sort == "hardest"
    keys: list[tuple[Any, ...]] = sorted(
        (-score, at) if by_score else (at,) for at, (score, _) in enumerate(verdicts) if low <= score <= high
    )
    if window.cursor is not None:
        last = decode_cursor(window.cursor, *([FiniteFloat, Position] if by_score else [Position]))
        keys = keys[bisect_right(keys, last) :]
    positions = [key[-1] for key in keys[: window.limit]]
    details = details_of(connection, overview.job_id, positions)
    return Page[Sentence](
        # The result may have been erased meanwhile.
        items=[as_sentence(overview, at, details[at], verdicts) for at in positions if details],
        next=encode_cursor(*keys[window.limit - 1]) if len(keys) > window.limit else None,
    )


def as_sentence(overview: Row[Any], position: int, detail: str, verdicts: Sequence[Verdict]) -> Sentence:
    members = upgrader(overview.summary, "sentence")(detail)[:-1] + _BARRIER[verdicts[position].barrier]
    return Sentence.model_validate_json(f'{members},"position":{position}}}')


def _json(value: object) -> str:
    return to_json(value, inf_nan_mode="null").decode()
