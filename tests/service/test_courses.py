"""Items' places in their course, single activities, and the lists of courses and texts."""

import csv

import pytest

from tests.extract.test_moodle import backup
from tests.service.rig import EASY, HARD_SENTENCE, MIXED, accepted, refusal
from worker.extract.blocks import Source
from worker.extract.courses import Course, CourseItem

PLACE = {
    "section": "Woche 1",
    "item_type": "page",
    "visible": False,
    "url": "https://lms.example/1",
    "activity": "1",
}


def item(name, text=EASY, section="Woche 1", **place):
    activity = name.partition("/")[0]
    return CourseItem(
        f"7/{name}", name, name, source=Source(text), section=section, activity=activity, **place
    )


@pytest.fixture
def upload(client, monkeypatch):
    """Queues an archive that is read as these items. With `only`, it is a backup of that activity."""
    archives = {}
    monkeypatch.setattr("worker.service.expanding.read_course", lambda file, name: archives[name])

    def upload(*items, only=None):
        name = f"{len(archives)}.mbz"
        archives[name] = Course("7", "Deutsch", iter(items), only=only and frozenset([f"7/{only}"]))
        return accepted(client.upload("/v1/batches", b"x", name, course_id="7", target_level="A2"))

    return upload


def members(rig, client):
    rig.work()
    return {each["title"]: each for each in client.read("/v1/courses/7/summary", sort="course")["documents"]}


def sheet(client, **query):
    text = client.get("/v1/courses/7/summary.csv", query_string=query).data.decode("utf-8-sig")
    return list(csv.DictReader(text.splitlines(), delimiter=";"))


def test_a_place_is_kept_shown_and_changed_without_a_version(rig, client):
    job = client.submit(external_id="page", course_id="7", title="a", **PLACE)
    client.submit(external_id="page")
    for shown in (members(rig, client)["a"], client.document(job)):
        assert PLACE.items() <= shown.items()
    assert [sheet(client)[0][name] for name in ("section", "visible", "url")] == [
        "Woche 1",
        "nein",
        PLACE["url"],
    ]
    assert (
        client.submit_batch({"text": EASY, "external_id": "page", "visible": True})["items"][0]["version"]
        == 1
    )
    assert client.document(job)["visible"]
    uploaded = accepted(client.upload("/v1/jobs", b"Ja.", "a.txt", visible="false"))
    assert not client.document(uploaded)["visible"]
    assert refusal(client.upload("/v1/jobs", b"Ja.", "a.txt", visible="nie")) == (422, "invalid_field")


@pytest.mark.parametrize(
    "url", ["javascript:alert(1)", "//lms.example", " https://a.example", "https://", "https://a\nb"]
)
def test_only_a_web_address_is_kept(rig, client, upload, url):
    assert refusal(client.post("/v1/jobs", json={"text": EASY, "url": url})) == (422, "invalid_field")
    upload(item("1", url=url))
    assert members(rig, client)["1"]["url"] is None


def test_an_archive_moves_and_hides_items_without_new_versions(rig, client, upload):
    upload(item("1"), item("2", HARD_SENTENCE))
    assert list(members(rig, client)) == ["1", "2"]
    shown = client.read("/v1/courses/7/summary")
    assert (shown["too_hard"], shown["documents"][0]["title"]) == (1, "2")

    upload(item("2", HARD_SENTENCE, "Lösungen", visible=False), item("1"))
    moved = members(rig, client)
    assert [(each["section"], each["position"], each["version"]) for each in moved.values()] == [
        ("Lösungen", 0, 1),
        ("Woche 1", 1, 1),
    ]
    hidden = client.read("/v1/courses/7/summary")
    assert (hidden["too_hard"], hidden["hidden"], moved["2"]["fits"]) == (0, 1, False)
    assert hidden["score_mean"] == moved["1"]["score"]["mean"]
    assert client.read_all("/v1/courses")[0]["too_hard"] == 0


def test_a_backup_of_one_activity_changes_its_items_alone_and_keeps_the_order(rig, client, upload):
    upload(item("1"), item("2/a", "Eins."), item("2/b", "Zwei."), item("21", section="Woche 2"))
    before = members(rig, client)
    upload(item("2/c", HARD_SENTENCE), item("2/a", "Eins und mehr."), only="2")
    upload(item("3"), only="3")
    after = members(rig, client)
    assert [(name, each["version"]) for name, each in after.items()] == [
        ("1", 1),
        ("2/c", 1),
        ("2/a", 2),
        ("3", 1),
        ("21", 1),
    ]
    assert after["2/a"]["id"] == before["2/a"]["id"]
    upload(item("1", section="Woche 2"), only="1")
    assert list(members(rig, client)) == ["2/c", "2/a", "3", "21", "1"]


