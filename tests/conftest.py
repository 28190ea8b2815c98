"""Fixtures for all tests. Each imports what it needs itself, so that a run loads only what it uses."""

import os
import signal
from contextlib import contextmanager
from pathlib import Path

import hypothesis
import pytest

# Before NumPy loads: more threads only fight with the servers that tests start.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# No test may reach a developer's own database or queue.
for name in list(os.environ):
    if name.startswith("LESBAR_") and not name.startswith(("LESBAR_TEST_", "LESBAR_REQUIRE_")):
        del os.environ[name]

# A run that is told to end still stops the servers that it started.
signal.signal(signal.SIGTERM, signal.default_int_handler)

hypothesis.settings.register_profile(
    "quick",
    max_examples=50,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[hypothesis.HealthCheck.too_slow],
)
hypothesis.settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def _home_of_the_test_run(tmp_path_factory):
    os.environ["LESBAR_HOME"] = str(tmp_path_factory.mktemp("home"))


@pytest.fixture(scope="session")
def parser():
    from shared.settings import Settings
    from worker.parse.parsers import load_parser

    return load_parser(Settings())


@pytest.fixture(scope="session")
def analyzer():
    from shared.settings import Settings
    from worker.analysis import Analyzer

    return Analyzer(Settings())


@pytest.fixture(scope="session")
def corpora():
    if not (folder := os.environ.get("LESBAR_TEST_DATA")):
        pytest.skip("LESBAR_TEST_DATA is not set")
    return Path(folder).resolve(strict=True)


@pytest.fixture(scope="session")
def redis_server():
    from tests.support.redis_server import RedisServer

    with RedisServer() as server:
        yield server


@pytest.fixture
def redis_url(redis_server):
    """An empty Redis."""
    with redis_server.client() as client:
        client.flushall()
    return redis_server.url


@pytest.fixture(scope="session")
def postgres_url():
    """A PostgreSQL server, for tests that need one in every run."""
    from tests.support.postgres import PostgresServer, postgres_programs
    from tests.support.processes import require

    if url := os.environ.get("LESBAR_TEST_POSTGRES_URL"):
        yield url
    else:
        require(postgres_programs(), "PostgreSQL")
        with PostgresServer() as server:
            yield server.url


@pytest.fixture(scope="session")
def new_database(tmp_path_factory):
    """`with new_database() as url`: an empty database, on the server at LESBAR_TEST_POSTGRES_URL if set."""

    @contextmanager
    def create():
        if server_url := os.environ.get("LESBAR_TEST_POSTGRES_URL"):
            from tests.support import postgres

            with postgres.new_database(server_url) as url:
                yield url
        else:
            yield f"sqlite:///{tmp_path_factory.mktemp('database') / 'lesbar.db'}"

    return create


@pytest.fixture
def database_url(new_database):
    """An empty database, without tables."""
    with new_database() as url:
        yield url


@pytest.fixture(scope="session")
def service(tmp_path_factory, new_database):
    """One `lesbar serve` for the whole run. Tests keep apart by tenant."""
    from tests.support.service import Service

    with new_database() as url, Service(tmp_path_factory.mktemp("service"), database_url=url) as running:
        yield running


@pytest.fixture
def tenant(service):
    """A client of the running service, as a new tenant."""
    with service.client() as client:
        yield client
