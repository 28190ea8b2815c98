"""Results, stored without a target level and judged when they are read."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from pydantic_core import from_json, to_json
from sqlalchemy import Connection, Row, bindparam, insert, select, text, update

from shared.model_files import model_version
from shared.needs import Needs, needs_of
from shared.records import UNFINISHED, Page, Sentence
from shared.refusals import Refusal, not_found
from shared.result import LEVELS, Level, ModelInfo, Result, Summary
from shared.settings import Settings
from shared.storage.database import Database
from shared.storage.jobs import job_row_in
from shared.storage.leases import Lease, succeed
from shared.storage.paging import Window, read_page
from shared.storage.result_formats import stamped, upgraded
from shared.storage.scope import Scope
from shared.storage.tables import documents, results, sentences
from shared.storage.targets import Asked, Targets
from shared.target import Outline, Target, apply_target, outline_of

# With features a sentence is some 25 kB of JSON.
SENTENCES_AT_ONCE = 250

# Enough of a result to list, judge and compare it.
OVERVIEW = results.c["model_version", "parser", "summary", "scores", "outline", "needs"]

_SHOW = update(documents).where(
    documents.c.id == bindparam("document"), documents.c.version == bindparam("number")
)
_INSERT_RESULT = insert(results)
_INSERT_SENTENCES = insert(sentences)
# One statement for all rows: one a row would cost more than the rest of a job's SQL together.
_INSERT_SENTENCES_FROM_JSON = text(
    "INSERT INTO sentences SELECT * FROM json_populate_recordset(NULL::sentences, CAST(:rows AS json))"
)
_RESULT = select(results).where(results.c.job_id == bindparam("job"))
_SENTENCES = (
    select(sentences.c.detail, sentences.c.features)
    .where(sentences.c.job_id == bindparam("job"), sentences.c.position >= bindparam("first"))
    .order_by(sentences.c.position)
    .limit(SENTENCES_AT_ONCE)
)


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
            "needs": _json(needs_of(result)),
            "vocabulary": _json(result.vocabulary),
            "grammar": _json(result.grammar),
            "features": None if summary.features is None else _json(summary.features),
            "skipped": _json(result.skipped),
            "text": _json(result.text),
        },
    )
    for first in range(0, len(result.sentences), SENTENCES_AT_ONCE):
        rows = [
            {
                "job_id": lease.job_id,
                "position": position,
                "score": sentence.score,
                "detail": sentence.model_dump_json(exclude={"barrier", "features"}),
                "features": None if sentence.features is None else _json(sentence.features),
            }
            for position, sentence in enumerate(result.sentences[first : first + SENTENCES_AT_ONCE], first)
        ]
        if connection.dialect.name == "postgresql":
            connection.execute(_INSERT_SENTENCES_FROM_JSON, {"rows": _json(rows)})
        else:
            connection.execute(_INSERT_SENTENCES, rows)


def _exceeds(summary: Summary, outline: Outline, level: Level) -> bool:
    apply_target(judged := summary.model_copy(), outline, Target(level))
    return judged.fits is False


class Verdict(NamedTuple):
    score: float
    barrier: bool | None


def judge(overview: Row[Any], target: Target | None) -> tuple[Summary, list[Verdict]]:
    """The summary and the sentences' barriers for a target, without reading the sentences."""
    summary, outline = summary_of(overview), _stored_outline(overview)
    needs = Needs(*from_json(overview.needs)) if target and target.knows_more and overview.needs else None
    return summary, list(map(Verdict, outline.scores, apply_target(summary, outline, target, needs)))


def _stored_outline(overview: Row[Any]) -> Outline:
    scores = from_json(overview.scores)
    rest: Any = from_json(overview.outline) if overview.outline else ([None] * len(scores), {}, {}, None)
    return Outline(scores, *rest)


def summary_of(overview: Row[Any]) -> Summary:
    return Summary.model_validate_json(upgraded(overview.summary, "summary", overview.summary))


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
        job = _succeeded_job(connection, scope, job_id)
        target = Targets(connection, scope, Asked(level, profile)).of_job(job)
    return result_json(database, job_id, target, features)


def whole_result(database: Database, scope: Scope, job_id: str, asked: Asked) -> Result:
    """Without its features, for what is rendered from it."""
    return Result.model_validate_json(
        "".join(job_result(database, scope, job_id, asked.level, False, asked.profile))
    )


def job_outline(connection: Connection, scope: Scope, job_id: str) -> Outline:
    job = _succeeded_job(connection, scope, job_id)
    if (row := connection.execute(select(*OVERVIEW).where(results.c.job_id == job.id)).first()) is None:
        raise not_found("result")
    if row.outline is None:
        raise Refusal(409, "older_format", "This result lists no words. Submit the text again.")
    return _stored_outline(row)


def _succeeded_job(connection: Connection, scope: Scope, job_id: str) -> Row[Any]:
    job = job_row_in(connection, scope, job_id)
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
        stored = connection.execute(_RESULT, {"job": job_id}).first()
    if stored is None:
        raise not_found("result")
    if features and stored.features is None:
        raise Refusal(409, "features_not_computed", 'Submit the text again with "features": true.')
    summary, verdicts = judge(stored, target)

    def with_features(members: str, values: str | None) -> str:
        return members + "}" if values is None or features is False else f'{members},"features":{values}}}'

    def pieces() -> Iterator[str]:
        yield (
            f'{{"text":{stored.text},"model":{_json(model_of(stored))},'
            f'"summary":{with_features(_json(summary)[:-1], stored.features)},"sentences":['
        )
        for first in range(0, len(verdicts), SENTENCES_AT_ONCE):
            # A slow client must not hold a connection, so each piece takes its own.
            with database.read() as connection:
                rows = connection.execute(_SENTENCES, {"job": job_id, "first": first}).all()
            if not rows:
                raise not_found("result")
            yield ("," if first else "") + ",".join(
                with_features(_judged(stored, row.detail, verdicts[at]), row.features)
                for at, row in enumerate(rows, first)
            )
        yield f'],"skipped":{upgraded(stored.summary, "skipped", stored.skipped)},'
        yield f'"vocabulary":{stored.vocabulary or "[]"},"grammar":{stored.grammar or "[]"}}}'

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
    query = select(sentences.c.position, sentences.c.detail).where(sentences.c.job_id == overview.job_id)
    if min_score is not None:
        query = query.where(sentences.c.score >= min_score)
    if max_score is not None:
        query = query.where(sentences.c.score <= max_score)
    keys = [-sentences.c.score, sentences.c.position] if sort == "hardest" else [sentences.c.position]
    rows, cursor = read_page(connection, query, keys, window)
    _, verdicts = judge(overview, target)
    return Page[Sentence](items=[as_sentence(overview, row, verdicts) for row in rows], next=cursor)


def as_sentence(overview: Row[Any], row: Row[Any], verdicts: Sequence[Verdict]) -> Sentence:
    members = _judged(overview, row.detail, verdicts[row.position])
    return Sentence.model_validate_json(f'{members},"position":{row.position}}}')


def _judged(overview: Row[Any], detail: str, verdict: Verdict) -> str:
    """A sentence's JSON without the closing brace."""
    return f'{upgraded(overview.summary, "sentence", detail)[:-1]},"barrier":{_json(verdict.barrier)}'


def _json(value: object) -> str:
    return to_json(value, inf_nan_mode="null").decode()
