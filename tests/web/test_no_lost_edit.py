import pytest
from playwright.sync_api import expect

from tests.web.teacher import (
    EASY,
    HARD,
    REWRITTEN,
    TEXT,
    check,
    editor,
    expect_checked,
    follow,
    press,
    save,
    shaded,
    upload,
)

pytestmark = pytest.mark.browser

EASIER = TEXT.replace(HARD, REWRITTEN)
FOOTER = "Die Vervielfältigung bedarf der schriftlichen Genehmigung des Rechteinhabers."
PROSE = f"<h1>Wir lesen heute.</h1><p>{EASY[0]} {EASY[3]}</p>"
SHEET = f"{PROSE}<figure><figcaption>{FOOTER}</figcaption></figure>".encode()


def versions(school):
    """Of each text, oldest first."""
    return [
        [
            school.get(f"/v1/documents/{text['id']}/versions/{n + 1}/source").text
            for n in range(text["version"])
        ]
        for text in reversed(school.get("/v1/documents").json()["items"])
    ]


def second_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    expect(editor(tab)).to_be_visible()
    return tab


def test_the_first_save_keeps_the_text_as_pasted_too_also_after_a_reload(page, link, school):
    page.goto(link)
    editor(page).fill(TEXT)
    editor(page).fill(EASIER)
    page.reload()
    expect(editor(page)).to_have_value(EASIER)
    save(page, version=2)
    assert versions(school) == [[TEXT, EASIER]]


def test_a_pasted_text_that_was_cleared_for_another_is_not_saved(page, link, school):
    page.goto(link)
    for text in (HARD, "", EASY[0]):
        editor(page).fill(text)
    save(page, version=1)
    assert versions(school) == [[EASY[0]]]


def test_each_tab_has_its_own_draft_and_a_closed_tabs_draft_can_be_taken_up(page, link):
    page.goto(link)
    editor(page).fill(EASY[0])
    tab = second_tab(page)
    expect(editor(tab)).to_have_value("")
    editor(tab).fill(EASY[1])
    for each, text in ((page, EASY[0]), (tab, EASY[1])):
        each.reload()
        expect(editor(each)).to_have_value(text)
    tab.close()
    page.reload()
    for text in (EASY[1], EASY[0]):
        press(page, "Anderen Entwurf öffnen")
        expect(editor(page)).to_have_value(text)


@pytest.mark.parametrize("answer", ["Meine Fassung speichern", "Neuere Fassung öffnen"])
def test_a_save_over_a_newer_version_offers_a_choice_that_loses_neither(page, link, school, answer):
    page.goto(link)
    check(page)
    save(page, version=1)
    editor(page).fill(EASIER)
    tab = second_tab(page)
    editor(tab).fill(EASY[0])
    save(tab, version=2)

    page.reload()
    expect(editor(page)).to_have_value(EASIER)
    press(page, "Speichern")
    expect(page.get_by_role("dialog")).to_contain_text("Inzwischen wurde Fassung 2")
    assert versions(school) == [[TEXT, EASY[0]]]
    press(page, answer)
    if answer == "Neuere Fassung öffnen":
        expect(editor(page)).to_have_value(EASY[0])
        press(page, "Anderen Entwurf öffnen")
        press(page, "Speichern")
        press(page, "Meine Fassung speichern")
    expect(page.locator(".status")).to_have_text("Fassung 3 gespeichert")
    assert versions(school) == [[TEXT, EASY[0], EASIER]]


@pytest.mark.parametrize("answer", ["Neuer Text", "Nächste Fassung"])
def test_a_file_opened_on_a_saved_text_is_its_next_version_only_if_the_teacher_says_so(
    page, link, school, answer
):
    page.goto(link)
    check(page)
    save(page, version=1)
    upload(page, "Blatt.html", SHEET)
    page.get_by_role("dialog").get_by_role("button", name=answer).click()
    expect(page.locator(".backdrop .sentence")).to_have_text([EASY[0], EASY[3]])
    is_new = answer == "Neuer Text"
    save(page, version=1 if is_new else 2)
    assert versions(school) == ([[TEXT], [SHEET.decode()]] if is_new else [[TEXT, SHEET.decode()]])


def test_an_opened_files_headings_and_captions_stay_unscored_through_edits_and_saves(page, link, school):
    page.goto(link)
    upload(page, "Blatt.html", SHEET)
    expect(page.locator(".backdrop .sentence")).to_have_count(2)
    for version in (2, 3):
        editor(page).focus()
        for place, typed in (("Control+Home", "Ja: "), ("Control+End", "!")):
            page.keyboard.press(place)
            page.keyboard.type(typed)
        with page.expect_response("**/result?*"):
            press(page, "Prüfen")
        expect_checked(page)
        assert shaded(page) == [EASY[0], EASY[3]]
        save(page, version)
        page.reload()
        expect_checked(page)
        assert shaded(page) == [EASY[0], EASY[3]]
    assert versions(school)[0][0] == SHEET.decode()


def test_deleting_a_typed_text_leaves_none_of_its_drafts(page, link, school):
    page.goto(link)
    for text in ("Quokka", "Quokkas sind nett."):
        editor(page).fill(text)
        with page.expect_response("**/result?*"):
            press(page, "Prüfen")
    save(page, version=1)
    follow(page, "Texte")
    page.get_by_role("button", name="Löschen: Quokkas").click()
    press(page, "Löschen")
    expect(page.get_by_text("Noch kein Text gespeichert.")).to_be_visible()
    assert "Quokka" not in school.get("/v1/export").text + page.evaluate("JSON.stringify(localStorage)")
