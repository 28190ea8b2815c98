"""The service as separate processes, each of which a test may kill, freeze or restart."""

import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import psutil

from tests.faults.rigged_worker import Rig
from tests.support.postgres import PostgresServer, new_database
from tests.support.processes import LESBAR, environment, family, free_port, run_lesbar, wait_for
from tests.support.redis_server import RedisServer
from tests.support.service import Client

LEASE_SECONDS = 3
CHECKOUT = Path(__file__).parents[2]


class Cluster(ExitStack):
    def __init__(self, folder, database, queues):
        super().__init__()
        self.folder, self.database = folder, database
        self.rig = Rig(folder / "rig")
        self.port = free_port()
        worker = [sys.executable, "-m", "tests.faults.rigged_worker", "worker", "--concurrency", "1"]
        self.commands = {
            "api": [*LESBAR, "api", "--port", str(self.port)],
            "beat": [*LESBAR, "beat"],
            **{f"{queue}-{number}": [*worker, "--queue", queue] for number, queue in enumerate(queues)},
        }
        self.processes = {}

    def start(self):
        self.redis = self.enter_context(RedisServer())
        self.postgres = self.enter_context(PostgresServer()) if self.database == "postgresql" else None
        self.env = environment(
            home=self.folder / "home",
            redis_url=self.redis.url,
            database_url=self.postgres and self.enter_context(new_database(self.postgres.url)),
            lease_seconds=LEASE_SECONDS,
            sweep_seconds=0.5,
        ) | {"FAULT_FOLDER": str(self.rig.folder)}
        run_lesbar("migrate", env=self.env)
        for name in self.commands:
            self.start_part(name)
            self.callback(self.kill, name)
        key = run_lesbar("keys", "create", "faults", env=self.env).stdout.strip()
        self.client = self.enter_context(Client(f"http://127.0.0.1:{self.port}", key))

    def start_part(self, name):
        with (self.folder / f"{name}.log").open("a") as log:
            self.processes[name] = subprocess.Popen(
                self.commands[name], env=self.env, cwd=CHECKOUT, stdout=log, stderr=log, process_group=0
            )

    def signal(self, name, number):
        """To the part and all its children."""
        with suppress(ProcessLookupError):
            os.killpg(self.processes[name].pid, number)

    def kill(self, name):
        self.signal(name, signal.SIGKILL)
        self.processes[name].wait()

    def freeze(self, name):
        """Not in the middle of a write to SQLite, whose one lock would then stop all other parts too."""
        if self.postgres:
            self.signal(name, signal.SIGSTOP)
            return
        with closing(sqlite3.connect(self.folder / "home" / "lesbar.db", timeout=60)) as connection:
            connection.execute("BEGIN IMMEDIATE")
            self.signal(name, signal.SIGSTOP)
            parts = family(self.processes[name].pid)
            wait_for(lambda: all(part.status() == psutil.STATUS_STOPPED for part in parts), "the freeze")

    def worker_of(self, child_pid):
        parent = psutil.Process(child_pid).ppid()
        return next(name for name, process in self.processes.items() if process.pid == parent)

    def dead_parts(self):
        return [name for name, process in self.processes.items() if process.poll() is not None]

    def log(self, name="*"):
        return "".join(path.read_text() for path in sorted(self.folder.glob(f"{name}.log")))
