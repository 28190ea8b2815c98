"""What a course archive delivers, whatever its layout."""

import hashlib
import posixpath
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from shared import limits, media
from shared.errors import InputError
from worker.extract.blocks import Source
from worker.extract.cleaning import visible

_LONGEST_NAME = 200


@dataclass(frozen=True, slots=True)
class CourseItem:
    """It has a source or an error."""

    # The same in every export of the course.
    external_id: str
    title: str
    modified_at: datetime | None = None
    source: Source | None = None
    error: InputError | None = None


@dataclass(frozen=True, slots=True)
class Course:
    # None for a ZIP of files, which does not say what course it is.
    course_id: str | None
    title: str
    # Read one at a time, in the course's order.
    items: Iterator[CourseItem]


def identifier(text: str) -> str:
    """Fit to store. macOS decomposes the umlauts in file names, and Windows does not."""
    text = unicodedata.normalize("NFC", visible(text[:2000]))
    if len(text) <= _LONGEST_NAME:
        return text
    return f"{text[: _LONGEST_NAME - 17]}~{hashlib.sha256(text.encode()).hexdigest()[:16]}"


def short_title(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(visible(text[:2000]).split()))[:_LONGEST_NAME]


def is_document(path: str) -> bool:
    """It may hold prose, whether or not Lesbar can read its format. Pictures and sound are passed over."""
    hidden = any(
        (part.startswith((".", "~$")) and part != "..") or part == "__MACOSX" for part in path.split("/")
    )
    known = media.DOCUMENT_SUFFIXES.keys() | media.UNREADABLE_SUFFIXES | media.ARCHIVE_SUFFIXES.keys()
    return not hidden and media.suffix(path) in known


def file_item(
    external_id: str, title: str, modified_at: datetime | None, path: str, content: bytes | InputError
) -> CourseItem:
    name, title = identifier(external_id), short_title(title)
    if isinstance(content, InputError):
        return CourseItem(name, title, modified_at, error=content)
    filename = short_title(posixpath.basename(path)[-_LONGEST_NAME:])
    return CourseItem(name, title, modified_at, Source(content, media.declared_type(path, None), filename))


def nested_archive() -> InputError:
    return InputError("nested_archive", "An archive inside an archive is not opened. Import it by itself.")


def check_count(count: int) -> None:
    if count > limits.MAX_COURSE_ITEMS:
        raise InputError("too_many_files", f"The course has over {limits.MAX_COURSE_ITEMS:,} documents.")
    if not count:
        raise InputError("no_documents", "The archive holds no page or document that Lesbar reads.")
