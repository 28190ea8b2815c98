import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from celery.exceptions import SoftTimeLimitExceeded
from sqlalchemy.exc import OperationalError

from shared.errors import InputError
from shared.storage import leases, tables
from shared.storage.results import store_result
from tests.service.rig import EASY, accepted
from worker.extract.blocks import Source


def claim(rig, job, seconds=60):
    with rig.database.read() as connection:
        return leases.claim(connection, job["id"], seconds)


def die_on(rig, job):
    """A worker takes the message and the job, and is never heard of again."""
    assert rig.take("interactive") == job["id"]
    return claim(rig, job, seconds=-1)


def test_of_many_workers_only_one_claims_a_job(rig, client):
    job = client.submit()
    with ThreadPoolExecutor(8) as threads:
        claims = list(threads.map(lambda _: claim(rig, job), range(8)))
    assert sum(lease is not None for lease in claims) == client.job(job)["attempts"] == 1


def test_a_duplicate_message_stores_nothing_twice(rig, client):
    job = client.submit()
    rig.run(job["id"])
    rig.run(job["id"])
    assert (rig.count(tables.results), rig.count(tables.events), client.job(job)["attempts"]) == (1, 1, 1)


def test_a_job_whose_worker_died_runs_again(rig, client):
    job = client.submit()
    die_on(rig, job)
    rig.sweeper.sweep()
    assert rig.work() == 1
    assert (client.job(job)["state"], client.job(job)["attempts"]) == ("succeeded", 2)


def test_a_live_lease_is_left_alone(rig, client):
    job = client.submit()
    rig.take("interactive")
    claim(rig, job)
    for _ in range(3):
        rig.sweeper.sweep()
    assert (rig.work(), client.job(job)["state"]) == (0, "running")


def test_three_dead_attempts_fail_a_job_and_a_retry_gives_three_more(rig, client):
    job = client.submit()
    for attempts in (3, 6):
        for _ in range(3):
            die_on(rig, job)
            rig.sweeper.sweep()
        failed = client.job(job)
        assert (failed["state"], failed["attempts"], failed["error"]["code"]) == (
            "failed",
            attempts,
            "worker_lost",
        )
        assert rig.work() == 0
        assert accepted(client.post(f"/v1/jobs/{job['id']}/retry"))["error"] is None
    assert [event["type"] for event in client.read("/v1/events")["items"]] == ["job.failed"] * 2


def test_a_worker_that_lost_its_lease_stores_nothing(rig, client):
    job = client.submit()
    frozen = die_on(rig, job)
    rig.sweeper.sweep()
    claim(rig, job)
    with pytest.raises(leases.LeaseLost):
        rig.database.write(store_result, frozen, rig.analyze(Source(EASY)), "any")
    with pytest.raises(leases.LeaseLost):
        rig.database.write(leases.fail, frozen, leases.WORKER_LOST)
    assert (rig.count(tables.results), client.job(job)["state"]) == (0, "running")
    assert client.read("/v1/documents", too_hard_for="A1")["items"] == []
    with rig.database.read() as connection:
        assert connection.execute(tables.documents.select()).one().result_id is None


def test_a_step_longer_than_the_lease_keeps_it_and_shows_progress(make_rig):
    rig = make_rig(lease_seconds=1)
    client = rig.client()
    job = client.submit()

    def slow(source, progress, **options):
        progress(0.4)
        time.sleep(1.5)
        assert (client.job(job)["progress"], rig.database.write(leases.expire_leases)) == (0.4, ([], 0))
        return rig.analyze(source)

    rig.work(slow)
    assert (client.job(job)["state"], client.job(job)["attempts"]) == ("succeeded", 1)


@pytest.mark.parametrize("action", ["POST /v1/jobs/{id}/cancel", "DELETE /v1/documents/{document_id}"])
def test_a_running_job_stops_when_it_is_cancelled_or_erased(make_rig, action):
    rig = make_rig(lease_seconds=0.2)
    client = rig.client()
    method, path = action.format(**client.submit()).split()
    ran_out = threading.Event()

    def endless(source, progress, **options):
        assert client.open(path, method=method).status_code in (200, 204)
        for _ in range(1000):
            progress(0.1)
            time.sleep(0.01)
        ran_out.set()

    assert rig.work(endless) == 1
    assert not ran_out.is_set()
    assert rig.count(tables.results) == 0


def test_a_bug_costs_three_attempts_and_its_message_is_not_shown(rig, client):
    job = client.submit()

    def broken(source, **options):
        raise KeyError(source.content)

    assert rig.work(broken) == 3
    assert client.job(job)["error"]["code"] == "internal_error"
    assert "Hund" not in client.job(job)["error"]["message"]


def test_a_timeout_fails_the_job_at_once_even_if_a_reader_blames_the_file(rig, client):
    job = client.submit(external_id="page")

    def overdue(source, **options):
        try:
            raise SoftTimeLimitExceeded
        except Exception:
            raise InputError("damaged_file", "The file is damaged.") from None

    assert (rig.work(overdue), client.job(job)["error"]["code"]) == (1, "timed_out")
    assert client.submit(external_id="page")["outcome"] == "reanalysed"


def test_a_finished_analysis_outlasts_a_lost_database_connection(rig, client, monkeypatch):
    job = client.submit()
    outages = [OperationalError(None, None, OSError())]

    def interrupted(*arguments):
        store_result(*arguments)
        if outages:
            raise outages.pop()

    monkeypatch.setattr("worker.service.running.store_result", interrupted)
    assert rig.work() == 1
    assert (client.job(job)["state"], rig.count(tables.events), outages) == ("succeeded", 1, [])
