import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import true

from shared.patterns import REASONS
from shared.storage import tables
from shared.storage.jobs import cancel_jobs
from shared.storage.retention import clear_away
from tests.service.rig import EASY, HARD_SENTENCE, MIXED, accepted, refusal
from worker.extract.blocks import Source


def test_a_submission_answers_at_once_with_where_to_poll(client):
    response = client.post("/v1/jobs", json={"text": EASY})
    job = accepted(response)
    assert (job["state"], job["version"], job["outcome"]) == ("queued", 1, "created")
    assert response.headers["Retry-After"] == "1"
    assert client.read(response.headers["Location"])["document_id"] == job["document_id"]
    assert refusal(client.get(f"/v1/jobs/{job['id']}/result")) == (409, "job_not_finished")


@pytest.mark.parametrize("features", [False, True])
@pytest.mark.parametrize("level", [None, "A2"])
def test_the_stored_result_is_the_one_that_the_analysis_gives(rig, client, analyzer, level, features):
    text = f'Überschrift\n\n{MIXED} Sie sagt: "Toll 😀!"'
    job = client.submit(text, target_level=level, features=features)
    rig.work()
    expected = analyzer.analyze(Source(text), target_level=level, features=features)
    assert client.read(f"/v1/jobs/{job['id']}/result") == expected.model_dump(mode="json")
    assert client.job(job) | {"state": "succeeded", "progress": 1, "attempts": 1} == client.job(job)


def test_a_long_result_comes_whole_and_in_order(rig, client):
    sentences = [f"Das ist Haus Nummer {number} hier." for number in range(520)]
    job = client.submit(" ".join(sentences))
    rig.work()
    assert [s["text"] for s in client.read(f"/v1/jobs/{job['id']}/result")["sentences"]] == sentences


def test_one_result_serves_any_target_level(rig, client):
    job = client.submit(MIXED)
    rig.work()
    result = client.read(f"/v1/jobs/{job['id']}/result", target_level="A2")
    assert [sentence["barrier"] for sentence in result["sentences"]] == [False, True, False]
    assert result["summary"]["barriers"] == [1]


def test_features_come_only_from_a_job_that_computed_them(rig, client):
    plain = client.submit(external_id="page")
    rig.work()
    assert refusal(client.get(f"/v1/jobs/{plain['id']}/result?features=true")) == (
        409,
        "features_not_computed",
    )
    full = client.submit(external_id="page", features=True)
    rig.work()
    assert (full["outcome"], full["version"]) == ("reanalysed", 1)
    assert client.read(f"/v1/jobs/{full['id']}/result")["sentences"][0]["features"]
    assert "features" not in client.read(f"/v1/jobs/{full['id']}/result", features="false")["summary"]


def test_a_text_too_long_for_features_is_analysed_when_sent_without_them(rig, client, monkeypatch):
    monkeypatch.setattr("worker.analysis.MAX_SENTENCES_WITH_FEATURES", 2)
    full = client.submit(external_id="page", features=True)
    rig.work()
    assert client.job(full)["error"]["code"] == "too_long_for_features"
    plain = client.submit(external_id="page")
    rig.work()
    assert (plain["outcome"], client.document(plain)["state"]) == ("reanalysed", "succeeded")


@pytest.mark.parametrize("text", ["", " \n", "123 456"])
def test_text_without_prose_succeeds_with_no_score(rig, client, text):
    job = client.submit(text)
    rig.work()
    result = client.read(f"/v1/jobs/{job['id']}/result")
    assert (result["sentences"], result["summary"]["score"], result["summary"]["level"]) == ([], None, None)


def test_html_and_conllu_arrive_as_text(rig, client):
    rows = ["1 Anna Anna PROPN NE _ 2 nsubj _ _", "2 lacht lachen VERB VVFIN _ 0 root _ SpaceAfter=No"]
    conllu = "\n".join([*rows, "3 . . PUNCT $. _ 2 punct _ _", "", ""]).replace(" ", "\t")
    jobs = [
        client.submit("<p>Anna <b>lacht</b>.</p>", media_type="text/html; charset=utf-8"),
        client.submit(conllu, media_type="text/x-conllu"),
    ]
    rig.work()
    for job in jobs:
        assert [s["text"] for s in client.read(f"/v1/jobs/{job['id']}/result")["sentences"]] == [
            "Anna lacht."
        ]


def test_an_uploaded_file_is_analysed_and_can_be_downloaded_again(rig, client):
    content = "Die Bären schlafen im Winter.".encode("cp1252")
    job = accepted(
        client.upload("/v1/jobs", content, "Texte/Bären.txt", target_level="A2", title="", draft="0")
    )
    rig.work()
    result = client.read(f"/v1/jobs/{job['id']}/result")
    assert (result["text"], result["summary"]["target_level"]) == ("Die Bären schlafen im Winter.", "A2")
    assert client.document(job)["title"] == "Bären.txt"
    source = client.get(f"/v1/documents/{job['document_id']}/versions/1/source")
    assert (source.data, source.mimetype) == (content, "application/octet-stream")


def test_a_bad_file_fails_its_job_at_the_first_attempt(rig, client):
    job = accepted(client.upload("/v1/jobs", b"%PDF-1.7 cut off", "a.pdf", external_id="a"))
    rig.work()
    failed = client.job(job)
    assert (failed["state"], failed["attempts"]) == ("failed", 1)
    result = client.get(f"/v1/jobs/{job['id']}/result")
    assert refusal(result) == (409, "job_failed")
    assert failed["error"]["message"] in result.json["detail"]
    again = accepted(client.upload("/v1/jobs", b"%PDF-1.7 cut off", "a.pdf", external_id="a"))
    assert (again["id"], again["outcome"], rig.work()) == (job["id"], "unchanged", 0)


