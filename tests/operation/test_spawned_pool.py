import json
import os
import subprocess
import sys
from pathlib import Path

from tests.service.rig import make_rig, migrated_url, rig  # noqa: F401
from tests.support.processes import environment, wait_for


def test_a_spawned_child_logs_no_text_and_runs_bulk_jobs_at_a_lower_priority(rig, tmp_path):  # noqa: F811
    client = rig.client()
    job = client.submit("Geheime Hausaufgabe.", priority="bulk")
    program = [sys.executable, Path(__file__).with_name("spawning_worker.py")]
    settings = environment(database_url=rig.settings.database_url, redis_url=rig.settings.redis_url)
    with (
        (tmp_path / "log").open("w") as log,
        subprocess.Popen(
            [*program, "worker", "--queue=bulk", "--concurrency=1"], env=settings, stderr=log
        ) as worker,
    ):
        try:
            wait_for(
                lambda: client.job(job)["state"] == "failed" or worker.poll() is not None,
                "the job",
                interval=0.3,
            )
        finally:
            worker.terminate()
    logged = (tmp_path / "log").read_text()
    assert "Geheim" not in logged
    lines = [json.loads(line) for line in logged.splitlines()]
    assert {line["niceness"] for line in lines if "niceness" in line} == {min(os.nice(0) + 5, 19)}
