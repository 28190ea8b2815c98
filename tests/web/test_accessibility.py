import pytest
from playwright.sync_api import expect

from tests.web.teacher import (
    BACKUP,
    HARD,
    REWRITTEN,
    TEXT,
    downloaded,
    editor,
    expect_checked,
    follow,
    open_tab,
    press,
    save,
    upload,
    violations,
)

pytestmark = pytest.mark.browser


def expect_accessible(page, axe_at=(360,)):
    """axe takes long, so it looks at both widths only where the layouts differ."""
    for width in 1280, 360:
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        if width in axe_at:
            assert violations(page) == []


def test_every_page_of_a_text_passes_axe_and_fits_360_pixels(page, link, service):
    page.goto(service.url)
    expect(page.get_by_label("API-Schlüssel")).to_be_visible()
    expect_accessible(page)

    page.goto(link)
    expect(editor(page)).to_be_visible()
    expect_accessible(page)
    press(page, "Beispieltext ausprobieren")
    expect_checked(page)
    page.get_by_text("Lesbarkeitsformeln").click()
    page.get_by_text("Nicht bewertet").click()
    upload(page, "leer.pdf", b"")
    expect(page.locator(".notice")).to_be_visible()
    expect_accessible(page, axe_at=(1280, 360))

    for tab in "Wörter", "Grammatik":
        open_tab(page, tab)
        expect_accessible(page)
    press(page, "Arbeitsblatt")
    expect(page.get_by_role("dialog")).to_be_visible()
    expect_accessible(page)
    press(page, "Abbrechen")

    save(page, version=1)
    editor(page).fill(editor(page).input_value().replace("zwölf", "viele") + HARD)
    save(page, version=2)
    follow(page, "Verlauf")
    expect(page.locator(".comparison")).to_be_visible()
    expect_accessible(page)
    follow(page, "Fassung 1")
    expect_checked(page)
    expect_accessible(page)

    follow(page, "Texte")
    expect(page.get_by_role("heading", name="Texte")).to_be_focused()
    expect_accessible(page)
    page.get_by_role("button", name="Löschen").click()
    assert violations(page) == []


def test_every_page_of_a_course_passes_axe_and_fits_360_pixels(page, link, tmp_path):
    page.goto(link)
    follow(page, "Kurse")
    expect(page.get_by_text("Noch kein Kurs.")).to_be_visible()
    held = []
    page.route("**/v1/batches/*", lambda route: held.append(route), times=1)
    upload(page, "sicherung.mbz", BACKUP)
    expect(page.get_by_role("heading", name="Kurs wird geprüft")).to_be_visible()
    expect_accessible(page)
    held[0].continue_()
    expect(page.locator(".heatmap")).to_be_visible()
    expect_accessible(page, axe_at=(1280, 360))
    report = tmp_path / "report.html"
    report.write_bytes(downloaded(page, "Bericht herunterladen", "Exportieren").read_bytes())

    follow(page, "Kurse")
    expect(page.get_by_role("link", name="Deutsch im Alltag")).to_be_visible()
    expect_accessible(page)
    page.goto(report.as_uri())
    expect_accessible(page)


def test_every_page_with_a_class_passes_axe_and_fits_360_pixels(page, link, school):
    name = "Integrationskurs am Dienstagabend"
    school.put(f"/v1/profiles/{name}", json={"level": "A2", "words": ["Umfrage"]}).raise_for_status()
    for visible in True, False:
        place = {
            "section": "Woche 1",
            "item_type": "page",
            "url": "https://lms.example/1",
            "visible": visible,
        }
        school.analyze(f"{HARD} {visible}", title="Regeln", course_id="7", **place)
    page.goto(link)
    follow(page, "Klassen")
    expect(page.get_by_role("link", name=name)).to_be_visible()
    expect_accessible(page)
    follow(page, name)
    page.get_by_role("button", name="„Umfrage“ entfernen").click()
    expect(page.get_by_role("button", name="Rückgängig")).to_be_visible()
    expect_accessible(page)

    follow(page, "Passende Texte finden")
    follow(page, "Kurs 7")
    page.get_by_label("Klasse", exact=True).select_option(name)
    page.get_by_text("1 verborgener Text").click()
    press(page, "Bearbeiten")
    expect_accessible(page)
    follow(page, "Regeln")
    expect(page.locator(".chosen-sentence .make-known").first).to_be_visible()
    expect_accessible(page)


def tab_to(page, element, key="Tab"):
    expect(element).to_be_visible()
    for _ in range(60):
        if element.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press(key)
    pytest.fail(f"The tab key never reaches {element}")


def test_the_whole_loop_works_by_keyboard_at_360_pixels(page, link):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(link)
    keyboard = page.keyboard
    tab_to(page, page.get_by_role("radio", name="B1"))
    keyboard.press("ArrowLeft")
    tab_to(page, editor(page))
    keyboard.insert_text(TEXT)
    keyboard.press("Control+s")
    expect(page.locator(".status")).to_have_text("Fassung 1 gespeichert")
    expect(page.locator(".verdict")).to_contain_text("1 Satz ist für A2 eine Hürde.")

    tab_to(page, page.get_by_role("button", name="Vorheriger Satz"))
    keyboard.press("Enter")
    expect(page.locator(".score-line")).to_contain_text("Passt zu A2")
    tab_to(page, page.get_by_role("button", name="Nächster Satz"))
    keyboard.press("Enter")
    # In words, not only in colour.
    expect(page.locator(".score-line")).to_contain_text("Hürde für A2")
    reason = page.locator(".chosen-sentence .reason").last
    tab_to(page, reason.locator("summary"))
    keyboard.press("Enter")
    expect(reason.locator(".hint")).to_be_visible()

    tab_to(page, page.locator(".barrier-list button"), "Shift+Tab")
    keyboard.press("Enter")
    expect(page.locator(".backdrop .chosen")).to_be_in_viewport()
    keyboard.press("Control+Shift+ArrowDown")
    keyboard.type(REWRITTEN)
    keyboard.press("Control+s")
    expect(page.locator(".status")).to_have_text("Fassung 2 gespeichert")
    expect(page.locator(".verdict")).to_contain_text("Passt zu A2")

    tab_to(page, page.get_by_role("link", name="Verlauf"), "Shift+Tab")
    keyboard.press("Enter")
    tab_to(page, page.get_by_role("checkbox"))
    keyboard.press("Space")
    expect(page.locator(".comparison .same")).to_have_count(4)