def test_many_jobs_are_read_in_one_call(client):
    ids = [item["id"] for item in client.submit_batch(*[{"text": EASY}] * 60)["items"]]
    wanted = [*ids[:55], "unknown"]
    by_body = client.post("/v1/jobs/status", json={"ids": wanted}).json
    assert by_body == client.read("/v1/jobs", ids=",".join(wanted))
    assert sorted(job["id"] for job in by_body["items"]) == ids[:55]
    client.post(f"/v1/jobs/{ids[3]}/cancel")
    assert [job["id"] for job in client.read_all("/v1/jobs", state="cancelled")] == [ids[3]]
    assert [job["id"] for job in client.read_all("/v1/jobs", limit=25)] == ids[::-1]


def test_a_cancelled_job_does_not_run_until_it_is_retried(rig, client):
    job = client.submit()
    for _ in range(2):
        assert client.post(f"/v1/jobs/{job['id']}/cancel").json["state"] == "cancelled"
    rig.work()
    assert refusal(client.get(f"/v1/jobs/{job['id']}/result")) == (409, "job_cancelled")
    assert accepted(client.post(f"/v1/jobs/{job['id']}/retry"))["state"] == "queued"
    rig.work()
    assert client.job(job)["state"] == "succeeded"
    for action in ("cancel", "retry"):
        assert refusal(client.post(f"/v1/jobs/{job['id']}/{action}")) == (409, "job_finished")


def test_a_long_poll_answers_when_the_job_ends(rig, client):
    job = client.submit()
    with ThreadPoolExecutor() as threads:
        answer = threads.submit(rig.client().read, f"/v1/jobs/{job['id']}", wait=30)
        time.sleep(0.1)
        assert not answer.done()
        rig.work()
        assert answer.result(20)["state"] == "succeeded"


def test_a_long_poll_waits_for_the_workers_signal_and_does_not_depend_on_it(rig, client, monkeypatch):
    signals, blpop = [], rig.queue.redis.blpop

    def waiting(ending):
        def wait(*arguments):
            ending()
            signals.append(blpop(*arguments) is not None)

        monkeypatch.setattr(rig.queue.redis, "blpop", wait)
        return client.read(f"/v1/jobs/{client.submit()['id']}", wait=30)["state"]

    assert waiting(rig.work) == "succeeded"
    assert waiting(lambda: rig.database.write(cancel_jobs, true())) == "cancelled"
    assert signals == [True, False]


def test_long_polls_leave_half_of_the_threads_free(make_rig):
    rig = make_rig(api_threads=4)
    job = rig.client().submit()
    answered = threading.Semaphore(0)
    with ThreadPoolExecutor(5) as threads:
        polls = [threads.submit(rig.client().read, f"/v1/jobs/{job['id']}", wait=30) for _ in range(5)]
        for poll in polls:
            poll.add_done_callback(lambda _: answered.release())
        assert all(answered.acquire(timeout=20) for _ in range(3))
        rig.work()
    assert sorted(poll.result()["state"] for poll in polls) == ["queued"] * 3 + ["succeeded"] * 2


def test_a_draft_leaves_no_history_and_is_soon_gone(rig, client):
    saved = client.submit(target_level="A2")
    draft = client.submit(HARD_SENTENCE, draft=True, document_id=saved["document_id"])
    rig.work()
    assert (draft["kind"], draft["document_id"], draft["version"]) == ("draft", None, None)
    assert client.read(f"/v1/jobs/{draft['id']}/result")["sentences"][0]["barrier"] is True
    assert len(client.read(f"/v1/documents/{saved['document_id']}/versions")["items"]) == 1
    assert [event["job_id"] for event in client.read("/v1/events")["items"]] == [saved["id"]]
    clear_away(rig.database, rig.settings)
    assert client.job(draft)
    rig.age(tables.jobs.c.finished_at, minutes=16)
    clear_away(rig.database, rig.settings)
    assert "Kommission" not in rig.everything_stored()
    assert client.job(saved)["state"] == "succeeded"


def test_imports_go_to_their_own_queue(rig, client):
    client.submit_batch({"text": EASY}, {"text": EASY})
    client.submit(priority="bulk")
    client.submit()
    assert (rig.queue.length("interactive"), rig.queue.length("bulk")) == (1, 3)


def test_a_flood_of_single_jobs_does_not_hold_up_a_teacher(rig, client):
    for _ in range(14):
        client.submit()
    assert (rig.queue.length("interactive"), rig.queue.length("bulk")) == (10, 4)
    client.submit(draft=True)
    client.submit(priority="interactive")
    rig.client("another school").submit()
    assert rig.queue.length("interactive") == 13


def test_a_page_that_waits_in_an_import_moves_ahead_when_someone_asks_for_it(rig, client):
    (imported,) = client.submit_batch({"text": EASY, "external_id": "page"})["items"]
    assert client.submit(EASY, external_id="page")["id"] == imported["id"]
    assert rig.take("interactive") == imported["id"]


def test_every_reason_is_explained_in_both_languages(client):
    reasons = client.read("/v1/reasons")["items"]
    assert [reason["code"] for reason in reasons] == list(REASONS)
    assert all(reason["de"]["hint"] != reason["en"]["hint"] for reason in reasons)


def test_patterns_are_listed_with_their_levels(client):
    passive = next(item for item in client.read("/v1/patterns")["items"] if item["code"] == "passive")
    assert (passive["level"], passive["de"]["title"]) == ("B1", "Passiv")
    assert passive["examples"][0] == "Das Haus wird gebaut."
