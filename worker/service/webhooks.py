"""Sending webhooks as the Standard Webhooks specification describes them."""

import logging
import socket
import ssl
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException

from pydantic_core import to_json
from standardwebhooks import Webhook
from urllib3 import Retry
from urllib3.exceptions import InvalidHeader

from shared.addresses import Networks, allowed_addresses, read_url
from shared.counters import count
from shared.logs import describe_error
from shared.queue import QueueClient
from shared.refusals import Refusal
from shared.storage import webhooks
from shared.storage.database import Database
from shared.storage.webhooks import MAX_RETRY_AFTER_SECONDS, Delivery

TIMEOUT_SECONDS = 15
# How long one webhook keeps a thread before the others get their turn.
TURN_SECONDS = 10
THREADS = 8

log = logging.getLogger(__name__)


class Courier:
    """Each webhook has at most one delivery under way, so a slow receiver delays only itself."""

    def __init__(self, database: Database, queue: QueueClient, networks: Networks) -> None:
        self.database, self.queue, self.networks = database, queue, networks
        self._threads = ThreadPoolExecutor(THREADS)
        self._turns: dict[str, Future[None]] = {}
        self._closing = False

    def dispatch(self) -> None:
        self._turns = {key: turn for key, turn in self._turns.items() if not turn.done()}
        for webhook_id in webhooks.plan_deliveries(self.database):
            if webhook_id not in self._turns:
                self._turns[webhook_id] = self._threads.submit(self.deliver_due, webhook_id)

    def deliver_due(self, webhook_id: str) -> None:
        deadline = time.monotonic() + TURN_SECONDS
        try:
            while time.monotonic() < deadline and not self._closing:
                delivery = self.database.write(webhooks.claim_delivery, webhook_id)
                if delivery is None or not self._deliver(delivery):
                    return
        except Exception:
            log.exception("Delivering webhooks failed")

    def close(self) -> None:
        self._closing = True
        self._threads.shutdown(cancel_futures=True)

    def _deliver(self, delivery: Delivery) -> bool:
        status, error, pause = None, None, 0.0
        try:
            status, retry_after = post(delivery, self.networks)
            if not 200 <= status < 300:
                error, pause = f"The receiver answered {status}.", _seconds(retry_after)
        except Refusal as refusal:
            error = refusal.message
        except (OSError, HTTPException, ValueError) as cause:
            error = f"The receiver could not be reached ({describe_error(cause)})."
        if status == HTTPStatus.GONE:
            self.database.write(webhooks.drop_webhook, delivery.webhook_id)
        else:
            self.database.write(webhooks.record_delivery, delivery, error)
        if pause:
            self.database.write(webhooks.hold_back, delivery.webhook_id, pause)
        count(self.queue, {f"deliveries:{'failed' if error else 'delivered'}": 1})
        if error:
            log.warning("Webhook not delivered: %s", error, extra={"webhook_id": delivery.webhook_id})
        return error is None


def post(delivery: Delivery, networks: Networks) -> tuple[int, str]:
    """Returns the status and `Retry-After`. It follows no redirect, uses no proxy and reads no body."""
    url, event, moment = read_url(delivery.url), delivery.event, datetime.now(UTC)
    ids = event.model_dump(include={"job_id", "document_id", "version", "batch_id"})
    body = to_json({"type": event.type, "timestamp": event.created_at, "data": ids})
    headers = {
        "Host": url.netloc or "",
        "Content-Type": "application/json",
        "User-Agent": "Lesbar",
        "webhook-id": event.id,
        "webhook-timestamp": str(int(moment.timestamp())),
        "webhook-signature": Webhook(delivery.secret).sign(event.id, moment, body.decode()),
    }
    host, secure = (url.host or "").strip("[]"), url.scheme == "https"
    connection = HTTPConnection(host)
    connection.sock = _connect(allowed_addresses(url, networks), url.port or (443 if secure else 80))
    # A socket's timeout starts anew with each byte, so a receiver that drips its answer needs cutting off.
    with connection.sock.dup() as line:
        cut_off = threading.Timer(TIMEOUT_SECONDS, _shut, [line])
        cut_off.start()
        try:
            if secure:
                connection.sock = _tls().wrap_socket(connection.sock, server_hostname=host)
            connection.request("POST", url.request_uri, body, headers)
            with connection.getresponse() as response:
                return response.status, response.getheader("Retry-After", "")
        finally:
            cut_off.cancel()
            connection.close()


def _seconds(retry_after: str) -> float:
    """It is a number or a date. What cannot be read asks for no pause."""
    try:
        return Retry(retry_after_max=MAX_RETRY_AFTER_SECONDS).parse_retry_after(retry_after)
    except (InvalidHeader, ValueError):
        return 0


def _connect(addresses: list[str], port: int) -> socket.socket:
    for address in addresses[:-1][:3]:
        with suppress(OSError):
            return socket.create_connection((address, port), TIMEOUT_SECONDS)
    return socket.create_connection((addresses[-1], port), TIMEOUT_SECONDS)


def _shut(line: socket.socket) -> None:
    with suppress(OSError):
        line.shutdown(socket.SHUT_RDWR)


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()
