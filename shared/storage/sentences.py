"""A result's sentences, stored in runs: a row holds consecutive sentences as JSON, one a line.

Results of formats 1 and 2 have runs of one sentence.
"""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from pydantic_core import to_json
from sqlalchemy import Connection, Row, bindparam, insert, select

from shared.result import ScoredSentence
from shared.storage.tables import sentences

# Part of the stored format: a sentence's run is found by it.
RUN = 50
# Whole runs. With features a sentence is some 25 kB of JSON.
SENTENCES_AT_ONCE = 5 * RUN

_STORED_APART = {"barrier", "features"}
_INSERT = insert(sentences)
_OF_JOB = sentences.c.job_id == bindparam("job")
_RANGE = (
    select(sentences.c.detail, sentences.c.features.label("sentence_features"))
    .where(_OF_JOB, sentences.c.position >= bindparam("first"), sentences.c.position < bindparam("end"))
    .order_by(sentences.c.position)
)
_DETAILS = select(sentences.c.position, sentences.c.detail).where(_OF_JOB).order_by(sentences.c.position)
_SOME_DETAILS = _DETAILS.where(sentences.c.position.in_(bindparam("starts", expanding=True)))


class Run(NamedTuple):
    """Each sentence's JSON, and that of its features if the job computed them."""

    details: list[str]
    features: list[str]


def store_sentences(connection: Connection, job_id: str, scored: Sequence[ScoredSentence]) -> None:
    for first in range(0, len(scored), SENTENCES_AT_ONCE):
        starts = range(first, min(first + SENTENCES_AT_ONCE, len(scored)), RUN)
        connection.execute(_INSERT, [_row(job_id, start, scored[start : start + RUN]) for start in starts])


def _row(job_id: str, position: int, run: Sequence[ScoredSentence]) -> dict[str, Any]:
    features = [to_json(each.features, inf_nan_mode="null") for each in run if each.features is not None]
    return {
        "job_id": job_id,
        "position": position,
        "score": max(each.score for each in run),
        "detail": b"\n".join([to_json(each, exclude=_STORED_APART) for each in run]).decode(),
        "features": b"\n".join(features).decode() or None,
    }


def run_of(*rows: Row[*tuple[Any, ...]]) -> Run:
    """For consecutive rows with `detail` and `sentence_features`."""
    run = Run([], [])
    for row in rows:
        run.details.extend(row.detail.split("\n") if row.detail else ())
        run.features.extend(row.sentence_features.split("\n") if row.sentence_features else ())
    return run


def sentences_from(connection: Connection, job_id: str, first: int) -> Run:
    """The next SENTENCES_AT_ONCE, from the start of a run."""
    return run_of(
        *connection.execute(_RANGE, {"job": job_id, "first": first, "end": first + SENTENCES_AT_ONCE})
    )


def details_of(connection: Connection, job_id: str, wanted: Collection[int] | None = None) -> dict[int, str]:
    """By position, the JSON of all sentences or of the runs that hold those wanted, without features."""
    if wanted is None:
        rows = connection.execute(_DETAILS, {"job": job_id})
    else:
        starts = {*wanted, *(position - position % RUN for position in wanted)}
        rows = connection.execute(_SOME_DETAILS, {"job": job_id, "starts": sorted(starts)})
    return {at: detail for first, run in rows for at, detail in enumerate(run.split("\n"), first)}
