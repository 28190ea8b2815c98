"""A Moodle backup. Only the members that hold teaching material are opened, and only its fields are kept."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from tempfile import TemporaryFile

from shared import limits, media
from shared.errors import InputError
from worker.extract.blocks import Source
from worker.extract.courses.items import (
    Course,
    CourseItem,
    check_count,
    file_item,
    identifier,
    is_document,
    is_hidden,
    nested_archive,
    no_document,
    plain_title,
    short_title,
    unread_activity,
)
from worker.extract.courses.tarball import Tarball
from worker.extract.markdown import markdown_to_html
from worker.extract.packages import Element, Package, normal_path, parse_xml

INDEX = "moodle_backup.xml"
_FILE_INDEX = "files.xml"
_NAME = "backup"

# The fields that a learner reads, besides a book's chapters and a lesson's pages.
_FIELDS = {
    "page": ("intro", "content"),
    "label": ("intro",),
    "assign": ("intro", "activity"),
    "book": ("intro",),
    "lesson": ("intro",),
}
# Files that a teacher put there. What learners hand in belongs to other components.
_WITH_FILES = ("resource", "folder")
_AUTOMATIC, _PLAIN, _MARKDOWN = "0", "2", "4"
# End of branch, cluster and end of cluster steer a lesson and are never shown.
_UNSHOWN_PAGES = ("21", "30", "31")


@dataclass(frozen=True, slots=True)
class _Entry:
    external_id: str
    title: str
    path: str
    # Empty for a file.
    module: str = ""
    # The activity's title, and for a file its path there.
    place: str = ""
    modified_at: datetime | None = None


def read_backup(archive: Package | Tarball) -> Course:
    index = _read_xml(archive, INDEX)
    information = None if index is None else index.find("information")
    if information is None:
        raise InputError("mislabelled_file", f"The archive has no {INDEX}, so it is not a Moodle backup.")
    site = _field(information, "original_site_identifier_hash")[:8]
    number = _field(information, "original_course_id")
    course_id = identifier("-".join(filter(None, ("moodle", site, number))))
    activities = information.findall("contents/activities/activity")
    entries, unread = _entries(archive, activities, course_id)
    check_count(len(entries))
    is_part = _field(information, "details/detail/type") in ("activity", "section")
    return Course(
        course_id,
        plain_title(_field(information, "original_course_fullname")),
        _items(archive, entries),
        unread,
        only=frozenset(_external_id(activity, course_id) for activity in activities) if is_part else None,
    )


def _external_id(activity: Element, course_id: str) -> str:
    """The course module's number stays the same for as long as the activity exists."""
    return f"{course_id}/{_field(activity, 'modulename')}-{_field(activity, 'moduleid')}"


def _read_xml(archive: Package | Tarball, path: str) -> Element | None:
    content = dict(archive.read_many({path: limits.MAX_PART_BYTES})).get(path)
    if isinstance(content, InputError):
        raise content
    return None if content is None else parse_xml(content, _NAME)


def _entries(
    archive: Package | Tarball, activities: list[Element], course_id: str
) -> tuple[list[_Entry], list[tuple[str, InputError]]]:
    paths = [
        normal_path(f"{_field(activity, 'directory')}/{_field(activity, 'modulename')}.xml")
        for activity in activities
    ]
    holders = [p for p, a in zip(paths, activities, strict=True) if _field(a, "modulename") in _WITH_FILES]
    files = _files(archive, holders) if holders else {}
    entries: list[_Entry] = []
    unread = []
    for path, activity in zip(paths, activities, strict=True):
        module, title = _field(activity, "modulename"), plain_title(_field(activity, "title"))
        external_id = _external_id(activity, course_id)
        if module in _FIELDS:
            entries.append(_Entry(external_id, title, path, module, title))
        elif module not in _WITH_FILES:
            unread.append((f"{title} ({identifier(module)})", unread_activity()))
        own = [file for file in files.get(path, []) if is_document(file.title)]
        others = [file for file in files.get(path, []) if not is_document(file.title)]
        unread += [(identifier(title + file.external_id), no_document()) for file in others]
        for file in own:
            # A resource's one file keeps its history when it is replaced under another name.
            alone = module == "resource" and len(own) == 1
            entries.append(
                replace(
                    file,
                    external_id=external_id if alone else external_id + file.external_id,
                    title=title if alone else f"{title}: {file.title}",
                    place=title + file.external_id,
                )
            )
    return entries, unread


