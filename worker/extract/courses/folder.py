"""A ZIP of files. A file's path is its identity, and its folder is its section."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import PurePosixPath, PureWindowsPath

from shared import limits, media
from shared.errors import InputError
from worker.extract.courses.items import (
    Course,
    CourseItem,
    check_count,
    file_source,
    identifier,
    is_document,
    is_hidden,
    nested_archive,
    no_document,
    short_title,
)
from worker.extract.packages import Package, unpacks_too_large


def read_folder(package: Package, filename: str | None) -> Course:
    paths = sorted(path for path in package.members if is_document(path))
    check_count(len(paths))
    check_unpacked_size(package, paths)

    def items() -> Iterator[CourseItem]:
        for path in paths:
            item = member_item(package, path, path, PurePosixPath(path).stem, _modified(package, path))
            folder = short_title(" › ".join(path.split("/")[:-1]))
            yield replace(item, section=folder or None, item_type="file")

    others = sorted(path for path in package.members if not is_document(path) and not is_hidden(path))
    unread = [(identifier(path), no_document()) for path in others]
    return Course(None, short_title(PureWindowsPath(filename or "").stem), items(), unread)


def check_unpacked_size(package: Package, paths: Iterable[str]) -> None:
    """A member that is too large by itself fails alone, unread."""
    sizes = (package.members[path].file_size for path in paths if path in package.members)
    if sum(size for size in sizes if size <= limits.MAX_FILE_BYTES) > limits.MAX_UNPACKED_BYTES:
        raise unpacks_too_large()


def member_item(
    package: Package, path: str, external_id: str, title: str, modified_at: datetime | None
) -> CourseItem:
    item = CourseItem(identifier(external_id), short_title(title), identifier(path), modified_at)
    if media.is_course_archive(path, None):
        return replace(item, error=nested_archive())
    try:
        return replace(item, source=file_source(path, package.read(path, limits.MAX_FILE_BYTES)))
    except InputError as error:
        return replace(item, error=error)


def _modified(package: Package, path: str) -> datetime | None:
    """ZIP keeps no time zone. Its first year stands for no date at all."""
    written = package.members[path].date_time
    try:
        return datetime(*written, tzinfo=UTC) if written[0] > 1980 else None
    except ValueError:
        return None
