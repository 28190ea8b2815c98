"""The fields of a backup's XML records."""

import html
import re
from collections.abc import Iterable
from datetime import UTC, datetime

from worker.extract.courses.items import plain_title
from worker.extract.markdown import markdown_to_html
from worker.extract.packages import Element, parse_xml

_AUTOMATIC, _PLAIN, _MARKDOWN = "0", "2", "4"
# Moodle writes what users did into the activity's own file. Text in a field is escaped, so it cannot match.
_USER_DATA = re.compile(
    rb"<(attempts|discussions|submissions|entries|grades|records|subwikis|completeds|instances|comments)>"
    rb".*?(?:</\1>|\Z)",
    re.DOTALL,
)


def parse_record(content: bytes) -> Element:
    """Users' data is cut out first, so that a large class does not take an activity over the limits."""
    return parse_xml(_USER_DATA.sub(b"", content), "backup")


def field(parent: Element, name: str) -> str:
    text = (parent.findtext(name) or "").strip()
    return "" if text == "$@NULL@$" else text


def number(parent: Element, name: str) -> int:
    text = field(parent, name)
    return int(text) if re.fullmatch("[0-9]{1,10}", text) else 0


def as_html(parent: Element, name: str, format_name: str = "") -> str:
    """A text field, whose format stands in `format_name` or else in its own name and 'format'."""
    text, form = field(parent, name), field(parent, format_name or f"{name}format")
    if form == _MARKDOWN:
        return markdown_to_html(text)
    if form == _AUTOMATIC:
        return re.sub(r"(?<!>)\r?\n(?!<)", "<br>", text)
    return html.escape(text).replace("\n", "<br>") if form == _PLAIN else text


def heading(parent: Element, name: str) -> str:
    return f"<h2>{html.escape(plain_title(field(parent, name)))}</h2>"


def modified(records: Iterable[Element]) -> datetime | None:
    times = (number(record, name) for record in records for name in ("timemodified", "timecreated"))
    return datetime.fromtimestamp(latest, UTC) if (latest := max(times, default=0)) else None
