"""No container runs here: the file is validated, and its commands and health checks run as processes."""

import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from sqlalchemy import make_url

from tests.support.postgres import new_database
from tests.support.processes import alive, environment, family, free_port, require, signal_all, wait_for
from tests.support.service import Client

CHECKOUT = Path(__file__).parents[2]
PASSWORDS = "POSTGRES_PASSWORD=one\nREDIS_PASSWORD=two\n"


@pytest.fixture
def compose_config(tmp_path):
    plugin = (
        shutil.which("docker")
        and not subprocess.run(["docker", "compose", "version"], capture_output=True).returncode
    )
    program = ["docker", "compose"] if plugin else [require(shutil.which("docker-compose"), "Docker Compose")]
    shutil.copy(CHECKOUT / "docker-compose.yml", tmp_path)

    def config(dotenv):
        (tmp_path / ".env").write_text(dotenv)
        env = {name: value for name, value in environment().items() if not name.endswith("_PASSWORD")}
        command = [*program, "config", "--format", "json"]
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)

    return config


@pytest.mark.parametrize("name", ["POSTGRES_PASSWORD", "REDIS_PASSWORD"])
def test_there_is_no_default_password(compose_config, name):
    done = compose_config(PASSWORDS.replace(name, "OTHER"))
    assert done.returncode != 0
    assert name in done.stderr


def test_only_the_api_is_published_on_loopback_and_workers_can_be_scaled(compose_config):
    services = json.loads(compose_config(PASSWORDS + "LESBAR_BACKLOG_LIMIT=7\n").stdout)["services"]
    published = {name: [port["host_ip"] for port in each.get("ports", [])] for name, each in services.items()}
    assert published == {"api": ["127.0.0.1"]} | {
        name: [] for name in ("worker", "beat", "migrate", "redis", "postgres")
    }
    assert "container_name" not in services["worker"]
    assert [name for name, each in services.items() if "healthcheck" not in each] == ["migrate"]
    assert services["api"]["environment"]["LESBAR_BACKLOG_LIMIT"] == "7"


def test_the_files_commands_finish_a_job_pass_their_health_checks_and_stop_on_sigterm(
    compose_config, postgres_url, redis_url, tmp_path
):
    port = str(free_port())
    with ExitStack() as stack:
        database = make_url(stack.enter_context(new_database(postgres_url)))
        dotenv = (
            f"POSTGRES_PASSWORD={database.password or 'none'}\nREDIS_PASSWORD=two\nLESBAR_CONCURRENCY=1\n"
        )
        services = json.loads(compose_config(dotenv).stdout)["services"]

        def start(name, command=None, **options):
            """As in its container, but for the addresses and paths."""
            settings = services[name]["environment"]
            address = make_url(settings["LESBAR_DATABASE_URL"]).set(
                username=database.username, host=database.host, port=database.port, database=database.database
            )
            env = environment(home=tmp_path / name) | settings
            env |= {
                "PATH": f"{Path(sys.executable).parent}{os.pathsep}{env['PATH']}",
                "LESBAR_DATABASE_URL": str(address),
                "LESBAR_REDIS_URL": redis_url,
                "LESBAR_PULSE_FOLDER": str(tmp_path / name / "pulse"),
            }
            words = command or services[name]["command"]
            words = [
                word.replace("8000", port).replace("0.0.0.0", "127.0.0.1").replace("$$", "$")
                for word in words
            ]
            return subprocess.Popen(words, env=env, cwd=tmp_path, **options)

        def is_healthy(name):
            kind, *words = services[name]["healthcheck"]["test"]
            command = ["sh", "-c", *words] if kind == "CMD-SHELL" else words
            return start(name, command, stderr=subprocess.DEVNULL).wait() == 0

        assert start("migrate").wait() == 0
        parts = {}
        for name in ("api", "worker", "beat"):
            assert not is_healthy(name)
            parts[name] = stack.enter_context(start(name))
            stack.callback(
                lambda part=parts[name]: part.poll() is None and signal_all(family(part.pid), signal.SIGKILL)
            )
        for name in parts:
            wait_for(lambda name=name: is_healthy(name), f"{name} to be healthy", interval=1)

        key, _ = start(
            "api", ["lesbar", "keys", "create", "school"], stdout=subprocess.PIPE, text=True
        ).communicate()
        with Client(f"http://127.0.0.1:{port}", key.strip()) as client:
            for priority in ("interactive", "bulk"):
                assert client.analyze("Der Hund schläft im Garten.", priority=priority)["sentences"]
            wait_for(lambda: client.get("/readyz").status_code == 200, "the service to be ready")

        processes = [process for part in parts.values() for process in family(part.pid)]
        for part in parts.values():
            part.terminate()
        assert [part.wait(70) for part in parts.values()] == [0, 0, 0]
        wait_for(lambda: not any(map(alive, processes)), "all processes to end", timeout=10)
