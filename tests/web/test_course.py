import pytest
from playwright.sync_api import expect

from tests.service.rig import zipped
from tests.web.teacher import BACKUP, EASY, HARD, MARKUP, downloaded, editor, follow, press, upload

pytestmark = pytest.mark.browser


def test_a_course_backup_becomes_a_table_and_a_heatmap_that_lead_to_each_text(page, link):
    page.goto(link)
    follow(page, "Kurse")
    expect(page.get_by_text("Noch kein Kurs.")).to_be_visible()
    upload(page, "sicherung.mbz", BACKUP)
    expect(page.get_by_role("progressbar", name="Kurs wird geprüft")).to_be_visible()
    expect(page.get_by_role("heading", name="Deutsch im Alltag")).to_be_visible()
    expect(page.get_by_text("1 von 2 Texten ist zu schwer für B1")).to_be_visible()
    expect(page.locator(".failures")).to_have_text(
        "Verloren: Die Sicherung nennt diesen Text, enthält ihn aber nicht."
    )

    titles = page.locator(".listing tbody th")
    expect(titles).to_have_text([MARKUP, "Im Park 🌳", "Verloren"])
    press(page, "Mittel")
    expect(titles).to_have_text(["Im Park 🌳", MARKUP, "Verloren"])
    expect(page.get_by_role("columnheader", name="Mittel")).to_have_attribute("aria-sort", "ascending")
    expect(page.get_by_role("button", name="Mittel")).to_be_focused()
    expect(page.locator(".heatmap rect")).to_have_count(8)
    expect(page.locator(".heatmap circle")).to_have_count(3)

    assert "Im Park 🌳" in downloaded(page, "CSV herunterladen").read_text(encoding="utf-8-sig")
    report = downloaded(page, "Bericht herunterladen").read_text()
    assert HARD in report
    assert EASY[1] in report

    page.locator(".heatmap rect").nth(2).click()
    expect(editor(page)).to_have_value(" ".join(EASY))
    expect(page.locator(".backdrop .chosen")).to_have_text(EASY[2])


def test_a_damaged_backup_gets_a_plain_message(page, link):
    page.goto(link)
    follow(page, "Kurse")
    expect(page.get_by_text("Noch kein Kurs.")).to_be_visible()
    upload(page, "sicherung.mbz", BACKUP[:-60])
    expect(page.get_by_role("alert").filter(has_text="Das Ende der Datei fehlt.")).to_be_visible()


def test_a_long_course_is_sorted_whole_and_shown_in_parts(page, link, school):
    items = [{"text": "Hallo", "title": f"Seite {n}", "course_id": "a/b ü"} for n in range(1, 103)]
    batch = school.post("/v1/batches", json={"items": items}).raise_for_status().json()
    school.post(f"/v1/batches/{batch['id']}/cancel").raise_for_status()
    page.goto(link)
    follow(page, "Kurse")
    follow(page, "Kurs a/b ü")
    press(page, "Text")
    press(page, "Text")
    titles = page.locator(".listing tbody th")
    expect(titles).to_have_count(100)
    expect(titles.first).to_have_text("Seite 102")
    press(page, "Weitere anzeigen")
    expect(titles.last).to_have_text("Seite 1")


def test_the_headline_is_green_only_once_all_is_checked_and_the_page_follows_by_itself(page, link, school):
    school.analyze(" ".join(EASY), course_id="7")
    items = [{"text": " ".join(EASY * 50), "course_id": "7"}] * 20
    batch = f"/v1/batches/{school.post('/v1/batches', json={'items': items}).json()['id']}"
    assert school.post(f"{batch}/cancel").json()["counts"]["cancelled"]
    page.goto(link)
    follow(page, "Kurse")
    follow(page, "Kurs 7")
    expect(page.get_by_text("Unter den geprüften Texten ist keiner zu schwer")).to_be_visible()
    expect(page.locator(".verdict-line.good")).to_have_count(0)
    school.post(f"{batch}/retry")
    expect(page.locator(".verdict-line.good")).to_have_text("Kein Text ist zu schwer für B1")


def test_the_page_asks_before_another_courses_archive_replaces_this_one(page, link):
    page.goto(link)
    follow(page, "Kurse")
    expect(page.get_by_text("Noch kein Kurs.")).to_be_visible()
    upload(page, "sicherung.mbz", BACKUP)
    titles = page.locator(".listing tbody th")
    for answer, count in (("Abbrechen", 3), ("Texte ersetzen", 1)):
        expect(titles).to_have_count(3)
        upload(page, "Kochen.zip", zipped({"Suppe.txt": "Wir kochen eine Suppe."}))
        expect(page.get_by_role("dialog")).to_contain_text("„Kochen“ stammt aus einem anderen Kurs")
        page.get_by_role("dialog").get_by_role("button", name=answer).click()
        expect(titles).to_have_count(count)
    expect(page.get_by_role("heading", level=1)).to_have_text("Deutsch im Alltag")
    expect(page.locator(".changes summary")).to_have_text(["1 neu", "3 entfernt"])

    follow(page, "Suppe")
    editor(page).fill("Wir kochen heute.")
    press(page, "Speichern")
    expect(page.locator(".status")).to_have_text("Fassung 2 gespeichert · noch nicht in der Lernplattform")
