"""The real processes: gunicorn, Redis, both Celery workers and beat."""

import base64
import json
import re
import socket
from contextlib import ExitStack
from http.client import HTTPConnection

import pytest
from redis import Redis

from tests.service.receiver import receiving
from tests.service.rig import EASY, MIXED, zipped
from tests.support.processes import wait_for
from tests.support.redis_server import RedisServer
from tests.support.service import Service

SECRET = "Quokkazucht"


@pytest.fixture(scope="module")
def own_redis():
    with RedisServer() as server:
        yield server


@pytest.fixture(scope="module")
def service(tmp_path_factory, new_database, own_redis):
    settings = {
        "redis_url": own_redis.url,
        "sweep_seconds": 0.5,
        "webhook_networks": "127.0.0.1",
        "log_level": "DEBUG",
    }
    with (
        new_database() as url,
        Service(tmp_path_factory.mktemp("service"), database_url=url, **settings) as running,
    ):
        yield running


@pytest.fixture(scope="module")
def school(service):
    with service.client("school") as client:
        yield client


def finished(client, response):
    location = response.raise_for_status().headers["Location"]
    return wait_for(
        lambda: (b := client.get(location).json())["state"] in ("finished", "failed") and b, "the batch"
    )


def test_a_text_is_scored_and_its_webhook_arrives(school):
    with receiving() as receiver:
        webhook = school.post("/v1/webhooks", json={"url": receiver.url}).json()
        result = school.analyze(MIXED, target_level="A2")
        wait_for(lambda: receiver.requests, "the webhook")
        school.delete(f"/v1/webhooks/{webhook['id']}")
    assert [sentence["barrier"] for sentence in result["sentences"]] == [False, True, False]
    assert json.loads(receiver.requests[0][2])["type"] == "job.succeeded"


def test_a_teacher_does_not_wait_behind_an_import(school):
    school.analyze(EASY)
    batch = school.post("/v1/batches", json={"items": [{"text": f"{MIXED} " * 30}] * 200}).json()
    school.analyze(EASY)
    counts = school.post(f"/v1/batches/{batch['id']}/cancel").json()["counts"]
    assert counts["cancelled"] > 100


def test_no_text_reaches_the_log_redis_the_metrics_or_an_error(service, school, own_redis):
    text = f"Die {SECRET} ist schwer."
    names = {"title": SECRET, "external_id": SECRET, "course_id": SECRET}
    with Redis.from_url(own_redis.url) as redis, redis.monitor() as monitor:
        job = school.wait(
            school.post("/v1/jobs", json={"text": text, **names}, headers={"Idempotency-Key": SECRET}).json()[
                "id"
            ]
        )
        assert SECRET in school.get(f"/v1/jobs/{job['id']}/result").text
        errors = []
        for name, start in (("pdf", "%PDF-1.7"), ("docx", "PK\3\4"), ("conllu", "1\t"), ("xyz", "\0")):
            upload = school.post("/v1/jobs", files={"file": (f"{SECRET}.{name}", f"{start}{text}".encode())})
            errors.append(school.wait(upload.json()["id"])["error"]["message"])
        archive = zipped({f"{SECRET}.txt": text, f"{SECRET}.doc": text})
        for content in (archive, archive[:-30]):
            batch = finished(school, school.post("/v1/batches", files={"file": (f"{SECRET}.zip", content)}))
            errors += [json.dumps(part["error"]) for part in (batch, *batch["items"])]
        for response in (
            school.post(
                "/v1/jobs", content=f'{{"text": "{text}', headers={"Content-Type": "application/json"}
            ),
            school.post("/v1/jobs", json={"text": f"{text}\0", "target_level": SECRET, "media_type": SECRET}),
            school.post("/v1/jobs", json={"text": [text], "source_modified_at": SECRET}),
            school.post("/v1/batches", json={"items": [text, {"text": [text]}]}),
            school.get(f"/v1/documents?external_id={SECRET}&cursor={SECRET}"),
            school.get(f"/v1/courses/{SECRET}-none/summary"),
            school.get(f"/{SECRET}"),
            school.get("/v1/me", headers={"Authorization": f"Bearer {SECRET}"}),
        ):
            errors.append(response.text)
        school.delete(f"/v1/courses/{SECRET}").raise_for_status()
        metrics = school.get("/metrics").text
        redis.echo("end")
        commands = "\n".join(iter(lambda: monitor.next_command()["command"], "ECHO end"))
    bodies = [base64.b64decode(body).decode() for body in re.findall(r'"body": ?"([^"]+)"', commands)]
    log = service.log()
    assert job["id"] in bodies[0]
    assert "lesbar_job_attempts_total" in metrics
    for place in (log, commands, metrics, *bodies, *errors):
        assert SECRET not in place
    assert school.key not in log + commands

    lines = [line for line in map(json.loads, log.splitlines()) if line.get("job_id") == job["id"]]
    assert {(line["logger"], "request_id" in line) for line in lines} == {
        ("api.observing", True),
        ("worker.service.running", False),
    }


def test_requests_sent_at_once_on_one_connection_are_all_answered(service):
    request = "GET /healthz HTTP/1.1\r\nHost: lesbar\r\nConnection: {}\r\n\r\n"
    with socket.create_connection(("127.0.0.1", service.port), timeout=60) as connection:
        connection.sendall((request.format("keep-alive") * 3 + request.format("close")).encode())
        with connection.makefile("rb") as answers:
            assert answers.read().count(b"HTTP/1.1 200") == 4


def test_more_busy_connections_than_threads_are_all_served(service):
    connections = [HTTPConnection("127.0.0.1", service.port, timeout=60) for _ in range(80)]
    with ExitStack() as stack:
        for connection in connections:
            stack.callback(connection.close)
        for _ in range(3):
            for connection in connections:
                connection.request("GET", "/healthz")
            assert [json.load(each.getresponse()) for each in connections] == [{"status": "ok"}] * 80
