"""A draft belongs to its sign-in, gives way to the next one, and goes with its text."""

import pytest

from api.web.sessions import open_session
from tests.service.rig import EASY, MIXED, refusal

SECRET = "Quokkazucht"


@pytest.fixture
def sign_in(rig, client):
    return lambda: rig.app.test_client().sign_in(rig.database.write(open_session, client.scope))


def test_nobody_else_can_list_or_read_a_draft(rig, client, sign_in):
    owners = [sign_in(), sign_in(), client]
    drafts = [owner.submit(draft=True) for owner in owners]
    rig.work()
    for owner, own in zip(owners, drafts, strict=True):
        assert [job["id"] for job in owner.read_all("/v1/jobs")] == [own["id"]]
        statuses = [owner.get(f"/v1/jobs/{draft['id']}/result").status_code for draft in drafts]
        assert statuses == [200 if draft is own else 404 for draft in drafts]


@pytest.mark.parametrize("draft_id", [None, "tab-1"])
def test_deleting_a_text_takes_the_drafts_that_led_to_it_and_those_of_its_content(
    rig, client, sign_in, draft_id
):
    teacher = sign_in()
    for text in (f"Die {SECRET}", f"Die {SECRET} ist"):
        teacher.submit(text, draft=True, draft_id=draft_id)
        rig.work()
    other_tab = teacher.submit(EASY, draft=True, draft_id="tab-2")
    client.submit(f"Die {SECRET} ist schwer.", draft=True)
    saved = teacher.submit(f"Die {SECRET} ist schwer.", draft_id=draft_id)
    rig.work()
    sign_in().delete(f"/v1/documents/{saved['document_id']}")
    assert SECRET not in rig.everything_stored() + client.get("/v1/export").text
    assert teacher.job(other_tab)["state"] == "succeeded"


def test_signing_out_takes_the_drafts(rig, sign_in):
    teacher = sign_in()
    teacher.submit(SECRET, draft=True)
    teacher.delete("/web/session")
    assert SECRET not in rig.everything_stored()


def test_a_draft_cancels_the_one_before_it_of_the_same_text_only(client, sign_in):
    teacher, colleague = sign_in(), sign_in()
    senders = [
        (teacher, "a"),
        (teacher, "b"),
        (colleague, "a"),
        (client, None),
        (client, None),
        (teacher, "a"),
    ]
    drafts = [(sender, sender.submit(draft=True, draft_id=name)) for sender, name in senders]
    assert [sender.job(job)["state"] for sender, job in drafts] == ["cancelled", *["queued"] * 5]


def test_a_save_over_a_newer_version_is_refused_and_changes_nothing(client):
    first = client.submit(EASY, title="Tiere")
    edit = {"document_id": first["document_id"], "base_version": 1}
    assert client.submit(MIXED, **edit)["version"] == 2
    response = client.post("/v1/jobs", json={"text": "Meine Fassung.", "title": "Anders", **edit})
    assert refusal(response) == (409, "newer_version")
    assert (client.document(first)["version"], client.document(first)["title"]) == (2, "Tiere")
    assert client.submit(MIXED, **edit)["outcome"] == "unchanged"


def test_a_line_is_read_as_what_it_was_in_its_file(rig, client):
    job = client.submit(f"{EASY}\n\nAlle Rechte liegen beim Verlag.", line_kinds={2: "page_footer"})
    rig.work()
    result = client.read(f"/v1/jobs/{job['id']}/result")
    assert [(passage["kind"], passage["start"]) for passage in result["skipped"]] == [
        ("page_footer", len(EASY) + 2)
    ]
