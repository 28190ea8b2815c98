"""Runs the parts of the service as child processes, restarts those that die, and leaves none behind."""

import logging
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from types import FrameType
from typing import Self

from shared.errors import SetupError

log = logging.getLogger(__name__)

# -P: a folder named api or shared in the working directory must not shadow ours.
LESBAR = (sys.executable, "-P", "-m", "lesbar")
DRAIN_SECONDS = 60
POLL_SECONDS = 0.1
LONGEST_PAUSE_SECONDS = 30
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)

# Each part has a process group of its own, and in it a shell that waits on a pipe from the supervisor.
# However the supervisor ends, even by SIGKILL, the pipe closes and the shell ends the whole group.
LIFELINE = '{ (read _ <&3; kill -s KILL 0) & } 3<&0; exec "$@" </dev/null'


@dataclass
class Part:
    name: str
    command: Sequence[str]
    pass_fds: Sequence[int] = ()
    log: str = "the messages above"
    process: subprocess.Popen[bytes] | None = field(default=None, init=False)
    started_at: float = field(default=0, init=False)
    restart_at: float = field(default=0, init=False)
    pause: float = field(default=0, init=False)

    def start(self) -> None:
        self.process = subprocess.Popen(
            ["/bin/sh", "-c", LIFELINE, f"lesbar-{self.name}", *self.command],
            stdin=subprocess.PIPE,
            stdout=sys.stderr,
            pass_fds=self.pass_fds,
            process_group=0,
        )
        self.started_at = time.monotonic()

    def is_running(self) -> bool:
        return self.process is not None and self.process.poll() is None

    def kill(self) -> None:
        """Ends the part with all its children, which would otherwise hold on to a port or a job."""
        if self.process is None:
            return
        with suppress(ProcessLookupError, PermissionError):  # macOS refuses a group of zombies
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.communicate()
        self.process = None

    def restart_if_dead(self) -> None:
        now = time.monotonic()
        if self.process is not None and not self.is_running():
            crashed_early = now - self.started_at < LONGEST_PAUSE_SECONDS
            self.pause = min(max(2 * self.pause, 0.25), LONGEST_PAUSE_SECONDS) if crashed_early else 0
            self.restart_at = now + self.pause
            log.warning(
                "A part ended and will be restarted",
                extra={"part": self.name, "status": self.process.returncode, "pause_seconds": self.pause},
            )
            self.kill()
        if self.process is None and now >= self.restart_at:
            self.start()


class Supervisor:
    """Stages start in order and stop in reverse, so that Redis outlives the workers that drain."""

    def __init__(self) -> None:
        self._stages: list[Sequence[Part]] = []
        self._stop_requests = 0

    def __enter__(self) -> Self:
        for number in STOP_SIGNALS:
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # respect nohup
                signal.signal(number, self._request_stop)
        return self

    def __exit__(self, *_: object) -> None:
        deadline = time.monotonic() + DRAIN_SECONDS
        for parts in reversed(self._stages):
            for part in parts:
                if part.process is not None:
                    part.process.terminate()
            while any(map(Part.is_running, parts)) and time.monotonic() < deadline and not self._is_hurried:
                time.sleep(POLL_SECONDS)
            for part in parts:
                part.kill()

    @property
    def is_stopping(self) -> bool:
        return self._stop_requests > 0

    @property
    def _is_hurried(self) -> bool:
        return self._stop_requests > 1

    def start(self, parts: Sequence[Part], until: Callable[[], bool] = lambda: True) -> None:
        """Starts a stage and waits until it is ready. A part that dies meanwhile is wrongly set up."""
        self._stages.append(parts)
        for part in parts:
            part.start()
        while not self.is_stopping and not until():
            for part in parts:
                if not part.is_running():
                    raise SetupError(f"The {part.name} ended while starting. See {part.log}.")
            time.sleep(POLL_SECONDS)

    def keep_running(self) -> None:
        while not self.is_stopping:
            for parts in self._stages:
                for part in parts:
                    part.restart_if_dead()
            time.sleep(POLL_SECONDS)
        log.info("Finishing the running jobs. A second Ctrl-C stops at once, and they run again later.")

    def _request_stop(self, number: int, _frame: FrameType | None) -> None:
        # Only a person's second Ctrl-C hurries: make and init systems pass SIGTERM on twice.
        if number == signal.SIGINT or not self.is_stopping:
            self._stop_requests += 1
