import json
import os
import re
import signal
import socket
import subprocess
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from tests.support.processes import alive, environment, family, run_lesbar, wait_for
from tests.support.service import Client, Service

TEXT = "Der Hund schläft im Garten."


def parts_of(service):
    return psutil.Process(service.process.pid).children()


def refusal(*arguments, **settings):
    done = run_lesbar(*arguments, env=environment(**settings), check=False)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr


def test_the_printed_curl_lines_submit_a_text_and_read_its_result(service):
    submit, read = re.findall(r"^ *(curl .*)$", service.output(), re.MULTILINE)
    job = json.loads(subprocess.check_output(f"{submit} --silent", shell=True))
    with Client(service.url, re.search(r"API key: +(\S+)", service.output())[1]) as client:
        client.wait(job["id"])
        assert client.key not in service.log()
    result = json.loads(
        subprocess.check_output(f"{read.replace('/ID/', '/' + job['id'] + '/')} --silent", shell=True)
    )
    assert len(result["sentences"]) == 2


def test_the_printed_link_signs_in(service):
    token = re.search(rf"{service.url}/#session=(\S+)", service.output())[1]
    with Client(service.url, token) as client:
        assert client.get("/v1/me").json()["tenant"] == "default"


def test_only_the_api_has_a_port_and_only_this_user_reaches_redis_and_the_data(service):
    listening = set()
    for process in service.processes():
        with suppress(psutil.NoSuchProcess):
            listening |= {tuple(each.laddr) for each in process.net_connections() if each.status == "LISTEN"}
    assert listening == {("127.0.0.1", service.port)}
    (redis,) = (part for part in parts_of(service) if "redis" in part.name())
    (path,) = {each.laddr for each in redis.net_connections("unix")}
    assert Path(path).stat().st_mode & 0o077 == 0
    assert (service.home / "state").stat().st_mode & 0o077 == 0


def test_every_log_line_is_json_and_none_holds_text_or_a_query(service, tenant):
    job = tenant.wait(tenant.submit("Das Wort Zwetschgenknödel bleibt geheim.")["id"])
    tenant.get("/v1/documents", params={"external_id": "Zwetschgenknödel"})
    with socket.create_connection(("127.0.0.1", service.port)) as connection:
        connection.sendall(b"Zwetschgenknoedel ist keine Anfrage\r\n\r\n")
        assert b"400" in connection.recv(100)
    wait_for(lambda: f'"job_id": "{job["id"]}"' in service.log(), "the job's line")
    assert all(json.loads(line)["message"] for line in service.log().splitlines())
    assert "Zwetschgen" not in service.log()


def test_a_busy_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert f"Port {port} is in use" in refusal("serve", "--port", port, home=tmp_path)


def test_a_second_service_in_the_same_home_is_refused(service, tenant):
    assert "Another `lesbar serve`" in refusal("serve", "--port", 0, home=service.env["LESBAR_HOME"])
    assert tenant.analyze(TEXT)["sentences"]


def test_a_missing_parser_model_is_named(tmp_path):
    assert "LESBAR_PARSER_MODEL" in refusal("serve", "--port", 0, home=tmp_path, parser_model=tmp_path / "no")


def test_a_part_names_the_missing_migration(tmp_path):
    assert "lesbar migrate" in refusal("api", "--port", 0, home=tmp_path)


@pytest.mark.faults
def test_serve_restarts_dead_parts_survives_being_killed_and_drains_on_ctrl_c(tmp_path):
    """One story, since each start costs seconds. The home is too deep for a socket's path."""
    with Service(tmp_path / ("Ordner für Texte " * 8).strip()) as service, service.client() as client:
        # A kept connection may outlive the killed API by a moment, and is then reset.
        client.headers["Connection"] = "close"
        first = client.submit(TEXT)
        for part in parts_of(service):
            if "redis" in part.name() or "api" in part.cmdline():
                doomed = family(part.pid)
                part.kill()
                wait_for(
                    lambda doomed=doomed: not any(map(alive, doomed)), "the part and its children to end"
                )
        assert client.wait(first["id"])["state"] == "succeeded"
        assert client.analyze(TEXT)["sentences"]

        killed = service.processes()
        service.process.kill()
        service.process.wait()
        service.start()
        assert not any(map(alive, killed))
        assert "shown only this once" not in service.output()

        long = client.submit(
            " ".join(f"Im Raum {number} lernen wir heute Deutsch." for number in range(1500))
        )
        wait_for(lambda: client.get(f"/v1/jobs/{long['id']}").json()["state"] != "queued", "the job to start")
        running = service.processes()
        os.killpg(service.process.pid, signal.SIGINT)
        assert service.process.wait(90) == 0
        wait_for(lambda: not any(map(alive, running)), "all processes to end", timeout=10)
        (ending,) = (
            json.loads(line)
            for line in service.log().splitlines()
            if "outcome" in line and long["id"] in line
        )
        assert (ending["outcome"], ending["attempt"]) == ("succeeded", 1)
