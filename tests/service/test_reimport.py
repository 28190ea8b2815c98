"""A course is what its last export holds."""

import io
import unicodedata
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from shared import limits
from tests.service.rig import EASY, HARD_SENTENCE, MIXED, accepted, zipped

OTHER = "Wir kochen heute eine Suppe. Dafür brauchen wir Wasser, Salz und Gemüse."
THIRD = "Im Winter fällt oft Schnee. Dann bauen die Kinder einen Schneemann."


@pytest.fixture
def send(rig, client):
    """Imports an archive, or files as a ZIP. Gives the batch, with its report's paths by kind."""

    def send(archive, name="kurs.zip", **fields):
        content = zipped(archive) if isinstance(archive, dict) else archive
        address = f"/v1/batches/{accepted(client.upload('/v1/batches', content, name, **fields))['id']}"
        rig.work()
        report = client.read(f"{address}/report")
        paths = {
            kind: [e["path"] for e in entries]
            for kind, entries in report.items()
            if kind != "unchanged" and entries
        }
        return client.read(address) | {"report": paths}

    return send


def members(client, course="7"):
    return {member["path"]: member for member in client.read(f"/v1/courses/{course}/summary")["documents"]}


def exports(client, course="7"):
    report = client.post("/web/report", json={"course_id": course, "title": "Kurs"})
    return client.get(f"/v1/courses/{course}/summary.csv").text, report.text


def test_an_item_that_the_archive_lacks_leaves_the_course_and_keeps_its_history(rig, client, send):
    client.submit(THIRD, course_id="7", title="Einzeln")
    send({"a.txt": EASY, "Recht.txt": HARD_SENTENCE}, course_id="7", target_level="A2")
    gone = members(client)["Recht.txt"]
    batch = send({"a.txt": EASY, "neu.txt": OTHER, "bild.png": "x"}, course_id="7", target_level="A2")

    assert batch["report"] == {"added": ["neu.txt"], "removed": ["Recht.txt"], "not_read": ["bild.png"]}
    assert members(client).keys() == {None, "a.txt", "neu.txt"}
    assert (gone["fits"], client.read("/v1/courses/7/summary")["too_hard"]) == (False, 0)
    assert not any("Recht" in export for export in exports(client))
    assert len(client.read_all("/v1/documents", course_id="7")) == 3
    assert [document["id"] for document in client.read_all("/v1/documents", removed=True)] == [gone["id"]]
    assert client.read(f"/v1/documents/{gone['id']}/versions/1/result")["text"] == HARD_SENTENCE

    assert send({"zurück/Recht.txt": HARD_SENTENCE}, course_id="7")["report"]["added"] == ["zurück/Recht.txt"]
    assert members(client)["zurück/Recht.txt"]["id"] == gone["id"]


def test_a_renamed_or_moved_item_continues_its_history_also_when_edited(client, send):
    send({"a.txt": EASY, "b.txt": OTHER, "c.txt": THIRD}, course_id="7")
    before = members(client)
    batch = send({"x/eins.txt": EASY, "zwei.txt": f"{OTHER} Guten Appetit!", "y/c.txt": MIXED}, course_id="7")
    assert batch["report"].keys() == {"changed"}
    assert {path: (member["id"], member["version"]) for path, member in members(client).items()} == {
        "x/eins.txt": (before["a.txt"]["id"], 1),
        "zwei.txt": (before["b.txt"]["id"], 2),
        "y/c.txt": (before["c.txt"]["id"], 2),
    }


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_no_two_members_collapse_into_one_id(client, send):
    names = [
        "a.txt",
        "7/a.txt",
        "Ü.txt",
        unicodedata.normalize("NFD", "Ü.txt"),
        "x\\b.txt",
        "x/b.txt",
        "x/b.txt",
    ]
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        for number, name in enumerate(names):
            writer.writestr(name, f"Das ist Text {number}.")
    send(archive.getvalue(), course_id="7")
    assert send(archive.getvalue(), course_id="7")["report"] == {}
    assert [document["version"] for document in client.read_all("/v1/documents")] == [1] * len(names)


def test_a_files_date_never_makes_a_change_late(client, send):
    for text, year in ((EASY, 2099), (OTHER, 2024), (THIRD, 2020)):
        archive = io.BytesIO()
        with zipfile.ZipFile(archive, "w") as writer:
            writer.writestr(zipfile.ZipInfo("a.txt", (year, 1, 1, 0, 0, 0)), text)
        assert send(archive.getvalue(), course_id="7")["items"][0]["outcome"] == "created"
    trend = client.read_all(f"/v1/documents/{members(client)['a.txt']['id']}/trend")
    assert [(point["version"], point["current"]) for point in trend] == [(1, False), (2, False), (3, True)]


def test_a_date_in_the_future_blocks_no_later_edit(client):
    dates = {EASY: "2026-03-02", OTHER: "2999-01-01", THIRD: "2026-03-03", MIXED: "2026-03-01"}
    outcomes = [
        client.submit(text, external_id="a", source_modified_at=date)["outcome"]
        for text, date in dates.items()
    ]
    assert outcomes == ["created", "created", "created", "late"]


