import httpx
import pytest
from playwright.sync_api import expect

from tests.lti.platform import LEARNER
from tests.web.teacher import BACKUP, HARD, TEXT, check, editor, follow, save, upload, violations

pytestmark = pytest.mark.browser

SET_COOKIE = "(document.cookie = 'probe=1; SameSite=None; Secure', document.cookie)"
DENY_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, { get() { throw new DOMException("Denied", "SecurityError"); } });
}"""


def test_a_teacher_works_in_a_cross_site_frame_with_cookies_blocked(page, platform, school):
    page.goto(f"{platform.url}/frame")
    frame = page.frame_locator("iframe")
    expect(frame.get_by_role("banner")).to_contain_text(platform.course_title)
    assert page.frames[1].evaluate(SET_COOKIE) == ""
    expect(frame.get_by_role("heading", name=platform.course_title)).to_be_visible()
    follow(frame, "Werkbank")
    check(frame)
    expect(frame.locator(".backdrop .barrier")).to_have_text(HARD)

    page.reload()
    follow(frame, "Werkbank")
    expect(editor(frame)).to_have_value(TEXT)
    save(frame, version=1)
    follow(frame, "Kurs")
    expect(frame.get_by_role("heading", name=platform.course_title)).to_be_visible()
    upload(frame, "sicherung.mbz", BACKUP)
    expect(frame.locator(".listing tbody tr")).to_have_count(4)
    follow(frame, "Texte")
    expect(frame.get_by_role("link", name="Verlauf")).to_have_count(4)
    expect(frame.get_by_role("button", name="Löschen")).to_have_count(0)
    assert {text["course_id"] for text in school.get("/v1/documents").json()["items"]} == {"42"}


def test_a_frame_that_may_store_nothing_still_works_in_the_platforms_language(page, platform, lesbar):
    platform.extra_claims = {
        "https://purl.imsglobal.org/spec/lti/claim/launch_presentation": {"locale": "en-GB"}
    }
    page.add_init_script(DENY_STORAGE)
    # Not even the login's partitioned cookie comes back.
    page.route("**/auth?*", lambda route: (page.context.clear_cookies(), route.continue_()))
    page.goto(f"{platform.url}/frame")
    frame = page.frame_locator("iframe")
    follow(frame, "Workbench")
    frame.get_by_role("button", name="Try a sample text").click()
    expect(frame.locator(".verdict")).to_contain_text("Too hard for B1")

    lesbar("lti", "remove", platform.id)
    frame.get_by_role("button", name="Save").click()
    expect(frame.locator(".notice")).to_contain_text("Open Lesbar again from your course. Copy your draft")


def test_a_learner_reads_in_the_frame_why_it_stays_shut(page, platform):
    platform.roles = [LEARNER]
    page.goto(f"{platform.url}/frame")
    expect(page.frame_locator("iframe").get_by_role("heading", name="Nur für Lehrkräfte")).to_be_visible()
    page.goto(f"{platform.url}/start")
    expect(page.get_by_role("heading", name="For teachers only")).to_be_visible()
    assert violations(page) == []


def test_a_site_that_is_not_registered_cannot_frame_the_workbench(page, platform, stranger, service):
    for address in service.url, f"{service.url}/?platform={platform.id}":
        with page.expect_event("requestfailed") as failed:
            page.goto(str(httpx.URL(f"{stranger.url}/frame", params={"src": address})))
        assert failed.value.failure == "net::ERR_BLOCKED_BY_RESPONSE"


def test_dynamic_registration_tells_the_platform_to_close_its_frame(page, stranger, school, service, lesbar):
    invitation = httpx.URL(lesbar("lti", "invite", school.tenant, stranger.url, "--url", service.url))
    address = invitation.copy_merge_params(
        {
            "openid_configuration": f"{stranger.url}/openid-configuration",
            "registration_token": "from-the-platform",
        }
    )
    page.add_init_script("addEventListener('message', ({data}) => (document.title = data.subject))")
    page.goto(str(httpx.URL(f"{stranger.url}/frame", params={"src": str(address)})))
    expect(page).to_have_title("org.imsglobal.lti.close")


def test_a_school_that_is_not_known_yet_reads_the_command_in_its_own_frame(page, platform, stranger):
    platform.deployment_id = "4"
    page.goto(str(httpx.URL(f"{stranger.url}/frame", params={"src": f"{platform.url}/start"})))
    command = page.frame_locator("iframe").locator("code")
    expect(command).to_have_text(f"lesbar lti allow --tenant TENANT {platform.id} 4")
    page.goto(f"{platform.url}/start")
    expect(page.get_by_role("heading", name="Not allowed yet")).to_be_visible()
    assert violations(page) == []
