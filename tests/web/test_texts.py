"""The list of texts, and a text's history."""

import pytest
from playwright.sync_api import expect

from tests.web.teacher import EASY, HARD, editor, expect_checked, follow, press, titles

pytestmark = pytest.mark.browser


def test_texts_are_found_by_title_and_course_and_back_keeps_the_search(page, link, school):
    school.analyze(EASY[0], title="Im Park", course_id="7", section="Woche 1")
    school.analyze(EASY[1], title="Parken verboten", course_id="8")
    school.analyze(EASY[2], title="Eis", course_id="7")
    page.goto(link)
    follow(page, "Texte")
    expect(page.get_by_role("row", name="Im Park")).to_contain_text("Kurs 7 · Woche 1")
    page.get_by_label("Titel suchen").fill("park")
    expect(titles(page)).to_have_text(["Parken verboten", "Im Park"])
    page.get_by_label("Kurs", exact=True).select_option("7")
    expect(titles(page)).to_have_text(["Im Park"])
    follow(page, "Im Park")
    expect_checked(page)
    page.go_back()
    expect(titles(page)).to_have_text(["Im Park"])
    page.get_by_label("Titel suchen").fill("Zoo")
    expect(page.get_by_text("Kein Text passt zu dieser Suche.")).to_be_visible()


def two_versions(school):
    for text in HARD, EASY[0]:
        school.analyze(text, title="Regel", external_id="regel")
    return school.get("/v1/documents").json()["items"][0]["id"]


def test_an_older_version_is_opened_and_restored_without_losing_the_draft(page, link, school):
    document = two_versions(school)
    page.goto(link)
    follow(page, "Texte")
    follow(page, "Regel")
    editor(page).fill(EASY[3])
    for leave in ("Zur aktuellen Fassung", None):
        follow(page, "Verlauf")
        follow(page, "Fassung 1")
        expect(editor(page)).to_have_value(HARD)
        expect(page.locator(".backdrop .barrier")).to_have_text(HARD)
        if leave:
            follow(page, leave)
            expect(editor(page)).to_have_value(EASY[3])
    press(page, "Wiederherstellen")
    expect(page.locator(".status")).to_have_text("Fassung 3 gespeichert")
    assert school.get(f"/v1/documents/{document}/versions/3/source").text == HARD
    press(page, "Anderen Entwurf öffnen")
    expect(editor(page)).to_have_value(EASY[3])


def test_history_waits_for_a_version_that_is_being_checked(page, link, school):
    def still_running(route):
        answer = route.fetch().json()
        answer["items"][0] |= {"state": "running", "summary": None}
        route.fulfill(json=answer)

    two_versions(school)
    page.goto(link)
    follow(page, "Texte")
    page.route("**/versions?*", still_running)
    follow(page, "Verlauf: Regel")
    expect(page.get_by_text("Fassung 2 wird noch geprüft.")).to_be_visible()
    page.unroute_all(behavior="wait")
    expect(page.locator(".comparison")).to_contain_text(EASY[0])
