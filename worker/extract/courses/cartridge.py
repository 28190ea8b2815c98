"""An IMS Common Cartridge, versions 1.0 to 1.3: web content, assignments and discussion prompts."""

import hashlib
import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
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
from worker.extract.packages import Element, Package, normal_path

MANIFEST = "imsmanifest.xml"
_BASE = "{http://www.w3.org/XML/1998/namespace}base"
# Their text stands in an XML file with a <title> and a <text>.
_DESCRIBED = ("assignment_xmlv", "imsdt_xmlv")
# Moodle draws every identifier anew for each export, so there titles must do.
_DRAWN_BY_MOODLE = re.compile(r"M_[0-9A-F]{8}")
# Anything shorter, such as 'cctd0001', is shared by many cartridges.
_UNIQUE_LENGTH = 16


@dataclass(frozen=True, slots=True)
class _Entry:
    external_id: str
    title: str
    path: str
    # It is an assignment or a discussion prompt, which the manifest itself may hold.
    described: bool
    inline: Element | None = None


def read_cartridge(package: Package) -> Course:
    manifest = package.xml(MANIFEST)
    title = short_title(manifest.findtext("{*}metadata/{*}lom/{*}general/{*}title/{*}string") or "")
    title = title or short_title(manifest.findtext("{*}organizations/{*}organization/{*}title") or "")
    name = manifest.get("identifier", "")
    by_title = bool(_DRAWN_BY_MOODLE.fullmatch(name))
    key = title if by_title else name if len(name) >= _UNIQUE_LENGTH else f"{name} {title}"
    course_id = f"cartridge-{hashlib.sha256(key.encode()).hexdigest()[:12]}"
    entries, unread = _entries(package, manifest, course_id, by_title)
    check_count(len(entries))
    check_unpacked_size(package, [entry.path for entry in entries])
    items = (_item(package, entry) for entry in entries)
    return Course(course_id, title, items, unread, ids_are_titles=by_title)


def _entries(
    package: Package, manifest: Element, course_id: str, by_title: bool
) -> tuple[list[_Entry], list[tuple[str, InputError]]]:
    titles: dict[str, str] = {}
    for item in manifest.iterfind("{*}organizations//{*}item[@identifierref]"):
        titles.setdefault(item.get("identifierref", ""), plain_title(item.findtext("{*}title") or ""))
    resources = {
        entry.get("identifier", ""): entry for entry in manifest.iterfind("{*}resources/{*}resource")
    }
    # A resource with a variant is only the fallback for importers that cannot read the variant.
    for name, resource in list(resources.items()):
        variant = resource.find("{*}variant")
        preferred = name if variant is None else variant.get("identifierref", "")
        if preferred != name and preferred in resources and _is_described(resources[preferred]):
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
        described = _is_described(resource)
        inline = next(resource.iterchildren("{*}assignment", "{*}topic"), None) if described else None
        paths = [""] if inline is not None else list(_documents(package, resource, described))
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
            entries.append(_Entry(f"{course_id}/{key}", title or fallback, path, described, inline))
    return entries, unread


def _is_described(resource: Element) -> bool:
    return str(resource.get("type")).startswith(_DESCRIBED)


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
    text = record.find("{*}text")
    is_html = text is not None and text.get("texttype") == media.HTML
    source = Source(record.findtext("{*}text") or "", media.HTML if is_html else media.TEXT)
    return CourseItem(
        name, entry.title or short_title(record.findtext("{*}title") or ""), place, source=source
    )
