import pytest
from playwright.sync_api import expect

from tests.service.rig import zipped
from tests.web.teacher import (
    BACKUP,
    EASY,
    ENGLISH,
    HARD,
    MARKUP,
    choose,
    downloaded,
    editor,
    follow,
    press,
    titles,
    upload,
)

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

    expect(titles(page)).to_have_text([MARKUP, "Im Park 🌳", "Verloren"])
    press(page, "Mittel")
    expect(titles(page)).to_have_text(["Im Park 🌳", MARKUP, "Verloren"])
    expect(page.get_by_role("columnheader", name="Mittel")).to_have_attribute("aria-sort", "ascending")
    expect(page.get_by_role("button", name="Mittel")).to_be_focused()
    expect(page.locator(".heatmap rect")).to_have_count(8)
    expect(page.locator(".heatmap circle")).to_have_count(3)

    assert "Im Park 🌳" in downloaded(page, "CSV herunterladen", "Exportieren").read_text(
        encoding="utf-8-sig"
    )
    report = downloaded(page, "Bericht herunterladen", "Exportieren").read_text()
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
    expect(titles(page)).to_have_count(100)
    expect(titles(page).first).to_have_text("Seite 102")
    press(page, "Weitere anzeigen")
    expect(titles(page).last).to_have_text("Seite 1")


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
    for answer, count in (("Abbrechen", 3), ("Texte ersetzen", 1)):
        expect(titles(page)).to_have_count(3)
        upload(page, "Kochen.zip", zipped({"Suppe.txt": "Wir kochen eine Suppe."}))
        expect(page.get_by_role("dialog")).to_contain_text("„Kochen“ stammt aus einem anderen Kurs")
        page.get_by_role("dialog").get_by_role("button", name=answer).click()
        expect(titles(page)).to_have_count(count)
    expect(page.get_by_role("heading", level=1)).to_have_text("Deutsch im Alltag")
    expect(page.locator(".changes summary")).to_have_text(["1 neu", "3 entfernt"])

    follow(page, "Suppe")
    editor(page).fill("Wir kochen heute.")
    press(page, "Speichern")
    expect(page.locator(".status")).to_have_text("Fassung 2 gespeichert · noch nicht in der Lernplattform")


def open_course(page, link):
    page.goto(link)
    follow(page, "Kurse")
    follow(page, "Kurs 7")


def test_a_course_is_grouped_by_section_with_types_and_links_and_its_hidden_items_apart(page, link, school):
    park = " ".join(EASY)
    school.analyze(
        park, course_id="7", title="Park", section="Woche 1", item_type="page", url="https://lms.example/1"
    )
    school.analyze(EASY[0], course_id="7", title="Fragen", section="Woche 2", item_type="quiz")
    school.analyze(HARD, course_id="7", title="Lösung", section="Woche 2", visible=False)
    open_course(page, link)
    expect(page.locator(".verdict-line.good")).to_have_text("Kein Text ist zu schwer für B1")
    rows = page.locator("section .listing tbody th")
    expect(rows).to_have_text(["Woche 1", "ParkTextseite · In der Lernplattform", "Woche 2", "FragenTest"])
    expect(page.get_by_role("link", name="In der Lernplattform: Park")).to_have_attribute(
        "href", "https://lms.example/1"
    )
    expect(page.locator(".hidden-items")).to_contain_text("Lösung")
    expect(page.locator(".heatmap a")).to_have_text(["Park", "Fragen"])

    press(page, "Text")
    expect(rows.first).to_have_text("FragenWoche 2 · Test")
    press(page, "Nach Abschnitten ordnen")
    expect(rows.first).to_have_text("Woche 1")


def test_a_text_without_a_verdict_says_why_and_keeps_the_headline_from_turning_green(page, link, school):
    school.analyze(" ".join(EASY), course_id="7")
    school.analyze(f"{ENGLISH}\n\n{HARD}", course_id="7", title="Reading")
    open_course(page, link)
    expect(page.get_by_text("Zu 1 Text gibt es kein Urteil.")).to_be_visible()
    expect(page.locator(".verdict-line.good, .heatmap circle")).to_have_count(0)
    expect(page.get_by_role("row", name="Reading")).to_contain_text("Kein Urteilnicht Deutsch–")
    follow(page, "Texte")
    expect(page.get_by_role("row", name="Reading Kurs 7")).to_contain_text("Kein Urteilnicht Deutsch–")


def test_the_heatmap_dots_a_barrier_that_has_a_low_score(page, link, school):
    text = "Am Abend gehen wir mit den Kindern und dem Hund noch lange im Park spazieren. Er sei krank."
    first, second = school.analyze(text, course_id="7", target_level="B1")["sentences"]
    assert (first["barrier"], second["barrier"]) == (False, True)
    assert first["score"] > second["score"]
    open_course(page, link)
    expect(page.locator(".heatmap [data-sentence='1'] + circle")).to_have_count(1)


def test_the_courses_with_most_texts_over_their_target_come_first(page, link, school):
    for course, texts in (("a", [EASY[0]]), ("b", [HARD, f"{HARD} Ja."]), ("c", [HARD])):
        for text in texts:
            school.analyze(text, course_id=course, target_level="B1")
    page.goto(link)
    follow(page, "Kurse")
    expect(titles(page)).to_have_text(["Kurs b", "Kurs c", "Kurs a"])


def test_a_course_is_renamed_and_deleted_and_its_csv_speaks_the_teachers_language(page, link, school):
    school.analyze(HARD, course_id="7")
    open_course(page, link)
    choose(page, "Bearbeiten", "Umbenennen")
    page.get_by_role("textbox", name="Name des Kurses").fill(MARKUP)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text(MARKUP)
    assert "Niveau" in downloaded(page, "CSV herunterladen", "Exportieren").read_text().splitlines()[0]
    press(page, "English")
    assert "Level" in downloaded(page, "Download CSV", "Export").read_text().splitlines()[0]

    for answer, left in (("Cancel", 1), ("Delete", 0)):
        choose(page, "Edit", "Delete the course")
        press(page, answer)
        expect(titles(page)).to_have_count(left)
        assert len(school.get("/v1/documents").json()["items"]) == left


def test_back_keeps_the_sorting_and_the_place(page, link, school):
    items = [{"text": "Hallo", "title": f"Seite {n}", "course_id": "7"} for n in range(1, 41)]
    batch = school.post("/v1/batches", json={"items": items}).raise_for_status().json()
    school.post(f"/v1/batches/{batch['id']}/cancel").raise_for_status()
    open_course(page, link)
    press(page, "Text")
    press(page, "Text")
    follow(page, "Seite 2")
    expect(editor(page)).to_have_value("Hallo")
    page.go_back()
    expect(titles(page).first).to_have_text("Seite 40")
    expect(titles(page).nth(38)).to_be_in_viewport()
