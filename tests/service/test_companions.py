"""Short texts at the head of the bulk queue are analysed together, and each job keeps its guarantees."""

import pytest

from shared.queue import BULK
from shared.storage import tables
from shared.storage.memos import SHORTEST_TEXT
from tests.service.rig import EASY, MIXED
from worker.extract.blocks import Source
from worker.service.companions import run_companions
from worker.service.running import Runner


@pytest.fixture
def together(rig, client, analyzer, monkeypatch):
    monkeypatch.setattr("shared.queue.LANE_BOUNDS", ())
    runner = Runner(rig.settings, rig.database, rig.queue, rig.analyze)
    return lambda analyze_each=analyzer.analyze_each: run_companions(
        runner, client.scope.tenant_id, analyze_each
    )


def submit(client, *items):
    return client.submit_batch(*({"text": item} if isinstance(item, str) else item for item in items))[
        "items"
    ]


def states(client, jobs):
    return [(job["state"], job["attempts"]) for job in map(client.job, jobs)]


def test_each_of_the_first_half_gets_its_own_result_once(rig, client, analyzer, together):
    texts = [EASY, MIXED, "Morgen regnet es in Bonn."]
    jobs = submit(client, *texts, *[EASY] * 3)
    together()
    assert states(client, jobs) == [("succeeded", 1)] * 3 + [("queued", 0)] * 3
    for job, text in zip(jobs, texts, strict=False):
        stored = client.read(f"/v1/jobs/{job['id']}/result")["sentences"]
        alone = analyzer.analyze(Source(text)).sentences
        assert [each["text"] for each in stored] == [each.text for each in alone]
        assert [each["score"] for each in stored] == pytest.approx([each.score for each in alone], abs=0.01)
    assert rig.work() == 3


@pytest.mark.parametrize("unsuitable", [{"text": EASY, "features": True}, "Ja. " * SHORTEST_TEXT, None])
def test_no_job_passes_one_that_must_run_alone_or_is_another_tenants(rig, client, together, unsuitable):
    first = submit(client, EASY)
    (second,) = submit(client if unsuitable else rig.client("college"), unsuitable or EASY)
    rest = submit(client, *[EASY] * 6)
    together()
    assert states(client, first + rest) == [("succeeded", 1)] + [("queued", 0)] * 6
    assert rig.take(BULK) == second["id"]


def test_a_job_cancelled_or_erased_meanwhile_stores_nothing(rig, client, analyzer, together):
    cancelled, erased, kept, *_ = submit(client, EASY, "Die Quokkazucht ist schwer.", *[EASY] * 4)

    def analyze_each(sources):
        client.post(f"/v1/jobs/{cancelled['id']}/cancel")
        client.delete(f"/v1/documents/{erased['document_id']}")
        return analyzer.analyze_each(sources)

    together(analyze_each)
    assert states(client, [cancelled, kept]) == [("cancelled", 0), ("succeeded", 1)]
    assert "Quokkazucht" not in rig.everything_stored()


def test_a_text_that_fails_among_others_runs_alone(client, analyzer, together):
    jobs = submit(client, *[EASY] * 4)
    together(lambda sources: [ValueError(), analyzer.analyze(sources[1])])
    assert states(client, jobs[:2]) == [("succeeded", 1)] * 2


def test_a_death_costs_no_attempt_and_those_jobs_then_run_alone(rig, client, together):
    jobs = submit(client, *[EASY] * 4)

    def die(_):
        raise SystemExit

    with pytest.raises(SystemExit):
        together(die)
    assert rig.work() == 2
    rig.age(tables.jobs.c.queued_at, minutes=1)
    for _ in range(2):
        rig.sweeper.sweep()
    together(die)
    assert rig.work() == 2
    assert states(client, jobs) == [("succeeded", 1)] * 4
