"""The kinds of file that Lesbar reads, and how their names and media types tell them apart."""

from dataclasses import dataclass
from pathlib import PureWindowsPath
from typing import Literal

TEXT = "text/plain"
HTML = "text/html"
MARKDOWN = "text/markdown"
CONLLU = "text/x-conllu"
DOCX = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
ODT = "application/vnd.oasis.opendocument.text"
PDF = "application/pdf"
PPTX = "application/vnd.openxmlformats-officedocument.presentationml.presentation"
ODP = "application/vnd.oasis.opendocument.presentation"
EPUB = "application/epub+zip"
H5P = "application/zip.h5p"
SRT = "application/x-subrip"
VTT = "text/vtt"

MOODLE_BACKUP = "application/vnd.moodle.backup"
CARTRIDGE = "application/vnd.ims.imsccv1p1"
ZIP = "application/zip"


@dataclass(frozen=True, slots=True)
class Format:
    name: str
    suffixes: tuple[str, ...]
    # Text can arrive as a string; a package is a ZIP file.
    container: Literal["text", "package", "pdf"]
    # The module of worker/extract whose `extract_<reader>` reads it.
    reader: str = ""


FORMATS = {
    TEXT: Format("plain text", (".txt", ".text"), "text", "plain"),
    HTML: Format("HTML", (".html", ".htm", ".xhtml"), "text", "html"),
    MARKDOWN: Format("Markdown", (".md", ".markdown"), "text", "markdown"),
    CONLLU: Format("CoNLL-U", (".conllu",), "text"),
    DOCX: Format("DOCX", (".docx", ".docm", ".dotx"), "package", "docx"),
    ODT: Format("ODT", (".odt", ".ott"), "package", "odt"),
    PDF: Format("PDF", (".pdf",), "pdf", "pdf"),
    PPTX: Format("PPTX", (".pptx", ".pptm", ".ppsx", ".potx"), "package", "pptx"),
    ODP: Format("ODP", (".odp", ".otp"), "package", "odp"),
    EPUB: Format("EPUB", (".epub",), "package", "epub"),
    H5P: Format("H5P", (".h5p",), "package", "h5p"),
    SRT: Format("SRT", (".srt",), "text", "subtitles"),
    VTT: Format("WebVTT", (".vtt",), "text", "subtitles"),
}
TEXT_TYPES = tuple(media_type for media_type, entry in FORMATS.items() if entry.container == "text")
DOCUMENT_TYPES = tuple(FORMATS)
DOCUMENT_SUFFIXES = {suffix: media_type for media_type, entry in FORMATS.items() for suffix in entry.suffixes}
ARCHIVE_TYPES = (MOODLE_BACKUP, CARTRIDGE, ZIP)
ARCHIVE_SUFFIXES = {".mbz": MOODLE_BACKUP, ".imscc": CARTRIDGE, ".zip": ZIP}
# Teachers put prose into these too, so a folder or course reports them rather than passing over them.
UNREADABLE_SUFFIXES = frozenset({".doc", ".rtf", ".pages", ".ppt"})
# Refused even where the bytes would pass for text.
OTHER_SUFFIXES = UNREADABLE_SUFFIXES | {
    f".{name}"
    for name in ("csv", "tsv", "json", "xml", "svg", "tex", "js", "css", "py", "xls", "fodt", "mht")
}

_ALIASES = {
    "application/xhtml+xml": HTML,
    "text/x-markdown": MARKDOWN,
    "application/x-pdf": PDF,
    "application/x-srt": SRT,
    "text/srt": SRT,
    "application/x-zip-compressed": ZIP,
    "application/x-zip": ZIP,
    "application/vnd.ims.imsccv1p2": CARTRIDGE,
    "application/vnd.ims.imsccv1p3": CARTRIDGE,
}
# Clients send these for whatever they do not know.
_VAGUE = frozenset({"", "application/octet-stream", "binary/octet-stream", TEXT, ZIP})


def suffix(filename: str | None) -> str:
    """In lower case, with its dot. Browsers on Windows may send a whole path."""
    return PureWindowsPath(filename or "").suffix.lower()


def declared_type(filename: str | None, media_type: str | None) -> str | None:
    """What the sender says that a file is: its media type or, where that is vague or unknown, its suffix."""
    stated = (media_type or "").partition(";")[0].strip().lower()
    stated = _ALIASES.get(stated, stated)
    if stated in DOCUMENT_TYPES + ARCHIVE_TYPES and stated not in _VAGUE:
        return stated
    if by_name := (DOCUMENT_SUFFIXES | ARCHIVE_SUFFIXES).get(suffix(filename)):
        return by_name
    return None if not stated or stated.endswith("/octet-stream") else stated


def is_course_archive(filename: str | None, media_type: str | None) -> bool:
    return declared_type(filename, media_type) in ARCHIVE_TYPES
