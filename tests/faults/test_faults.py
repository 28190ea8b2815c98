"""No accepted job is lost or stored twice, whatever happens to the processes.

The short form strikes each fault once, in the middle of a job. With LESBAR_TEST_FULL_FAULTS=1 there are
300 jobs, each fault comes twice, and processes are also killed at random moments.
"""

import os
import random
import signal
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest

from shared.queue import lane_keys
from tests.faults.cluster import Cluster
from tests.faults.rigged_worker import POISON
from tests.support.postgres import postgres_programs
from tests.support.processes import require, signal_all, wait_for
from tests.support.service import FINAL_STATES

FULL = bool(os.environ.get("LESBAR_TEST_FULL_FAULTS"))
JOBS = 300 if FULL else 60
# Two workers on one queue, so that one can take a job over from the other.
QUEUES = ["bulk", "bulk", "interactive"] if FULL else ["bulk", "bulk"]


def sentences_of(page):
    filler = [f"Am {day}. Mai lernen wir zusammen in der Bibliothek." for day in range(1, page % 7 + 2)]
    return [f"Diese Seite trägt die Nummer {page} und gehört zum Kurs.", *filler]


class Run:
    """A client that repeats a request until it has an answer, as the integration guide advises."""

    def __init__(self, cluster):
        self.cluster, self.rig = cluster, cluster.rig
        self.job_ids = {}

    def ask(self, method, path, **options):
        def answer():
            assert not self.cluster.dead_parts() or self.cluster.dead_parts() == ["api"], self.cluster.log()
            try:
                response = self.cluster.client.request(method, path, **options)
            except httpx.TransportError:
                return None
            return None if response.status_code == 503 else response

        return wait_for(answer, f"an answer to {method} {path}").raise_for_status().json()

    def submit(self, text, name, priority="bulk"):
        body, headers = {"text": text, "priority": priority}, {"Idempotency-Key": str(name)}
        return self.ask("POST", "/v1/jobs", json=body, headers=headers)["id"]

    def submit_pages(self, count):
        pages = range(len(self.job_ids), len(self.job_ids) + count)
        for page in pages:
            self.job_ids[page] = self.submit(" ".join(sentences_of(page)), page, QUEUES[page % len(QUEUES)])
        return pages

    def job(self, page):
        return self.ask("GET", f"/v1/jobs/{self.job_ids[page]}")

    def ended(self, page):
        return wait_for(
            lambda: (job := self.job(page))["state"] in FINAL_STATES and job, f"page {page} to end"
        )

    def stall_a_job(self, count):
        """Submits pages, and returns a bulk process that is in the middle of one, with that page."""
        wait_for(lambda: not self.rig.stalled(), "stalled jobs to go on")
        self.rig.stall()
        self.submit_pages(count)

        def stalled():
            assert not self.cluster.dead_parts(), self.cluster.log()
            held = self.rig.stalled().items()
            return next((pair for pair in held if self.cluster.worker_of(pair[0]).startswith("bulk")), None)

        return wait_for(stalled, "a job to start")

    def everything(self, path):
        items, cursor = [], {}
        while (page := self.ask("GET", path, params={"limit": 100, **cursor}))["items"]:
            items += page["items"]
            if page["next"] is None:
                break
            cursor = {"cursor": page["next"]}
        return items


def kill_a_pool_child(run, count):
    pid, page = run.stall_a_job(count)
    psutil.Process(pid).kill()
    run.rig.forget(pid)
    run.rig.release()
    assert run.ended(page)["attempts"] >= 2


def kill_a_whole_worker(run, count):
    pid, page = run.stall_a_job(count)
    worker = run.cluster.worker_of(pid)
    run.cluster.kill(worker)
    run.cluster.start_part(worker)
    run.rig.forget(pid)
    run.rig.release()
    assert run.ended(page)["attempts"] >= 2


def kill_the_api(run, count):
    with ThreadPoolExecutor(1) as background:
        before = len(run.job_ids)
        submitting = background.submit(run.submit_pages, count)
        wait_for(lambda: len(run.job_ids) > before or submitting.done(), "a submission", interval=0.001)
        run.cluster.kill("api")
        run.cluster.start_part("api")
        submitting.result()


