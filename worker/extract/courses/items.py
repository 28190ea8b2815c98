"""What a course archive delivers, whatever its layout."""

import hashlib
import html
import posixpath
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from shared import limits, media
from shared.errors import InputError
from worker.extract.blocks import Source
from worker.extract.cleaning import visible
from worker.extract.html import extract_html

_LONGEST_NAME = 200


@dataclass(frozen=True, slots=True)
class CourseItem:
    """It has a source or an error."""

    # The same in every export of the course.
    external_id: str
    title: str
    # Where a teacher finds it.
    path: str
    modified_at: datetime | None = None
    source: Source | None = None
    error: InputError | None = None
    # The title of the course's section that holds it.
    section: str | None = None
    # The LMS's word for it, such as 'page', 'quiz' or 'assign'.
    item_type: str | None = None
    # False also when its section or chapter is hidden.
    visible: bool = True
    # Its page in the LMS.
    url: str | None = None
    # Moodle's course module id. A book's chapters and an assignment's attachments share one.
    activity: str | None = None


@dataclass(frozen=True, slots=True)
class Course:
    # None for a ZIP of files, which does not say what course it is.
    course_id: str | None
    title: str
    # Read one at a time, in the course's order.
    items: Iterator[CourseItem]
    # The path of each thing that is passed over, and why.
    unread: Sequence[tuple[str, InputError]] = ()
    # Titles stand in for ids, so an id may name another item than in the export before.
    ids_are_titles: bool = False
    # For a backup of some activities only, their external ids. Their parts' ids go on with a slash.
    only: frozenset[str] | None = None


def identifier(text: str) -> str:
    """Fit to store. macOS decomposes the umlauts in file names, and Windows does not."""
    text = unicodedata.normalize("NFC", visible(text))
    if len(text) <= _LONGEST_NAME:
        return text
    return f"{text[: _LONGEST_NAME - 17]}~{hashlib.sha256(text.encode()).hexdigest()[:16]}"


def short_title(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(visible(text[:2000]).split()))[:_LONGEST_NAME]


def plain_title(text: str) -> str:
    """Moodle's names can be written in several languages too."""
    if "multilang" in text or "mlang" in text:
        text = " ".join(block.text for block in extract_html(f"<h1>{text[:1000]}</h1>"))
    return short_title(html.unescape(text[:2000]))


def is_hidden(path: str) -> bool:
    return any(
        (part.startswith((".", "~$")) and part != "..") or part == "__MACOSX" for part in path.split("/")
    )


def is_document(path: str) -> bool:
    """It may hold prose, whether or not Lesbar can read its format. Pictures and sound are passed over."""
    known = media.DOCUMENT_SUFFIXES.keys() | media.UNREADABLE_SUFFIXES | media.ARCHIVE_SUFFIXES.keys()
    return not is_hidden(path) and media.suffix(path) in known


def file_source(path: str, content: bytes) -> Source:
    filename = short_title(posixpath.basename(path)[-_LONGEST_NAME:])
    return Source(content, media.declared_type(path, None), filename)


def nested_archive() -> InputError:
    return InputError("nested_archive", "An archive inside an archive is not opened. Import it by itself.")


def no_document() -> InputError:
    return InputError("no_document", "It is not a text document.")


def unread_activity() -> InputError:
    return InputError("unread_activity", "Lesbar does not read this kind of activity.")


def check_count(count: int) -> None:
    if count > limits.MAX_COURSE_ITEMS:
        raise InputError("too_many_files", f"The course has over {limits.MAX_COURSE_ITEMS:,} documents.")
    if not count:
        raise InputError("no_documents", "The archive holds no page or document that Lesbar reads.")
