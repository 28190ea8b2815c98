"""Find out what a submission is, and send it to the module for its format."""

import re
from collections.abc import Callable
from importlib import import_module
from io import BytesIO
from types import ModuleType

from shared import limits, media
from shared.errors import InputError
from worker.extract import refusals
from worker.extract.blocks import Block, Source
from worker.extract.decoding import decode
from worker.extract.packages import Package

_NAMES = {media_type: entry.name for media_type, entry in media.FORMATS.items()}
_READABLE = f"Lesbar reads {', '.join(entry.name for entry in media.FORMATS.values() if entry.reader)}."
_ZIP = b"PK\x03\x04"
_OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
# A server may write a warning in front of a PDF. A text that only mentions the header has no object after it.
_PDF = re.compile(rb"(?s)(?:\xef\xbb\xbf)?\s{0,1000}%PDF-\d|(?!PK).{1,4096}?%PDF-\d\.\d.{1,200}?\d \d+ obj\b")
_OTHER_FILES = re.compile(
    rb"(?P<an_RTF_file>\{\\rtf)|(?P<an_image>\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*|RIFF....WEBP)"
    rb"|(?P<audio_or_video>ID3[\x02-\x04]|OggS\x00|RIFF....(?:WAVE|AVI )|\x00...ftyp|\x1aE\xdf\xa3)"
    rb"|(?P<an_archive>\x1f\x8b|Rar!\x1a|7z\xbc\xaf|PK\x05\x06)",
    re.DOTALL,
)
_OTHER_PACKAGES = {
    "xl/workbook.xml": "an Excel workbook",
    "Index/Document.iwa": "a Pages, Keynote or Numbers file",
    "META-INF/manifest.xml": "an OpenDocument file other than a text or slides",
}
_STARTS_AS_HTML = re.compile(
    r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|!--|(?:html|head|body|meta|p|div|h[1-6]|ul|ol|table)[\s>])",
    re.IGNORECASE,
)
_STARTS_AS_SUBTITLES = re.compile(r"\ufeff?\s*(?:WEBVTT\s|\d+\s+\d+:\d\d:\d\d[,.]\d+ *-->)")


def extract(source: Source, pause: Callable[[], None] = lambda: None) -> list[Block]:
    """A reader that can take long calls `pause` now and then, which may raise to stop it."""
    blocks = _blocks(source, pause)
    if sum(len(block.text) for block in blocks) > limits.MAX_TEXT_CHARACTERS:
        raise refusals.text_too_long()
    return blocks


def _blocks(source: Source, pause: Callable[[], None]) -> list[Block]:
    content, declared = source.content, media.declared_type(source.filename, source.media_type)
    if len(content) > limits.MAX_FILE_BYTES:
        raise refusals.file_too_large() if isinstance(content, bytes) else refusals.text_too_long()
    if isinstance(content, bytes):
        if _PDF.match(content):
            _check_label(declared, media.PDF)
            return _read(media.PDF, content, pause)
        if content.startswith(_ZIP):
            return _from_package(content, declared)
        _refuse_other_files(content, declared)
    if declared in _NAMES and declared not in media.TEXT_TYPES:
        if not content:
            raise InputError("empty_file", "The file is empty. Copy or upload it again.")
        raise _mislabelled(declared, "something else")
    _check_is_text(source, declared)
    text = decode(content)
    if declared in (None, media.TEXT) and _is_html(text):
        declared = media.HTML
    if declared in (None, media.TEXT) and _STARTS_AS_SUBTITLES.match(text[:200]):
        declared = media.VTT
    if declared in (None, media.TEXT):
        return _read(media.TEXT, text, source.line_kinds)
    return _read(declared, text)


def _reader(media_type: str) -> ModuleType:
    """Imported on first use, since a format's library can take a tenth of a second to load."""
    return import_module(f"worker.extract.{media.FORMATS[media_type].reader}")


def _read(media_type: str, *content: object) -> list[Block]:
    blocks: list[Block] = getattr(_reader(media_type), f"extract_{media.FORMATS[media_type].reader}")(
        *content
    )
    return blocks


def _is_html(text: str) -> bool:
    """An LMS may send its editor's content with no media type."""
    return bool(_STARTS_AS_HTML.match(text)) and text[-200:].rstrip().endswith(">")


def _check_is_text(source: Source, declared: str | None) -> None:
    if declared in media.ARCHIVE_TYPES:
        raise InputError("mislabelled_file", "The file is labelled as an archive, but is none.")
    # A table or program is text as well, but its prose would come out in pieces.
    other = isinstance(source.content, bytes) and media.suffix(source.filename) in media.OTHER_SUFFIXES
    if declared not in (None, *media.TEXT_TYPES) or (other and declared in (None, media.TEXT)):
        raise InputError("unsupported_type", f"This type of file is not supported. {_READABLE}")


def _from_package(content: bytes, declared: str | None) -> list[Block]:
    name = f"{_NAMES[declared]} file" if declared in _NAMES else "file"
    package = Package(BytesIO(content), name, is_document=True)
    for media_type, entry in media.FORMATS.items():
        if entry.container == "package" and _reader(media_type).recognises(package, declared == media_type):
            _check_label(declared, media_type)
            return _read(media_type, package)
    actual = next((other for path, other in _OTHER_PACKAGES.items() if path in package.members), None)
    if declared in _NAMES:
        raise _mislabelled(declared, actual or "a ZIP archive")
    if actual:
        raise InputError("unsupported_type", f"The file is {actual}. Export it as PDF. {_READABLE}")
    raise InputError("unsupported_type", "The file is a ZIP archive. Import it as a course, or unpack it.")


def _refuse_other_files(content: bytes, declared: str | None) -> None:
    if content.startswith(_OLE):
        if "EncryptedPackage".encode("utf-16-le") in content:
            raise refusals.password_protected("file")
        if any(name.encode("utf-16-le") in content for name in ("PowerPoint Document", "Workbook")):
            raise InputError("unsupported_type", f"The file is an old PowerPoint or Excel file. {_READABLE}")
        raise InputError("old_word_format", "The file is in Word's old .doc format. Save it as DOCX.")
    if other := _OTHER_FILES.match(content):
        actual = str(other.lastgroup).replace("_", " ")
        if declared in _NAMES:
            raise _mislabelled(declared, actual)
        raise InputError("unsupported_type", f"The file is {actual}. {_READABLE}")


def _check_label(declared: str | None, actual: str) -> None:
    if declared in _NAMES and declared != actual:
        raise _mislabelled(declared, _NAMES[actual])


def _mislabelled(declared: str, actual: str) -> InputError:
    return InputError(
        "mislabelled_file",
        f"The file is labelled as {_NAMES[declared]}, but its content is {actual}. "
        "Correct its name or media type.",
    )
