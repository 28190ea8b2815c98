"""A whole platform's import on PostgreSQL: what it does to a teacher's wait, to queries and to memory.

A tenth of the pages is imported first, so that the queries can be timed at both sizes. The teacher works
in the same tenant, on pages of 300 words.
"""

import re
import statistics
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click
import httpx

from benchmarks import harness, texts
from lesbar.corpora import data_option

PAGES_A_COURSE = 100
IDLE_SAMPLES = 60
TEACHER_PAUSE_SECONDS = 0.5
TEACHER_PAGES = 2000
QUERY_REPEATS = 30
VERSIONS = 5


@dataclass
class Sample:
    wait_seconds: float
    worker_megabytes: float


def teachers_wait(client: httpx.Client, page: str) -> float:
    """From submitting a page to holding its result."""
    began = time.perf_counter()
    job = client.post("/v1/jobs", json={"text": page, "draft": True}).raise_for_status().json()
    harness.await_job(client, job["id"])
    harness.get(client, f"/v1/jobs/{job['id']}/result")
    return time.perf_counter() - began


def idle_waits(client: httpx.Client, pages: Iterator[str], count: int) -> list[float]:
    waits = []
    for _ in range(count):
        time.sleep(TEACHER_PAUSE_SECONDS / 5)
        waits.append(teachers_wait(client, next(pages)))
    return waits


def import_beside_a_teacher(
    service: Any, client: httpx.Client, items: Sequence[dict[str, str]], teachers_pages: Iterator[str]
) -> list[Sample]:
    samples = []
    with ThreadPoolExecutor(1) as background:
        importing = background.submit(
            lambda: harness.await_import(client, harness.submit_batches(client, items))
        )
        while not importing.done():
            samples.append(
                Sample(teachers_wait(client, next(teachers_pages)), harness.megabytes(service, "bulk"))
            )
            time.sleep(TEACHER_PAUSE_SECONDS)
        importing.result()
    return samples


def query_seconds(client: httpx.Client, document_id: str) -> dict[str, float]:
    """Each query's median. Each returns as many rows at both sizes."""
    document = f"/v1/documents/{document_id}"
    level = harness.get(client, document)["summary"]["level"]
    second_page = harness.get(client, "/v1/documents", sort="hardest", limit=20)["next"]
    queries = {
        "Documents, newest first": "/v1/documents?limit=20",
        "Documents, hardest first": "/v1/documents?limit=20&sort=hardest",
        "... their second page": f"/v1/documents?limit=20&sort=hardest&cursor={second_page}",
        "... of one level": f"/v1/documents?limit=20&sort=hardest&level={level}",
        "... of a course, too hard for B1": "/v1/documents?limit=20&sort=hardest&course_id=0&too_hard_for=B1",
        "Documents by date": "/v1/documents?limit=20&sort=updated&updated_after=2020-01-01T00:00:00Z",
        "A document by external id": "/v1/documents?external_id=1",
        "Its versions": f"{document}/versions",
        "Its trend": f"{document}/trend",
        "Two versions compared": f"{document}/comparison?from=1&to=2",
        "Its hardest sentences": f"{document}/versions/1/sentences?sort=hardest",
        "A course's summary": "/v1/courses/0/summary?target_level=B1",
        "Jobs": "/v1/jobs?limit=20",
        "Courses": "/v1/courses?limit=1",
    }
    times: dict[str, list[float]] = {name: [] for name in queries}
    for _ in range(QUERY_REPEATS):
        for name, path in queries.items():
            times[name].append(client.get(path).raise_for_status().elapsed.total_seconds())
    return {name: statistics.median(each) for name, each in times.items()}


def total(metrics: str, name: str) -> int:
    if not (values := re.findall(rf"^{name}(?:{{.*}})? (\S+)$", metrics, re.MULTILINE)):
        raise click.ClickException(f"/metrics has no {name}.")
    return round(sum(map(float, values)))


def p95(values: Sequence[float]) -> float:
    return statistics.quantiles(values, n=20, method="inclusive")[-1]


def show(name: str, before: float, after: float, unit: str) -> None:
    click.echo(f"  {name:<36}{before:>8.1f} {unit}{after:>8.1f} {unit}{after / before:>7.2f} x")


@click.command()
@data_option
@click.option("--pages", "count", type=click.IntRange(300), default=20_000, show_default=True)
@click.option("--words", default=60, show_default=True, help="Of each imported page.")
def main(data: Path, count: int, words: int) -> None:
    items = [
        {"text": page, "external_id": str(number), "course_id": str(number // PAGES_A_COURSE)}
        for number, page in enumerate(texts.pages(data, count, words))
    ]
    tenth = count // 10
    teachers_pages = iter(texts.pages(data, TEACHER_PAGES + count * words // 1000))

    with harness.service_on_postgresql() as service, service.client() as client:
        for _ in range(VERSIONS):
            edited = client.wait(client.submit(next(teachers_pages), external_id="edited")["id"])
        idle = idle_waits(client, teachers_pages, IDLE_SAMPLES // 2)
        samples = import_beside_a_teacher(service, client, items[:tenth], teachers_pages)
        small = query_seconds(client, edited["document_id"])
        began = time.perf_counter()
        later = import_beside_a_teacher(service, client, items[tenth:], teachers_pages)
        seconds = time.perf_counter() - began
        large = query_seconds(client, edited["document_id"])
        idle += idle_waits(client, teachers_pages, IDLE_SAMPLES // 2)
        metrics = client.get("/metrics").raise_for_status().text

    samples += later
    busy = [sample.wait_seconds for sample in samples]
    rate = (count - tenth) / seconds
    click.echo(f"{count:,} pages of {words} words, {harness.CORES} cores: {rate:.1f} pages/s")
    click.echo(f"A teacher's page: idle ({len(idle)} times), and during the import ({len(busy)} times)")
    show("Median", statistics.median(idle) * 1000, statistics.median(busy) * 1000, "ms")
    show("95th percentile", p95(idle) * 1000, p95(busy) * 1000, "ms")
    click.echo(f"Jobs that the sweeper sent again: {total(metrics, 'lesbar_jobs_resent_total')}")
    click.echo(f"Duplicate messages that workers met: {total(metrics, 'lesbar_messages_unclaimed_total')}")
    click.echo(f"Queries: on {tenth:,} and on {count:,} documents")
    for name in small:
        show(name, small[name] * 1000, large[name] * 1000, "ms")
    click.echo("The largest bulk worker: after the first tenth, and later")
    for quarter in (1, 2, 3, 4):
        size = later[(len(later) - 1) * quarter // 4].worker_megabytes
        show(f"At {quarter * 25}% of the rest", later[0].worker_megabytes, size, "MB")


if __name__ == "__main__":
    main()
