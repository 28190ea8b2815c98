"""Who waits behind whom in the queues."""

from pathlib import Path

import pytest

from api.auth import accept_tokens
from shared.queue import BULK, INTERACTIVE, MAX_INTERACTIVE_CHARACTERS
from shared.storage.scope import Scope
from tests.service.rig import EASY, accepted, zipped
from worker.extract.blocks import Source
from worker.extract.formats import extract

COURSE = zipped({"a.txt": EASY, "b.txt": EASY})


@pytest.fixture
def teacher(rig, client):
    accept_tokens(rig.app, "teacher", lambda *_: Scope(client.scope.tenant_id, "7", session="signed-in"))
    return rig.app.test_client().sign_in("teacher")


@pytest.fixture
def imported(rig, client, teacher, monkeypatch):
    """The waiting jobs of an import that is under way."""
    monkeypatch.setattr("shared.queue.LANE_BOUNDS", (3, 6, 9))
    ids = [job for _ in range(3) for job in job_ids(client.submit_batch(*[{"text": EASY}] * 4))]
    for _ in range(3):
        rig.run(rig.take(BULK))
    return ids[3:]


def job_ids(batch):
    return [item["id"] for item in batch["items"]]


def order_of_work(rig, queue=BULK):
    """As Celery's own transport hands the messages out."""
    with rig.queue.celery.connection_for_read() as connection, connection.channel() as channel:
        messages = iter(lambda: channel.basic_get(queue, no_ack=True), None)
        return [message.headers["id"] for message in messages]


def test_one_tenants_import_does_not_hold_up_anothers(rig, imported):
    small = job_ids(rig.client("college").submit_batch(*[{"text": EASY}] * 4))
    assert order_of_work(rig) == [*small[:3], *imported[:3], small[3], *imported[3:]]


def test_a_teachers_course_passes_the_import_of_the_same_tenant(rig, teacher, imported):
    batch = accepted(teacher.upload("/v1/batches", COURSE, "kurs.zip"))
    rig.run(rig.take(BULK))
    first, second = job_ids(teacher.read(f"/v1/batches/{batch['id']}"))
    assert order_of_work(rig) == [first, second, *imported]


def test_an_import_gains_nothing_by_coming_as_archives_or_single_jobs(rig, client, imported):
    single = client.submit(priority="bulk")
    batch = accepted(client.upload("/v1/batches", COURSE, "kurs.zip"))
    archive = client.read("/v1/jobs")["items"][0]
    rig.run(archive["id"])
    pages = job_ids(client.read(f"/v1/batches/{batch['id']}"))
    assert order_of_work(rig) == [*imported, single["id"], archive["id"], *pages]


def test_the_sweeper_looks_into_every_lane(rig, imported):
    lost = rig.take(BULK)
    assert rig.queue.length(BULK) == len(imported) - 1
    for _ in range(4):
        rig.sweeper.sweep()
    assert order_of_work(rig) == [lost, *imported[1:]]


BOOK = f"{EASY}\n\n" * (MAX_INTERACTIVE_CHARACTERS // len(EASY) + 1)
PDF = (Path(__file__).parents[1] / "extract/samples/11_reading_text.pdf").read_bytes()


def test_tenants_take_turns_at_single_jobs(rig, client):
    many = [client.submit()["id"] for _ in range(6)]
    one = rig.client("college").submit()["id"]
    assert order_of_work(rig, INTERACTIVE) == [many[0], one, *many[1:]]


def test_a_book_never_enters_the_interactive_queue_and_waits_behind_pages(rig, client):
    books = [client.submit(BOOK)["id"], client.submit(BOOK, priority="interactive", draft=True)["id"]]
    pages = job_ids(rig.client("college").submit_batch(*[{"text": EASY}] * 4))
    assert (order_of_work(rig, INTERACTIVE), order_of_work(rig)) == ([], pages + books)


@pytest.mark.parametrize(
    ("name", "content"), [("buch.md", BOOK.encode()), ("langsam.pdf", PDF)], ids=["long", "slow"]
)
def test_a_file_that_turns_out_long_moves_to_the_bulk_queue(rig, client, monkeypatch, name, content):
    monkeypatch.setattr("worker.service.running.INTERACTIVE_SECONDS", 0 if content is PDF else 99)
    job = accepted(client.upload("/v1/jobs", content, name))
    rig.run(rig.take(INTERACTIVE))
    assert (client.job(job)["state"], rig.queue.length(BULK)) == ("queued", 1)
    rig.work()
    assert client.job(job)["state"] == "succeeded"


def test_a_pdf_can_be_stopped_within_a_page():
    class Cancelled(BaseException):
        pass

    pauses = iter(range(5))

    def pause():
        if next(pauses, None) is None:
            raise Cancelled

    with pytest.raises(Cancelled):
        extract(Source(PDF), pause)