def test_moodles_backup_of_one_activity_leaves_it_in_its_section(rig, client):
    def send(archive):
        accepted(client.upload("/v1/batches", archive, "backup.mbz", course_id="7"))
        rig.work()
        listed = client.read("/v1/courses/7/summary", sort="course")["documents"]
        return [(each["activity"], each["section"], each["version"]) for each in listed]

    def page(text):
        return "page", f"<content>{text}</content>"

    whole = backup([page("Eins."), page("Zwei.")], sections=[{"name": "Woche 1"}])
    assert send(whole) == [("1", "Woche 1", 1), ("2", "Woche 1", 1)]
    assert send(backup([page("Eins und mehr.")], scope="activity")) == [
        ("1", "Woche 1", 2),
        ("2", "Woche 1", 1),
    ]


def test_backups_of_activities_that_run_out_of_order_all_count(rig, client, upload):
    upload(item("1"), item("2"), item("3"))
    upload(item("1", "Alt."), only="1")
    upload(item("2", "Zwei."), only="2")
    upload(item("1", "Neu."), only="1")
    upload(item("4", "Vier."), only="4")
    for job_id in reversed([rig.take("bulk") for _ in range(5)]):
        rig.run(job_id)
    texts = {
        name: client.get(f"/v1/documents/{each['id']}/versions/{each['version']}/source").text
        for name, each in members(rig, client).items()
    }
    assert texts == {"1": "Neu.", "2": "Zwei.", "3": EASY, "4": "Vier."}


def test_a_removed_activity_keeps_its_history_and_can_return(rig, client, upload):
    def remove():
        return client.post("/v1/courses/7/remove-activity", json={"activity": "2"})

    upload(item("1"), item("2/a", "Eins."), item("2/b", "Zwei."))
    assert (*refusal(remove()), remove().headers["Retry-After"]) == (409, "importing", "5")
    before = members(rig, client)
    assert remove().status_code == remove().status_code == 204
    assert list(members(rig, client)) == ["1"]
    assert len(client.read_all("/v1/documents", removed="true")) == 2
    upload(item("2/a", "Eins."), only="2")
    assert members(rig, client)["2/a"]["id"] == before["2/a"]["id"]


def test_a_course_is_renamed_until_it_is_erased(rig, client, upload):
    assert client.patch("/v1/courses/7", json={"title": "Neu"}).status_code == 404
    upload(item("1"))
    assert client.patch("/v1/courses/7", json={"title": "Quokkazucht"}).json["title"] == "Quokkazucht"
    rig.work()
    (document,) = client.read_all("/v1/documents")
    assert (document["course_title"], document["folder"]) == ("Quokkazucht", "Woche 1")
    assert client.patch("/v1/courses/7", json={"title": None}).json["title"] == "Deutsch"
    client.patch("/v1/courses/7", json={"title": "Quokkazucht"})
    client.delete("/v1/courses/7")
    assert "Quokkazucht" not in rig.everything_stored()


def test_courses_are_sorted_by_their_texts_over_target(rig, client):
    for course_id, level, count in (("a", "A2", 1), ("b", None, 3), ("c", "A2", 2), ("d", "A2", 1)):
        client.submit_batch(*[{"text": HARD_SENTENCE, "course_id": course_id, "target_level": level}] * count)
    rig.work()

    def listed():
        return [
            (each["id"], each["too_hard"])
            for each in client.read_all("/v1/courses", sort="too_hard", limit=1)
        ]

    assert listed() == [("c", 2), ("a", 1), ("d", 1), ("b", 0)]
    client.patch("/v1/courses/b", json={"target_level": "B1"})
    assert listed()[0] == ("b", 3)


def test_titles_are_searched_in_any_case_and_as_plain_text(client):
    titles = ["Übung zum Passiv", "übung (50%)", "Ubung 5_0", "Straße"]
    for title in titles:
        client.submit(title=title)
    searches = {
        "ÜBUNG": [0, 1],
        "passiv übung": [0],
        "(50%": [1],
        "5_": [2],
        ".*": [],
        "\\": [],
        "straß": [3],
    }
    for words, found in searches.items():
        assert {each["title"] for each in client.read_all("/v1/documents", q=words)} == {
            titles[at] for at in found
        }


def test_the_sheet_speaks_the_teachers_language_on_request(rig, client):
    client.submit(MIXED, course_id="7", title="Text", target_level="A2")
    rig.work()
    (plain,), (german,), (english,) = (
        sheet(client),
        sheet(client, language="de"),
        sheet(client, language="en"),
    )
    assert (plain["title"], plain["fits"], plain["state"]) == ("Text", "nein", "succeeded")
    assert (german["Titel"], german["Passt"], german["Stand"]) == ("Text", "nein", "geprüft")
    assert (english["Title"], english["Fits"], len(english)) == ("Text", "no", len(plain))
    assert ("passive" in plain["new_grammar"], "Passiv" in german["Neue Grammatik"]) == (True, True)
