from contextlib import closing

import lxml.html

from api.app import create_app
from api.context import EXTENSION
from api.web import reports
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
