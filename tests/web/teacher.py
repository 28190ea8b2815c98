"""What the browser tests do and look at."""

import io
import tarfile
from xml.sax.saxutils import escape

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

HARD = (
    "Die Inanspruchnahme der seit Jahren umstrittenen Ausnahmegenehmigung wird ungeachtet der "
    "Unvollständigkeit der Antragsunterlagen des Unternehmens von der Aufsichtsbehörde sanktioniert."
)
REWRITTEN = "Die Firma muss eine Strafe zahlen."
# Each emoji is one code point or more, and more UTF-16 units than that.
EASY = [
    "Heute scheint die Sonne 🌞 und wir gehen in den Park.",
    "Meine Familie 👩‍👩‍👧 kommt auch mit.",
    "Wir essen dort ein Eis 🍦 und spielen Ball.",
    "Am Abend sind alle müde.",
]
TEXT = f"Ein Tag im Park\n\n{EASY[0]} {EASY[1]} {HARD}\n\n{EASY[2]} {EASY[3]}"
ENGLISH = "The children went to the park and played with their friends until it was dark. " * 12
MARKUP = '<img src=x onerror="throw 1"> & Söhne'

WCAG = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "best-practice"],
    "resultTypes": ["violations"],
}


def editor(page):
    return page.get_by_role("textbox", name="Ihr Text")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    return page.get_by_role("tabpanel")


def check(page, text=TEXT):
    editor(page).fill(text)
    press(page, "Prüfen")
    expect_checked(page)


def expect_checked(page):
    expect(page.locator(".verdict")).to_be_visible()
    expect(page.locator(".backdrop .edited")).to_have_count(0)
    expect(page.locator(".status")).not_to_contain_text("…")


def save(page, version):
    press(page, "Speichern")
    expect(page.locator(".status")).to_have_text(f"Fassung {version} gespeichert")


def shaded(page):
    return page.locator(".backdrop .sentence").all_text_contents()


def caret(page):
    """What stands before the caret."""
    return editor(page).evaluate("area => area.value.slice(0, area.selectionStart)")


def upload(page, name, content):
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "", "buffer": content})


def choose(page, menu, name):
    press(page, menu)
    press(page, name)


def titles(page):
    return page.locator(".listing tbody th > a")


def downloaded(page, name, menu=None):
    if menu:
        press(page, menu)
    with page.expect_download() as started:
        press(page, name)
    return started.value.path()


def violations(page):
    found = Axe().run(page, options=WCAG).response["violations"]
    return [(rule["id"], node["html"], node["failureSummary"]) for rule in found for node in rule["nodes"]]


def moodle_backup(title, pages):
    """`pages` maps a page's title to its HTML. None stands for a page that is listed but missing."""
    members, activities = {}, ""
    for number, (name, content) in enumerate(pages.items(), 1):
        folder = f"activities/page_{number}"
        activities += (
            f"<activity><moduleid>{number}</moduleid><modulename>page</modulename>"
            f"<title>{escape(escape(name))}</title><directory>{folder}</directory></activity>"
        )
        if content is not None:
            members[f"{folder}/page.xml"] = (
                f"<activity><page><content>{escape(content)}</content>"
                "<contentformat>1</contentformat></page></activity>"
            )
    members["moodle_backup.xml"] = (
        "<moodle_backup><information><original_course_id>7</original_course_id>"
        f"<original_course_fullname>{escape(title)}</original_course_fullname>"
        f"<contents><activities>{activities}</activities></contents></information></moodle_backup>"
    )
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for path, text in members.items():
            member = tarfile.TarInfo(path)
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
    return packed.getvalue()


BACKUP = moodle_backup(
    "Deutsch im Alltag",
    {
        "Im Park 🌳": f"<p>{' '.join(EASY)}</p>",
        MARKUP: f"<p>{EASY[0]}</p><p>{' '.join([HARD] * 3)}</p>",
        "Verloren": None,
    },
)
