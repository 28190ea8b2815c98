"""`lesbar serve`: the whole service on one machine."""

import ipaddress
import os
import shutil
import socket
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from lesbar import parts
from lesbar.supervisor import LESBAR, Part, Supervisor

if TYPE_CHECKING:
    from shared.queue import QueueClient
    from shared.settings import Settings

FIRST_TENANT = "default"
EXAMPLE = "Der Hund schläft. Die Genehmigung des Antrags setzt die Vorlage sämtlicher Nachweise voraus."


@click.command("serve")
@parts.host_option
@parts.port_option
@parts.concurrency_option
def command(host: str, port: int, concurrency: int) -> None:
    """Migrate the database, then run Redis, the API, the workers and beat."""
    from lesbar.local_redis import accepts_connections, local_redis
    from shared.logs import configure_logging
    from shared.queue import QueueClient
    from shared.settings import Settings
    from shared.storage.schema import migrate

    settings = Settings()
    with ExitStack() as stack:
        # Held here, so that requests wait instead of failing while the API restarts.
        listener = stack.enter_context(parts.listen(host, port))
        redis = None if settings.redis_url else stack.enter_context(local_redis(settings))
        parts.prepare_parser(settings)
        migrate(settings)
        configure_logging(settings.log_level)

        click.echo("Starting Lesbar. Loading the models takes a few seconds.")
        supervisor = stack.enter_context(Supervisor())
        if redis:
            supervisor.start([redis], until=lambda: accepts_connections(settings.redis_socket))
        api = Part("API", [*LESBAR, "api", "--fd", str(listener.fileno())], pass_fds=[listener.fileno()])
        address = _local_address(listener)
        pulses = _expect_pulses(settings)
        queue = stack.enter_context(closing(QueueClient(settings)))
        supervisor.start(
            [api, *parts.worker_parts(concurrency)],
            until=lambda: all(map(Path.exists, pulses)) and _has_workers(queue) and _answers(address),
        )
        if not supervisor.is_stopping:
            click.echo(_welcome(settings, f"http://{address}"))
        supervisor.keep_running()
        listener.close()


def _expect_pulses(settings: "Settings") -> list[Path]:
    """The files that the pools touch once they have loaded the models and reached Redis."""
    from shared.queue import QUEUES

    settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder = settings.pulse_folder or settings.home / "pulse"
    os.environ["LESBAR_PULSE_FOLDER"] = str(folder)
    for queue in QUEUES:
        (folder / queue).unlink(missing_ok=True)
    return [folder / queue for queue in QUEUES]


def _has_workers(queue: "QueueClient") -> bool:
    from redis import RedisError

    from shared.pulse import queues_without_worker

    try:
        return not queues_without_worker(queue)
    except RedisError:
        return False


def _local_address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if ipaddress.ip_address(host).is_unspecified:
        host = "::1" if ":" in host else "127.0.0.1"
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def _answers(address: str) -> bool:
    from http.client import HTTPConnection, HTTPException

    connection = HTTPConnection(address, timeout=3)
    try:
        connection.request("GET", "/healthz")
        return connection.getresponse().status == 200
    except (OSError, HTTPException):
        return False
    finally:
        connection.close()


def _welcome(settings: "Settings", url: str) -> str:
    from api.web.sessions import sign_in_link
    from shared.storage.database import Database
    from shared.storage.tenants import create_key, list_tenants

    database = Database(settings)
    with database.read() as connection:
        tenants = [tenant.name for tenant in list_tenants(connection)]
    key = None if tenants else database.write(create_key, FIRST_TENANT)
    database.close()

    lines = ["", f"Lesbar is running at {url}", ""]
    if key or FIRST_TENANT in tenants:
        lines.append(f"  In the browser:  {sign_in_link(settings, FIRST_TENANT, settings.public_url or url)}")
    lines.append(f"  API reference:   {url}/docs/")
    if key:
        lines.append(f"  API key:         {key}  (shown only this once)")
    else:
        program = "lesbar" if shutil.which("lesbar") else Path(sys.executable).with_name("lesbar")
        lines.append(f"  A new API key:   {program} keys create {FIRST_TENANT}")
    authorization = f'-H "Authorization: Bearer {key or "$KEY"}"'
    lines += [
        "",
        "Submit a text, then read its result at the job's id:",
        "",
        f"  curl {url}/v1/jobs {authorization} -H 'Content-Type: application/json' "
        f"""-d '{{"text": "{EXAMPLE}"}}'""",
        f"  curl {url}/v1/jobs/ID/result {authorization}",
        "",
        "Ctrl-C stops it.",
    ]
    return "\n".join(lines)
