"""The service's rate against the command line's on the same cores, and its memory on the largest text.

Both get the same pages after the same warm-up, and neither's start-up counts.
"""

import subprocess
import tempfile
import time
from pathlib import Path

import click

from benchmarks import harness, texts
from benchmarks.harness import CORES
from lesbar.corpora import data_option
from shared.limits import MAX_TEXT_CHARACTERS
from tests.support.processes import LESBAR, environment

WARM_UP_PAGES = 20 * CORES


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


@click.command()
@data_option
@click.option("--pages", "count", default=2000, show_default=True, help="Of 300 words each.")
@click.option("--characters", default=MAX_TEXT_CHARACTERS, show_default=True, help="Of the largest text.")
def main(data: Path, count: int, characters: int) -> None:
    pages = texts.pages(data, WARM_UP_PAGES + count)
    items = [{"text": page, "external_id": str(number)} for number, page in enumerate(pages)]
    words = sum(len(page.split()) for page in pages[WARM_UP_PAGES:])
    alone = command_line_seconds(pages)

    with harness.service_on_postgresql() as service, service.client() as client:
        harness.await_import(client, harness.submit_batches(client, items[:WARM_UP_PAGES]))
        began = time.perf_counter()
        job_ids = harness.submit_batches(client, items[WARM_UP_PAGES:])
        harness.await_import(client, job_ids)
        stored = time.perf_counter() - began
        for job_id in job_ids:
            client.get(f"/v1/jobs/{job_id}/result").raise_for_status()
        read = time.perf_counter() - began
        api_after_pages = harness.megabytes(service, "api", "VmHWM")

        client.analyze(texts.long_text(data, characters), priority="interactive")
        api, worker = (harness.megabytes(service, part, "VmHWM") for part in ("api", "interactive"))

    click.echo(f"{count:,} pages, {words:,} words, {CORES} cores")
    for name, seconds in (
        (f"lesbar analyze --jobs {CORES}", alone),
        ("Service: submitted and stored", stored),
        ("Service: each result also read, one by one", read),
    ):
        click.echo(f"  {name:<44}{words / seconds:>8,.0f} words/s{alone / seconds:>7.0%}")
    click.echo("Peak memory of the largest process")
    for name, size in (
        ("API, after the pages", api_after_pages),
        (f"API, after {characters:,} characters", api),
        (f"Worker, on {characters:,} characters", worker),
    ):
        click.echo(f"  {name:<44}{size:>8,.0f} MB")


if __name__ == "__main__":
    main()
