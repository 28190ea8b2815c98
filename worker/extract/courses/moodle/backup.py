"""From a backup's members to the course's items, in three passes: the indexes, the records, the files."""

import mimetypes
import posixpath
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial

from shared import limits, media
from shared.errors import InputError
from worker.extract.blocks import Source
from worker.extract.courses.items import (
    Course,
    CourseItem,
    check_count,
    file_source,
    identifier,
    is_document,
    nested_archive,
    no_document,
    short_title,
)
from worker.extract.courses.moodle.activities import SINGLE_FILES, Page, activity_pages, grading_pages
from worker.extract.courses.moodle.course_texts import block_pages, course_pages, section_pages
from worker.extract.courses.moodle.files import Area, StoredFile, files_by_area, linked_paths
from worker.extract.courses.moodle.outline import COURSE_RECORD, Outline, Settings, Unit, member
from worker.extract.courses.moodle.questions import QuestionBank
from worker.extract.courses.moodle.records import field, parse_record
from worker.extract.courses.spool import Spool, Spooled
from worker.extract.courses.tarball import Tarball
from worker.extract.packages import Element, Package

INDEX = "moodle_backup.xml"
_FILE_INDEX, _QUESTIONS = "files.xml", "questions.xml"
_TEXT_BLOCK = re.compile(r"course/blocks/html_\d{1,10}/block\.xml")
_NO_WORDS = re.compile(r"<[^<>]*>|&nbsp;|@@PLUGINFILE@@[^\s<]*")
# They are their text, so one that has lost it stays an item with its history.
_ALWAYS_AN_ITEM = ("page", "label", "assign", "lesson")
# Their files are all that they hold, so an id or path need not name the area.
_FILE_HOLDERS = (*SINGLE_FILES, "folder", "imscp")


@dataclass(frozen=True, slots=True)
class _Text:
    """A page whose markup waits in the spool."""

    page: Page
    markup: Spooled
    has_words: bool
    links: set[str]


def read_backup(archive: Package | Tarball) -> Course:
    indexes = dict(
        archive.read_many(dict.fromkeys((INDEX, _FILE_INDEX, _QUESTIONS), limits.MAX_PART_BYTES).get)
    )
    information = _parsed(indexes.pop(INDEX, b"<none/>")).find("information")
    if information is None:
        raise InputError("mislabelled_file", f"The archive has no {INDEX}, so it is not a Moodle backup.")
    outline, spool, settings = Outline(information), Spool(), Settings()
    listing = _Listing(files_by_area(_parsed(indexes.pop(_FILE_INDEX, b"<none/>"))))
    texts = _texts(archive, _readers(outline, indexes.pop(_QUESTIONS, b"<none/>")), settings, spool)
    units = list(outline.units(settings, sorted(filter(_TEXT_BLOCK.fullmatch, texts))))
    for unit in units:
        listing.add(unit, texts)
    check_count(len(listing.entries))
    return Course(
        outline.course_id,
        outline.title,
        _items(archive, listing.entries, spool),
        listing.unread,
        only=frozenset(identifier(unit.item.external_id) for unit in units) if outline.is_part else None,
    )


def _parsed(content: bytes | InputError) -> Element:
    if isinstance(content, InputError):
        raise content
    return parse_record(content)


def _missing() -> InputError:
    return InputError("missing_file", "The backup lists it, but does not hold it.")


def _readers(outline: Outline, questions: bytes | InputError) -> dict[str, Callable[[Element], list[Page]]]:
    """By the member that each reads. No other record is opened."""

    @cache
    def parsed_bank() -> QuestionBank | InputError:
        try:
            return QuestionBank(_parsed(questions))
        except InputError as error:
            return error

    def bank() -> QuestionBank:
        """One that cannot be read fails the quizzes alone."""
        if isinstance(parsed := parsed_bank(), InputError):
            raise parsed
        return parsed

    readers: dict[str, Callable[[Element], list[Page]]] = {COURSE_RECORD: course_pages}
    readers |= {member(section, "section"): section_pages for section in outline.sections}
    for activity in outline.activities:
        module = field(activity, "modulename")
        readers[member(activity, "module")] = lambda _: []
        readers[member(activity, "grading")] = grading_pages
        readers[member(activity, module)] = partial(activity_pages, module=module, bank=bank)
    return readers


def _texts(
    archive: Package | Tarball,
    readers: dict[str, Callable[[Element], list[Page]]],
    settings: Settings,
    spool: Spool,
) -> dict[str, list[_Text] | InputError]:
    def limit_of(path: str) -> int | None:
        return limits.MAX_PART_BYTES if path in readers or _TEXT_BLOCK.fullmatch(path) else None

    texts: dict[str, list[_Text] | InputError] = {}
    for path, content in archive.read_many(limit_of):
        try:
            record = _parsed(content)
            pages = readers.get(path, block_pages)(record)
        except InputError as error:
            texts[path] = error.with_traceback(None)
            continue
        settings.note(path, record)
        texts[path] = [
            _Text(
                replace(page, markup=""),
                spool.put(page.markup.encode(errors="replace")),
                any(map(str.isalnum, _NO_WORDS.sub("", page.markup))),
                linked_paths(page.markup),
            )
            for page in pages
        ]
    return texts


