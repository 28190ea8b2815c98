"""ZIP and XML from strangers: sizes are bounded, entities are not resolved, and nothing is fetched."""

import posixpath
import zipfile
import zlib
from collections.abc import Callable, Iterator
from typing import IO, NamedTuple, TypeAlias

from lxml import etree

from shared import limits
from shared.errors import InputError
from worker.extract import refusals

Element: TypeAlias = etree._Element

_ENCRYPTED = 0x1
_BROKEN = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)
_DIRECTORY_END = b"PK\x05\x06"
_DIRECTORY_ENTRY_BYTES = 400
# All that is read of one document, such as its slides or chapters, counted in parts of the largest size.
_MOST_PARTS = 2


class Relationship(NamedTuple):
    """From one part of a DOCX or PPTX to another. `kind` is the last word of its type."""

    kind: str
    path: str


class Package:
    """A ZIP file. Members are only ever read into memory, never written out by their names."""

    def __init__(self, file: IO[bytes], name: str, is_document: bool = False) -> None:
        self.name = name
        self._is_document = is_document
        file.seek(max(0, file.seek(0, 2) - 2**16 - 22))
        _, found, record = file.read().rpartition(_DIRECTORY_END)
        if not found or len(record) < 18:
            raise refusals.truncated(name)
        # Checked before zipfile makes an object of every entry.
        count, size = int.from_bytes(record[6:8], "little"), int.from_bytes(record[8:12], "little")
        if count > limits.MAX_ARCHIVE_MEMBERS or size > limits.MAX_ARCHIVE_MEMBERS * _DIRECTORY_ENTRY_BYTES:
            raise too_many_members()
        try:
            self._zip = zipfile.ZipFile(file)
        except _BROKEN:
            raise refusals.damaged(name) from None
        self.members: dict[str, zipfile.ZipInfo] = {}
        # Of two members with one path the last counts, as in other programs. A course keeps both.
        for position, info in reversed(list(enumerate(self._zip.infolist(), 1))):
            if not info.is_dir():
                path = normal_path(_name(info))
                stem, suffix = posixpath.splitext(path)
                self.members[f"{stem} ({position}){suffix}" if path in self.members else path] = info
        if len(self.members) > limits.MAX_ARCHIVE_MEMBERS:
            raise too_many_members()
        self._unpacked = 0

    def read(self, path: str, limit: int = limits.MAX_PART_BYTES) -> bytes:
        info = self.members.get(path)
        if info is None:
            raise refusals.damaged(self.name)
        if info.flag_bits & _ENCRYPTED:
            raise refusals.password_protected(self.name)
        # The other methods unpack a whole chunk at once, however large it grows.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError("unsupported_type", f"The {self.name} is packed in an unusual way. Use Deflate.")
        if info.file_size > limit:
            raise part_too_large(limit)
        self._unpacked += info.file_size
        if self._unpacked > limits.MAX_UNPACKED_BYTES:
            raise unpacks_too_large()
        if self._is_document and self._unpacked > (most := _MOST_PARTS * limits.MAX_PART_BYTES):
            raise InputError("unpacked_too_large", f"The file unpacks to over {refusals.megabytes(most)}.")
        try:
            with self._zip.open(info) as member:
                return member.read(limit + 1)
        except _BROKEN:
            raise refusals.damaged(self.name) from None

    def read_many(self, limit_of: Callable[[str], int | None]) -> Iterator[tuple[str, bytes | InputError]]:
        """The members to which `limit_of` gives a size limit. One that cannot be read fails alone."""
        for path in self.members:
            if limit := limit_of(path):
                try:
                    yield path, self.read(path, limit)
                except InputError as error:
                    yield path, error

    def enter(self, folder: str) -> None:
        """From now on, paths start inside that folder."""
        inside = {path: info for path, info in self.members.items() if path.startswith(folder)}
        self.members = {path.removeprefix(folder): info for path, info in inside.items()}

    def xml(self, path: str) -> Element:
        return parse_xml(self.read(path), self.name)

    def links(self, path: str) -> list[tuple[str, Relationship]]:
        """What one part points to, each with its id."""
        folder, name = posixpath.split(path)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        return [
            (
                entry.get("Id", ""),
                Relationship(
                    entry.get("Type", "").rpartition("/")[2],
                    normal_path(posixpath.join(folder, entry.get("Target", ""))),
                ),
            )
            for entry in (self.xml(listing) if listing in self.members else ())
        ]


def _name(info: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 names without saying so; Windows writes the DOS code page."""
    if info.flag_bits & 0x800:
        return info.filename
    try:
        return info.filename.encode("cp437").decode()
    except UnicodeError:
        return info.filename


def normal_path(path: str) -> str:
    return posixpath.normpath(path.replace("\\", "/")).lstrip("/")


def too_many_members() -> InputError:
    return InputError("too_many_files", f"The archive holds over {limits.MAX_ARCHIVE_MEMBERS:,} files.")


def unpacks_too_large() -> InputError:
    size = refusals.megabytes(limits.MAX_UNPACKED_BYTES)
    return InputError("unpacked_too_large", f"The archive unpacks to over {size}. Send it in parts.")


def part_too_large(limit: int) -> InputError:
    if limit == limits.MAX_FILE_BYTES:
        return refusals.file_too_large()
    return InputError(
        "unpacked_too_large", f"A part of the file unpacks to over {refusals.megabytes(limit)}."
    )


def check_markup_size(data: bytes) -> None:
    """A tree takes about 200 bytes for each element and attribute."""
    if data.count(b"<") - data.count(b"</") + data.count(b"=") > limits.MAX_MARKUP_NODES:
        raise refusals.too_complex(f"has over {limits.MAX_MARKUP_NODES:,} elements and attributes")


def parse_xml(data: bytes, name: str) -> Element:
    check_markup_size(data)
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True, huge_tree=True
    )
    try:
        root = etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        if "amplification" in error.msg or "entity" in error.msg.lower():
            raise _declares_entities(name) from None
        raise refusals.nested_too_deep() if "depth" in error.msg else refusals.damaged(name) from None
    declarations = root.getroottree().docinfo.internalDTD
    if declarations is not None and any(True for _ in declarations.iterentities()):
        raise _declares_entities(name)
    etree.strip_elements(root, etree.Entity, with_tail=False)
    return root


def _declares_entities(name: str) -> InputError:
    return InputError("damaged_file", f"The {name} uses XML entities, which Lesbar does not resolve.")
