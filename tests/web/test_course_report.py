from contextlib import closing

import lxml.html

from api.app import create_app
from api.context import EXTENSION
from api.web import reports
from shared.report.render import render_report
from shared.result import Result
from tests.web.teacher import EASY, HARD


def test_a_course_too_large_for_one_report_gets_its_hardest_texts_and_says_so(school, settings, monkeypatch):
    for title, text in {"Leicht": EASY[3], "Schwer": HARD}.items():
        school.analyze(text, title=title, course_id="7")
    monkeypatch.setattr(reports, "MAX_COURSE_SENTENCES", reports.SENTENCES_PER_PAGE)
    app = create_app(settings)
    with closing(app.extensions[EXTENSION]):
        response = app.test_client().post(
            "/web/report",
            json={"course_id": "7", "title": "Mein Kurs", "language": "en"},
            headers={"Authorization": f"Bearer {school.key}"},
        )
    page = lxml.html.fromstring(response.text)
    assert page.xpath("//h1/text() | //h2[@class='name']/text()") == ["Mein Kurs", "Schwer"]
    assert "leaves out 1 easier text" in page.text_content()


def test_a_course_report_read_text_by_text_is_the_report_of_their_whole_results(school):
    whole = [
        (title, Result.model_validate(school.analyze(text, title=title, course_id="8", target_level="A2")))
        for title, text in {"Schwer": HARD, "Leicht": EASY[3]}.items()
    ]
    page = school.post("/web/report", json={"course_id": "8", "title": "Kurs"}).text
    assert page == "".join(render_report(whole, title="Kurs"))
    assert "Schreiben Sie im Aktiv" in page
