"""Each mishap gets a plain message, and the draft survives it."""

import pytest
from playwright.sync_api import expect
from sqlalchemy import update

from api.web.sessions import digest
from shared.limits import MAX_FILE_BYTES, MAX_LINES
from shared.storage.clock import now
from shared.storage.web_tables import web_sessions
from tests.web.teacher import MARKUP, TEXT, check, editor, expect_checked, follow, press, save, upload

pytestmark = pytest.mark.browser


def expect_notice(page, text):
    expect(page.locator(".notice")).to_contain_text(text)
    expect(editor(page)).to_have_value(TEXT)


def test_a_failed_job_and_a_refused_file_leave_the_draft_alone(page, link, tmp_path):
    page.goto(link)
    check(page)
    upload(page, "lang.txt", b"Ja.\n" * (MAX_LINES + 1))
    expect_notice(page, "lang.txt: Der Text hat zu viele Sätze oder Zeilen.")
    upload(page, f"{MARKUP}.png", b"\x89PNG\r\n\x1a\n" + bytes(50))
    expect_notice(page, f"{MARKUP}.png: Diese Art von Datei kann Lesbar hier nicht lesen.")
    with (tmp_path / "riesig.pdf").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    page.locator("input[type=file]").set_input_files(file.name)
    expect_notice(page, "riesig.pdf: Die Datei ist größer als 25 MB. Ihr Entwurf bleibt erhalten.")
    page.reload()
    expect(editor(page)).to_have_value(TEXT)


def test_after_an_expired_sign_in_a_key_leads_back_to_the_draft(page, link, school, database):
    page.goto(link)
    check(page)
    own = web_sessions.c.digest == digest(link.partition("session=")[2])
    database.write(
        lambda connection: connection.execute(update(web_sessions).where(own).values(expires_at=now(-1)))
    )
    press(page, "Speichern")
    expect_notice(page, "Ihre Anmeldung ist abgelaufen. Ihr Entwurf bleibt erhalten.")

    press(page, "Neu anmelden")
    page.get_by_label("API-Schlüssel").fill("lsb_falsch")
    press(page, "Anmelden")
    expect(page.get_by_text("Dieser Schlüssel ist nicht gültig.")).to_be_visible()
    page.get_by_label("API-Schlüssel").fill(f" {school.key} ")
    press(page, "Anmelden")
    expect(editor(page)).to_have_value(TEXT)
    save(page, version=1)
    assert school.key not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")


def test_an_unreachable_server_is_named_until_it_is_back(page, link):
    page.goto(link)
    expect(editor(page)).to_be_visible()
    page.context.set_offline(True)
    editor(page).fill(TEXT)
    expect_notice(page, "Der Server ist nicht erreichbar. Ihr Entwurf bleibt erhalten.")
    follow(page, "Texte")
    expect(page.get_by_role("main")).to_contain_text("Der Server ist nicht erreichbar.")
    follow(page, "Werkbank")
    expect_notice(page, "Der Server ist nicht erreichbar.")
    page.context.set_offline(False)
    expect_checked(page)
    expect(page.locator(".notice")).to_have_count(0)


def test_saving_again_after_a_lost_answer_makes_one_text(page, link, school):
    page.goto(link)
    check(page)
    page.route("**/v1/jobs", lambda route: (route.fetch(), route.abort()), times=1)
    press(page, "Speichern")
    expect_notice(page, "Der Server ist nicht erreichbar.")
    save(page, version=1)
    assert len(school.get("/v1/documents").json()["items"]) == 1


def test_the_draft_of_a_text_that_was_deleted_meanwhile_can_be_saved_anew(page, link, school):
    job = school.submit("Der Hund schläft.")
    page.goto(link)
    follow(page, "Texte")
    follow(page, "Ohne Titel")
    check(page)
    school.delete(f"/v1/documents/{job['document_id']}").raise_for_status()
    page.reload()
    expect(editor(page)).to_have_value(TEXT)
    save(page, version=1)


def test_a_draft_is_neither_shown_to_another_tenant_nor_left_behind(page, link, lesbar, school, service):
    page.goto(link)
    editor(page).fill(TEXT)
    page.goto(lesbar("link", school.tenant, "--course", "7", "--url", service.url))
    expect(page.get_by_role("heading", name="Kurs 7")).to_be_visible()
    follow(page, "Werkbank")
    expect(editor(page)).to_have_value("")
    page.goto(link)
    expect(editor(page)).to_have_value(TEXT)
    press(page, "Abmelden")
    page.get_by_role("dialog").get_by_role("button", name="Abmelden").click()
    expect(page.get_by_label("API-Schlüssel")).to_be_visible()
    assert "Park" not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    page.goto(link)
    expect(page.get_by_text("Ihre Anmeldung ist abgelaufen.")).to_be_visible()
