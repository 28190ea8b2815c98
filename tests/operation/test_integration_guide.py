"""Runs the examples in docs/integration.md, each language's blocks as one program."""

import os
import re
import shutil
import socket
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from standardwebhooks import Webhook

from tests.service.rig import zipped
from tests.support.processes import require, wait_for

GUIDE = (Path(__file__).parents[2] / "docs" / "integration.md").read_text(encoding="utf-8")


@pytest.fixture
def run_examples(service, tenant, tmp_path):
    def run(language, *program, ending="", url=service.url):
        blocks = re.findall(rf"^```{language}\n(.*?)^```", GUIDE, re.DOTALL | re.MULTILINE)
        (tmp_path / "example").write_text("\n".join([*blocks, ending]), encoding="utf-8")
        env = os.environ | {"LESBAR_URL": url, "LESBAR_KEY": tenant.key}
        done = subprocess.run(
            [*program, "example"], cwd=tmp_path, env=env, capture_output=True, text=True, timeout=180
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.splitlines()

    return run


def test_the_guide_has_no_example_that_is_not_run():
    assert set(re.findall(r"^```(\w+)", GUIDE, re.MULTILINE)) == {"bash", "python", "php"}


def test_the_curl_examples_name_the_hard_sentence_and_fetch_the_summary(run_examples, tmp_path):
    require(shutil.which("curl") and shutil.which("jq"), "curl or jq")
    barrier, outcome = run_examples("bash", "bash", "-euo", "pipefail")
    assert re.match(r"[\d.]+ Die Zulassung", barrier)
    assert outcome == "created"
    assert "page-1" in (tmp_path / "deutsch-1.csv").read_text(encoding="utf-8-sig")


def test_the_python_examples_find_the_hard_page_and_see_that_the_edit_helped(run_examples):
    too_hard, change, *events = run_examples("python", sys.executable)
    assert too_hard == "Too hard for B1: page-1"
    assert change.startswith("Version 2 changed the mean score by -")
    assert [event.split()[0] for event in events] == ["job.succeeded"] * 3


@pytest.fixture
def php():
    return require(shutil.which("php"), "PHP")


def test_the_php_example_continues_an_imported_page_and_may_be_repeated(run_examples, tenant, php):
    archive = {"file": ("kurs.zip", zipped({"seiten/42.html": "<p>Hallo aus Köln.</p>"}))}
    batch = tenant.post("/v1/batches", files=archive, data={"course_id": "7"}).headers["Location"]
    wait_for(lambda: tenant.get(f"{batch}?wait=5").json()["state"] == "finished", "the import")

    assert run_examples("php", php, ending="var_dump(send($task));") == ["Sent", "NULL"]
    documents = tenant.get("/v1/documents").json()["items"]
    assert [(document["external_id"], document["version"]) for document in documents] == [
        ("7/seiten/42.html", 2)
    ]


def test_the_php_example_leaves_the_task_for_later_while_lesbar_is_down(run_examples, php):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert run_examples("php", php, url=f"http://127.0.0.1:{deaf.getsockname()[1]}") == ["Again in 60 s"]


def test_the_php_example_tells_real_deliveries_from_others(run_examples, php):
    secret, now = "whsec_c2VjcmV0LWZvci10aGUtdGVzdA==", datetime.now(UTC)

    def check(moment, body):
        signature = Webhook(secret).sign("e1", moment, "{}")
        arguments = (secret, "e1", str(int(moment.timestamp())), signature, body)
        return f"var_dump(is_from_lesbar{arguments!r});"

    checks = check(now, "{}") + check(now, "[]") + check(now - timedelta(hours=1), "{}")
    _, *verdicts = run_examples("php", php, ending=checks)
    assert verdicts == ["bool(true)", "bool(false)", "bool(false)"]
