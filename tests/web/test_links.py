"""What the page does with a sign-in link."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.teacher import EASY, HARD, check, editor, expect_checked, follow, press, titles

pytestmark = pytest.mark.browser


def course_link(school, **fields):
    school.analyze(HARD, title="Regel", course_id="7")
    return school.post("/v1/links", json={"course_id": "7", **fields}).raise_for_status().json()["url"]


def test_a_colleagues_link_opens_its_course_and_ends_neither_sign_in(page, link, school, service):
    colleagues = course_link(school)
    page.goto(link)
    editor(page).fill(EASY[0])
    tab = page.context.new_page()
    tab.goto(colleagues)
    expect(tab.get_by_role("heading", name="Kurs 7")).to_be_visible()
    tab.reload()
    expect(tab.get_by_role("link", name="Kurs", exact=True)).to_be_visible()

    page.reload()
    expect(page.get_by_role("link", name="Kurse")).to_be_visible()
    expect(editor(page)).to_have_value(EASY[0])
    press(tab, "Zur eigenen Anmeldung")
    expect(tab.get_by_role("link", name="Kurse")).to_be_visible()
    expect(editor(tab)).to_be_visible()
    tab.goto(colleagues)
    expect(tab.get_by_role("heading", name="Kurs 7")).to_be_visible()

    tab.goto(f"{service.url}/#session=lsw_expired")
    expect(tab.get_by_text("Ihre Anmeldung ist abgelaufen.")).to_be_visible()
    press(tab, "Zur eigenen Anmeldung")
    expect(tab.get_by_role("link", name="Kurse")).to_be_visible()


def test_a_read_only_sign_in_is_offered_nothing_that_it_may_not_do(page, school):
    link = course_link(school, read_only=True)
    school.put("/v1/profiles/7a", json={"level": "A2", "words": ["Umfrage"]}).raise_for_status()
    school.patch("/v1/courses/7", json={"profile": "7a"}).raise_for_status()
    refused = []
    page.on("response", lambda response: response.status == 403 and refused.append(response.url))
    # "Übernehmen" alone applies a rewrite to the draft, which a reader may do.
    changing = re.compile(
        "speichern|löschen|hochladen|bearbeiten|anlegen| übernehmen|entfernen|markieren", re.I
    )

    def expect_nothing_offered(heading):
        expect(page.get_by_role("heading", level=1)).to_have_text(heading)
        expect(page.get_by_role("button", name=changing)).to_have_count(0)

    page.goto(link)
    expect_nothing_offered("Kurs 7")
    page.get_by_role("radio", name="B2").check()
    expect(page.locator(".verdict-line")).to_contain_text("B2")
    follow(page, "Regel")
    expect_checked(page)
    page.get_by_label("Klasse", exact=True).select_option("7a")
    expect(page.locator(".score-line")).to_contain_text("7a")
    expect_nothing_offered("Werkbank")
    check(page, EASY[0])
    editor(page).press("Control+s")
    follow(page, "Texte")
    expect(titles(page)).to_have_text(["Regel"])
    expect_nothing_offered("Texte")
    follow(page, "Klassen")
    expect_nothing_offered("Klassen")
    follow(page, "7a")
    expect_nothing_offered("7a")
    expect(page.get_by_role("checkbox").first).to_be_disabled()
    assert refused == []
