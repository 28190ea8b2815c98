"""The whole analysis against its peers on one core, its growth with a text's length, `--jobs 2`, start-up.

Every run is a new process, so no cache has seen its texts. Only `start` times the loading.
"""

import multiprocessing
import os
import resource
import statistics
import subprocess
import sys
import tempfile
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
from shared.result import Result
from shared.settings import Settings

Work = Callable[[list[str]], object]
_PEER_BATCH_WORDS = 9_600
_WARM_UP = ["Dieser Satz wird gelesen, bevor die Uhr läuft. Er kommt danach nicht wieder vor."]


def lesbar() -> Work:
    """As `lesbar analyze` takes its files."""
    from worker.analysis import Analyzer
    from worker.extract.blocks import Source

    analyzer = Analyzer(Settings())
    return lambda pages: sum(map(_json_length, analyzer.analyze_each(map(Source, pages), target_level="B1")))


def lesbar_singly() -> Work:
    """As a teacher's checks arrive."""
    work = lesbar()
    return lambda pages: [work([page]) for page in pages]


def _json_length(result: Result | Exception) -> int:
    if isinstance(result, Exception):
        raise result
    return len(result.model_dump_json())


def _stock_pipeline() -> Any:
    import spacy
    from thinc.api import NumpyOps, set_current_ops

    # Up to 1.8 times as fast as spaCy's own BLAS, and the one that Lesbar uses.
    set_current_ops(NumpyOps(use_blis=False))
    return spacy.load(parser_model(Settings()), exclude=["ner"])


def _batch_size(pages: list[str]) -> int:
    """Some 32 pages' worth. spaCy is far slower with more."""
    return max(1, _PEER_BATCH_WORDS // len(pages[0].split()))


def stock_spacy() -> Work:
    pipeline = _stock_pipeline()
    return lambda pages: sum(map(len, pipeline.pipe(pages, batch_size=_batch_size(pages))))


def text_descriptives() -> Work:
    import textdescriptives

    pipeline = _stock_pipeline()
    for component in ("descriptive_stats", "readability", "dependency_distance", "pos_proportions"):
        pipeline.add_pipe(f"textdescriptives/{component}")
    return lambda pages: sum(
        len(textdescriptives.extract_dict(page))
        for page in pipeline.pipe(pages, batch_size=_batch_size(pages))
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


def against_peers(data: Path, count: int, rounds: int, joined: int = 1) -> None:
    """`joined` pages make one text."""
    contenders = {
        "Lesbar, whole analysis": lesbar,
        **({"Lesbar, a page a call": lesbar_singly} if joined == 1 else {}),
        "spaCy, parse alone": stock_spacy,
        "TextDescriptives": text_descriptives,
    }
    pages = texts.pages(data, count * rounds)
    rates: dict[str, list[float]] = {name: [] for name in contenders}
    for turn in range(rounds):
        own = pages[turn::rounds]
        its_pages = ["\n\n".join(own[first : first + joined]) for first in range(0, count, joined)]
        words = sum(len(page.split()) for page in its_pages)
        for name, load in contenders.items():
            rates[name].append(words / measure(load, its_pages)[0])
    click.echo(
        f"{count // joined} texts of {300 * joined:,} words on one core, the median of {rounds} rounds"
    )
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


def _command_seconds(program: Path, page: str, folder: str) -> float:
    """CPU seconds. Bytecode is kept, as after `pip install`."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    before = os.times()
    subprocess.run(
        [program, "analyze", "-"],
        input=page.encode(),
        stdout=subprocess.DEVNULL,
        env=kept | {"PYTHONPYCACHEPREFIX": folder},
        check=True,
    )
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def start_up(data: Path, rounds: int, other: Path | None) -> None:
    programs = [Path(sys.executable).with_name("lesbar"), *([other] if other else [])]
    with tempfile.TemporaryDirectory() as folder:
        # The first round fills the caches on disk.
        _, *turns = (
            [_command_seconds(program, page, folder) for program in programs]
            for page in texts.pages(data, rounds + 1)
        )
    click.echo(f"lesbar analyze on one page, the median of {rounds} rounds")
    for program, seconds in zip(programs, zip(*turns, strict=True), strict=True):
        click.echo(f"  {statistics.median(seconds):.2f} CPU s   {program}")
    if other:
        ratios = [ours / theirs for ours, theirs in turns]
        click.echo(f"  {statistics.median(ratios):.2f} of the time ({min(ratios):.2f} to {max(ratios):.2f})")


@click.command()
@data_option
@click.option("--pages", "count", default=200, show_default=True, help="Of 300 words each, in each round.")
@click.option("--rounds", default=3, show_default=True)
@click.option(
    "--against",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Another release's `lesbar` program, for `start`.",
)
@click.argument("parts", nargs=-1, type=click.Choice(["peers", "long", "growth", "jobs", "start"]))
def main(data: Path, count: int, rounds: int, against: Path | None, parts: tuple[str, ...]) -> None:
    use_one_thread()
    if not parts or "peers" in parts:
        against_peers(data, count, rounds)
    if not parts or "long" in parts:
        against_peers(data, count, rounds, joined=20)
    if not parts or "growth" in parts:
        growth(data, rounds)
    if not parts or "jobs" in parts:
        two_processes(data, 5 * count)
    if not parts or "start" in parts:
        start_up(data, rounds, against)


if __name__ == "__main__":
    main()
