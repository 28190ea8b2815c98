"""Polls, result reads and checks of short drafts a second, through `lesbar serve` with its defaults.

Only the rate limit is lifted. With `--against`, both services run at once and take turns on the same pages.
A first check has no sentence that its service has seen.
"""

import json
import random
import socket
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import click

from benchmarks import harness, texts
from lesbar.corpora import data_option

WARM_UP_PAGES = 40
CHECKS = 24
READS = 1000


class Caller:
    """One connection that stays open. httpx would cost more than a poll does, and http.client a fifth."""

    def __init__(self, port: int, key: str) -> None:
        self._socket = socket.create_connection(("127.0.0.1", port))
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self._answers = self._socket.makefile("rb")
        self._headers = f"Host: 127.0.0.1\r\nAuthorization: Bearer {key}\r\n"

    def call(self, path: str, body: object = None) -> bytes:
        request = f"GET /v1/{path} HTTP/1.1\r\n{self._headers}\r\n"
        if body is not None:
            content = json.dumps(body)
            described = f"Content-Type: application/json\r\nContent-Length: {len(content)}\r\n"
            request = f"POST /v1/{path} HTTP/1.1\r\n{self._headers}{described}\r\n{content}"
        self._socket.sendall(request.encode())
        if not (status := self._answers.readline()).startswith(b"HTTP/1.1 2"):
            raise click.ClickException(f"The service answered {status!r}.")
        headers = dict(line.split(b": ", 1) for line in iter(self._answers.readline, b"\r\n"))
        if b"Content-Length" in headers:
            return self._answers.read(int(headers[b"Content-Length"]))
        return b"".join(iter(self._chunk, b""))

    def _chunk(self) -> bytes:
        return self._answers.read(int(self._answers.readline(), 16) + 2)[:-2]

    def poll(self, job_id: str) -> None:
        self.call(f"jobs/{job_id}")

    def read(self, job_id: str) -> None:
        self.call(f"jobs/{job_id}/result?target_level=A2")

    def analyze(self, text: str, **fields: object) -> str:
        job = json.loads(self.call("jobs", {"text": text, **fields}))
        while job["state"] in ("queued", "running"):
            job = json.loads(self.call(f"jobs/{job['id']}?wait=20"))
        self.read(job["id"])
        return str(job["id"])

    def check(self, text: str) -> None:
        self.analyze(text, draft=True)

    def check_again(self, text: str) -> None:
        self.check(text)

    def close(self) -> None:
        self._answers.close()
        self._socket.close()


class Turn(NamedTuple):
    rate: float
    # Of all the service's processes, PostgreSQL's too, for one operation.
    cpu_ms: float


class Contender:
    def __init__(self, service: Any, callers: Sequence[Caller], pages: Iterator[str]) -> None:
        self._service, self._callers, self._pages = service, callers, pages
        self._drafts: list[str] = []
        self._chance = random.Random(0)
        warm_up = [next(pages) for _ in range(WARM_UP_PAGES)]
        self._job_ids = [callers[0].analyze(page, priority="interactive") for page in warm_up[::2]]
        self._run(Caller.check, warm_up[1::2], len(callers))

    def turn(self, operation: Callable[[Caller, str], None], clients: int) -> Turn:
        if operation is Caller.check:
            self._drafts = [next(self._pages) for _ in range(CHECKS)]
            return self._run(operation, self._drafts, clients)
        if operation is Caller.check_again:
            self._drafts = [self._edited(draft) for draft in self._drafts]
            return self._run(operation, self._drafts, clients)
        return self._run(operation, self._job_ids * (READS // len(self._job_ids)), clients)

    def _edited(self, draft: str) -> str:
        """With a word more, somewhere."""
        words = draft.split(" ")
        words.insert(self._chance.randrange(1, len(words)), "eigentlich")
        return " ".join(words)

    def _run(self, operation: Callable[[Caller, str], None], items: Sequence[str], clients: int) -> Turn:
        waiting = iter(items)

        def work(caller: Caller) -> None:
            for item in waiting:
                operation(caller, item)

        cpu, began = harness.cpu_seconds(self._service), time.perf_counter()
        with ThreadPoolExecutor(clients) as threads:
            list(threads.map(work, self._callers[:clients]))
        seconds = time.perf_counter() - began
        return Turn(len(items) / seconds, (harness.cpu_seconds(self._service) - cpu) * 1000 / len(items))


@click.command()
@data_option
@click.option("--against", type=click.Path(exists=True, path_type=Path), help="Another release's `lesbar`.")
@click.option("--postgresql", is_flag=True, help="In place of SQLite.")
@click.option("--rounds", default=7, show_default=True)
@click.option("--clients", default=4, show_default=True, help="How many at once, beside one alone.")
def main(data: Path, against: Path | None, postgresql: bool, rounds: int, clients: int) -> None:
    pages = texts.pages(data, WARM_UP_PAGES + 2 * rounds * CHECKS)
    operations = {
        "Polls": Caller.poll,
        "Result reads": Caller.read,
        "First checks": Caller.check,
        "Checks after an edit": Caller.check_again,
    }
    turns: dict[str, list[list[Turn]]] = defaultdict(list)
    with ExitStack() as stack:
        contenders = []
        for program in [None, against] if against else [None]:
            service = stack.enter_context(harness.serving(postgresql, program, rate_limit="1000000/minute"))
            key = service.run("keys", "create", "school").stdout.strip()
            callers = [stack.enter_context(closing(Caller(service.port, key))) for _ in range(clients)]
            contenders.append(Contender(service, callers, iter(pages)))
        for _ in range(rounds):
            for name, operation in operations.items():
                for count in sorted({1, clients}):
                    turns[f"{name}, {count} at once"].append(
                        [each.turn(operation, count) for each in contenders]
                    )

    click.echo(
        f"{'PostgreSQL' if postgresql else 'SQLite'}, {harness.CORES} cores, medians of {rounds} rounds"
    )
    for name, measured in turns.items():
        line = f"  {name:<34}"
        for own in zip(*measured, strict=True):
            rate, cpu_ms = map(median, zip(*own, strict=True))
            line += f"{rate:>8,.1f}/s {cpu_ms:>6.2f} CPU ms  "
        if against:
            ratios = [ours.rate / theirs.rate for ours, theirs in measured]
            line += f"{median(ratios):.2f} times ({min(ratios):.2f} to {max(ratios):.2f})"
        click.echo(line)


if __name__ == "__main__":
    main()
