"""What it costs to rank a course for a class profile, against its plain summary."""

import statistics
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

import click

from benchmarks.harness import CORES, await_import, get, submit_batches
from benchmarks.texts import pages
from shared.patterns import PATTERNS
from tests.support.service import Service

LEVEL = "A2"
MOST_TIMES = 3
QUERIES: dict[str, dict[str, str]] = {
    "plain summary": {},
    f"judged for {LEVEL}": {"target_level": LEVEL},
    "ranked for the profile": {"profile": "class", "sort": "known"},
}


@click.command()
@click.option("--data", type=click.Path(exists=True, path_type=Path), required=True)
@click.option("--texts", default=500, show_default=True, help="Of 300 words each.")
@click.option("--words", default=3000, show_default=True, help="In the profile.")
@click.option("--rounds", default=21, show_default=True)
def main(data: Path, texts: int, words: int, rounds: int) -> None:
    """The profile has the course's most frequent new words, so that most sentences are judged anew."""
    with (
        tempfile.TemporaryDirectory() as home,
        Service(Path(home), concurrency=CORES) as service,
        service.client() as client,
    ):
        items = [{"text": text, "course_id": "1"} for text in pages(data, texts)]
        await_import(client, submit_batches(client, items))
        grammar = [code for code, pattern in PATTERNS.items() if pattern.level == "B1"]
        profile = {"level": LEVEL, "words": _most_frequent_new_words(client, words), "grammar": grammar}
        size = client.put("/v1/profiles/class", json=profile).raise_for_status().json()["word_count"]
        seconds: dict[str, list[float]] = {name: [] for name in QUERIES}
        for _ in range(rounds):
            for name, query in QUERIES.items():
                started = time.perf_counter()
                client.get("/v1/courses/1/summary", params=query).raise_for_status()
                seconds[name].append(time.perf_counter() - started)
    plain, _, ranked = medians = [statistics.median(each) for each in seconds.values()]
    click.echo(f"{texts} texts, a profile of {size} words, medians of {rounds} rounds")
    for name, median in zip(QUERIES, medians, strict=True):
        click.echo(f"{name}: {median * 1000:.0f} ms, {median / plain:.2f} times")
    if ranked > MOST_TIMES * plain:
        raise click.ClickException(f"Ranking takes more than {MOST_TIMES} times the plain summary.")


def _most_frequent_new_words(client: Any, count: int) -> list[str]:
    found: Counter[str] = Counter()
    page: dict[str, Any] = {"next": ""}
    while page["next"] is not None:
        page = get(client, "/v1/documents", target_level=LEVEL, limit=500, cursor=page["next"])
        found.update(lemma for document in page["items"] for lemma in document["summary"]["new_words"])
    return [lemma for lemma, _ in found.most_common(count)]


if __name__ == "__main__":
    main()
