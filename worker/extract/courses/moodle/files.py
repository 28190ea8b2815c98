"""The files of a backup. They are stored by hash, and an index ties each to the area that holds it."""

import html
import re
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple
from urllib.parse import unquote

from worker.extract.courses.items import is_hidden
from worker.extract.courses.moodle.records import field, modified
from worker.extract.packages import Element

_LINK = re.compile(r'@@PLUGINFILE@@(/[^"<>?#\n]{1,1000})')


class Area(NamedTuple):
    """Files are only ever looked up by an area that teachers fill. What learners hand in lies in others."""

    component: str
    name: str
    # The id of the chapter, section, question, answer or hint, and for any other area that of the context.
    owner: str


@dataclass(frozen=True, slots=True)
class StoredFile:
    # Inside its area, starting with a slash.
    path: str
    # Where the archive has its content.
    member: str
    modified_at: datetime | None


def files_by_area(index: Element) -> dict[Area, list[StoredFile]]:
    areas = defaultdict(list)
    for record in index:
        component, area, name = (field(record, name) for name in ("component", "filearea", "filename"))
        if not is_hidden(name):
            by_item = component.startswith(("question", "qtype_")) or area in ("chapter", "section")
            digest = field(record, "contenthash")
            areas[Area(component, area, field(record, "itemid" if by_item else "contextid"))].append(
                StoredFile(
                    field(record, "filepath") + name, f"files/{digest[:2]}/{digest}", modified([record])
                )
            )
    return dict(areas)


def linked_paths(markup: str) -> set[str]:
    """The files that a text links to or embeds. Outside double quotes, a link ends at a space or bracket."""
    return {
        unquote(
            html.unescape(link[1] if markup[link.start() - 1] == '"' else re.split(r"[\s')]", link[1])[0])
        )
        for link in _LINK.finditer(markup)
    }
