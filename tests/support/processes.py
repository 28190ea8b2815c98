"""Starting, awaiting and ending the processes that a test runs."""

import os
import socket
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

LESBAR = [sys.executable, "-m", "lesbar"]


def require(found, name):
    """Skips the test if a program was not found, or fails it where all must be installed."""
    if not found:
        (pytest.fail if os.environ.get("LESBAR_REQUIRE_PROGRAMS") else pytest.skip)(
            f"{name} is not installed"
        )
    return found


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition, what, timeout=180, interval=0.05):
    """The first true value of `condition()`. The timeout is only there to end a test that is stuck."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {timeout} s for {what}")
        time.sleep(interval)
    return value


def environment(**settings):
    """This process's environment with LESBAR_* as given: `environment(home=path)` sets LESBAR_HOME."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("LESBAR_") or name == "LESBAR_PARSER_MODEL"
    }
    return inherited | {f"LESBAR_{name.upper()}": str(value) for name, value in settings.items() if value}


def run_lesbar(*arguments, env, check=True, program=LESBAR):
    done = subprocess.run([*program, *map(str, arguments)], env=env, capture_output=True, text=True)
    assert not check or done.returncode == 0, done.stderr
    return done


def family(pid):
    """A process and all its descendants."""
    try:
        parent = psutil.Process(pid)
        return [parent, *parent.children(recursive=True)]
    except psutil.NoSuchProcess:
        return []


def alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def signal_all(processes, number):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)
