"""Analysing the short texts at the head of the bulk queue together, which is faster than one by one.

They are claimed only when their results are ready. If the process dies before that, no job has lost an
attempt: the sweeper finds their messages lost, and a job that it has sent again always runs alone.
"""

from collections.abc import Callable, Iterable
from itertools import takewhile

from sqlalchemy import bindparam, func, select

from shared.logs import log_context
from shared.queue import BULK
from shared.result import Result
from shared.storage.jobs import UNINDEXED_STATE
from shared.storage.memos import SHORTEST_TEXT
from shared.storage.tables import jobs, submissions
from worker.extract.blocks import Source
from worker.service.running import Runner
from worker.service.sources import stored_source

# Two groups of pages.
MOST_COMPANIONS = 16

_SHORT_AND_UNTRIED = (
    select(submissions, jobs.c.id.label("job_id"), jobs.c.queue)
    .join(jobs)
    .where(jobs.c.id.in_(bindparam("jobs", expanding=True)), UNINDEXED_STATE == "queued")
    .where(jobs.c.attempts == 0, jobs.c.resent_at.is_(None), ~jobs.c.features)
    .where(submissions.c.is_text, submissions.c.error_code.is_(None))
    .where(func.length(submissions.c.content) < SHORTEST_TEXT)
)


def run_companions(
    runner: Runner, tenant_id: int, analyze_each: Callable[[list[Source]], Iterable[Result | Exception]]
) -> None:
    """Runs the next jobs in the queue's order, up to the first that is no short text of this tenant."""
    if not (sources := _take(runner, tenant_id)):
        return
    for job_id, result in zip(sources, list(analyze_each(list(sources.values()))), strict=True):
        with log_context(job_id=job_id):
            # After an error the text is analysed again in its own attempt, which records how that ends.
            runner.run(job_id, result if isinstance(result, Result) else None)


def _take(runner: Runner, tenant_id: int) -> dict[str, Source]:
    lane, waiting = runner.queue.peek(BULK, 2 * MOST_COMPANIONS)
    # Of the last few, other processes get their share.
    if not (ids := list(waiting)[: len(waiting) // 2]):
        return {}
    with runner.database.read() as connection:
        rows = connection.execute(_SHORT_AND_UNTRIED, {"jobs": ids})
        suitable = {row.job_id: row for row in rows if (row.tenant_id, row.queue) == (tenant_id, BULK)}
    wanted = {job_id: waiting[job_id] for job_id in takewhile(suitable.__contains__, ids)}
    return {job_id: stored_source(suitable[job_id]) for job_id in runner.queue.take(lane, wanted)}
