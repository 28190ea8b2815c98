import re
import time
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import pytest
from prometheus_client.parser import text_string_to_metric_families
from redis.connection import parse_url
from sqlalchemy.exc import OperationalError

from shared.pulse import announce_worker
from shared.queue import QUEUES
from shared.refusals import Refusal
from shared.settings import Settings
from shared.storage import leases, tables
from shared.storage.tenants import scope_of_key
from tests.service.rig import EASY, accepted, refusal


def test_a_tenant_over_its_rate_is_told_when_to_come_back(make_rig):
    rig = make_rig(rate_limit="3/hour")
    client = rig.client()
    assert [client.get("/v1/me").status_code for _ in range(3)] == [200] * 3
    response = rig.client().get("/v1/documents")
    assert refusal(response) == (429, "rate_limited")
    assert 3500 < int(response.headers["Retry-After"]) <= 3600
    assert rig.client("another school").read("/v1/me")


def test_api_processes_that_book_requests_ahead_share_one_exact_limit(make_rig):
    limits = [make_rig(rate_limit="1003/hour").backend.rate_limit for _ in range(2)]
    allowed = 0
    for limit in limits * 600:
        with suppress(Refusal):
            limit.count_request(1)
            allowed += 1
    assert allowed == 1003


def test_requests_booked_ahead_end_with_their_window(make_rig, monkeypatch):
    rig = make_rig(rate_limit="1000/hour")
    rig.backend.rate_limit.count_request(1)
    (key,) = rig.queue.redis.keys()
    rig.queue.redis.set(key, 1000, ex=3600)
    rig.backend.rate_limit.count_request(1)
    monkeypatch.setattr("api.rate_limit.time", SimpleNamespace(monotonic=lambda: time.monotonic() + 3601))
    with pytest.raises(Refusal):
        rig.backend.rate_limit.count_request(1)


def test_a_connection_that_postgresql_has_closed_fails_no_request(rig, make_rig, client):
    if rig.database.is_sqlite:
        pytest.skip("Needs PostgreSQL")
    with rig.database.read() as connection:
        process = connection.exec_driver_sql("SELECT pg_backend_pid()").scalar_one()
    with make_rig().database.read() as connection:
        connection.exec_driver_sql(f"SELECT pg_terminate_backend({process}, 20000)")
    assert client.read("/v1/me")


def test_a_lookup_on_a_lost_connection_fails_as_any_statement_does(rig, client):
    if rig.database.is_sqlite:
        pytest.skip("Needs PostgreSQL")
    with rig.database.read() as lost, rig.database.read() as other:
        process = lost.exec_driver_sql("SELECT pg_backend_pid()").scalar_one()
        other.exec_driver_sql(f"SELECT pg_terminate_backend({process}, 20000)")
        with pytest.raises(OperationalError):
            scope_of_key(lost, client.key)
        assert lost.invalidated


def test_a_full_backlog_refuses_more_of_the_import_and_nothing_else(make_rig):
    rig = make_rig(backlog_limit=3)
    client = rig.client()

    def send(count, key=""):
        return client.post(
            "/v1/batches", json={"items": [{"text": EASY}] * count}, headers={"Idempotency-Key": key}
        )

    first = accepted(send(2, "first"))
    response = send(2)
    assert (*refusal(response), response.headers["Retry-After"]) == (429, "backlog_full", "10")
    assert rig.count(tables.jobs) == 2
    assert accepted(send(2, "first"))["id"] == first["id"]
    assert client.submit()
    assert rig.client("another school").submit_batch(*[{"text": EASY}] * 3)
    rig.work()
    assert accepted(send(2))


@pytest.fixture
def workers(rig):
    for queue in QUEUES:
        announce_worker(rig.queue, queue)


def test_the_service_is_not_ready_until_each_queue_has_a_worker_that_can_analyse(rig, client):
    for queue in QUEUES:
        assert refusal(client.get("/readyz")) == (503, "no_worker")
        announce_worker(rig.queue, queue)
    assert client.read("/readyz")


def test_the_service_is_not_ready_on_a_full_disk(client, workers, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=2**20))
    assert refusal(client.get("/readyz")) == (503, "cannot_store")


def test_the_service_is_not_ready_on_a_postgresql_that_takes_no_writes(rig, make_rig, workers):
    if rig.database.is_sqlite:
        pytest.skip("Needs PostgreSQL")
    url = f"{rig.settings.database_url}?options=-cdefault_transaction_read_only%3Don"
    assert refusal(make_rig(database_url=url).app.test_client().get("/readyz")) == (503, "cannot_store")


