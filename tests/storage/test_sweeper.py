import signal
import time

from shared.queue import Message, lane_keys
from shared.storage.tables import jobs
from tests.service.rig import EASY
from worker.service.sweeper import Sweeper


def sweep(rig, times=2):
    for _ in range(times):
        time.sleep(0.002)
        rig.sweeper.sweep()


def messages(rig, queue="bulk"):
    return list(iter(lambda: rig.take(queue), None))


def submit(client, count):
    return [item["id"] for item in client.submit_batch(*[{"text": EASY}] * count)["items"]]


def test_a_backlog_is_not_sent_again(rig, client):
    ids = submit(client, 30)
    sweep(rig, 4)
    assert messages(rig) == ids


def test_after_redis_is_wiped_exactly_the_lost_jobs_are_sent_again(rig, client, monkeypatch):
    monkeypatch.setattr("shared.queue.MESSAGES_AT_ONCE", 4)
    lost = submit(client, 20)
    rig.queue.redis.flushall()
    later = submit(client, 10)
    sweep(rig, 4)
    assert sorted(messages(rig)) == lost + later


def test_one_message_lost_in_the_middle_of_a_backlog_is_found(rig, client):
    ids = submit(client, 9)
    lane = lane_keys("bulk")[2]
    assert rig.queue.redis.lrem(lane, 1, rig.queue.redis.lindex(lane, 4))
    sweep(rig, 4)
    assert messages(rig) == [ids[0], ids[4], *ids[1:4], *ids[5:]]


def test_a_message_on_its_way_to_a_worker_is_not_lost(rig, client):
    submit(client, 3)
    for _ in range(3):
        taken = rig.take("bulk")
        sweep(rig, 1)
        rig.run(taken)
    sweep(rig)
    assert messages(rig) == []


def test_a_job_caught_before_it_is_sent_and_again_after_it_is_taken_is_not_lost(rig, client):
    sweeper = Sweeper(rig.database, rig.queue, 60)
    (job_id,) = submit(client, 1)
    rig.take("bulk")
    sweeper.sweep()
    rig.queue.send([Message(job_id, "bulk")])
    rig.age(jobs.c.queued_at, seconds=61)
    rig.take("bulk")
    sweeper.sweep()
    assert messages(rig) == []


def test_two_sweepers_send_a_lost_job_once(rig, client):
    ids = submit(client, 3)
    rig.queue.redis.flushall()
    rig.age(jobs.c.queued_at, minutes=5)
    first, second = (Sweeper(rig.database, rig.queue, 60) for _ in range(2))
    for sweeper in (first, second, first):
        sweeper.sweep()
    # The second looks again after a worker has taken the first one's messages.
    sent = messages(rig)
    second.sweep()
    assert sent + messages(rig) == ids


def test_a_job_is_accepted_while_redis_is_down_and_runs_later(make_rig, tmp_path):
    cut_off = make_rig(redis_url=f"unix://{tmp_path}/none")
    job = cut_off.client().submit()
    cut_off.sweeper.sweep()
    rig = make_rig()
    sweep(rig)
    assert messages(rig, "interactive") == [job["id"]]


def test_a_frozen_redis_does_not_hold_up_submissions(rig, client, redis_server, monkeypatch):
    first = client.submit()
    redis_server.process.send_signal(signal.SIGSTOP)
    try:
        second = client.submit()
        assert rig.queue.paused
        monkeypatch.setattr(rig.queue, "_paused_until", 0)
        assert rig.queue.send([Message("frozen", "bulk")]) == 0
    finally:
        redis_server.process.send_signal(signal.SIGCONT)
    monkeypatch.setattr(rig.queue, "_paused_until", 0)
    sweep(rig)
    assert messages(rig, "interactive") == [first["id"], second["id"]]
