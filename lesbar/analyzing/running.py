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
_WAITING_PER_PROCESS = 8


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

    def __call__(self, item: Input) -> Rendered | Failure:
        if isinstance(item.source, InputError):
            return Failure(item.name, item.source)
        analyzer = _analyzer()
        try:
            result = analyzer.analyze(item.source, target_level=self.target, features=self.features)
        except InputError as error:
            return Failure(item.name, error)
        except Exception as error:
            return Failure(
                item.name, InputError("internal_error", f"A fault in Lesbar: {describe_error(error)}")
            )
        return self.render(item.name, result)


def run(analysis: Analysis[Rendered], inputs: Iterable[Input], jobs: int) -> Iterator[Rendered | Failure]:
    if jobs == 1:
        yield from map(analysis, inputs)
        return
    # Spawned, since the progress bar's thread must not be forked. Ctrl-C is the parent's to handle.
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(jobs, context, signal.signal, (signal.SIGINT, signal.SIG_IGN))
    waiting: deque[Future[Rendered | Failure]] = deque()
    try:
        for item in inputs:
            waiting.append(pool.submit(analysis, item))
            if len(waiting) >= jobs * _WAITING_PER_PROCESS:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


@cache
def _analyzer() -> "Analyzer":
    from worker.analysis import Analyzer

    # No process is forked from this one, so a table need not load before a text needs it.
    return Analyzer(Settings(), warm_up=False)
