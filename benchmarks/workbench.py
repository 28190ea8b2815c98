"""How the workbench responds with a text of 10,000 words, against a bare text area with the same text.

    python -m benchmarks.workbench --data DIR

Times are CPU milliseconds of the page's main thread, which other work on the machine hardly changes.
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from os import environ
from pathlib import Path
from statistics import median

import click
from playwright.sync_api import Page, expect, sync_playwright

from benchmarks.texts import long_text
from lesbar.corpora import data_option

WORDS = 10_000
REPEATS = 30
PAINTED = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"
BARE = '<textarea style="width: 800px; height: 600px; font: 18px/30px serif" spellcheck="false"></textarea>'


@contextmanager
def _sign_in_link() -> Iterator[str]:
    command = [sys.executable, "-m", "lesbar", "serve", "--port", "0", "--concurrency", "1"]
    with tempfile.TemporaryDirectory() as home:
        settings = {name: value for name, value in environ.items() if not name.startswith("LESBAR_")}
        with subprocess.Popen(
            command,
            env=settings | {"LESBAR_HOME": home},
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        ) as service:
            try:
                yield next(line.split()[-1] for line in service.stdout or () if "#session=" in line)
            finally:
                service.terminate()


def _cost(page: Page, action: Callable[[], object], repeats: int = REPEATS) -> float:
    """The median, from the action to the next frame."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable")

    def spent() -> float:
        page.evaluate(PAINTED)
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return float(1000 * next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime"))

    costs = []
    for _ in range(repeats):
        before = spent()
        action()
        costs.append(spent() - before)
    devtools.detach()
    return round(median(costs), 1)


def _keystroke(page: Page) -> float:
    middle = "area => (area.focus(), area.setSelectionRange(area.textLength / 2, area.textLength / 2))"
    page.locator("textarea").evaluate(middle)
    return _cost(page, lambda: page.keyboard.press("e"))


def _measure(page: Page, link: str, text: str) -> dict[str, float]:
    page.goto("about:blank")
    page.set_content(BARE)
    page.locator("textarea").evaluate("(area, text) => (area.value = text)", text)
    bare = _keystroke(page)

    page.goto(link)
    paste = "(area, text) => (area.value = text, area.dispatchEvent(new Event('input')))"
    page.locator("textarea").evaluate(paste, text)
    page.get_by_role("button", name="Prüfen").click()
    expect(page.locator(".verdict")).to_be_visible(timeout=300_000)
    expect(page.locator(".status")).not_to_contain_text("…", timeout=300_000)
    expect(page.locator(".backdrop .edited")).to_have_count(0, timeout=300_000)

    # It waits without polling, which would run on the thread that is measured.
    judge_again = """async () => {
        const level = document.querySelector("[name=level]:not(:checked)");
        const done = new Promise(done => new MutationObserver(done).observe(
            document.querySelector(".verdict").parentNode, { childList: true }));
        level.click();
        await done;
    }"""
    figures = {
        "sentences": page.locator(".backdrop .sentence.first").count(),
        "show_result": _cost(page, lambda: page.evaluate(judge_again), repeats=5),
        "choose_sentence": _cost(
            page, lambda: page.evaluate("document.querySelector('.stepper button').click()")
        ),
        "keystroke": _keystroke(page),
        "keystroke_bare": bare,
    }
    page.evaluate("localStorage.clear()")
    return figures | {"keystroke_ratio": round(figures["keystroke"] / bare, 1)}


@click.command()
@data_option
def main(data: Path) -> None:
    text = "".join(re.findall(r"\S+\s*", long_text(data, 10 * WORDS))[:WORDS])
    with _sign_in_link() as link, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        shapes = {"paragraphs": text, "one_paragraph": " ".join(text.split())}
        click.echo(
            json.dumps({shape: _measure(page, link, text) for shape, text in shapes.items()}, indent=2)
        )


if __name__ == "__main__":
    main()
