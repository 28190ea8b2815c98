"""An IMS Common Cartridge, versions 1.0 to 1.3: web content, assignments, discussion prompts and quizzes."""

import hashlib
import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from urllib.parse import unquote

from shared import media
from shared.errors import InputError
from worker.extract.blocks import Source
from worker.extract.courses.folder import check_unpacked_size, member_item
from worker.extract.courses.items import (
    Course,
    CourseItem,
    check_count,
    identifier,
    is_document,
    no_document,
    plain_title,
    short_title,
    unread_activity,
)
from worker.extract.courses.qti import quiz_to_html
from worker.extract.packages import Element, Package, normal_path

MANIFEST = "imsmanifest.xml"
_BASE = "{http://www.w3.org/XML/1998/namespace}base"
# Their text stands in an XML file. The group's name is the item's type.
_DESCRIBED = re.compile(
    r"(?P<assignment>assignment_xmlv)|(?P<discussion>imsdt_xmlv)|(?P<quiz>imsqti_xmlv1p2/.*/assessment)"
)
# Moodle draws every identifier anew for each export, so there titles must do.
_DRAWN_BY_MOODLE = re.compile(r"M_[0-9A-F]{8}")
# Anything shorter, such as 'cctd0001', is shared by many cartridges.
_UNIQUE_LENGTH = 16


@dataclass(frozen=True, slots=True)
class _Entry:
    external_id: str
    title: str
    path: str
    # The type of an assignment, discussion prompt or quiz, which the manifest itself may hold.
    described: str | None
    inline: Element | None = None
    section: str | None = None


def read_cartridge(package: Package) -> Course:
    manifest = package.xml(MANIFEST)
    title = short_title(manifest.findtext("{*}metadata/{*}lom/{*}general/{*}title/{*}string") or "")
    title = title or short_title(manifest.findtext("{*}organizations/{*}organization/{*}title") or "")
    name = manifest.get("identifier", "")
    by_title = bool(_DRAWN_BY_MOODLE.fullmatch(name))
    key = title if by_title else name if len(name) >= _UNIQUE_LENGTH else f"{name} {title}"
    course_id = f"cartridge-{hashlib.sha256(key.encode()).hexdigest()[:12]}"
    entries, unread = _entries(package, manifest, course_id, by_title)
    if not any("imscc" in str(namespace) for namespace in manifest.nsmap.values()):
        entries += _unlisted(package, course_id, {entry.path for entry in entries})
    check_count(len(entries))
    check_unpacked_size(package, [entry.path for entry in entries])
    items = (
        replace(_item(package, entry), section=entry.section, item_type=entry.described or "webcontent")
        for entry in entries
    )
    return Course(course_id, title, items, unread, ids_are_titles=by_title)


def _unlisted(package: Package, course_id: str, listed: set[str]) -> Iterator[_Entry]:
    """The other documents of a SCORM package or an LMS's own export, whose manifest is no cartridge's."""
    for path in sorted(path for path in package.members if is_document(path) and path not in listed):
        title = short_title(posixpath.splitext(posixpath.basename(path))[0])
        yield _Entry(f"{course_id}/{path}", title, path, None)


def _section(item: Element) -> str | None:
    """The folders of the outline above an item. Moodle calls a section without a name by its number."""
    titles = [plain_title(folder.findtext("{*}title") or "") for folder in item.iterancestors("{*}item")]
    return (
        short_title(" › ".join(title for title in reversed(titles) if title and not title.isdecimal()))
        or None
    )


