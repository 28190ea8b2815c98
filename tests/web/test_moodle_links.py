"""The ways between Moodle and the workbench."""

import pytest
from playwright.sync_api import expect

MOODLE = "https://moodle.example/schule/"
EDIT_PAGES = {
    "mod/page/view.php?id=3": "course/modedit.php?update=3",
    "course/view.php?id=2#module-1": "course/modedit.php?update=1",
    "mod/book/view.php?id=5&chapterid=8": "mod/book/edit.php?cmid=5&id=8",
    "mod/quiz/view.php?id=9": "mod/quiz/edit.php?cmid=9",
    "course/view.php?id=2&section=1": "course/view.php?id=2&section=1",
}


@pytest.mark.parametrize("read_only", [False, True])
def test_only_a_sign_in_that_may_edit_is_sent_to_the_edit_page(page, school, read_only):
    for number, shown in enumerate(EDIT_PAGES):
        school.analyze("Der Hund schläft.", course_id="7", title=f"Text {number}", url=MOODLE + shown)
    page.goto(school.post("/v1/links", json={"course_id": "7", "read_only": read_only}).json()["url"])
    for number, (shown, edited) in enumerate(EDIT_PAGES.items()):
        link = page.get_by_role("link", name=f"In der Lernplattform: Text {number}")
        expect(link).to_have_attribute("href", MOODLE + (shown if read_only else edited))


def test_a_read_only_link_for_all_courses_opens_their_list(page, school):
    school.analyze("Der Hund schläft.", course_id="7")
    page.goto(school.post("/v1/links", json={"read_only": True}).json()["url"])
    expect(page.get_by_role("link", name="Kurs 7")).to_be_visible()
