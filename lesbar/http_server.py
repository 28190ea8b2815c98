"""gunicorn, set up for the API."""

import ctypes
import gc
import platform
import select
from typing import Any

from flask import Flask
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger
from gunicorn.workers.gthread import ThreadWorker

from api.app import create_app
from shared.settings import Settings

# Longer than the longest long poll.
DRAIN_SECONDS = 35
LINGER_MILLISECONDS = 50
_M_ARENA_MAX = -8


class RootLogger(Logger):  # type: ignore[misc]
    """Hands gunicorn's lines to our own handler. The API logs requests itself, without their queries."""

    def setup(self, cfg: object) -> None:
        super().setup(cfg)
        self.error_log.handlers.clear()
        self.error_log.propagate = True


class LingeringWorker(ThreadWorker):  # type: ignore[misc]
    """A thread keeps its connection for a moment after an answer, unless other requests need the threads.

    Handing it to the main thread and back costs a third of a poll.
    """

    def handle(self, conn: Any) -> object:
        next_request = select.poll()
        next_request.register(conn.sock, select.POLLIN)
        while (outcome := super().handle(conn)) is True and self._may_linger(conn):
            if not next_request.poll(LINGER_MILLISECONDS):
                break
        return outcome

    def _may_linger(self, conn: Any) -> bool:
        busy = self.nr_conns - len(self.keepalived_conns) - len(self.pending_conns)
        # A request that has been read ahead does not show on the socket.
        return self.alive and busy <= self.cfg.threads // 2 and not conn.parser.unreader.buf.getvalue()


class HttpServer(BaseApplication):  # type: ignore[misc]
    """One process with threads: requests wait on SQL and Redis, and metrics need no merging."""

    def __init__(self, settings: Settings, listening_fd: int) -> None:
        self.settings = settings
        self.listening_fd = listening_fd
        super().__init__()

    def load_config(self) -> None:
        options = {
            "bind": f"fd://{self.listening_fd}",
            "workers": 1,
            "worker_class": LingeringWorker,
            "threads": self.settings.api_threads,
            "preload_app": True,
            # Longer than proxies and clients keep an idle connection, so that theirs is the side that closes.
            "keepalive": 75,
            "limit_request_line": 8190,
            "graceful_timeout": DRAIN_SECONDS,
            "logger_class": RootLogger,
            "loglevel": "warning",
            "control_socket_disable": True,
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        _use_one_arena()
        app = create_app(self.settings)
        # Each full collection would walk all that has been imported, and a long result sets one off.
        gc.freeze()
        return app


def _use_one_arena() -> None:
    """glibc gives each thread a heap of its own, and each would keep what its largest answer took."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
