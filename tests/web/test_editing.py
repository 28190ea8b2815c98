import pytest
from playwright.sync_api import expect

from tests.web.teacher import EASY, HARD, TEXT, caret, check, editor, press

pytestmark = pytest.mark.browser


def expect_steps(page, key, *texts):
    for text in texts:
        page.keyboard.press(key)
        expect(editor(page)).to_have_value(text)


def test_undo_and_redo_go_by_word(page, link):
    page.goto(link)
    editor(page).press_sequentially("Wir gehen heute")
    expect_steps(page, "Control+z", "Wir gehen ", "Wir ", "", "")
    expect_steps(page, "Control+Shift+z", "Wir ", "Wir gehen ", "Wir gehen heute")
    for _ in "hen heute":
        page.keyboard.press("Backspace")
    expect_steps(page, "Control+z", "Wir gehen", "Wir gehen heute")
    page.keyboard.type("!")
    expect_steps(page, "Control+y", "Wir gehen heute!")


def test_undo_takes_back_a_composed_word_and_an_emoji_whole(page, link):
    page.goto(link)
    editor(page).fill("Im 🌞 ")
    devtools = page.context.new_cdp_session(page)
    for stage in ("C", "Cafe", "Cafè"):
        devtools.send(
            "Input.imeSetComposition",
            {"text": stage, "selectionStart": len(stage), "selectionEnd": len(stage)},
        )
    page.keyboard.insert_text("Café")
    editor(page).evaluate("area => area.setSelectionRange(3, 5)")
    page.keyboard.insert_text("🌳")
    expect_steps(page, "Control+z", "Im 🌞 Café", "Im 🌞 ")


def test_after_a_paste_the_hardest_sentence_is_explained_and_the_caret_stays(page, link):
    page.goto(link)
    editor(page).fill(TEXT)
    expect(page.locator(".backdrop .chosen")).to_have_text(HARD)
    assert caret(page) == TEXT
    page.get_by_role("radio", name="A2").check()
    expect(page.locator(".score-line")).to_contain_text("Hürde für A2")


@pytest.mark.parametrize(("width", "height"), [(360, 640), (1366, 650)])
def test_the_verdict_stays_in_view(page, link, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.goto(link)
    check(page)
    expect(page.locator(".verdict")).to_be_in_viewport(ratio=1)
    page.get_by_text("Nicht bewertet").scroll_into_view_if_needed()
    expect(page.locator(".verdict")).to_be_in_viewport(ratio=1)


def test_a_rewrite_shows_what_changes_and_one_undo_takes_it_back(page, link):
    before, after = "Der Antrag wird von der Behörde geprüft.", "Die Behörde prüft den Antrag."
    text = f"{EASY[1]} {before} {EASY[3]}"
    page.goto(link)
    page.get_by_role("radio", name="A2").check()
    check(page, text)
    offer = page.locator(".rewrites li", has_text="Aktiv statt Passiv")
    expect(offer.locator(".wording")).to_have_text(after)
    expect(offer.locator("del")).to_contain_text("wird von")
    for undo in (lambda: page.keyboard.press("Control+z"), lambda: press(page, "Rückgängig")):
        offer.get_by_role("button", name="Übernehmen").click()
        expect(editor(page)).to_have_value(text.replace(before, after))
        expect(page.locator(".backdrop .chosen:not(.edited)")).to_have_text(after)
        undo()
        expect(editor(page)).to_have_value(text)
