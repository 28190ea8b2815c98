"""PostgreSQL for tests: a server of one's own, and new databases on any server.

`python -m tests.support.postgres COMMAND...` runs a command with a new server at LESBAR_TEST_POSTGRES_URL.
"""

import os
import secrets
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg
from sqlalchemy import make_url

from tests.support.processes import free_port


def postgres_programs():
    """The folder of initdb and pg_ctl, which Debian keeps off the PATH; None if there is none."""
    if initdb := shutil.which("initdb"):
        return Path(initdb).parent
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: int(path.parts[-3]))
    return found[-1].parent if found else None


class PostgresServer:
    def __init__(self, *, durable=False):
        self.port = free_port()
        self.password = secrets.token_hex(12)
        self.url = f"postgresql+psycopg://lesbar:{self.password}@127.0.0.1:{self.port}/postgres"
        self.durable = durable
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None

    def __enter__(self):
        if postgres_programs() is None:
            raise FileNotFoundError("PostgreSQL's initdb was not found: install the server")
        self.folder = Path(tempfile.mkdtemp(prefix="lesbar-postgres-"))
        (self.folder / "password").write_text(self.password)
        if self.user:
            shutil.chown(self.folder, self.user)
            shutil.chown(self.folder / "password", self.user)
        self._run("initdb", "-U", "lesbar", "--pwfile=password", "-A", "password", "-E", "UTF8", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder} -c fsync={'on' if self.durable else 'off'}"
        self._run("pg_ctl", "start", "--wait", "--log=log", "-o", options)

    def stop(self):
        """As in a crash: the next start recovers from the write-ahead log."""
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def _run(self, program, *arguments):
        subprocess.run(
            [postgres_programs() / program, *arguments],
            cwd=self.folder,
            env={**os.environ, "PGDATA": str(self.folder / "data"), "LC_ALL": "C.UTF-8"},
            user=self.user,
            check=True,
            stdout=subprocess.DEVNULL,
        )


@contextmanager
def new_database(server_url):
    """The URL of an empty database on that server, dropped afterwards."""
    url = make_url(server_url)
    name = f"lesbar_test_{secrets.token_hex(6)}"

    def execute(statement):
        address = url.set(drivername="postgresql").render_as_string(hide_password=False)
        with psycopg.connect(address, autocommit=True) as connection:
            connection.execute(statement)

    execute(f"CREATE DATABASE {name}")
    try:
        yield url.set(drivername="postgresql+psycopg", database=name).render_as_string(hide_password=False)
    finally:
        execute(f"DROP DATABASE {name} WITH (FORCE)")


if __name__ == "__main__":
    with PostgresServer() as server:
        sys.exit(subprocess.call(sys.argv[1:], env={**os.environ, "LESBAR_TEST_POSTGRES_URL": server.url}))
