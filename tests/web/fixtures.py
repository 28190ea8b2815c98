"""Fixtures for the workbench's and the LTI tool's tests."""

import os
import secrets
import shutil
from contextlib import closing
from unittest import mock

import pytest
from click.testing import CliRunner

from lesbar.cli import main
from shared.settings import Settings
from shared.storage.database import Database
from shared.storage.tenants import create_key
from tests.support.service import Client

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
PATIENCE_MS = 60_000
ARGUMENTS = [
    "--disable-gpu",
    "--test-third-party-cookie-phaseout",
    # In place of Playwright's list, which also turns off the partitioned storage that browsers give a frame.
    "--disable-features=DialMediaRouteProvider,HttpsUpgrades,MediaRouter,OptimizationHints,PaintHolding,Translate",
]


@pytest.fixture
def lesbar(service):
    """Runs a command on the service's database, without the cost of a new process."""

    def run(*arguments, fails=False):
        result = CliRunner().invoke(main, arguments, env=service.env, catch_exceptions=False)
        assert bool(result.exit_code) == fails, result.output
        return result.stderr if fails else result.stdout.strip()

    return run


@pytest.fixture
def settings(service):
    with mock.patch.dict(os.environ, service.env):
        return Settings()


@pytest.fixture
def database(settings):
    with closing(Database(settings)) as opened:
        yield opened


@pytest.fixture
def school(service, database):
    """A client of the API, as a new tenant."""
    name = f"schule-{secrets.token_hex(4)}"
    with Client(service.url, database.write(create_key, name), name) as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if program is None:
        stop = pytest.fail if os.environ.get("LESBAR_REQUIRE_BROWSER") else pytest.skip
        stop("No browser found: install Chromium to test the workbench.")
    expect.set_options(timeout=PATIENCE_MS)
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=program, args=ARGUMENTS)) as chromium,
    ):
        yield chromium


@pytest.fixture
def page(browser):
    """It fails the test on a script's error, a breach of the content security policy, or another host."""
    faults = []

    def note_console(message):
        if "Content Security Policy" in message.text and "frame-ancestors" not in message.text:
            faults.append(message.text)

    def note_request(request):
        if not request.url.removeprefix("blob:").startswith(
            ("http://127.0.0.1:", "http://localhost:", "file:")
        ):
            faults.append(request.url)

    with browser.new_context(viewport={"width": 1280, "height": 800}) as context:
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: faults.append(error.error.stack))
        context.on("console", note_console)
        context.on("request", note_request)
        yield context.new_page()
    assert faults == []
