"""Lesbar answers as the Moodle plugin expects.

The samples are one course in Moodle 4.5.6: `by_hand.mbz` is its ordinary backup, and the others are the
plugin's. `book.mbz` is one activity, after its first chapter was rewritten and its second deleted.
`new_page.mbz` is the first section, after a page was added to its end.
"""

import tarfile
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.service.rig import accepted, refusal

SAMPLES = Path(__file__).parent / "samples"
BOOK = "5"


def course_id():
    """As client::course_id() makes it: from the MD5 of the site's identifier, which a backup also holds."""
    with tarfile.open(SAMPLES / "course.mbz") as backup:
        index = ElementTree.parse(backup.extractfile("moodle_backup.xml"))
    site, number = (index.findtext(f".//original_{name}") for name in ("site_identifier_hash", "course_id"))
    return f"moodle-{site[:8]}-{number}"


COURSE_ID = course_id()
COURSE = f"/v1/courses/{COURSE_ID}"


def upload(client, name, key=None):
    content, headers = (SAMPLES / name).read_bytes(), {"Idempotency-Key": key or name}
    return client.upload(
        "/v1/batches", content, "backup.mbz", headers, course_id=COURSE_ID, target_level="B1"
    )


@pytest.fixture
def send(rig, client):
    def send(name):
        batch = accepted(upload(client, name))["id"]
        rig.work()
        assert client.read(f"/v1/batches/{batch}", limit=0, wait=0)["state"] == "finished"
        return client.read(f"/v1/batches/{batch}/report")

    return send


def members(client):
    listed = client.read(f"{COURSE}/summary", sort="course")["documents"]
    return {member["external_id"].removeprefix(f"{COURSE_ID}/"): member for member in listed}


def test_the_first_scan_of_a_course_that_was_imported_by_hand_changes_nothing(rig, client, send):
    accepted(client.upload("/v1/batches", (SAMPLES / "by_hand.mbz").read_bytes(), "sicherung.mbz"))
    rig.work()
    before = members(client)
    report = send("course.mbz")

    assert {
        "summary",
        "page-3",
        "book-5/chapter-2",
        "folder-6/11_reading_text.pdf",
        "quiz-9",
    } <= before.keys()
    assert [report[kind] for kind in ("added", "changed", "removed", "failed")] == [[], [], [], []]
    assert [(member["id"], member["version"]) for member in members(client).values()] == [
        (member["id"], 1) for member in before.values()
    ]


def test_the_summary_has_what_a_badge_is_made_of(client, send):
    send("course.mbz")
    summary, texts = client.read(f"{COURSE}/summary"), members(client)
    assert (summary["importing"], summary["counts"]["queued"], summary["counts"]["running"]) == (False, 0, 0)
    fields = ("activity", "visible", "state", "target_level", "fits")
    assert [texts["book-5/chapter-2"][name] for name in fields] == [BOOK, True, "succeeded", "B1", False]
    assert texts["book-5/chapter-1"]["level"] < texts["book-5/chapter-2"]["level"]
    assert (texts["page-7"]["visible"], texts["summary"]["activity"]) == (False, None)


def test_the_backup_of_one_activity_touches_its_items_alone(client, send):
    send("course.mbz")
    before = members(client)
    send("book.mbz")
    after = members(client)

    assert list(after) == [name for name in before if name != "book-5/chapter-2"]
    assert [name for name in after if after[name]["version"] != 1] == ["book-5/chapter-1"]
    assert all(after[name]["section"] == before[name]["section"] for name in after)


def test_a_new_page_is_judged_for_the_default_level_and_stands_in_its_section(client, send):
    send("course.mbz")
    send("new_page.mbz")
    texts = members(client)
    (new,) = (member for member in texts.values() if member["title"] == "Neue Seite")
    assert (new["target_level"], new["section"]) == ("B1", texts["page-3"]["section"])
    assert new["position"] == texts["book-5/chapter-2"]["position"] + 1


def test_a_repeated_upload_gets_the_first_batch(client):
    assert accepted(upload(client, "book.mbz"))["id"] == accepted(upload(client, "book.mbz"))["id"]
    assert refusal(upload(client, "course.mbz", key="book.mbz")) == (422, "idempotency_key_reused")


def test_deleting_an_activity_or_the_course_may_be_repeated(client, send):
    send("course.mbz")
    others = [name for name, member in members(client).items() if member["activity"] != BOOK]
    for _ in range(2):
        assert client.post(f"{COURSE}/remove-activity", json={"activity": BOOK}).status_code == 204
    assert list(members(client)) == others
    assert client.patch(COURSE, json={"title": "Neu"}).json["title"] == "Neu"
    assert [client.delete(COURSE).status_code for _ in range(2)] == [204, 204]
    assert refusal(client.get(f"{COURSE}/summary")) == (404, "not_found")


@pytest.mark.parametrize("asked", [{"course_id": COURSE_ID, "read_only": False}, {"read_only": True}])
def test_a_link_signs_in_as_asked_even_before_the_first_scan(client, asked):
    assert {"tenant", "read_only"} <= client.read("/v1/me").keys()
    token = client.post("/v1/links", json=asked).json["url"].partition("#session=")[2]
    me = client.get("/v1/me", headers={"Authorization": f"Bearer {token}"}).json
    assert (me["course_id"], me["read_only"]) == (asked.get("course_id"), asked["read_only"])
