import csv
import io
from urllib.parse import quote

import pytest

from shared.storage import tables
from shared.storage.rescoring import rescore
from shared.storage.results import current_analyzer
from tests.service.rig import EASY, HARD_SENTENCE, MIXED, refusal


@pytest.fixture
def course(rig, client):
    """Three scored pages in course 7, one without prose, and one page elsewhere."""
    texts = {"easy": f"{EASY} " * 10, "hard": f"{HARD_SENTENCE} " * 10, "mixed": MIXED, "empty": ""}
    client.submit_batch(
        *({"text": text, "external_id": name, "course_id": "7"} for name, text in texts.items()),
        {"text": HARD_SENTENCE.replace("unverzüglich ", ""), "external_id": "other", "course_id": "8"},
    )
    rig.work()


def names(client, **query):
    return [document["external_id"] for document in client.read_all("/v1/documents", limit=2, **query)]


@pytest.mark.usefixtures("course")
def test_documents_are_filtered_sorted_and_paged(rig, client):
    assert names(client) == ["other", "empty", "mixed", "hard", "easy"]
    assert names(client, course_id="7", sort="hardest") == ["hard", "mixed", "easy", "empty"]
    assert names(client, course_id="7", too_hard_for="B1", sort="hardest") == ["hard", "mixed"]
    assert names(client, too_hard_for="B1") == ["other", "mixed", "hard"]
    assert names(client, too_hard_for="B1", sort="hardest") == names(client, sort="hardest")[:3]
    (hard,) = client.read("/v1/documents", external_id="hard")["items"]
    assert names(client, level=hard["summary"]["level"]) == ["hard"]
    rig.age(tables.documents.c.updated_at, days=4000)
    edited = client.document(client.submit("Neu.", external_id="mixed"))["updated_at"]
    assert names(client, sort="updated")[0] == "mixed"
    assert sorted(names(client, sort="updated")) == sorted(names(client))
    assert names(client, updated_after=edited) == ["mixed"]
    assert names(client, updated_before=edited[:10], sort="newest") == ["other", "empty", "hard", "easy"]


def test_paging_skips_none_of_many_equally_hard_documents(rig, client):
    client.submit_batch(*({"text": EASY, "external_id": str(number)} for number in range(7)))
    rig.work()
    assert sorted(names(client, sort="hardest")) == list("0123456")


def test_a_document_is_relabelled_without_a_new_version(rig, client):
    job = client.submit(MIXED, title="Alt", course_id="7")
    rig.work()
    changed = client.patch(
        f"/v1/documents/{job['document_id']}", json={"course_id": None, "target_level": "A2"}
    ).json
    assert (changed["title"], changed["course_id"], changed["version"]) == ("Alt", None, 1)
    assert changed["summary"]["barriers"] == [1]


def test_each_sentence_of_a_long_text_keeps_its_place_and_its_features(rig, client):
    text = " ".join(f"Das ist {'sehr ' * (number % 7)}gut für Haus {number}." for number in range(120))
    job = client.submit(text, features=True)
    rig.work()
    path = f"/v1/documents/{job['document_id']}/versions/1"
    sentences = [
        each | {"position": at} for at, each in enumerate(client.read(f"{path}/result")["sentences"])
    ]
    assert [each.pop("features")["words"] for each in sentences] == [each["words"] for each in sentences]
    assert client.read_all(f"{path}/sentences", limit=33) == sentences
    hardest = client.read_all(f"{path}/sentences", limit=7, sort="hardest")
    assert hardest == sorted(sentences, key=lambda sentence: -sentence["score"])


def test_sentences_are_paged_filtered_and_sorted_hardest_first(rig, client):
    job = client.submit(f"{MIXED} {EASY}")
    path = f"/v1/documents/{job['document_id']}/versions/1"
    assert refusal(client.get(f"{path}/sentences")) == (409, "job_not_finished")
    rig.work()
    result = client.read(f"{path}/result", target_level="A2")
    sentences = [sentence | {"position": at} for at, sentence in enumerate(result["sentences"])]
    assert client.read_all(f"{path}/sentences", limit=2, target_level="A2") == sentences
    hardest = client.read_all(f"{path}/sentences", limit=1, target_level="A2", sort="hardest")
    assert hardest == sorted(sentences, key=lambda sentence: -sentence["score"])
    assert [s["text"] for s in client.read_all(f"{path}/sentences", min_score=3)] == [HARD_SENTENCE]
    assert len(client.read_all(f"{path}/sentences", max_score=3)) == 5
    assert refusal(client.get(f"/v1/documents/{job['document_id']}/versions/2")) == (404, "not_found")


def edit(rig, client, *texts):
    for text in texts:
        job = client.submit(text, external_id="page")
    rig.work()
    return f"/v1/documents/{job['document_id']}"


def test_the_trend_shows_that_an_edit_helped(rig, client):
    before, after = client.read(f"{edit(rig, client, MIXED, EASY)}/trend")["items"]
    assert (before["change"], after["current"], after["model_changed"]) == (None, True, False)
    assert after["change"] == pytest.approx(after["score"]["mean"] - before["score"]["mean"])
    assert after["change"] < -0.5


def test_a_late_version_takes_its_place_in_time(rig, client):
    for text, day in (("Eins.", 1), ("Drei.", 3), ("Zwei.", 2)):
        job = client.submit(text, external_id="page", source_modified_at=f"2026-03-0{day}")
    trend = client.read(f"{edit(rig, client, 'Vier.')}/trend")["items"]
    assert job["outcome"] == "late"
    assert [point["version"] for point in trend] == [1, 3, 2, 4]


