"""With small stand-ins for the parts; test_serve.py runs the real ones."""

import signal
import subprocess
import sys

import psutil
import pytest

from tests.support.processes import alive, family, signal_all, wait_for

PROGRAM = """
import sys
from lesbar.supervisor import Part, Supervisor
with Supervisor() as supervisor:
    for script in sys.argv[1:]:
        supervisor.start([Part("part", ["sh", "-c", script])])
    supervisor.keep_running()
"""
WITH_CHILD = "sleep 600 & echo $$ $! >> pids; wait"


@pytest.fixture
def supervise(tmp_path):
    started = []

    def start(*scripts):
        started.append(subprocess.Popen([sys.executable, "-c", PROGRAM, *scripts], cwd=tmp_path))
        return started[-1]

    yield start
    for process in started:
        if process.poll() is None:
            signal_all(family(process.pid), signal.SIGKILL)
        process.wait()


def lines(path, count):
    wait_for(lambda: path.exists() and path.read_text().count("\n") >= count, f"{count} lines in {path.name}")
    return path.read_text().splitlines()


def test_a_part_that_dies_is_restarted_and_its_children_are_ended(supervise, tmp_path):
    supervise(WITH_CHILD)
    part, child = (psutil.Process(int(pid)) for pid in lines(tmp_path / "pids", 1)[0].split())
    part.kill()
    assert str(part.pid) not in lines(tmp_path / "pids", 2)[1].split()
    wait_for(lambda: not alive(child), "the orphan to end")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_however_the_supervisor_ends_no_process_is_left(supervise, tmp_path, number):
    supervisor = supervise(WITH_CHILD, WITH_CHILD)
    lines(tmp_path / "pids", 2)
    processes = family(supervisor.pid)
    supervisor.send_signal(number)
    assert supervisor.wait(60) == (-number if number == signal.SIGKILL else 0)
    wait_for(lambda: not any(map(alive, processes)), "all processes to end", timeout=30)


def test_an_earlier_stage_runs_until_the_later_one_has_drained(supervise, tmp_path):
    script = "trap 'sleep {}; echo {} >> ended; exit' TERM; " + WITH_CHILD
    supervisor = supervise(script.format(0, "redis"), script.format(0.5, "worker"))
    lines(tmp_path / "pids", 2)
    supervisor.terminate()
    assert lines(tmp_path / "ended", 2) == ["worker", "redis"]


def test_a_second_ctrl_c_does_not_wait_for_a_part(supervise, tmp_path):
    supervisor = supervise("trap 'echo >> asked' TERM; echo >> up; while :; do sleep 0.1; done")
    lines(tmp_path / "up", 1)
    supervisor.send_signal(signal.SIGINT)
    lines(tmp_path / "asked", 1)
    supervisor.send_signal(signal.SIGINT)
    assert supervisor.wait(30) == 0
