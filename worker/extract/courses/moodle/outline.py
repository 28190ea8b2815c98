"""A backup's outline: the course, its sections and activities in order, and where the LMS shows each."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from worker.extract.courses.items import CourseItem, identifier, plain_title, short_title
from worker.extract.courses.moodle.records import field, number
from worker.extract.packages import Element, normal_path

COURSE_RECORD = "course/course.xml"
_SITE = re.compile(r"https?://[^\s\"'<>?#\\]{1,300}")


@dataclass(frozen=True, slots=True)
class Unit:
    """The course, a section, an activity or a block: something with texts and files of its own."""

    # What all its items have in common. Its id is not yet cut to length.
    item: CourseItem
    # The members that hold its texts. The first must be there.
    records: tuple[str, ...]


class Settings:
    """What the sections' and activities' own records add to the index, by each record's path."""

    def __init__(self) -> None:
        self.hidden: set[str] = set()
        self.numbers: dict[str, int] = {}
        self.names: dict[str, str] = {}

    def note(self, path: str, record: Element) -> None:
        if field(record, "visible") == "0":
            self.hidden.add(path)
        self.numbers[path], self.names[path] = number(record, "number"), plain_title(field(record, "name"))


def member(entry: Element, name: str) -> str:
    """Of an activity or section in the index."""
    return normal_path(f"{field(entry, 'directory')}/{name}.xml")


class Outline:
    def __init__(self, information: Element) -> None:
        site = field(information, "original_site_identifier_hash")[:8]
        self._number = field(information, "original_course_id")
        self.course_id = identifier("-".join(filter(None, ("moodle", site, self._number))))
        self.title = plain_title(field(information, "original_course_fullname"))
        self._scope = field(information, "details/detail/type")
        self.is_part = self._scope in ("activity", "section")
        self.activities = information.findall("contents/activities/activity")
        self.sections = information.findall("contents/sections/section")
        self._has_summary = information.find("contents/course") is not None
        self._site = field(information, "original_wwwroot").rstrip("/")

    def units(self, settings: Settings, blocks: list[str]) -> Iterator[Unit]:
        if not self.is_part:
            yield from self._course(blocks)
        # A subsection is an activity, and a section that names it.
        holders = {field(section, "parentcmid") for section in self.sections}
        by_section, containers = defaultdict(list), {}
        for activity in self.activities:
            if field(activity, "modulename") == "subsection" and field(activity, "moduleid") in holders:
                containers[field(activity, "moduleid")] = activity
            else:
                by_section[field(activity, "sectionid")].append(activity)
        summaries: dict[str, CourseItem] = {}
        for section in self.sections:
            summary = self._section(section, settings)
            if (container := containers.get(field(section, "parentcmid"))) is not None:
                outer = self._activity(container, summaries.get(field(container, "sectionid")), settings).item
                summary = replace(
                    outer,
                    section=short_title(" › ".join(filter(None, (outer.section, summary.section)))),
                    visible=outer.visible and summary.visible,
                    url=summary.url,
                )
            summaries[field(section, "sectionid")] = summary
            if self._scope != "activity" or summary.activity:
                yield Unit(summary, (member(section, "section"),))
            for activity in by_section.pop(field(section, "sectionid"), []):
                yield self._activity(activity, summary, settings)
        # A backup of one activity holds no section.
        for activities in by_section.values():
            yield from (self._activity(activity, None, settings) for activity in activities)

    def _course(self, blocks: list[str]) -> Iterator[Unit]:
        if self._has_summary:
            yield Unit(
                self._item("course", "summary", "Kursbeschreibung", self._course_page()), (COURSE_RECORD,)
            )
        for path in blocks:
            name = f"block-{path.split('/')[-2].removeprefix('html_')}"
            yield Unit(self._item("block", name, "Textblock", self._course_page()), (path,))

    def _section(self, section: Element, settings: Settings) -> CourseItem:
        path = member(section, "section")
        position = settings.numbers.get(path, 0)
        title = settings.names.get(path, plain_title(field(section, "title")))
        title = title or (f"Abschnitt {position}" if position else "Allgemeines")
        name, url = f"section-{field(section, 'sectionid')}", self._course_page(f"&section={position}")
        return replace(
            self._item("section", name, title, url), section=title, visible=path not in settings.hidden
        )

    def _activity(self, activity: Element, section: CourseItem | None, settings: Settings) -> Unit:
        """The course module's number stays the same for as long as the activity exists."""
        module, key = field(activity, "modulename"), field(activity, "moduleid")
        page = f"mod/{module}/view.php?id={key}"
        url = self._course_page(f"#module-{key}") if module == "label" else self._address(page)
        item = replace(
            self._item(identifier(module), f"{module}-{key}", plain_title(field(activity, "title")), url),
            section=section.section if section else None,
            visible=member(activity, "module") not in settings.hidden
            and (section is None or section.visible),
            activity=identifier(key),
        )
        return Unit(item, (member(activity, module), member(activity, "grading")))

    def _item(self, item_type: str, name: str, title: str, url: str | None) -> CourseItem:
        return CourseItem(f"{self.course_id}/{name}", title, title, item_type=item_type, url=url)

    def _course_page(self, rest: str = "") -> str | None:
        return self._address(f"course/view.php?id={self._number}{rest}")

    def _address(self, page: str) -> str | None:
        """Pages show it as a link, so it is a plain web address or nothing."""
        is_plain = _SITE.fullmatch(self._site) and re.fullmatch(r"[\w/.?=&#-]{1,150}", page, re.ASCII)
        return f"{self._site}/{page}" if is_plain and self._site.isprintable() else None
