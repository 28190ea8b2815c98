import shutil
import ssl
import subprocess
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from ipaddress import ip_address, ip_network

import pytest
from sqlalchemy import select
from standardwebhooks import Webhook

from shared.addresses import is_allowed
from shared.storage import tables
from shared.storage.webhooks import RETRY_SECONDS, plan_deliveries
from tests.service.receiver import receiving, status
from tests.service.rig import refusal
from tests.support.processes import require
from worker.service.webhooks import Courier


@pytest.fixture
def rig(make_rig):
    return make_rig(webhook_networks="127.0.0.1")


@pytest.fixture
def receiver():
    with receiving() as server:
        yield server


def subscribe(client, receiver):
    response = client.post("/v1/webhooks", json={"url": receiver.url})
    assert response.status_code == 201, response.text
    return response.json


def cancel_a_job(client):
    return client.post(f"/v1/jobs/{client.submit(title='Geheim', external_id='Geheim')['id']}/cancel").json


def deliver(rig, networks=None):
    courier = Courier(
        rig.database, rig.queue, rig.settings.webhook_networks if networks is None else networks
    )
    for webhook_id in plan_deliveries(rig.database):
        courier.deliver_due(webhook_id)


def last_error(client):
    return client.read("/v1/webhooks")["items"][0]["last_error"]


def test_a_webhook_gets_each_new_event_once_signed_and_with_ids_only(rig, client, receiver):
    cancel_a_job(client)
    webhook = subscribe(client, receiver)
    job = cancel_a_job(client)
    cancel_a_job(rig.client("another school"))
    deliver(rig)
    deliver(rig)
    ((path, headers, body),) = receiver.requests
    event = client.read("/v1/events")["items"][-1]
    assert (path, headers["webhook-id"]) == ("/hook?from=lesbar", event["id"])
    assert Webhook(webhook["secret"]).verify(body, headers) == {
        "type": "job.cancelled",
        "timestamp": event["created_at"],
        "data": {"job_id": job["id"], "document_id": job["document_id"], "version": 1, "batch_id": None},
    }
    assert webhook["secret"] not in client.get("/v1/webhooks").text + client.get("/v1/export").text


def test_a_failed_delivery_is_repeated_later_under_the_same_id(rig, client, receiver):
    subscribe(client, receiver)
    cancel_a_job(client)
    receiver.answer = status(500)
    deliver(rig)
    deliver(rig)
    assert (len(receiver.requests), last_error(client)) == (1, "The receiver answered 500.")
    receiver.answer = status(200)
    rig.age(tables.deliveries.c.due_at, seconds=RETRY_SECONDS[0])
    deliver(rig)
    first, second = (headers["webhook-id"] for _, headers, _ in receiver.requests)
    assert (first, last_error(client), rig.count(tables.deliveries)) == (second, None, 0)


@pytest.mark.parametrize(("form", "hours"), [("3600", 1), ("date", 1), ("9" * 30, 24)])
def test_retry_after_pauses_all_deliveries_for_a_day_at_most(rig, client, receiver, form, hours):
    subscribe(client, receiver)
    cancel_a_job(client)
    date = format_datetime(datetime.now(UTC) + timedelta(hours=1), usegmt=True)
    receiver.answer = status(429, date if form == "date" else form)
    deliver(rig)
    client.post(f"/v1/jobs/{client.submit()['id']}/cancel")
    receiver.answer = status(204)
    for share, requests in ((0.8, 1), (0.41, 3)):
        for column in (tables.deliveries.c.due_at, tables.webhooks.c.paused_until):
            rig.age(column, hours=hours * share)
        deliver(rig)
        assert len(receiver.requests) == requests


@pytest.mark.parametrize("retry_after", ["soon", "-5", "9" * 5000])
def test_a_retry_after_that_cannot_be_read_leaves_the_usual_wait(rig, client, receiver, retry_after):
    subscribe(client, receiver)
    cancel_a_job(client)
    receiver.answer = status(503, retry_after)
    for _ in range(2):
        deliver(rig)
        rig.age(tables.deliveries.c.due_at, seconds=RETRY_SECONDS[0])
    assert (len(receiver.requests), last_error(client)) == (2, "The receiver answered 503.")


