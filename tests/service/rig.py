"""The API and a worker in the test's own process, on a real database and Redis.

A test decides when a job runs and what happens during it. tests/service/test_end_to_end.py has the same
parts as processes.
"""

import base64
import io
import json
import zipfile
from collections import Counter
from contextlib import closing
from datetime import timedelta

import pytest
from flask.testing import FlaskClient
from sqlalchemy import delete, func, select, update

from api.app import create_app
from shared.queue import QUEUES, lane_keys
from shared.settings import Settings
from shared.storage import tables
from shared.storage.database import Database
from shared.storage.schema import migrate
from shared.storage.tenants import create_key, scope_of_key
from worker.service.running import Runner
from worker.service.sweeper import Sweeper

EASY = "Der Hund ist klein. Er spielt gern im Garten. Anna mag den Hund."
HARD_SENTENCE = (
    "Die von der Kommission nach eingehender Prüfung der Antragsunterlagen beschlossene Neuregelung der "
    "Zuständigkeiten wird ungeachtet erheblicher verfassungsrechtlicher Bedenken unverzüglich umgesetzt."
)
MIXED = f"Der Hund ist klein. {HARD_SENTENCE} Anna mag den Hund."


class Client(FlaskClient):
    def sign_in(self, token):
        self.key = token
        self.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {token}"
        return self

    def open(self, *args, **kwargs):
        return super().open(*args, **{"buffered": True} | kwargs)

    def read(self, path, **query):
        response = self.get(path, query_string=query)
        assert response.status_code == 200, response.text
        return response.json

    def read_all(self, path, **query):
        page = self.read(path, **query)
        items = page["items"]
        while page["next"]:
            page = self.read(path, **query, cursor=page["next"])
            items += page["items"]
        return items

    def submit(self, text=EASY, **fields):
        return accepted(self.post("/v1/jobs", json={"text": text, **fields}))

    def submit_batch(self, *items):
        return accepted(self.post("/v1/batches", json={"items": items}))

    def upload(self, path, content, filename, headers=None, **fields):
        response = self.post(path, data={"file": (io.BytesIO(content), filename), **fields}, headers=headers)
        # The test client spools a large body to a file and leaves it open.
        response.request.input_stream.close()
        return response

    def job(self, job):
        return self.read(f"/v1/jobs/{job['id']}")

    def document(self, job):
        return self.read(f"/v1/documents/{job['document_id']}")


class Rig:
    def __init__(self, analyze, **settings):
        self.settings = Settings(**settings)
        self.app = create_app(self.settings)
        self.app.test_client_class = Client
        self.backend = self.app.extensions["lesbar"]
        self.database, self.queue = self.backend.database, self.backend.queue
        self.analyze = analyze
        self.sweeper = Sweeper(self.database, self.queue, 0)

    def client(self, tenant="school"):
        client = self.app.test_client().sign_in(self.database.write(create_key, tenant))
        with self.database.read() as connection:
            client.scope = scope_of_key(connection, client.key)
        return client

    def run(self, job_id, analyze=None):
        Runner(self.settings, self.database, self.queue, analyze or self.analyze).run(job_id)

    def take(self, queue):
        """The job's id in the next message."""
        if (message := next(filter(None, map(self.queue.redis.rpop, lane_keys(queue))), None)) is None:
            return None
        (job_id,), _, _ = json.loads(base64.b64decode(json.loads(message)["body"]))
        return job_id

    def work(self, analyze=None):
        """Runs jobs until both queues are empty. Returns how many messages there were."""
        messages = 0
        while job_id := next(filter(None, map(self.take, QUEUES)), None):
            self.run(job_id, analyze)
            messages += 1
        return messages

    def count(self, table):
        with self.database.read() as connection:
            return connection.scalar(select(func.count()).select_from(table))

    def age(self, column, **interval):
        """Moves a column's times into the past."""
        table = column.table
        with self.database.read() as connection:
            for moment in Counter(connection.scalars(select(column).where(column.is_not(None)))):
                earlier = moment - timedelta(**interval)
                connection.execute(update(table).where(column == moment).values({column: earlier}))

    def everything_stored(self):
        with self.database.read() as connection:
            tables_of_rows = [
                connection.execute(select(table)).all() for table in tables.metadata.sorted_tables
            ]
        # As tuples, since a row's own repr cuts long values short.
        return repr([tuple(row) for rows in tables_of_rows for row in rows])


def accepted(response):
    assert response.status_code == 202, response.text
    return response.json


def refusal(response):
    assert response.mimetype == "application/problem+json", response.text
    assert response.json["status"] == response.status_code
    return response.status_code, response.json["code"]


def zipped(files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        for name, content in files.items():
            writer.writestr(zipfile.ZipInfo(name), content)
    return archive.getvalue()


@pytest.fixture(scope="session")
def migrated_url(new_database):
    with new_database() as url:
        migrate(Settings(database_url=url))
        yield url


@pytest.fixture
def make_rig(migrated_url, redis_url, request):
    """`make_rig(**settings)`, on an emptied database."""
    with closing(Database(Settings(database_url=migrated_url))) as database, database.read() as connection:
        connection.execute(delete(tables.api_keys))
        connection.execute(delete(tables.tenants))

    def analyze(*args, **kwargs):
        return request.getfixturevalue("analyzer").analyze(*args, **kwargs)

    def make(**settings):
        rig = Rig(analyze, **{"database_url": migrated_url, "redis_url": redis_url} | settings)
        request.addfinalizer(rig.backend.close)
        return rig

    return make


@pytest.fixture
def rig(make_rig):
    return make_rig()


@pytest.fixture
def client(rig):
    return rig.client()


@pytest.fixture
def new_model(monkeypatch, rig):
    """Installs another model, which finds every sentence half a point harder."""

    def install():
        old = rig.analyze

        def analyze(*args, **kwargs):
            result = old(*args, **kwargs)
            result.model = result.model.model_copy(update={"version": "newer"})
            for sentence in result.sentences:
                sentence.score += 0.5
            result.summary.score.mean += 0.5
            return result

        rig.analyze = analyze
        monkeypatch.setattr("shared.storage.results.model_version", lambda: "newer")

    return install
