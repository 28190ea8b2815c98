"""A Redis of a test's own, on loopback, that keeps nothing on disk."""

import subprocess

import redis

from shared.downloads import redis_server
from tests.support.processes import free_port, wait_for


class RedisServer:
    def __init__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        self.process = subprocess.Popen(
            [redis_server(), "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""],
            stdout=subprocess.DEVNULL,
        )
        wait_for(self._answers, "Redis to start")

    def stop(self):
        self.process.kill()
        self.process.wait()

    def client(self):
        return redis.Redis(host="127.0.0.1", port=self.port, retry=None)

    def _answers(self):
        try:
            with self.client() as client:
                return client.ping()
        except redis.ConnectionError:
            return False
