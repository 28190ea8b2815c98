import re
import unicodedata

import pytest
from playwright.sync_api import expect

from tests.web.teacher import (
    EASY,
    HARD,
    MARKUP,
    REWRITTEN,
    TEXT,
    caret,
    check,
    choose,
    downloaded,
    editor,
    expect_checked,
    follow,
    press,
    save,
    shaded,
    upload,
)

pytestmark = pytest.mark.browser


def test_a_teacher_finds_the_barrier_rewrites_it_and_sees_the_text_come_within_reach(page, link, school):
    page.goto(link)
    page.get_by_label("Titel").fill("Im Park")
    page.get_by_role("radio", name="A2").check()
    check(page)
    assert "session" not in page.url
    assert shaded(page) == [*EASY[:2], HARD, *EASY[2:]]
    expect(page.locator(".verdict")).to_contain_text("1 Satz ist für A2 eine Hürde.")
    expect(page.locator(".backdrop .barrier")).to_have_text(HARD)
    page.get_by_text("Nicht bewertet (1)").click()
    expect(page.get_by_role("row", name="Überschrift Ein Tag im Park")).to_be_visible()
    page.get_by_text("Lesbarkeitsformeln").click()
    expect(page.get_by_role("row", name=re.compile(r"LIX \d+,\d"))).to_be_visible()
    save(page, version=1)

    page.locator(".barrier-list button").click()
    assert caret(page) == TEXT.partition(HARD)[0]
    passive = page.locator(".chosen-sentence .reason", has=page.get_by_text("Passiv", exact=True))
    if passive.get_attribute("open") is None:
        passive.locator("b").first.click()
    expect(passive).to_contain_text("Tipp: Schreiben Sie im Aktiv")
    expect(passive.locator("mark")).to_have_text(["wird", "sanktioniert"])
    expect(page.locator(".backdrop .open")).to_have_text(["wird", "sanktioniert"])

    editor(page).evaluate(f"area => (area.focus(), area.selectionEnd = area.selectionStart + {len(HARD)})")
    page.keyboard.insert_text(REWRITTEN)
    expect(page.locator(".verdict")).to_contain_text("Passt zu A2")
    assert shaded(page) == [*EASY[:2], REWRITTEN, *EASY[2:]]
    expect(editor(page)).to_be_focused()
    assert caret(page).endswith(REWRITTEN)
    assert [text["version"] for text in school.get("/v1/documents").json()["items"]] == [1]

    save(page, version=2)
    follow(page, "Verlauf")
    expect(page.locator(".trend circle.mean")).to_have_count(2)
    expect(page.locator(".comparison td:first-child [lang=de]")).to_have_text(HARD)
    expect(page.locator(".comparison td:last-child [lang=de]")).to_have_text(REWRITTEN)
    follow(page, "Text bearbeiten")
    expect(editor(page)).to_have_value(TEXT.replace(HARD, REWRITTEN))


def test_typing_during_a_check_loses_no_letter_no_caret_and_no_undo(page, link):
    page.goto(link)
    held = []
    page.route("**/result?*", lambda route: held.append(route), times=1)
    editor(page).fill(TEXT)
    with page.expect_request("**/result?*"):
        page.keyboard.press("Control+Enter")
    editor(page).evaluate(f"area => area.setSelectionRange(...Array(2).fill({TEXT.index(EASY[0])}))")
    page.keyboard.insert_text("Es ist warm 🥵. ")
    held[0].continue_()

    expect(page.locator(".backdrop .barrier")).to_have_text(HARD)
    expect(page.locator(".backdrop .sentence")).to_have_text(["Es ist warm 🥵.", *EASY[:2], HARD, *EASY[2:]])
    assert caret(page) == "Ein Tag im Park\n\nEs ist warm 🥵. "
    page.keyboard.press("Control+z")
    expect(editor(page)).to_have_value(TEXT)