def _entries(
    package: Package, manifest: Element, course_id: str, by_title: bool
) -> tuple[list[_Entry], list[tuple[str, InputError]]]:
    titles: dict[str, str] = {}
    outline: dict[str, Element] = {}
    for item in manifest.iterfind("{*}organizations//{*}item[@identifierref]"):
        titles.setdefault(item.get("identifierref", ""), plain_title(item.findtext("{*}title") or ""))
        outline.setdefault(item.get("identifierref", ""), item)
    resources = {
        entry.get("identifier", ""): entry for entry in manifest.iterfind("{*}resources/{*}resource")
    }
    # A resource with a variant is only the fallback for importers that cannot read the variant.
    for name, resource in list(resources.items()):
        variant = resource.find("{*}variant")
        preferred = name if variant is None else variant.get("identifierref", "")
        if preferred != name and preferred in resources and _described(resources[preferred]):
            kept = name if name in titles else preferred
            resources[kept] = resources[preferred]
            resources.pop(preferred if kept == name else name, None)
    entries: list[_Entry] = []
    unread = []
    taken: set[str] = set()
    uses: Counter[str] = Counter()
    for name in [
        *(name for name in titles if name in resources),
        *(name for name in resources if name not in titles),
    ]:
        resource = resources[name]
        described = _described(resource)
        inline = next(resource.iterchildren("{*}assignment", "{*}topic"), None) if described else None
        paths = [""] if inline is not None else list(_documents(package, resource, bool(described)))
        if not paths and (label := titles.get(name) or resource.get("href")):
            is_file = resource.get("type") == "webcontent"
            unread.append((identifier(label), no_document() if is_file else unread_activity()))
        for number, path in enumerate(paths):
            if path in taken:
                continue
            taken |= {path} - {""}
            filename = posixpath.basename(path)
            title = titles.get(name, "") if number == 0 else ""
            key = (title or filename) if by_title else name if number == 0 else f"{name}/{filename}"
            uses[key] += 1
            key += f"#{uses[key]}" if uses[key] > 1 else ""
            fallback = "" if described else posixpath.splitext(filename)[0]
            section = _section(outline[name]) if name in outline else None
            entries.append(_Entry(f"{course_id}/{key}", title or fallback, path, described, inline, section))
    return entries, unread


def _described(resource: Element) -> str | None:
    return match.lastgroup if (match := _DESCRIBED.match(resource.get("type", "")[:200])) else None


def _documents(package: Package, resource: Element, described: bool) -> Iterator[str]:
    """The main file first. A link to the web is never followed."""
    kind = resource.get("type", "")
    links = [resource.get("href", ""), *(file.get("href", "") for file in resource.iterfind("{*}file"))]
    base = "".join(
        element.get(_BASE, "") for element in [*reversed(list(resource.iterancestors())), resource]
    )
    for link in dict.fromkeys(link for link in links if link and not re.match(r"\w+:|//", base + link)):
        path = normal_path(base + link)
        if path not in package.members:
            path = normal_path(unquote(re.split("[?#]", base + link)[0]))
        # Canvas exports an assignment as associated content, next to its settings.
        is_page = kind.startswith("associatedcontent") and media.declared_type(path, None) == media.HTML
        if described and media.suffix(path) == ".xml":
            yield path
            return
        if is_page or (kind == "webcontent" and is_document(path)):
            yield path


def _item(package: Package, entry: _Entry) -> CourseItem:
    name, place = identifier(entry.external_id), identifier(entry.path or entry.title)
    if entry.inline is None and entry.path not in package.members:
        return CourseItem(
            name,
            entry.title,
            place,
            error=InputError("missing_file", "The cartridge lists it, but does not hold it."),
        )
    if not entry.described:
        # The members' dates are those of the export, not of the last change.
        return member_item(package, entry.path, name, entry.title, None)
    try:
        record = package.xml(entry.path) if entry.inline is None else entry.inline
    except InputError as error:
        return CourseItem(name, entry.title, place, error=error)
    if entry.described == "quiz":
        return CourseItem(name, entry.title, place, source=Source(quiz_to_html(record), media.HTML))
    text = record.find("{*}text")
    is_html = text is not None and text.get("texttype") == media.HTML
    source = Source(record.findtext("{*}text") or "", media.HTML if is_html else media.TEXT)
    return CourseItem(
        name, entry.title or short_title(record.findtext("{*}title") or ""), place, source=source
    )