def test_readiness_tells_a_stuck_queue_from_a_long_one(rig, client, analyzer, workers):
    client.submit_batch(*[{"text": EASY}] * 3)
    assert client.read("/readyz") == client.read("/healthz") == {"status": "ok"}
    rig.age(tables.jobs.c.queued_at, hours=1)
    assert refusal(client.get("/readyz")) == (503, "queue_stuck")
    rig.run(rig.take("bulk"))
    assert client.read("/readyz")
    rig.age(tables.jobs.c.finished_at, hours=1)
    rig.database.write(leases.claim, rig.take("bulk"), 60)
    assert client.read("/readyz")
    rig.work()
    rig.age(tables.jobs.c.lease_until, hours=1)
    assert refusal(client.get("/readyz")) == (503, "queue_stuck")


def test_readiness_names_the_part_that_is_missing(make_rig, tmp_path):
    for settings, code in [
        ({"redis_url": f"unix://{tmp_path}/none"}, "redis_unavailable"),
        ({"database_url": f"sqlite:///{tmp_path}/empty.db"}, "not_migrated"),
        ({"database_url": f"postgresql:///lesbar?host={tmp_path}"}, "database_unavailable"),
    ]:
        client = make_rig(**settings).app.test_client()
        assert refusal(client.get("/readyz")) == (503, code)
        assert client.read("/healthz")
        assert re.search(r'lesbar_dependency_up{name="\w+"} 0', client.get("/metrics").text)
    assert refusal(client.sign_in("any").get("/v1/documents")) == (503, "database_unavailable")


def test_metrics_count_requests_jobs_and_resent_messages(rig, client):
    first = client.submit()
    rig.work()
    rig.run(first["id"])
    client.submit(priority="bulk")
    rig.database.write(leases.claim, rig.take("bulk"), -1)
    rig.sweeper.sweep()
    samples = {
        (sample.name, *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(client.get("/metrics").text)
        for sample in family.samples
    }
    expected = {
        ("lesbar_http_request_seconds_count", "POST", "/v1/jobs", "202"): 2,
        ("lesbar_job_attempts_total", "succeeded", "interactive"): 1,
        ("lesbar_job_attempt_seconds_count", "interactive"): 1,
        ("lesbar_messages_unclaimed_total",): 1,
        ("lesbar_jobs_resent_total", "lease_expired"): 1,
        ("lesbar_jobs", "bulk", "queued"): 1,
        ("lesbar_queue_messages", "bulk"): 1,
    }
    assert {key: samples[key] for key in expected} == expected


def test_metrics_can_be_put_behind_a_token(make_rig):
    client = make_rig(metrics_token="for prometheus").client()
    assert refusal(client.get("/metrics")) == (401, "invalid_key")
    assert client.sign_in("for prometheus").get("/metrics").status_code == 200


def test_a_bug_is_a_problem_with_the_request_id_and_no_message(client, monkeypatch):
    monkeypatch.setattr("shared.storage.history.list_documents", lambda *_: {}["Geheim"])
    response = client.get("/v1/documents", headers={"X-Request-Id": "from-the-proxy"})
    assert refusal(response) == (500, "internal_error")
    assert response.json["request_id"] == response.headers["X-Request-Id"] == "from-the-proxy"
    assert "Geheim" not in response.text


def test_the_reference_is_served_from_our_own_assets(rig):
    client = rig.app.test_client()
    page = client.get("/docs/").text
    assets = re.findall(r'(?:src|href)="([^"]+)"', page)
    assert len(assets) > 3
    assert [client.get(asset).status_code for asset in assets] == [200] * len(assets)
    assert "://" not in page.replace("http://localhost", "")


def test_the_redis_url_leads_to_the_socket_whatever_the_home_is_called():
    for name in ("lesbar", "Kurs #1", "was?", "a%20b", "Prüfung", "tief" * 40):
        settings = Settings(home=f"/srv/{name}")
        assert parse_url(settings.redis)["path"] == str(settings.redis_socket)
        assert len(bytes(settings.redis_socket)) < 104


def test_every_setting_is_documented():
    page = (Path(__file__).parents[2] / "docs" / "settings.md").read_text()
    assert [name for name in Settings.model_fields if f"`LESBAR_{name.upper()}`" not in page] == []