def _files(archive: Package | Tarball, holders: list[str]) -> dict[str, list[_Entry]]:
    """The documents of each resource or folder. Files are stored by hash, and tied to it by a context."""
    holder_of: dict[str, str] = {}
    by_context: dict[str, list[_Entry]] = {}
    for path, content in archive.read_many(dict.fromkeys([*holders, _FILE_INDEX], limits.MAX_PART_BYTES)):
        if path != _FILE_INDEX:
            context = None if isinstance(content, InputError) else re.search(rb'contextid="(\d+)"', content)
            holder_of |= {context[1].decode(): path} if context else {}
        elif isinstance(content, InputError):
            raise content
        else:
            for file in parse_xml(content, _NAME):
                if _field(file, "component") in ("mod_resource", "mod_folder"):
                    name, digest = _field(file, "filename"), _field(file, "contenthash")
                    if _field(file, "filearea") == "content" and not is_hidden(name):
                        stored = f"files/{digest[:2]}/{digest}"
                        entry = _Entry(
                            _field(file, "filepath") + name, name, stored, "", "", _modified([file])
                        )
                        by_context.setdefault(_field(file, "contextid"), []).append(entry)
    return {path: by_context.get(context, []) for context, path in holder_of.items()}


def _items(archive: Package | Tarball, entries: list[_Entry]) -> Iterator[CourseItem]:
    """A tar file has its own order, so contents wait in a nameless temporary file for the course's."""
    by_path: dict[str, list[_Entry]] = {}
    for entry in entries:
        by_path.setdefault(entry.path, []).append(entry)
    wanted = {
        entry.path: limits.MAX_PART_BYTES if entry.module else limits.MAX_FILE_BYTES for entry in entries
    }
    stored: dict[str, tuple[int, int, datetime | None] | InputError] = {}
    with TemporaryFile() as spool:
        for path, content in archive.read_many(wanted):
            try:
                if isinstance(content, InputError):
                    raise content
                module, modified_at = by_path[path][0].module, None
                if module:
                    content, modified_at = _activity(parse_xml(content, _NAME), module)
                stored[path] = spool.tell(), spool.write(content), modified_at
            except InputError as error:
                stored[path] = error.with_traceback(None)
        for entry in entries:
            place = stored.get(
                entry.path, InputError("missing_file", "The backup lists it, but does not hold it.")
            )
            name, title, path = (
                identifier(entry.external_id),
                short_title(entry.title),
                identifier(entry.place),
            )
            if isinstance(place, InputError) or (
                not entry.module and media.is_course_archive(entry.place, None)
            ):
                fault = place if isinstance(place, InputError) else nested_archive()
                yield CourseItem(name, title, path, entry.modified_at, error=fault)
                continue
            spool.seek(place[0])
            data = spool.read(place[1])
            if entry.module:
                yield CourseItem(name, title, path, place[2], Source(data.decode(), media.HTML))
            else:
                yield file_item(entry.external_id, title, entry.modified_at, entry.place, data)


def _activity(root: Element, module: str) -> tuple[bytes, datetime | None]:
    """As one HTML document, and when it last changed."""
    activity = root.find(module)
    if activity is None:
        raise InputError("damaged_file", "The backup's record of this activity is damaged.")
    sections = [_as_html(activity, name) for name in _FIELDS[module]]
    parts = _chapters(activity) if module == "book" else _pages(activity) if module == "lesson" else []
    for part in parts:
        sections.append(f"<h2>{html.escape(plain_title(_field(part, 'title')))}</h2>")
        sections.append(_as_html(part, "content" if module == "book" else "contents"))
    markup = "\n".join(f"<section>{section}</section>" for section in sections if section)
    return markup.encode(), _modified([activity, *parts])


def _chapters(book: Element) -> list[Element]:
    shown = [chapter for chapter in book.iterfind("chapters/chapter") if _field(chapter, "hidden") != "1"]
    return sorted(shown, key=lambda chapter: _number(chapter, "pagenum"))


def _pages(lesson: Element) -> list[Element]:
    """Each page names the next. Any that the chain misses come last."""
    unread = {page.get("id", f"#{index}"): page for index, page in enumerate(lesson.iterfind("pages/page"))}
    following = next((key for key, page in unread.items() if _field(page, "prevpageid") == "0"), "")
    pages = []
    while following in unread:
        pages.append(unread.pop(following))
        following = _field(pages[-1], "nextpageid")
    return [page for page in [*pages, *unread.values()] if _field(page, "qtype") not in _UNSHOWN_PAGES]


def _as_html(parent: Element, name: str) -> str:
    text, form = _field(parent, name), _field(parent, f"{name}format")
    if form == _MARKDOWN:
        return markdown_to_html(text)
    if form == _AUTOMATIC:
        return re.sub(r"(?<!>)\r?\n(?!<)", "<br>", text)
    return html.escape(text).replace("\n", "<br>") if form == _PLAIN else text


def _field(parent: Element, name: str) -> str:
    text = (parent.findtext(name) or "").strip()
    return "" if text == "$@NULL@$" else text


def _number(parent: Element, name: str) -> int:
    text = _field(parent, name)
    return int(text) if re.fullmatch("[0-9]{1,10}", text) else 0


def _modified(records: list[Element]) -> datetime | None:
    latest = max(_number(record, name) for record in records for name in ("timemodified", "timecreated"))
    return datetime.fromtimestamp(latest, UTC) if latest else None
