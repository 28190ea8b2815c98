"""The whole service as real processes, and a client for it."""

import secrets
import signal
import subprocess
from contextlib import suppress

import httpx

from tests.support.processes import LESBAR, environment, family, free_port, run_lesbar, signal_all, wait_for

FINAL_STATES = {"succeeded", "failed", "cancelled"}


class Client(httpx.Client):
    """Speaks to the API as one tenant."""

    def __init__(self, url, key, tenant=None):
        super().__init__(base_url=url, headers={"Authorization": f"Bearer {key}"}, timeout=120)
        self.key = key
        self.tenant = tenant

    def submit(self, text, **fields):
        response = self.post("/v1/jobs", json={"text": text, **fields})
        assert response.is_success, response.text
        return response.json()

    def wait(self, job_id):
        """The job, once it has ended."""

        def ended():
            job = self.get(f"/v1/jobs/{job_id}?wait=5").raise_for_status().json()
            return job if job["state"] in FINAL_STATES else None

        return wait_for(ended, f"job {job_id} to end")

    def analyze(self, text, **fields):
        """The result for a text."""
        job = self.wait(self.submit(text, **fields)["id"])
        assert job["state"] == "succeeded", job
        return self.get(f"/v1/jobs/{job['id']}/result").raise_for_status().json()


class Service:
    """`lesbar serve` in the folder `home`. Further keywords are settings, such as `database_url`."""

    def __init__(self, home, *, program=LESBAR, concurrency=1, **settings):
        self.home = home
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = environment(home=home / "state", **settings)
        self.program = program
        self.command = [*program, "serve", "--port", str(self.port), "--concurrency", str(concurrency)]
        self.output_path = home / "output.txt"
        self.log_path = home / "log.jsonl"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        self.home.mkdir(parents=True, exist_ok=True)
        with self.output_path.open("w") as output, self.log_path.open("a") as log:
            self.process = subprocess.Popen(
                self.command, env=self.env, cwd=self.home, stdout=output, stderr=log, start_new_session=True
            )

        def announced():
            assert self.process.poll() is None, f"lesbar serve ended:\n{self.log()}"
            return "Ctrl-C" in self.output()

        try:
            wait_for(announced, "lesbar serve to start")
        except BaseException:
            self.stop()
            raise

    def stop(self):
        processes = self.processes()
        self.process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(60)
        signal_all(processes, signal.SIGKILL)
        self.process.wait()

    def processes(self):
        return family(self.process.pid) if self.process.poll() is None else []

    def output(self):
        return self.output_path.read_text()

    def log(self):
        return self.log_path.read_text()

    def run(self, *arguments, check=True):
        """Runs a `lesbar` command with this service's settings."""
        return run_lesbar(*arguments, env=self.env, check=check, program=self.program)

    def client(self, tenant=None):
        """A client with a new key, for a new tenant unless one is named."""
        tenant = tenant or f"tenant-{secrets.token_hex(4)}"
        return Client(self.url, self.run("keys", "create", tenant).stdout.strip(), tenant)