def freeze_a_worker_past_its_lease(run, count):
    pid, page = run.stall_a_job(count)
    worker = run.cluster.worker_of(pid)
    run.cluster.freeze(worker)
    run.rig.release()
    taken_over = run.ended(page)
    assert taken_over["attempts"] >= 2
    run.cluster.signal(worker, signal.SIGCONT)

    def gave_up():
        lines = run.cluster.log(worker).splitlines()
        return any(run.job_ids[page] in line and "lease_lost" in line for line in lines)

    wait_for(gave_up, "the thawed worker to give its job up")
    assert run.job(page) == taken_over


def wipe_redis(run, count):
    run.stall_a_job(count)
    with run.cluster.redis.client() as redis:
        assert sum(map(redis.llen, lane_keys("bulk"))) > 0
        redis.flushall()
    run.rig.release()
    run.ended(len(run.job_ids) - 1)


def freeze_redis(run, count):
    run.cluster.redis.process.send_signal(signal.SIGSTOP)
    pages = run.submit_pages(count)
    assert {run.job(page)["state"] for page in pages} == {"queued"}
    run.cluster.redis.process.send_signal(signal.SIGCONT)
    run.ended(pages[-1])


def restart_redis(run, count):
    run.stall_a_job(count)
    run.cluster.redis.stop()
    run.rig.release()
    time.sleep(1)
    run.cluster.redis.start()
    run.ended(len(run.job_ids) - 1)


def restart_postgresql(run, count):
    _, page = run.stall_a_job(count // 2)
    run.cluster.postgres.stop()
    run.rig.release()
    with ThreadPoolExecutor(1) as background:
        submitting = background.submit(run.submit_pages, count - count // 2)
        wait_for(lambda: "The database cannot be reached" in run.cluster.log("bulk-*"), "a failed write")
        run.cluster.postgres.start()
        submitting.result()
    run.ended(page)


def kill_pool_children_at_random(run, count):
    """Also between claiming, storing and acknowledging, where the rig cannot stall a job."""
    chance = random.Random(len(run.job_ids))
    workers = [process.pid for name, process in run.cluster.processes.items() if name[-1].isdigit()]
    for third in (count // 3, count // 3, count - 2 * (count // 3)):
        pages = run.submit_pages(third)
        time.sleep(chance.uniform(0, 0.05))
        signal_all([child for pid in workers for child in psutil.Process(pid).children()], signal.SIGKILL)
        # Before the next round, so that no page is hit three times.
        for page in list(run.job_ids)[: pages.stop]:
            run.ended(page)


@pytest.mark.faults
@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_under_faults_the_deadly_job_fails_and_every_other_is_stored_once(database, tmp_path):
    faults = [kill_a_pool_child, freeze_a_worker_past_its_lease, kill_a_whole_worker, kill_the_api]
    faults += [wipe_redis, freeze_redis, restart_redis]
    if database == "postgresql":
        require(postgres_programs(), "PostgreSQL")
        faults.append(restart_postgresql)
    if FULL:
        faults = [*faults, kill_pool_children_at_random] * 2

    with Cluster(tmp_path, database, QUEUES) as cluster:
        cluster.start()
        run = Run(cluster)
        poison_id = run.submit(POISON, "poison")
        for number, fault in enumerate(faults):
            began = time.monotonic()
            fault(run, (JOBS - 1 - len(run.job_ids)) // (len(faults) - number))
            print(f"{fault.__name__}: {time.monotonic() - began:.1f} s")

        poison = cluster.client.wait(poison_id)
        assert (poison["state"], poison["attempts"], poison["error"]["code"]) == ("failed", 3, "worker_lost")
        assert len(run.job_ids) == JOBS - 1
        for page, job_id in run.job_ids.items():
            assert run.ended(page)["state"] == "succeeded", run.job(page)
            result = run.ask("GET", f"/v1/jobs/{job_id}/result")
            assert [sentence["text"] for sentence in result["sentences"]] == sentences_of(page)

        assert [document["version"] for document in run.everything("/v1/documents")] == [1] * JOBS
        endings = Counter((event["job_id"], event["type"]) for event in run.everything("/v1/events"))
        expected = [(job_id, "job.succeeded") for job_id in run.job_ids.values()]
        assert endings == Counter([*expected, (poison_id, "job.failed")])
        # An attempt can also be lost to another fault before its analysis begins.
        assert 1 <= cluster.rig.runs("poison") <= 3
        assert "Bibliothek" not in cluster.log()
        assert [line for line in cluster.log().splitlines() if not line.startswith('{"time"')] == []
        assert not cluster.dead_parts()
        print(f"Attempts per job: {Counter(job['attempts'] for job in run.everything('/v1/jobs'))}")
