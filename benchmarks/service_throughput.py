"""The service's rate against the command line's on the same cores, and its memory on the largest text.

Both get the same pages after the same warm-up, and neither's start-up counts. Each round starts them anew.
"""

import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import click
import httpx

from benchmarks import harness, texts
from benchmarks.harness import CORES
from lesbar.corpora import data_option
from shared.limits import MAX_TEXT_CHARACTERS
from shared.queue import QUEUES
from tests.support.processes import LESBAR, environment

WARM_UP_PAGES = 20 * CORES
# A client that reads during an import waits for every so many jobs, then fetches their results.
READ_AT_ONCE = 20

Items = Sequence[dict[str, str]]


def command_line_seconds(pages: list[str], jobs: int = CORES) -> float:
    """From the last result of the warm-up pages to the last result of all."""
    with tempfile.TemporaryDirectory() as folder:
        names = [f"{number}.txt" for number in range(len(pages))]
        for name, page in zip(names, pages, strict=True):
            Path(folder, name).write_text(page, encoding="utf-8")
        command = [*LESBAR, "analyze", "--jobs", str(jobs), "--format", "json", *names]
        with subprocess.Popen(command, cwd=folder, env=environment(), stdout=subprocess.PIPE) as process:
            arrivals = [time.perf_counter() for _ in process.stdout or ()]
    if process.returncode or len(arrivals) != len(pages):
        raise click.ClickException("lesbar analyze failed.")
    return arrivals[-1] - arrivals[WARM_UP_PAGES - 1]


@contextmanager
def warm_client(items: Items) -> Iterator[httpx.Client]:
    with harness.service_on_postgresql() as service, service.client() as client:
        read_results(client, harness.submit_batches(client, items[:WARM_UP_PAGES]))
        yield client


def read_results(client: httpx.Client, job_ids: Sequence[str]) -> None:
    for job_id in job_ids:
        if (response := client.get(f"/v1/jobs/{job_id}/result")).status_code == httpx.codes.CONFLICT:
            harness.await_job(client, job_id)
            response = client.get(f"/v1/jobs/{job_id}/result")
        response.raise_for_status()


def seconds_reading_afterwards(items: Items) -> tuple[float, float]:
    """Until all results are stored, and until they are read. The workers stand idle in between."""
    with warm_client(items) as client:
        began = time.perf_counter()
        job_ids = harness.submit_batches(client, items[WARM_UP_PAGES:])
        harness.await_import(client, job_ids)
        stored = time.perf_counter() - began
        read_results(client, job_ids)
        return stored, time.perf_counter() - began


def seconds_reading_meanwhile(items: Items) -> float:
    with warm_client(items) as client:
        began = time.perf_counter()
        job_ids = harness.submit_batches(client, items[WARM_UP_PAGES:])
        for first in range(0, len(job_ids), READ_AT_ONCE):
            some = job_ids[first : first + READ_AT_ONCE]
            harness.await_job(client, some[-1])
            read_results(client, some)
        return time.perf_counter() - began


def report_rates(pages: list[str], rounds: int) -> None:
    items = [{"text": page, "external_id": str(number)} for number, page in enumerate(pages)]
    words = sum(len(page.split()) for page in pages[WARM_UP_PAGES:])
    command_line = f"lesbar analyze --jobs {CORES}"
    times: dict[str, list[float]] = defaultdict(list)
    for _ in range(rounds):
        stored, read = seconds_reading_afterwards(items)
        times[command_line].append(command_line_seconds(pages))
        times["Service: submitted and stored"].append(stored)
        times["Service: each result read meanwhile"].append(seconds_reading_meanwhile(items))
        times["Service: each result read afterwards"].append(read)
    click.echo(
        f"{len(pages) - WARM_UP_PAGES:,} pages, {words:,} words, {CORES} cores, medians of {rounds} rounds"
    )
    for name, seconds in times.items():
        shares = [alone / own for alone, own in zip(times[command_line], seconds, strict=True)]
        spread = f"({min(shares):.0%} to {max(shares):.0%})"
        click.echo(f"  {name:<44}{words / median(seconds):>8,.0f} words/s{median(shares):>7.0%} {spread}")


def report_memory(text: str) -> None:
    with harness.service_on_postgresql() as service, service.client() as client:
        client.analyze(text)
        api = harness.megabytes(service, "api", "VmHWM")
        # The text's length decides which pool gets it.
        worker = max(harness.megabytes(service, queue, "VmHWM") for queue in QUEUES)
    click.echo(f"Peak memory of the largest process, on {len(text):,} characters")
    click.echo(f"  {'API':<44}{api:>8,.0f} MB\n  {'Worker':<44}{worker:>8,.0f} MB")


@click.command()
@data_option
@click.option("--pages", "count", default=500, show_default=True, help="Of 300 words each.")
@click.option("--rounds", default=3, show_default=True, help="0 leaves the rates out.")
@click.option("--characters", default=MAX_TEXT_CHARACTERS, show_default=True, help="Of the largest text.")
def main(data: Path, count: int, rounds: int, characters: int) -> None:
    if rounds:
        report_rates(texts.pages(data, WARM_UP_PAGES + count), rounds)
    report_memory(texts.long_text(data, characters))


if __name__ == "__main__":
    main()