def test_shading_lies_on_the_words_as_typed_although_extraction_cleans_them(page, link):
    typed = [
        unicodedata.normalize("NFD", "Die Schüler üben 🎻 täglich für die Prüfung."),
        "Der Fahr\u00adrad\u00adweg   ist\u00a0neu und \ufb02ach.",
        "Wir\u200b\ttreffen uns um acht Uhr.",
        "Bitte bringt eure Bücher mit.",
    ]
    text = f"  {typed[0]}  {typed[1]}\n\n\n\n• {typed[2]}\n• {typed[3]}\n"
    page.goto(link)
    check(page, text)
    assert shaded(page) == typed
    save(page, version=1)
    page.reload()
    expect_checked(page)
    assert (editor(page).input_value(), shaded(page)) == (text, typed)


def test_the_shading_breaks_its_lines_where_the_text_area_does(page, link):
    page.goto(link)
    check(page, f"{'Donau' * 30}\n{TEXT}")
    for width in 1280, 360:
        page.set_viewport_size({"width": width, "height": 800})
        for number, sentence in enumerate(page.locator(".backdrop .sentence").all(), 1):
            sentence.scroll_into_view_if_needed()
            box = sentence.evaluate("span => [...span.getClientRects()].at(-1).toJSON()")
            page.mouse.click(box["right"] - 1, box["top"] + box["height"] / 2)
            assert caret(page).endswith(sentence.text_content()), (width, number)


def test_another_level_is_judged_without_a_new_analysis(page, link):
    page.goto(link)
    press(page, "Beispieltext ausprobieren")
    expect(page.locator(".verdict")).to_contain_text("Zu schwer für B1")
    expect(page.locator(".score-line")).to_contain_text("Hürde für B1")
    posted = []
    page.on("request", lambda request: request.method == "POST" and posted.append(request))
    page.get_by_role("radio", name="C1").check()
    expect(page.locator(".verdict")).to_contain_text("Passt")
    assert posted == []

    press(page, "English")
    expect(page.locator(".verdict")).to_contain_text("for C1")
    expect(page.locator("html")).to_have_attribute("lang", "en")


def test_an_opened_file_can_be_edited_and_is_saved_as_that_file(page, link, school):
    page.goto(link)
    editor(page).fill("Mein Entwurf ist noch nicht fertig.")
    upload(page, "Blatt 3.html", f"<h1>Wir lesen heute.</h1><p>{EASY[1]} {HARD}</p>".encode())
    press(page, "Ersetzen")
    expect(page.locator(".backdrop .sentence")).to_have_text([EASY[1], HARD])
    save(page, version=1)
    [text] = school.get("/v1/documents").json()["items"]
    assert text["title"] == "Blatt 3"
    assert school.get(f"/v1/documents/{text['id']}/versions/1").json()["filename"] == "Blatt 3.html"


def test_markup_in_a_text_or_title_stays_text_on_every_page(page, link):
    sentence = f"Wir schreiben {MARKUP} an die Tafel."
    page.goto(link)
    page.get_by_label("Titel").fill(MARKUP)
    check(page, sentence)
    save(page, version=1)
    check(page, f"{sentence} {sentence}")
    save(page, version=2)
    assert "<img" not in downloaded(page, "Bericht herunterladen", "Bericht").read_text()
    follow(page, "Verlauf")
    expect(page.get_by_role("heading", level=1)).to_have_text(f"Verlauf: {MARKUP}")
    expect(page.locator(".comparison")).to_contain_text(MARKUP)
    follow(page, "Texte")
    page.get_by_role("button", name=f"Löschen: {MARKUP}").click()
    expect(page.get_by_role("dialog")).to_contain_text(MARKUP)
    expect(page.locator("img[src=x]")).to_have_count(0)
    press(page, "Löschen")
    expect(page.get_by_text("Noch kein Text gespeichert.")).to_be_visible()


def test_the_report_prints_with_its_styles_from_the_workbench(page, link):
    page.add_init_script("window.print = () => (top.printed = true)")
    page.goto(link)
    check(page)
    choose(page, "Bericht", "Bericht drucken")
    barrier = page.frame_locator(".print-frame").locator(".sentence.barrier")
    expect(barrier).to_have_text(HARD)
    expect(barrier).to_have_css("text-decoration-line", "underline")
    assert page.evaluate("window.printed")
