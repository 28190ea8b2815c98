"""The parts of the service: the options, checks and command lines that their commands share."""

import errno
import logging
import os
import socket
from typing import TYPE_CHECKING

import click

from lesbar.supervisor import LESBAR, Part
from shared.errors import SetupError

if TYPE_CHECKING:
    from shared.settings import Settings

log = logging.getLogger(__name__)

MOST_DEFAULT_PROCESSES = 8

host_option = click.option(
    "--host", default="127.0.0.1", show_default=True, envvar="LESBAR_HOST", help="The address to listen on."
)
port_option = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    envvar="LESBAR_PORT",
    help="The port to listen on; 0 takes a free one.",
)
concurrency_option = click.option(
    "--concurrency",
    type=click.IntRange(1),
    default=lambda: min(_cores(), MOST_DEFAULT_PROCESSES),
    show_default=f"one a core, at most {MOST_DEFAULT_PROCESSES}",
    envvar="LESBAR_CONCURRENCY",
    help="Worker processes for bulk jobs. Interactive jobs get half as many of their own, plus one.",
)


def worker_parts(concurrency: int, *, beat: bool = True) -> list[Part]:
    """A pool for each queue, so that an interactive job never waits for a bulk job to end."""
    pools = [
        Part(f"{queue} worker", [*LESBAR, "worker", "--queue", queue, "--concurrency", str(processes)])
        for queue, processes in (("interactive", concurrency // 2 + 1), ("bulk", concurrency))
    ]
    return [*pools, Part("beat", [*LESBAR, "beat"])] if beat else pools


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise SetupError(
                f"Port {port} is in use. Stop the program that listens there, or choose another with --port."
            ) from error
        raise SetupError(f"Cannot listen on {host}, port {port}: {error.strerror}") from error


def prepare_parser(settings: "Settings") -> None:
    """Finds a missing parser now, with one clear message, and not in every worker process."""
    from shared.downloads import parser_model
    from worker.parse.parsers import check_parser

    check_parser(settings)
    if settings.parser == "spacy":
        parser_model(settings)


def prepare_part(settings: "Settings") -> None:
    """Sets up logging and checks the schema. A database that is down may come back, so that stops nothing."""
    from sqlalchemy.exc import OperationalError

    from shared.logs import configure_logging
    from shared.storage.database import Database
    from shared.storage.schema import is_migrated

    configure_logging(settings.log_level)
    if settings.redis_url is None and not settings.redis_socket.exists():
        log.warning("There is no Redis. Set LESBAR_REDIS_URL, or run `lesbar serve`, which starts one.")
    outdated = SetupError("The database does not have this version's tables. Run `lesbar migrate`.")
    if settings.sqlite_path and not settings.sqlite_path.exists():
        raise outdated
    database = Database(settings)
    try:
        with database.read() as connection:
            if not is_migrated(connection):
                raise outdated
    except OperationalError as error:
        log.warning("The database does not answer: %s", error)
    finally:
        database.close()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