def test_deliveries_that_failed_together_come_back_apart(rig, client, receiver):
    for _ in range(8):
        subscribe(client, receiver)
    cancel_a_job(client)
    receiver.answer = status(500)
    for _ in range(6):
        rig.age(tables.deliveries.c.due_at, days=1)
        deliver(rig)
    with rig.database.read() as connection:
        due = connection.scalars(select(tables.deliveries.c.due_at)).all()
    assert timedelta(minutes=5) < max(due) - min(due) < timedelta(hours=2, minutes=5)


def test_a_redirect_is_not_followed_and_the_attempts_come_to_an_end(rig, client, receiver):
    subscribe(client, receiver)
    cancel_a_job(client)
    receiver.answer = status(307)
    for _ in range(12):
        deliver(rig)
        rig.age(tables.deliveries.c.due_at, days=2)
    assert [path for path, _, _ in receiver.requests] == ["/hook?from=lesbar"] * 10


def test_a_receiver_that_is_gone_or_deleted_hears_no_more(rig, client, receiver):
    deleted, _ = subscribe(client, receiver), subscribe(client, receiver)
    cancel_a_job(client)
    cancel_a_job(client)
    plan_deliveries(rig.database)
    assert client.delete(f"/v1/webhooks/{deleted['id']}").status_code == 204
    receiver.answer = status(410)
    deliver(rig)
    assert (len(receiver.requests), client.read("/v1/webhooks")["items"]) == (1, [])


def test_a_receiver_that_drips_its_answer_is_cut_off(rig, client, receiver, monkeypatch):
    monkeypatch.setattr("worker.service.webhooks.TIMEOUT_SECONDS", 0.5)

    def drip(handler):
        with suppress(OSError):
            for byte in b"HTTP/1.1 200 OK\r\n\r\n":
                time.sleep(0.2)
                handler.wfile.write(bytes([byte]))

    receiver.answer = drip
    subscribe(client, receiver)
    cancel_a_job(client)
    deliver(rig)
    assert "could not be reached" in last_error(client)


def test_https_is_sent_only_to_a_certificate_that_is_trusted(rig, client, tmp_path, monkeypatch):
    require(shutil.which("openssl"), "openssl")
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "req -x509 -nodes -newkey rsa:2048 -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(
        ["openssl", *request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True
    )
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with receiving(tls) as receiver:
        subscribe(client, receiver)
        cancel_a_job(client)
        deliver(rig)
        assert (receiver.requests, "SSLCertVerificationError" in last_error(client)) == ([], True)
        monkeypatch.setattr(
            "worker.service.webhooks._tls", lambda: ssl.create_default_context(cafile=certificate)
        )
        rig.age(tables.deliveries.c.due_at, days=1)
        deliver(rig)
        assert (len(receiver.requests), last_error(client)) == (1, None)


def test_a_private_address_is_refused_unless_the_operator_allows_it(make_rig, receiver):
    client = make_rig().client()
    for url in (receiver.url, receiver.url.replace("127.0.0.1", "localhost")):
        assert refusal(client.post("/v1/webhooks", json={"url": url})) == (422, "private_address")
    for url in ("hook", receiver.url.replace("http", "ftp"), receiver.url.replace("//", "//user:word@")):
        assert refusal(client.post("/v1/webhooks", json={"url": url})) == (422, "invalid_url")


def test_the_address_is_checked_again_at_each_delivery(rig, client, receiver):
    subscribe(client, receiver)
    cancel_a_job(client)
    deliver(rig, networks=[])
    assert (receiver.requests, "private address" in last_error(client)) == ([], True)


def test_addresses_are_told_apart_in_every_spelling():
    private = (
        "10.1.2.3 192.168.0.9 169.254.7.7 100.64.0.9 0.0.0.0 224.0.0.9 ::1 fe80::9 fd00::9 fec0::9 ::10.1.2.3"
    )
    wrapped = ["::ffff:10.1.2.3", "64:ff9b::10.1.2.3", "2002:a01:203::"]
    assert [text for text in private.split() + wrapped if is_allowed(ip_address(text), [])] == []
    assert all(is_allowed(ip_address(text), [ip_network("10.1.0.0/16")]) for text in ["10.1.2.3", *wrapped])
    assert all(is_allowed(ip_address(text), []) for text in ("44.1.2.3", "2a00:1234::9", "::ffff:44.1.2.3"))
