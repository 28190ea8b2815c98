"""CPU time and peak memory of what is called, and the table that shows them (Linux)."""

import os
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import click
import psutil

from benchmarks.harness import largest_megabytes
from tests.support.processes import LESBAR, environment

MOST_GROWTH = 11
MOST_WORKER_MB, MOST_API_MB = 700, 200
HEADER = (
    f"{'':<44}{'Large input':>19}{'Small ms':>10}{'Large ms':>10}{'Growth':>8}{'Worker MB':>11}{'API MB':>8}"
)


class Cost(NamedTuple):
    seconds: float
    worker_mb: float
    api_mb: float = 0


def service_cost(processes: Sequence[psutil.Process], call: Callable[[], object], repeats: int = 1) -> Cost:
    """The median CPU time of the service's lasting processes together, and the peaks during the calls."""
    for process in processes:
        Path(f"/proc/{process.pid}/clear_refs").write_text("5")  # resets the peak
    times = []
    for _ in range(repeats):
        before = sum(map(_cpu_seconds, processes))
        call()
        # A process goes on for a moment after its answer.
        time.sleep(0.02)
        times.append(sum(map(_cpu_seconds, processes)) - before)
    peaks = (largest_megabytes(processes, part, "VmHWM") for part in ("worker", "api"))
    return Cost(statistics.median(times), *peaks)


def _cpu_seconds(process: psutil.Process) -> float:
    """With its ended children. Its own clock is named as in clock_getcpuclockid(3): /proc has only ticks."""
    ticks = process.cpu_times()
    return time.clock_gettime(~process.pid << 3 | 2) + ticks.children_user + ticks.children_system


def command_cost(bytecode: str, *arguments: str | Path) -> Cost:
    """With its start-up. Bytecode is kept in the folder `bytecode`, as after `pip install`."""
    settings = environment() | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": bytecode}
    process = subprocess.Popen([*LESBAR, *arguments], env=settings, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise click.ClickException(f"lesbar {arguments[0]} failed.")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6)


def show(name: str, size: int, unit: str, cost: Callable[[int], Cost], *, warm_up: bool = True) -> None:
    """One line of the table: the cost of a tenth of `size`, and of all of it."""
    if warm_up:
        cost(max(size // 50, 1))
    small, large = cost(size // 10), cost(size)
    growth = large.seconds / small.seconds
    over = growth > MOST_GROWTH or large.worker_mb > MOST_WORKER_MB or large.api_mb > MOST_API_MB
    api = f"{large.api_mb:.0f}" if large.api_mb else ""
    click.echo(
        f"  {name:<42}{f'{size:,} {unit}':>19}{small.seconds * 1000:>10,.0f}{large.seconds * 1000:>10,.0f}"
        f"{growth:>8.1f}{large.worker_mb:>11.0f}{api:>8}{'  over' * over}"
    )
