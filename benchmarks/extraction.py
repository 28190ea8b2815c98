"""How extraction's time and memory grow from 30 to 300 pages, and its share of the whole analysis.

python -m benchmarks.extraction --data DIR
"""

import io
import multiprocessing
import resource
import sys
import time
import tracemalloc
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import click

from benchmarks import texts
from benchmarks.documents import COURSE_WRITERS, WRITERS
from lesbar.corpora import data_option
from worker.extract.blocks import Source
from worker.extract.courses import read_course
from worker.extract.formats import extract
from worker.parse.sentence import ParsedSentence
from worker.reader import read

SMALL, LARGE = 30, 300
# Ten times the pages may cost this much, which leaves room for noise and none for a square.
MOST_GROWTH = 15
MOST_SHARE, MOST_PDF_SHARE = 0.1, 0.25
_ALL_WRITERS = WRITERS | COURSE_WRITERS


class _NoParser:
    """Leaves all of reading but the parse: extraction, sentence splitting, prose and language."""

    name = "none"

    def parse(self, texts: Sequence[str]) -> list[ParsedSentence]:
        return [ParsedSentence(text, []) for text in texts]


def _cpu_seconds(work: Callable[[], object], runs: int) -> float:
    times = []
    for _ in range(runs):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def _each_text(work: Callable[[Source], object], file: Source) -> list[object]:
    """A course archive has a text for each item."""
    if file.filename in WRITERS:
        return [work(file)]
    assert isinstance(file.content, bytes)
    return [
        work(item.source)
        for item in read_course(io.BytesIO(file.content), file.filename).items
        if item.source
    ]


def _memory(source: Source) -> tuple[float, float]:
    """In MB, in a process of its own: Python's peak, and the rise of the resident set (with lxml's trees)."""
    _each_text(
        extract, Source(_ALL_WRITERS[str(source.filename)](["Das ist ein Satz."]), None, source.filename)
    )
    before = _resident_peak()
    _each_text(extract, source)
    risen = _resident_peak() - before
    tracemalloc.start()
    _each_text(extract, source)
    return tracemalloc.get_traced_memory()[1] / 2**20, risen


def _resident_peak() -> float:
    status = Path("/proc/self/status")
    if status.exists():
        # On Linux, getrusage starts from the parent's peak.
        return int(status.read_text().partition("VmHWM:")[2].split()[0]) / 2**10
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


@click.command()
@data_option
def main(data: Path) -> None:
    from shared.settings import Settings
    from worker.analysis import Analyzer

    pages = texts.pages(data, LARGE)
    small, large = ([p for page in pages[:count] for p in page.split("\n\n")] for count in (SMALL, LARGE))
    words = sum(len(paragraph.split()) for paragraph in large)
    analyzer = Analyzer(Settings())
    analyzer.analyze(Source("\n\n".join(small)))
    analysis = _cpu_seconds(partial(analyzer.analyze, Source("\n\n".join(large))), 1)
    print(f"{LARGE} pages, {words:,} words. Analysis takes {analysis / words * 1e6:.0f} µs a word.")
    print("file          µs/word  share  time x  heap MB  heap x  resident MB  reading µs/word")
    missed = []
    for name, write in _ALL_WRITERS.items():
        sources = [Source(write(paragraphs), None, name) for paragraphs in (small, large)]
        short, long = (
            _cpu_seconds(partial(_each_text, extract, source), runs)
            for source, runs in zip(sources, (7, 3), strict=True)
        )
        reading = _cpu_seconds(partial(_each_text, lambda text: read(text, _NoParser()), sources[1]), 2)
        with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
            (low, _), (high, resident) = pool.map(_memory, sources, chunksize=1)
        print(
            f"{name:12} {long / words * 1e6:8.1f} {long / analysis:6.1%} {long / short:7.1f} {high:8.1f}"
            f" {high / low:7.1f} {resident:12.0f} {reading / words * 1e6:16.1f}"
        )
        most_share = MOST_PDF_SHARE if name.endswith(".pdf") else MOST_SHARE
        if max(long / short, high / low) > MOST_GROWTH or long > most_share * analysis:
            missed.append(name)
    sys.exit(f"Over the bounds: {', '.join(missed)}" if missed else 0)


if __name__ == "__main__":
    main()
