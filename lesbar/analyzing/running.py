"""Analysing inputs in one process or several, in order, going on past those that fail."""

import multiprocessing
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Generic, TypeVar

from lesbar.analyzing.inputs import Input
from shared.errors import InputError
from shared.logs import describe_error
from shared.result import Result
from shared.settings import Settings
from shared.target import Target

if TYPE_CHECKING:
    from worker.analysis import Analyzer

Rendered = TypeVar("Rendered")

# Enough to keep each process busy, without reading a whole folder into memory.
_WAITING_PER_PROCESS = 4
# Short inputs are handed out together, since they are analysed faster so.
_PORTION_INPUTS = 8
_PORTION_BYTES = 100_000


@dataclass(frozen=True, slots=True)
class Failure:
    name: str
    error: InputError


@dataclass(frozen=True)
class Analysis(Generic[Rendered]):
    """Renders where it analyses, so that the parent process only prints."""

    render: Callable[[str, Result], Rendered]
    target: Target | None
    features: bool

    def __call__(self, items: list[Input]) -> list[Rendered | Failure]:
        sources = [item.source for item in items if not isinstance(item.source, InputError)]
        analysed = (
            _analyzer().analyze_each(sources, target_level=self.target, features=self.features)
            if sources
            else iter(())
        )
        return [
            self._outcome(item.name, item.source if isinstance(item.source, InputError) else next(analysed))
            for item in items
        ]

    def _outcome(self, name: str, found: Result | Exception) -> Rendered | Failure:
        if isinstance(found, Result):
            return self.render(name, found)
        if isinstance(found, InputError):
            return Failure(name, found)
        return Failure(name, InputError("internal_error", f"A fault in Lesbar: {describe_error(found)}"))


def _portions(inputs: Iterable[Input]) -> Iterator[list[Input]]:
    portion: list[Input] = []
    size = 0
    for item in inputs:
        portion.append(item)
        size += 0 if isinstance(item.source, InputError) else len(item.source.content)
        if size >= _PORTION_BYTES or len(portion) == _PORTION_INPUTS:
            yield portion
            portion, size = [], 0
    if portion:
        yield portion


def run(analysis: Analysis[Rendered], inputs: Iterable[Input], jobs: int) -> Iterator[Rendered | Failure]:
    if jobs == 1:
        for portion in _portions(inputs):
            yield from analysis(portion)
        return
    # Spawned, since the progress bar's thread must not be forked. Ctrl-C is the parent's to handle.
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(jobs, context, signal.signal, (signal.SIGINT, signal.SIG_IGN))
    waiting: deque[Future[list[Rendered | Failure]]] = deque()
    try:
        for portion in _portions(inputs):
            waiting.append(pool.submit(analysis, portion))
            if len(waiting) >= jobs * _WAITING_PER_PROCESS:
                yield from waiting.popleft().result()
        while waiting:
            yield from waiting.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


@cache
def _analyzer() -> "Analyzer":
    from worker.analysis import Analyzer

    # No process is forked from this one, so a table need not load before a text needs it.
    return Analyzer(Settings(), warm_up=False)