class _Listing:
    """Collects each item with where its content waits, and what is passed over."""

    def __init__(self, files: dict[Area, list[StoredFile]]) -> None:
        self.entries: list[tuple[CourseItem, Spooled | StoredFile | None]] = []
        self.unread: list[tuple[str, InputError]] = []
        self._files = files

    def add(self, unit: Unit, texts: dict[str, list[_Text] | InputError]) -> None:
        before, base = len(self.entries) + len(self.unread), unit.item
        for number, path in enumerate(unit.records):
            own = texts.get(path, [] if number else _missing())
            if isinstance(own, InputError):
                name = base.external_id + (f"/{posixpath.basename(path)}" if number else "")
                self._enter(replace(base, external_id=name, error=own), None)
            else:
                for text in own:
                    self._text(base, text)
        if base.activity and len(self.entries) + len(self.unread) == before:
            self._pass_over(
                f"{base.title} ({base.item_type})", InputError("no_text", "It has no text of its own.")
            )

    def _text(self, base: CourseItem, text: _Text) -> None:
        page = text.page
        item = replace(
            base,
            external_id=base.external_id + page.id_suffix,
            title=": ".join(filter(None, (base.title, page.title))),
            path="/".join(filter(None, (base.path, page.title))),
            modified_at=page.modified_at,
            visible=base.visible and page.visible,
            url=base.url and base.url + page.query,
        )
        if text.has_words or (base.item_type in _ALWAYS_AN_ITEM and not page.id_suffix):
            self._enter(item, text.markup)
        if page.unread:
            self._pass_over(f"{base.title} ({base.item_type})", page.unread)
        self._embedded(item, text)
        for area in page.attached:
            self._attached(base, area)

    def _embedded(self, item: CourseItem, text: _Text) -> None:
        """A file that the text no longer links to stays in its area, out of a learner's reach."""
        found = {
            (file.path, file.member): file
            for area in text.page.embedded
            for file in self._files.get(area, [])
        }
        for file in found.values():
            if is_document(file.path):
                self._file(replace(item, visible=item.visible and file.path in text.links), "/linked", file)
            elif file.path in text.links and not _is_picture(file.path):
                self._pass_over(item.path + file.path, no_document())
        for path in sorted(text.links - {path for path, _ in found}):
            if is_document(path):
                self._pass_over(item.path + path, _missing())

    def _attached(self, base: CourseItem, area: Area) -> None:
        files = self._files.get(area, [])
        documents = [file for file in files if is_document(file.path)]
        if base.item_type in SINGLE_FILES and len(documents) == 1:
            # It keeps its history when it is replaced under another name.
            file = documents.pop()
            self._enter(replace(base, path=base.path + file.path, modified_at=file.modified_at), file)
        for file in documents:
            self._file(base, "" if base.item_type in _FILE_HOLDERS else "/attached", file)
        for file in files:
            if not is_document(file.path):
                self._pass_over(base.path + file.path, no_document())

    def _file(self, holder: CourseItem, folder: str, file: StoredFile) -> None:
        item = replace(
            holder,
            external_id=holder.external_id + folder + file.path,
            title=f"{holder.title}: {posixpath.basename(file.path)}",
            path=holder.path + file.path,
            modified_at=file.modified_at,
        )
        self._enter(item, file)

    def _enter(self, item: CourseItem, content: Spooled | StoredFile | None) -> None:
        name, title, path = identifier(item.external_id), short_title(item.title), identifier(item.path)
        self.entries.append((replace(item, external_id=name, title=title, path=path), content))
        check_count(len(self.entries))

    def _pass_over(self, path: str, cause: InputError) -> None:
        if len(self.unread) < limits.MAX_ARCHIVE_MEMBERS:
            self.unread.append((identifier(path), cause))


def _is_picture(path: str) -> bool:
    return mimetypes.types_map.get(media.suffix(path), "").startswith("image/") or path.endswith(".webp")


def _items(
    archive: Package | Tarball, entries: list[tuple[CourseItem, Spooled | StoredFile | None]], spool: Spool
) -> Iterator[CourseItem]:
    wanted = {file.member: limits.MAX_FILE_BYTES for _, file in entries if isinstance(file, StoredFile)}
    stored = {
        path: content if isinstance(content, InputError) else spool.put(content)
        for path, content in (archive.read_many(wanted.get) if wanted else ())
    }
    for item, content in entries:
        if content is None:
            yield item
        elif isinstance(content, Spooled):
            yield replace(item, source=Source(spool.get(content).decode(), media.HTML))
        elif isinstance(place := stored.get(content.member, _missing()), InputError):
            yield replace(item, error=place)
        elif media.is_course_archive(content.path, None):
            yield replace(item, error=nested_archive())
        else:
            yield replace(item, source=file_source(content.path, spool.get(place)))
