"""A Moodle backup, an IMS Common Cartridge or a ZIP of files, as one document per item."""

from typing import BinaryIO

from shared import limits, media
from shared.errors import InputError
from worker.extract.courses.cartridge import MANIFEST, read_cartridge
from worker.extract.courses.folder import read_folder
from worker.extract.courses.items import Course, CourseItem
from worker.extract.courses.moodle.backup import INDEX, read_backup
from worker.extract.courses.tarball import Tarball
from worker.extract.packages import Package
from worker.extract.refusals import megabytes

__all__ = ["Course", "CourseItem", "read_course"]

_ONE_DOCUMENT = frozenset(
    {"word/document.xml", "ppt/presentation.xml", "xl/workbook.xml", "mimetype", "h5p.json"}
)


def read_course(file: BinaryIO, filename: str | None = None) -> Course:
    """Raises InputError if the whole archive is unusable. The file must stay open while items are read."""
    if file.seek(0, 2) > limits.MAX_ARCHIVE_BYTES:
        raise InputError(
            "archive_too_large", f"The archive is larger than {megabytes(limits.MAX_ARCHIVE_BYTES)}."
        )
    file.seek(0)
    start = file.read(4)
    if start.startswith(b"\x1f\x8b"):
        return read_backup(Tarball(file))
    if not start.startswith(b"PK"):
        raise InputError("mislabelled_file", "The file is not a Moodle backup, a cartridge or a ZIP archive.")
    package = Package(file, "archive")
    if INDEX in package.members:
        return read_backup(package)
    if "moodle.xml" in package.members:
        raise InputError(
            "unsupported_type", "The backup is from Moodle 1.9. Restore it and back it up again."
        )
    if MANIFEST in package.members:
        try:
            return read_cartridge(package)
        except InputError as error:
            # Whatever an LMS wrote into the manifest of its own export, the ZIP still holds files.
            if error.code not in ("damaged_file", "no_documents") or media.suffix(filename) == ".imscc":
                raise
    if not _ONE_DOCUMENT.isdisjoint(package.members):
        raise InputError("mislabelled_file", "The file is one document, not an archive. Correct its name.")
    # Unpacked and packed again by hand, a backup has a folder above it. Its user data must stay unread.
    for name, reader in ((INDEX, read_backup), (MANIFEST, read_cartridge)):
        folder = next((path[: -len(name)] for path in package.members if path.endswith(f"/{name}")), None)
        if folder and (name == INDEX or media.suffix(filename) == ".imscc"):
            package.enter(folder)
            return reader(package)
    if media.suffix(filename) in (".mbz", ".imscc"):
        missing = INDEX if media.suffix(filename) == ".mbz" else MANIFEST
        raise InputError(
            "mislabelled_file", f"The archive has no {missing}. For a ZIP of files, name it .zip."
        )
    return read_folder(package, filename)
