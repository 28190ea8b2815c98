import re

import docx
import pytest
from playwright.sync_api import expect

from tests.service.rig import zipped
from tests.web.teacher import (
    EASY,
    HARD,
    MARKUP,
    check,
    downloaded,
    editor,
    expect_checked,
    follow,
    open_tab,
    press,
    save,
    titles,
    upload,
)

pytestmark = pytest.mark.browser

CHAPTERS = "Die Behörde braucht eine Genehmigung. Der Stadtrat plant eine Maßnahme."
WORD_LIST = "Deutsch;Englisch\ndie Umfrage, -n;survey\nbefürchten;to fear\n"
CITY = (
    "Der Stadtrat macht eine Umfrage. Die Behörde befürchtet viel Arbeit. Für die Maßnahme braucht sie eine "
    "Genehmigung. Die Briefe werden am Montag geschrieben. Dann kommt die Evaluierung. Alle Leute in der "
    "Stadt bekommen einen Brief und können bis Freitag antworten. Die Kundschaft wartet."
)
OTHERS = [
    "Die Aufsicht sanktioniert den Verstoß.",
    "Das Vorhaben scheitert am Widerstand.",
    "Der Konzern erzielt erhebliche Gewinne.",
    HARD,
]


def class_chooser(page):
    return page.get_by_label("Klasse", exact=True)


def test_from_an_empty_service_to_the_handout_for_a_class(page, link, school):
    """'My A2 class has had these chapters. Which of 20 texts suits them, and what must I teach first?'"""
    page.goto(link)
    follow(page, "Klassen")
    page.get_by_label("Name").fill("7a")
    page.get_by_role("radio", name="A2").check()
    press(page, "Klasse anlegen")
    page.get_by_role("textbox", name="Gelesene Kapitel").fill(CHAPTERS)
    press(page, "Kapitel übernehmen")
    expect(page.locator(".chips")).to_contain_text("Genehmigung")
    word_list = page.get_by_role("region", name="Wortliste")
    upload(word_list, "Lektion 7.csv", WORD_LIST.encode())
    expect(word_list).to_contain_text("2 Wörter sind dazugekommen.")
    expect(word_list).to_contain_text("1 Zeile ausgelassen")

    follow(page, "Kurse")
    expect(page.get_by_text("Noch kein Kurs.")).to_be_visible()
    texts = {f"Text {n}.txt": f"{OTHERS[n % 4]} Das ist Seite {n}." for n in range(19)}
    upload(page, "Lesetexte.zip", zipped(texts | {"Umfrage.txt": CITY}))
    expect(titles(page)).to_have_count(20)
    follow(page, "Klassen")
    follow(page, "7a")
    follow(page, "Passende Texte finden")
    expect(titles(page).first).to_have_text("Umfrage")
    expect(page.get_by_role("row").nth(1)).to_contain_text(re.compile(r"9\d\s%2Passiv"))

    follow(page, "Umfrage")
    expect(page.locator(".verdict")).to_contain_text(
        re.compile(r"9\d\s% bekannt, 2 neue Wörter, neu: Passiv")
    )
    open_tab(page, "Wörter").get_by_role("button", name="„Kundschaft“ als bekannt markieren").click()
    expect(page.locator(".backdrop .new-word")).to_have_text(["Evaluierung"])

    # The handout is of the text as it stands, saved or not.
    editor(page).fill(CITY.replace("Montag", "Dienstag"))
    press(page, "Arbeitsblatt")
    page.get_by_label("Lückenübung").select_option(label="Passiv")
    with downloaded(page, "Arbeitsblatt (Word)").open("rb") as file:
        sheet = "\n".join(paragraph.text for paragraph in docx.Document(file).paragraphs)
    assert re.search(r"Die Briefe _+ am Dienstag _+\.", sheet)
    assert "die Evaluierung, -en" in sheet
    assert "die Kundschaft," not in sheet
    press(page, "Arbeitsblatt")
    [_, word] = downloaded(page, "Wortliste (CSV)").read_text(encoding="utf-8-sig").splitlines()
    assert word.startswith('"die Evaluierung, -en";')
    assert len(school.get("/v1/documents").json()["items"]) == 20


def test_a_class_is_edited_and_deleted(page, link, school):
    school.put("/v1/profiles/7a", json={"level": "A2", "words": ["Umfrage", "Zweck"]}).raise_for_status()
    page.goto(link)
    follow(page, "Klassen")
    for name, problem in (("7a", "gibt es schon"), ("7/8", "ohne Schrägstrich")):
        page.get_by_label("Name").fill(name)
        press(page, "Klasse anlegen")
        expect(page.locator("form")).to_contain_text(problem)
    follow(page, "7a")
    page.get_by_role("checkbox", name=re.compile("^Passiv ")).check()
    page.get_by_role("radio", name="A1").check()
    page.get_by_label("Wort suchen").fill("zw")
    expect(page.locator(".chips span")).to_have_text(["Zweck"])
    page.get_by_role("button", name="„Zweck“ entfernen").click()
    expect(page.get_by_role("heading", name="Bekannte Wörter (1)")).to_be_visible()
    profile = school.get("/v1/profiles/7a").json()
    assert (profile["level"], profile["words"], profile["grammar"]) == ("A1", ["Umfrage"], ["passive"])
    press(page, "Rückgängig")
    expect(page.locator(".chips span")).to_have_text(["Zweck"])

    upload(page.get_by_role("region", name="Wortliste"), "Liste.xlsx", b"PK\x03\x04 broken")
    expect(page.locator(".notice")).to_contain_text("Liste.xlsx: Die Wortliste lässt sich nicht lesen")
    press(page, "Klasse löschen")
    press(page, "Löschen")
    expect(page.get_by_text("Noch keine Klasse.")).to_be_visible()


def test_a_click_on_a_marked_word_makes_it_known_and_can_be_taken_back(page, link, school):
    name = f"{MARKUP} #1?"
    page.goto(link)
    follow(page, "Klassen")
    page.get_by_label("Name").fill(name)
    press(page, "Klasse anlegen")
    expect(page.get_by_role("heading", level=1)).to_have_text(name)
    follow(page, "Werkbank")
    class_chooser(page).select_option(name)
    check(page, f"{EASY[0]} Wir brauchen eine Genehmigung.")
    marked = page.locator(".backdrop .new-word")
    marked.click(modifiers=["Control"], force=True)
    expect(marked).to_have_count(0)
    press(page, "Rückgängig")
    expect(marked).to_have_text("Genehmigung")
    assert school.get("/v1/profiles").json()["items"][0]["word_count"] == 0


def test_a_course_and_a_text_remember_their_target_on_the_server(page, link, school):
    school.put("/v1/profiles/7a", json={"level": "A2"}).raise_for_status()
    school.analyze(HARD, title="Regel", course_id="7")
    page.goto(link)
    page.get_by_role("radio", name="B2").check()
    check(page, EASY[0])
    save(page, version=1)
    own_text = page.url
    with page.expect_response(lambda response: response.request.method == "PATCH"):
        page.get_by_role("radio", name="A1").check()
    follow(page, "Kurse")
    follow(page, "Kurs 7")
    class_chooser(page).select_option("7a")
    expect(page.locator(".verdict-line")).to_have_text("Der Text ist zu schwer für 7a")

    page.evaluate("['target', 'class'].forEach(key => localStorage.removeItem(`lesbar:${key}`))")
    page.reload()
    expect(class_chooser(page)).to_have_value("7a")
    page.goto(own_text)
    expect_checked(page)
    expect(page.get_by_role("radio", name="A1")).to_be_checked()