def test_an_unchanged_item_undoes_nothing_that_was_saved_in_lesbar(client, send):
    def state():
        return {key: members(client)["a.txt"][key] for key in ("version", "title", "target_level", "edited")}

    send({"a.txt": MIXED, "b.txt": OTHER}, course_id="7", target_level="B1")
    document = members(client)["a.txt"]["id"]
    client.submit(EASY, document_id=document)
    client.patch(f"/v1/documents/{document}", json={"title": "Leichter", "target_level": "A1"})
    mine = {"version": 2, "title": "Leichter", "target_level": "A1", "edited": True}

    assert send({"a.txt": MIXED, "b.txt": OTHER}, course_id="7", target_level="B2")["report"] == {}
    assert (state(), members(client)["b.txt"]["target_level"]) == (mine, "B2")
    assert "Leichter (noch nicht in der Lernplattform)" in exports(client)[1]
    send({"a.txt": bytes(limits.MAX_FILE_BYTES + 1)}, course_id="7")
    send({"a.txt": MIXED}, course_id="7")
    assert (state(), members(client)["a.txt"]["fits"]) == (mine, True)
    send({"a.txt": EASY}, course_id="7")
    assert state() == mine | {"edited": False}


def test_two_unrelated_zips_of_one_name_are_two_courses(send):
    first, second = {"Blatt.txt": EASY, "b.txt": MIXED}, {"Blatt.txt": OTHER}
    uploads = [first, second, first | {"b.txt": THIRD}, {"Blatt.txt": f"{OTHER} Das schmeckt."}]
    assert [send(files, "Archiv.zip")["course_id"] for files in uploads] == ["Archiv", "Archiv-2"] * 2


def test_an_upload_never_renames_a_course_and_replaces_another_only_if_it_may(client, send):
    send({"a.txt": EASY}, "Deutsch.zip", course_id="7")
    refused = send({"b.txt": OTHER}, "Kochen.zip", course_id="7", replace="false")
    assert (refused["error"]["code"], members(client).keys()) == ("other_course_archive", {"a.txt"})
    assert (
        send({"a.txt": EASY, "c.txt": THIRD}, "neu.zip", course_id="7", replace="false")["state"]
        == "finished"
    )
    send({"b.txt": OTHER}, "Kochen.zip", course_id="7")
    assert members(client).keys() == {"b.txt"}
    assert client.read_all("/v1/courses") == [
        {"id": "7", "title": "Deutsch", "target_level": None, "profile": None, "too_hard": 0}
    ]


def test_a_failure_stays_with_its_path_and_no_old_score_until_it_is_resolved(client, send):
    send({"a.txt": EASY, "W1/b.txt": OTHER}, course_id="7")
    broken = {
        "a.txt": EASY,
        "W1/b.txt": bytes(limits.MAX_FILE_BYTES + 1),
        "W2/innen.zip": "x",
        "W3/c.pdf": "x",
    }
    for _ in range(2):
        assert send(broken, course_id="7")["report"] == {"failed": list(broken)[1:]}
    failed = {path: (m["error"]["code"], m["score"]) for path, m in members(client).items() if m["error"]}
    assert failed == {
        "W1/b.txt": ("file_too_large", None),
        "W2/innen.zip": ("nested_archive", None),
        "W3/c.pdf": ("mislabelled_file", None),
    }
    assert all(path in export for path in failed for export in exports(client))
    send({"a.txt": EASY, "W1/b.txt": OTHER}, course_id="7")
    assert {path: m["state"] for path, m in members(client).items()} == dict.fromkeys(
        ["a.txt", "W1/b.txt"], "succeeded"
    )


@pytest.mark.parametrize("order", ["reversed", "together"])
def test_of_two_archives_under_way_the_later_one_counts(rig, client, analyzer, order):
    for files in ({f"{n}.txt": EASY for n in range(60)}, {"neu.txt": OTHER}):
        accepted(client.upload("/v1/batches", zipped(files), "kurs.zip", course_id="7"))
    archives = [rig.take("bulk"), rig.take("bulk")]
    with ThreadPoolExecutor(1 if order == "reversed" else 2) as threads:
        list(threads.map(rig.run, archives[::-1] if order == "reversed" else archives))
    assert members(client).keys() == {"neu.txt"}


@pytest.fixture
def backup(corpora, send):
    def send_backup(number, **fields):
        (path,) = (corpora / "moodle-backups").glob(f"0{number}-*")
        return send(path.read_bytes(), path.name, target_level="B1", **fields)

    return send_backup


def comparable(client, course):
    summary = client.read(f"/v1/courses/{course}/summary")
    own = ("path", "title", "state", "error", "score", "level", "fits", "edited")
    rows = [
        [member["external_id"].partition("/")[2], *map(member.get, own)] for member in summary["documents"]
    ]
    return sorted(rows), [summary[key] for key in ("counts", "levels", "too_hard", "score_mean")]


@pytest.mark.corpora
@pytest.mark.parametrize("numbers", ["146", "68", "89", "35", "67", "676", "12", "641", "136"])
def test_each_sequence_of_real_backups_ends_as_its_last_alone(client, backup, numbers):
    for number in numbers:
        backup(number, course_id="7")
    backup(numbers[-1], course_id="alone")
    assert comparable(client, "7") == comparable(client, "alone")


@pytest.mark.corpora
@pytest.mark.parametrize(("first", "second", "new"), [(3, 5, 1), (1, 4, 1), (6, 8, 0), (8, 9, 0), (6, 7, 0)])
def test_real_items_keep_their_histories_and_namesakes_never_swap(client, backup, first, second, new):
    backup(first, course_id="7")
    assert len(backup(second, course_id="7")["report"].get("added", [])) == new
    documents = client.read_all("/v1/documents")
    assert [document["version"] for document in documents if document["title"] == "Lernziele"] == [1, 1]
