"""Words and grammar above the target, and texts that get no verdict."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.teacher import EASY, ENGLISH, HARD, TEXT, caret, check, editor, open_tab, press

pytestmark = pytest.mark.browser


def test_new_words_are_listed_and_marked_in_sentences_headings_and_list_items(page, link):
    page.goto(link)
    page.get_by_role("radio", name="A2").check()
    check(page, f"Die Genehmigung 🌞\n\n{EASY[1]} Wir brauchen eine Genehmigung.\n\n- Aufsicht\n- Brot")
    expect(page.locator(".backdrop .new-word")).to_have_text(["Genehmigung", "Genehmigung", "Aufsicht"])
    expect(page.locator(".verdict")).to_contain_text(re.compile(r"\d+\s% bekannt, 2 neue Wörter"))

    page.get_by_role("button", name="Nächster Satz").click()
    word = open_tab(page, "Wörter").get_by_role("button", name="Genehmigung")
    for place in ("Die Genehmigung 🌞", "Wir brauchen eine Genehmigung.", "Die Genehmigung 🌞"):
        word.click()
        expect(page.locator(".backdrop .chosen")).to_have_text(place)
        expect(page.locator(".backdrop .open")).to_have_text("Genehmigung")
    open_tab(page, "Sätze")
    expect(page.locator(".chosen-sentence h2")).to_contain_text("Überschrift")


def test_a_barrier_shows_its_level_words_and_grammar(page, link):
    page.goto(link)
    page.get_by_role("radio", name="A2").check()
    check(page)
    panel = page.locator(".chosen-sentence")
    expect(panel.locator("h2")).to_have_text(re.compile("Satz 3 von 5 (B2|C1)"))
    expect(panel.get_by_role("button", name="ungeachtet")).to_be_visible()
    expect(panel.locator("[data-code=passive] summary")).to_have_count(1)
    expect(panel.locator("[data-code=passive] summary")).to_contain_text("B1")

    passive = open_tab(page, "Grammatik").locator("[data-code=passive]")
    passive.locator("b").first.click()
    press(page, "Im Text zeigen")
    assert caret(page) == TEXT.partition(HARD)[0]
    expect(page.locator(".backdrop .open")).to_have_text(["wird", "sanktioniert"])


def test_the_end_of_a_long_text_gets_its_marks_when_it_comes_into_view(page, link):
    page.goto(link)
    check(page, "\n".join([HARD, *EASY * 30, "Wir brauchen keine Evaluierung."]))
    word = page.locator(".backdrop .new-word", has_text="Evaluierung")
    page.locator(".editor").evaluate("view => (view.scrollTop = 0)")
    expect(word).to_have_count(0)
    page.locator(".editor").evaluate("view => (view.scrollTop = view.scrollHeight)")
    expect(word).to_be_in_viewport()


def test_a_short_text_that_fails_on_its_list_items_says_so(page, link):
    page.goto(link)
    page.get_by_role("radio", name="A2").check()
    check(page, f"{EASY[3]}\n\n- Inanspruchnahme der Ausnahmegenehmigung\n- unverzügliche Evaluierung")
    expect(page.locator(".verdict")).to_contain_text("Zu schwer für A2")
    expect(page.locator(".verdict")).to_contain_text("Überschriften oder Stichpunkte")


def test_a_text_in_another_language_gets_no_verdict(page, link):
    page.goto(link)
    check(page, f"{ENGLISH}\n\n{HARD}")
    expect(page.locator(".verdict-line")).to_have_text("Kein Urteil")
    expect(page.locator(".verdict")).to_contain_text("überwiegend in einer anderen Sprache")
    expect(page.locator(".bench :is(.good, .bad, .barrier)")).to_have_count(0)


def test_a_result_of_an_older_model_shows_without_words_and_grammar(page, link):
    def as_stored_earlier(route):
        result = route.fetch().json() | {"vocabulary": [], "grammar": []}
        result["summary"] |= {"coverage": None, "known": None, "new_words": [], "new_grammar": []}
        for passage in result["sentences"] + result["skipped"]:
            passage["level"] = None
        route.fulfill(json=result)

    page.route("**/result?*", as_stored_earlier)
    page.goto(link)
    check(page)
    expect(page.locator(".score-line")).to_contain_text("Hürde für B1")
    expect(page.locator(".verdict")).not_to_contain_text("bekannt")
    expect(page.get_by_role("tab")).to_have_count(0)
    expect(editor(page)).to_have_value(TEXT)
