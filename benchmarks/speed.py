"""The whole analysis against its peers on one core, its growth with a text's length, and `--jobs 2`.

Every run is a new process, so no cache has seen its texts. Loading is not timed.
"""

import multiprocessing
import resource
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import click

from benchmarks import texts
from benchmarks.service_throughput import command_line_seconds
from lesbar.corpora import data_option
from lesbar.threads import use_one_thread
from shared.downloads import parser_model
from shared.limits import MAX_TEXT_CHARACTERS
from shared.settings import Settings

Work = Callable[[list[str]], object]
_WARM_UP = ["Dieser Satz wird gelesen, bevor die Uhr läuft. Er kommt danach nicht wieder vor."]


def lesbar() -> Work:
    from worker.analysis import Analyzer
    from worker.extract.blocks import Source

    analyzer = Analyzer(Settings())
    return lambda pages: sum(
        len(analyzer.analyze(Source(page), target_level="B1").model_dump_json()) for page in pages
    )


def _stock_pipeline() -> Any:
    import spacy
    from thinc.api import NumpyOps, set_current_ops

    # Up to 1.8 times as fast as spaCy's own BLAS, and the one that Lesbar uses.
    set_current_ops(NumpyOps(use_blis=False))
    return spacy.load(parser_model(Settings()), exclude=["ner"])


def stock_spacy() -> Work:
    pipeline = _stock_pipeline()
    return lambda pages: sum(map(len, pipeline.pipe(pages, batch_size=32)))


def text_descriptives() -> Work:
    import textdescriptives

    pipeline = _stock_pipeline()
    for component in ("descriptive_stats", "readability", "dependency_distance", "pos_proportions"):
        pipeline.add_pipe(f"textdescriptives/{component}")
    return lambda pages: sum(
        len(textdescriptives.extract_dict(page)) for page in pipeline.pipe(pages, batch_size=32)
    )


def _timed(load: Callable[[], Work], pages: list[str]) -> tuple[float, float]:
    work = load()
    work(_WARM_UP)
    began = time.process_time()
    work(pages)
    return time.process_time() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6


def measure(load: Callable[[], Work], pages: list[str]) -> tuple[float, float]:
    """CPU seconds, and the process's peak memory in MB."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(_timed, load, pages).result()


def against_peers(data: Path, count: int, rounds: int) -> None:
    contenders = {
        "Lesbar, whole analysis": lesbar,
        "spaCy, parse alone": stock_spacy,
        "TextDescriptives": text_descriptives,
    }
    pages = texts.pages(data, count * rounds)
    rates: dict[str, list[float]] = {name: [] for name in contenders}
    for turn in range(rounds):
        its_pages = pages[turn::rounds]
        words = sum(len(page.split()) for page in its_pages)
        for name, load in contenders.items():
            rates[name].append(words / measure(load, its_pages)[0])
    click.echo(f"{count} pages of 300 words on one core, the median of {rounds} rounds")
    ours = next(iter(rates.values()))
    for name, theirs in rates.items():
        ratios = [own / rate for own, rate in zip(ours, theirs, strict=True)]
        click.echo(
            f"  {name:<26}{statistics.median(theirs):>8,.0f} words/s   Lesbar is "
            f"{statistics.median(ratios):.2f} times as fast ({min(ratios):.2f} to {max(ratios):.2f})"
        )


def growth(data: Path, rounds: int) -> None:
    click.echo("One text")
    before = None
    for characters in (MAX_TEXT_CHARACTERS // 100, MAX_TEXT_CHARACTERS // 10, MAX_TEXT_CHARACTERS):
        text = texts.long_text(data, characters)
        seconds, megabytes = map(
            statistics.median, zip(*(measure(lesbar, [text]) for _ in range(rounds)), strict=True)
        )
        ratio = f"{seconds / before:.1f} times as long" if before else ""
        click.echo(f"  {len(text):>9,} characters{seconds:>7.2f} s{megabytes:>6.0f} MB   {ratio}")
        before = seconds


def two_processes(data: Path, count: int) -> None:
    pages = texts.pages(data, count)
    one, two = (command_line_seconds(pages, jobs) for jobs in (1, 2))
    click.echo(f"lesbar analyze --jobs 2 is {one / two:.2f} times as fast as --jobs 1 on {count:,} pages")


@click.command()
@data_option
@click.option("--pages", "count", default=200, show_default=True, help="Of 300 words each, in each round.")
@click.option("--rounds", default=3, show_default=True)
@click.argument("parts", nargs=-1, type=click.Choice(["peers", "growth", "jobs"]))
def main(data: Path, count: int, rounds: int, parts: tuple[str, ...]) -> None:
    use_one_thread()
    if not parts or "peers" in parts:
        against_peers(data, count, rounds)
    if not parts or "growth" in parts:
        growth(data, rounds)
    if not parts or "jobs" in parts:
        two_processes(data, 5 * count)


if __name__ == "__main__":
    main()
