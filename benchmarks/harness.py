"""What the service's benchmarks share: a service on PostgreSQL, imports, and readings of memory (Linux)."""

import os
import re
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import click
import httpx
import psutil

from tests.support.postgres import PostgresServer, new_database
from tests.support.processes import LESBAR, family
from tests.support.service import Service

BATCH_SIZE = 500
CORES = len(os.sched_getaffinity(0))


@contextmanager
def serving(postgresql: bool, program: Path | None = None, **settings: str) -> Iterator[Any]:
    """`lesbar serve` with its defaults, or another release's. PostgreSQL writes through to the disk."""
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        server = stack.enter_context(PostgresServer(durable=True)) if postgresql else None
        url = server and stack.enter_context(new_database(server.url))
        command = [str(program.absolute())] if program else LESBAR
        service = Service(home, program=command, concurrency=CORES, database_url=url, **settings)
        service.postgresql = server
        if program:
            service.env.pop("PYTHONPATH", None)
        yield stack.enter_context(service)


def service_on_postgresql() -> AbstractContextManager[Any]:
    return serving(postgresql=True)


def cpu_seconds(service: Any) -> float:
    """What the living processes of the service and its PostgreSQL have used so far."""
    processes = service.processes()
    if service.postgresql:
        processes += family(int((service.postgresql.folder / "data/postmaster.pid").read_text().split()[0]))
    seconds = 0.0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            seconds += sum(process.cpu_times()[:2])
    return seconds


def get(client: httpx.Client, path: str, **query: Any) -> Any:
    return client.get(path, params=query or None).raise_for_status().json()


def submit_batches(client: httpx.Client, items: Sequence[dict[str, str]]) -> list[str]:
    """Returns the jobs' ids."""
    ids = []
    for first in range(0, len(items), BATCH_SIZE):
        response = client.post("/v1/batches", json={"items": items[first : first + BATCH_SIZE]})
        ids += [item["id"] for item in response.raise_for_status().json()["items"]]
    if len(ids) != len(items) or not all(ids):
        raise click.ClickException("Some pages were rejected.")
    return ids


def await_job(client: httpx.Client, job_id: str) -> None:
    while (state := get(client, f"/v1/jobs/{job_id}", wait=20)["state"]) != "succeeded":
        if state not in {"queued", "running"}:
            raise click.ClickException(f"A job ended as {state}.")


def await_import(client: httpx.Client, job_ids: Sequence[str]) -> None:
    await_job(client, job_ids[-1])
    while any(get(client, "/v1/jobs", state=state, limit=1)["items"] for state in ("queued", "running")):
        time.sleep(0.05)
    if get(client, "/v1/jobs", state="failed", limit=1)["items"]:
        raise click.ClickException("Some jobs failed.")


def megabytes(service: Any, part: str, reading: str = "VmRSS") -> float:
    """Of the largest process of a part, shared pages included. VmHWM reads its peak."""
    return largest_megabytes(service.processes(), part, reading)


def largest_megabytes(processes: Sequence[psutil.Process], part: str, reading: str) -> float:
    statuses = [Path(f"/proc/{each.pid}/status").read_text() for each in processes if part in each.cmdline()]
    return max(int(kib) for text in statuses for kib in re.findall(rf"{reading}:\s+(\d+)", text)) * 1024 / 1e6
