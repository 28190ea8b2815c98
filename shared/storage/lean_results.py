"""Stored results for reports and handouts, read piece by piece so that a book takes little memory."""

import json
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from pydantic import TypeAdapter
from pydantic_core import from_json
from sqlalchemy import Connection, Row, bindparam, select

from shared.handout.glossary import default_level
from shared.needs import needs_of
from shared.refusals import Refusal, not_found
from shared.report.lean import LeanResult, LeanSentence, LeanSkipped, LeanWord, Preview
from shared.result import GrammarEntry, Result, Summary
from shared.storage.database import Database
from shared.storage.history import DOCUMENTS
from shared.storage.result_formats import upgrader
from shared.storage.results import OVERVIEW, Verdict, judge, model_of, result_json, succeeded_job, summary_of
from shared.storage.scope import Scope
from shared.storage.sentences import SENTENCES_AT_ONCE, sentences_from
from shared.storage.tables import documents, results, submissions
from shared.storage.targets import Asked, Targets
from shared.target import Target

Entry = TypeVar("Entry")

_RESULT = select(*OVERVIEW, *results.c["job_id", "text", "skipped", "vocabulary", "grammar"]).where(
    results.c.job_id == bindparam("job")
)
# Through the submission, since a draft's job names no document.
_TITLE = (
    select(documents.c.title)
    .join(submissions, submissions.c.document_id == documents.c.id)
    .where(submissions.c.id == bindparam("submission"))
)
_SENTENCE, _SKIPPED = TypeAdapter(LeanSentence), TypeAdapter(LeanSkipped)
_WORD, _GRAMMAR = TypeAdapter(LeanWord), TypeAdapter(GrammarEntry)


def for_report(database: Database, scope: Scope, job_id: str, asked: Asked) -> LeanResult:
    with database.read() as connection:
        job = succeeded_job(connection, scope, job_id)
        target = Targets(connection, scope, asked).of_job(job)
        stored = _stored(connection, job_id)
    return _judged(database, stored, target)


def for_handout(database: Database, scope: Scope, job_id: str, asked: Asked) -> tuple[LeanResult, str | None]:
    """It always has a target, and comes with its document's title."""
    with database.read() as connection:
        job = succeeded_job(connection, scope, job_id)
        target = Targets(connection, scope, asked).of_job(job)
        title = connection.scalar(_TITLE, {"submission": job.submission_id})
        stored = _stored(connection, job_id)
    if stored.outline is None:
        raise Refusal(409, "older_format", "This result lists no words. Submit the text again.")
    return _judged(database, stored, target or Target(default_level(summary_of(stored)))), title


def previews(database: Database, scope: Scope, ids: Sequence[str], asked: Asked) -> dict[str, Preview]:
    """By id, of the results that these documents show, each judged as in its course's summary."""

    def preview(row: Row[Any], target: Target | None) -> Preview:
        summary, verdicts = judge(row, target)
        return Preview(model_of(row), summary, verdicts, partial(read, row.result_id, summary, verdicts))

    def read(job_id: str, summary: Summary, verdicts: Sequence[Verdict]) -> LeanResult:
        with database.read() as connection:
            stored = _stored(connection, job_id)
        return _lean(database, stored, summary, verdicts)

    query = DOCUMENTS.where(scope.covers(documents), documents.c.id.in_(ids), results.c.summary.is_not(None))
    with database.read() as connection:
        targets = Targets(connection, scope, asked)
        return {row.id: preview(row, targets.of_document(row)) for row in connection.execute(query).all()}


def _stored(connection: Connection, job_id: str) -> Row[Any]:
    if (stored := connection.execute(_RESULT, {"job": job_id}).first()) is None:
        raise not_found("result")
    return stored


def _judged(database: Database, stored: Row[Any], target: Target | None) -> LeanResult:
    needs = None
    if target and target.knows_more and stored.outline and not stored.needs:
        needs = needs_of(
            Result.model_validate_json("".join(result_json(database, stored.job_id, None, False)))
        )
    return _lean(database, stored, *judge(stored, target, needs))


def _lean(database: Database, stored: Row[Any], summary: Summary, verdicts: Sequence[Verdict]) -> LeanResult:
    upgrade = upgrader(stored.summary, "sentence")
    sentences: list[LeanSentence] = []
    for first in range(0, len(verdicts), SENTENCES_AT_ONCE):
        with database.read() as connection:
            some = sentences_from(connection, stored.job_id, first).details
        if not some:
            raise not_found("result")
        sentences += (_SENTENCE.validate_json(upgrade(each)) for each in some)
    for sentence, verdict in zip(sentences, verdicts, strict=True):
        sentence.barrier = verdict.barrier
    new_words = set(summary.new_words)
    return LeanResult(
        from_json(stored.text),
        model_of(stored),
        summary,
        sentences,
        _entries(upgrader(stored.summary, "skipped")(stored.skipped), _SKIPPED),
        _entries(stored.vocabulary, _WORD, lambda entry: entry["lemma"] in new_words),
        _entries(stored.grammar, _GRAMMAR),
    )


def _entries(
    array: str | None, adapter: TypeAdapter[Entry], is_wanted: Callable[[dict[str, Any]], bool] = bool
) -> list[Entry]:
    """For a JSON array of flat objects. pydantic would first hold all of it as a tree of its own."""
    found = json.loads(
        array or "[]", object_hook=lambda entry: adapter.validate_python(entry) if is_wanted(entry) else None
    )
    return list(filter(None, found))
