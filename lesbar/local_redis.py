"""The Redis that `lesbar serve` runs when the settings name none."""

import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from lesbar.supervisor import Part
from shared.downloads import redis_server
from shared.errors import SetupError
from shared.settings import Settings


@contextmanager
def local_redis(settings: Settings) -> Iterator[Part]:
    """It has no TCP port, only a socket for this user, and saves nothing: SQL is the record of all jobs."""
    settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    # A second Redis would take the socket away from the first. The system frees the lock of a killed process.
    lock = FileLock(settings.home / "serve.lock", blocking=False)
    try:
        lock.acquire()
    except Timeout as error:
        raise SetupError(
            f"Another `lesbar serve` is running in {settings.home}. Stop it, or set another LESBAR_HOME."
        ) from error
    try:
        if settings.redis_socket.parent != settings.home:
            _make_private(settings.redis_socket.parent)
        options = {
            "port": "0",
            "unixsocket": settings.redis_socket,
            "unixsocketperm": "600",
            "save": "",
            "dir": settings.home,
            "logfile": settings.home / "redis.log",
            "loglevel": "warning",
            "locale-collate": "C",  # Redis refuses to start in a locale that is set but not installed
        }
        arguments = [word for name, value in options.items() for word in (f"--{name}", str(value))]
        yield Part("Redis server", [str(redis_server()), *arguments], log=str(options["logfile"]))
    finally:
        lock.release()


def accepts_connections(path: Path) -> bool:
    with socket.socket(socket.AF_UNIX) as probe:
        return probe.connect_ex(str(path)) == 0


def _make_private(folder: Path) -> None:
    """The folder is under /tmp, where another user may have made it first."""
    folder.mkdir(mode=0o700, exist_ok=True)
    status = folder.lstat()
    if status.st_uid != os.getuid() or status.st_mode & 0o077:
        raise SetupError(f"{folder} is open to other users. Remove it, or set a shorter LESBAR_HOME.")