def rescore_all(rig, **options):
    sent = sum(map(rig.queue.send, rescore(rig.database, current_analyzer(rig.settings), **options)))
    rig.work()
    return sent


def test_a_change_of_model_is_never_shown_as_a_change_of_text(rig, client, new_model):
    edit(rig, client, EASY)
    new_model()
    document = edit(rig, client, EASY + "\n")
    _, point = client.read(f"{document}/trend")["items"]
    assert (point["change"], point["model_changed"]) == (None, True)
    comparison = client.read(f"{document}/comparison", **{"from": 1, "to": 2})
    assert (comparison["same_model"], comparison["score_change"]) == (False, None)
    assert {sentence["score_change"] for sentence in comparison["sentences"]} == {None}

    assert rescore_all(rig) == 1
    _, point = client.read(f"{document}/trend")["items"]
    assert (point["change"], point["model_changed"]) == (0, False)
    assert client.read(f"{document}/comparison", **{"from": 1, "to": 2})["score_change"] == 0


def test_rescoring_keeps_the_old_results_and_does_nothing_twice(rig, client, new_model):
    old_job = client.submit(MIXED, external_id="page")
    document = edit(rig, client, EASY)
    old_result = client.read(f"/v1/jobs/{old_job['id']}/result")
    old_change = client.read(f"{document}/trend")["items"][1]["change"]
    assert rescore_all(rig) == 0
    new_model()
    assert rescore_all(rig, course_id="another") == rescore_all(rig, tenant_id=0) == 0
    assert rescore_all(rig, current_only=True) == 1
    assert client.read(document)["model"]["version"] == "newer"
    point = client.read(f"{document}/trend")["items"][1]
    assert (point["change"], point["model_changed"]) == (old_change, True)
    assert [rescore_all(rig), rescore_all(rig)] == [1, 0]
    assert client.read(f"{document}/versions/1")["model"]["version"] == "newer"
    assert client.read(f"/v1/jobs/{old_job['id']}/result") == old_result
    assert client.read(document)["version"] == 2


def test_two_versions_are_compared_sentence_by_sentence(rig, client):
    simpler = "Die Kommission hat die Neuregelung der Zuständigkeiten beschlossen."
    document = edit(rig, client, MIXED, f"Der Hund ist klein. {simpler} Sie gilt ab sofort.")
    comparison = client.read(f"{document}/comparison", **{"from": 1, "to": 2, "target_level": "A2"})
    rows = comparison["sentences"]
    assert [row["change"] for row in rows] == ["unchanged", "changed", "removed", "added"]
    assert (rows[1]["before"]["barrier"], rows[1]["after"]["text"]) == (True, simpler)
    assert rows[0]["score_change"] == 0 > rows[1]["score_change"]
    assert comparison["score_change"] < 0


@pytest.mark.usefixtures("course")
def test_the_course_summary_says_which_pages_are_too_hard(client):
    client.submit("Noch nicht geprüft.", external_id="waiting", course_id="7")
    summary = client.read("/v1/courses/7/summary", target_level="B1", scores="true")
    assert [(d["external_id"], d["fits"], d["barriers"]) for d in summary["documents"]] == [
        ("hard", False, 10),
        ("mixed", False, 1),
        ("easy", True, 0),
        ("empty", None, 0),
        ("waiting", None, None),
    ]
    assert (summary["too_hard"], summary["counts"]["succeeded"], summary["counts"]["queued"]) == (2, 4, 1)
    scores = [score for document in summary["documents"] for score in document["scores"] or []]
    assert len(scores) == 43
    assert summary["score_mean"] == pytest.approx(sum(scores) / 43, abs=0.01)
    assert refusal(client.get("/v1/courses/9/summary")) == (404, "not_found")


def test_a_course_may_have_any_name(client):
    ids = ["/kurse//a/summary", "7", "Deutsch für Anfänger?", "https://lms.example/course/7", "a\nb"]
    client.submit_batch(*({"text": EASY, "course_id": name} for name in ids * 2))
    assert sorted(course["id"] for course in client.read_all("/v1/courses", limit=2)) == sorted(ids)
    for name in ids:
        assert client.read(f"/v1/courses/{quote(name, safe='')}/summary")["id"] == name
        assert client.get(f"/v1/courses/{quote(name, safe='')}/summary.csv").status_code == 200
        assert client.delete(f"/v1/courses/{quote(name, safe='')}").status_code == 204
    assert client.read("/v1/courses")["items"] == []


def test_the_csv_opens_safely_in_a_german_excel(rig, client):
    titles = ["=1+1", "@SUM(A1)", " -2+3", 'Bär; "groß"\nund klein', "1.2", "007", "42"]
    client.submit_batch(*({"text": EASY, "title": title, "course_id": "7"} for title in titles))
    rig.work()
    response = client.get("/v1/courses/7/summary.csv?target_level=B1")
    assert response.data.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(response.data.decode("utf-8-sig"), newline=""), delimiter=";"))
    assert [row["title"] for row in rows] == ["'=1+1", "'@SUM(A1)", "' -2+3", titles[3], "'1.2", "'007", "42"]
    mean = client.read("/v1/courses/7/summary")["documents"][0]["score"]["mean"]
    assert (rows[0]["score_mean"], rows[0]["fits"]) == (f"{mean:.2f}".replace(".", ","), "ja")
