"""A cartridge's quiz, in QTI 1.2."""

import html
from collections.abc import Iterator

from shared import media
from worker.extract.exercises import first_time, options, sections
from worker.extract.packages import Element


def quiz_to_html(quiz: Element) -> str:
    parts = list(_texts(quiz, "{*}assessment/{*}rubric//{*}mattext"))
    given: set[str] = set()
    for question in quiz.iter("{*}item"):
        answers = list(_texts(question, "{*}presentation//{*}response_label//{*}mattext"))
        shown = dict.fromkeys(answers)
        parts += [text for text in _texts(question, "{*}presentation//{*}mattext") if text not in shown]
        parts.append(options(shown))
        parts += first_time(_texts(question, "{*}itemfeedback//{*}mattext"), given)
    return sections(parts)


def _texts(parent: Element, path: str) -> Iterator[str]:
    for element in parent.iterfind(path):
        text = element.text or ""
        yield text if element.get("texttype") == media.HTML else html.escape(text).replace("\n", "<br>")
