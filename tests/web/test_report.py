import re
from itertools import pairwise

import lxml.html
import pytest

from shared.report.layout import LISTED_BARRIERS, likely_levels
from shared.report.phrases import Phrases
from shared.report.render import STYLES, render_report
from shared.report.scale import SHADE_BOUNDS, shade
from shared.result import LEVELS, Summary
from tests.web.teacher import EASY, HARD, MARKUP, TEXT
from worker.extract.blocks import Source


def parsed(*results, **options):
    return lxml.html.fromstring("".join(render_report(results, **options)))


def texts(page, name):
    return [element.text_content().strip() for element in page.find_class(name)]


def test_the_report_has_the_whole_text_its_barriers_their_words_and_the_hints(analyzer):
    page = parsed(("Im Park", analyzer.analyze(Source(TEXT), target_level="A2")))
    assert "1 Satz ist für A2 eine Hürde." in texts(page, "summary")[0]
    assert texts(page, "sentence") == [*EASY[:2], HARD, *EASY[2:]]
    assert texts(page, "barrier") == texts(page, "quote") == [HARD]
    assert page.find_class("text")[0][0].text_content() == "Ein Tag im Park"
    assert page.xpath("//li[b='Passiv']/mark/text()") == ["wird", "sanktioniert"]
    assert "Schreiben Sie im Aktiv" in texts(page, "hints")[0]


def test_without_a_target_it_lists_the_hardest_sentences_here_in_english(analyzer):
    page = parsed(("Im Park", analyzer.analyze(Source(TEXT))), language="en")
    assert page.get("lang") == "en"
    assert "The hardest sentences" in texts(page, "part")
    assert texts(page, "quote")[0] == HARD
    assert texts(page, "barrier") == []


def test_several_results_get_a_table_and_a_heatmap_also_when_one_has_no_prose(analyzer):
    sources = {"Schwer": " ".join([HARD] * 60), "Leer": "12345"}
    page = parsed(
        *((name, analyzer.analyze(Source(text), target_level="B1")) for name, text in sources.items())
    )
    assert page.xpath("//tbody/tr/th/a/text()") == ["Schwer", "Leer"]
    [heatmap] = page.find_class("heatmap")
    assert (len(heatmap.xpath(".//rect")), heatmap.xpath(".//text/text()")) == (50, ["+10"])
    assert texts(page, "verdict-line") == ["Zu schwer für B1", "Kein Fließtext"]
    assert f"{60 - LISTED_BARRIERS} weitere Hürden" in page.text_content()


def test_the_report_is_one_file_in_which_markup_stays_text(analyzer):
    result = analyzer.analyze(Source(f"{MARKUP}\n\nWir schreiben {MARKUP} an die Tafel."))
    page = parsed((MARKUP, result), ("</title><script>", result))
    assert page.xpath("//img | //script | //link | //*[@src] | //a[not(starts-with(@href, '#'))]") == []
    assert texts(page, "name") == [MARKUP, "</title><script>"]


@pytest.mark.parametrize(
    ("level", "shares", "expected"),
    [
        ("B1", [0, 0.1, 0.85, 0.05, 0], ("B1", "B1", 0.85)),
        ("B1", [0.05, 0.1, 0.5, 0.35, 0], ("B1", "B2", 0.85)),
        ("C1", [0, 0.1, 0.1, 0.25, 0.55], ("B2", "C1", 0.8)),
        ("A1", [0.5, 0.2, 0.2, 0.1, 0], ("A1", "B1", 0.9)),
    ],
)
def test_the_likely_levels_hold_at_least_80_percent(level, shares, expected):
    summary = Summary.model_construct(level=level, level_probabilities=dict(zip(LEVELS, shares, strict=True)))
    assert likely_levels(summary) == pytest.approx(expected)


def test_numbers_are_written_as_each_language_writes_them():
    assert Phrases("de")("unit.words", n=12345) == "12.345 Wörter"
    assert Phrases("en")("unit.words", n=1) == "1 word"
    assert [Phrases(language).number(-1234.56) for language in ("de", "en")] == ["−1.234,6", "−1,234.6"]


def luminance(colour):
    red, green, blue = (((value / 255 + 0.055) / 1.055) ** 2.4 for value in bytes.fromhex(colour))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def test_each_shade_is_darker_than_the_last_and_text_stays_legible_on_it():
    """axe cannot see this in the editor, where the shades lie behind the text area."""
    theme = (STYLES / "theme.css").read_text()
    shades = [luminance(colour) for colour in re.findall(r"--shade: #(\w+)", theme)]
    assert [shade(score) for score in (1, *SHADE_BOUNDS)] == list(range(len(shades)))
    assert all(lighter > darker for lighter, darker in pairwise(shades))
    assert (shades[-1] + 0.05) / (luminance(re.findall(r"--ink: #(\w+)", theme)[0]) + 0.05) >= 4.5
