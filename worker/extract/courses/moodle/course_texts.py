"""The texts of a course that belong to no activity: its summary, its sections' and its text blocks."""

import base64
import re

from worker.extract.courses.items import plain_title
from worker.extract.courses.moodle.activities import Page
from worker.extract.courses.moodle.files import Area
from worker.extract.courses.moodle.records import as_html, field, modified
from worker.extract.exercises import sections
from worker.extract.packages import Element
from worker.extract.refusals import damaged


def course_pages(course: Element) -> list[Page]:
    context = course.get("contextid", "")
    summary, overview = (Area("course", name, context) for name in ("summary", "overviewfiles"))
    markup = sections([as_html(course, "summary")])
    return [Page(markup, modified([course]), embedded=[summary], attached=[overview])]


def section_pages(section: Element) -> list[Page]:
    area = Area("course", "section", section.get("id", ""))
    return [Page(sections([as_html(section, "summary")]), modified([section]), embedded=[area])]


def block_pages(block: Element) -> list[Page]:
    try:
        settings = base64.b64decode(field(block, "configdata"))
    except ValueError:
        raise damaged("backup") from None
    return [
        Page(
            sections([_setting(settings, b"text")]),
            modified([block]),
            title=plain_title(_setting(settings, b"title")),
            visible="0" not in (place.text for place in block.iterfind("block_positions/*/visible")),
            embedded=[Area("block_html", "content", block.get("contextid", ""))],
        )
    ]


def _setting(settings: bytes, name: bytes) -> str:
    """A string in PHP's serialisation, which gives its length in bytes: s:4:"text";s:5:"Hallo";"""
    start = re.search(rb's:%d:"%s";s:(\d{1,9}):"' % (len(name), name), settings)
    return settings[start.end() : start.end() + int(start[1])].decode(errors="replace") if start else ""
