"""What one tenant's books, or its erasure from a large SQLite file, do to another's wait."""

import os
import sqlite3
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from benchmarks import harness, texts
from benchmarks.bulk_import import idle_waits, teachers_wait
from lesbar.corpora import data_option
from shared.limits import MAX_TEXT_CHARACTERS
from shared.settings import Settings
from shared.storage.database import Database
from shared.storage.scrubbing import scrub
from tests.support.service import Service

ROUNDS = 5
MARK = "Quokkazucht"


def behind_books(service: Any, data: Path) -> None:
    pages, book = iter(texts.pages(data, 200)), texts.long_text(data, MAX_TEXT_CHARACTERS - 1000)
    with service.client() as teacher, service.client() as publisher:
        idle = statistics.median(idle_waits(teacher, pages, 30))
        waits = []
        for _ in range(ROUNDS):
            books = [publisher.submit(book)["id"] for _ in range(2)]
            waits += [teachers_wait(teacher, next(pages)), *idle_waits(teacher, pages, 9)]
            for job_id in books:
                publisher.post(f"/v1/jobs/{job_id}/cancel")
            time.sleep(3)
    median, longest = statistics.median(waits) / idle, max(waits) / idle
    click.echo(f"A page takes {idle * 1000:.0f} ms when idle.")
    click.echo(f"{len(waits)} pages behind two books: {median:.1f} times that, {longest:.1f} at most.")


def _grow(path: Path, size: int) -> None:
    """Copies the stored results under new ids, since analysing a gigabyte would take an hour."""
    with closing(sqlite3.connect(path, timeout=60)) as database:
        ids = {"documents": ["id"], "submissions": ["id", "document_id"], "jobs": ["id", "submission_id"]}
        ids |= {"results": ["job_id"], "sentences": ["job_id"]}
        last = {table: database.execute(f"SELECT max(rowid) FROM {table}").fetchone()[0] for table in ids}
        while path.stat().st_size < size:
            prefix = os.urandom(3).hex()
            for table, keys in ids.items():
                columns = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
                values = [f"'{prefix}' || substr({c}, 7)" if c in keys else c for c in columns]
                database.execute(
                    f"INSERT INTO {table} SELECT {', '.join(values)} FROM {table} WHERE rowid <= ?",
                    [last[table]],
                )
            database.commit()


def erasing(service: Any, data: Path) -> None:
    settings = Settings(home=service.home / "state")
    path = settings.home / "lesbar.db"
    with service.client() as client, closing(Database(settings)) as database, ThreadPoolExecutor(1) as thread:
        pages = texts.pages(data, 300)
        harness.await_import(client, harness.submit_batches(client, [{"text": page} for page in pages]))
        _grow(path, 10**9)
        job = client.wait(client.submit(f"Die {MARK} ist schwer. {pages[0]}", title=MARK)["id"])

        def erase() -> tuple[float, float]:
            began = time.perf_counter()
            client.delete(f"/v1/documents/{job['document_id']}").raise_for_status()
            answered = time.perf_counter()
            scrub(database, whatever_the_size=True)  # as beat does
            return answered - began, time.perf_counter() - answered

        erasure, waits = thread.submit(erase), []
        while not erasure.done():
            began = time.perf_counter()
            client.submit("Hallo.", draft=True)
            waits.append(time.perf_counter() - began)
            time.sleep(0.02)
    request, search = erasure.result()
    service.stop()
    copies = sum(file.read_bytes().count(MARK.encode()) for file in path.parent.glob("lesbar.db*"))
    click.echo(f"Erasing one text from {path.stat().st_size / 1e9:.2f} GB takes {request:.2f} s.")
    click.echo(f"The search for copies takes {search:.1f} s and leaves {copies}.")
    click.echo(f"The longest of {len(waits)} writes meanwhile took {max(waits):.2f} s.")


@click.command()
@data_option
def main(data: Path) -> None:
    for measure in (behind_books, erasing):
        with tempfile.TemporaryDirectory() as home, Service(Path(home), concurrency=harness.CORES) as service:
            measure(service, data)


if __name__ == "__main__":
    main()
