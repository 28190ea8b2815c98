"""Find out what a submission is, and send it to the module for its format."""

import re
from collections.abc import Callable
from io import BytesIO

from shared import limits, media
from shared.errors import InputError
from worker.extract import refusals
from worker.extract.blocks import Block, Source
from worker.extract.decoding import decode
from worker.extract.docx import extract_docx
from worker.extract.html import extract_html
from worker.extract.markdown import extract_markdown
from worker.extract.odt import extract_odt
from worker.extract.packages import Package
from worker.extract.plain import extract_plain

_NAMES = {
    media.TEXT: "plain text",
    media.HTML: "HTML",
    media.MARKDOWN: "Markdown",
    media.CONLLU: "CoNLL-U",
    media.DOCX: "DOCX",
    media.ODT: "ODT",
    media.PDF: "PDF",
}
_READABLE = "Lesbar reads plain text, HTML, Markdown, DOCX, ODT and PDF."
_ZIP = b"PK\x03\x04"
_OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_PDF = re.compile(rb"(?:\xef\xbb\xbf)?\s{0,1000}%PDF-\d")
_OTHER_FILES = re.compile(
    rb"(?P<an_RTF_file>\{\\rtf)|(?P<an_image>\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*|RIFF....WEBP)"
    rb"|(?P<audio_or_video>ID3[\x02-\x04]|OggS\x00|RIFF....(?:WAVE|AVI )|\x00...ftyp|\x1aE\xdf\xa3)"
    rb"|(?P<an_archive>\x1f\x8b|Rar!\x1a|7z\xbc\xaf|PK\x05\x06)",
    re.DOTALL,
)
_OTHER_PACKAGES = {
    "ppt/presentation.xml": "a PowerPoint presentation",
    "xl/workbook.xml": "an Excel workbook",
    "META-INF/container.xml": "an e-book",
    "Index/Document.iwa": "a Pages, Keynote or Numbers file",
    "META-INF/manifest.xml": "an OpenDocument file other than a text",
}
_STARTS_AS_HTML = re.compile(
    r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|!--|(?:html|head|body|meta|p|div|h[1-6]|ul|ol|table)[\s>])",
    re.IGNORECASE,
)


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
            # Imported here, since pdfminer takes a tenth of a second to load.
            from worker.extract.pdf import extract_pdf

            return extract_pdf(content, pause)
        if content.startswith(_ZIP):
            return _from_package(content, declared)
        _refuse_other_files(content, declared)
    if declared in (media.DOCX, media.ODT, media.PDF):
        if not content:
            raise InputError("empty_file", "The file is empty. Copy or upload it again.")
        raise _mislabelled(declared, "something else")
    _check_is_text(source, declared)
    text = decode(content)
    if declared == media.HTML or (declared != media.MARKDOWN and _is_html(text)):
        return extract_html(text)
    if len(text) > limits.MAX_TEXT_CHARACTERS:
        text = _without_pictures(text) if declared == media.MARKDOWN else text
        if len(text) > limits.MAX_TEXT_CHARACTERS:
            raise refusals.text_too_long()
    return extract_markdown(text) if declared == media.MARKDOWN else extract_plain(text, source.line_kinds)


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


def _without_pictures(markdown: str) -> str:
    return re.sub(r"data:image/[\w+.-]{1,20};base64,[\w+/=]+", "data:", markdown)


def _from_package(content: bytes, declared: str | None) -> list[Block]:
    package = Package(BytesIO(content), f"{_NAMES[declared]} file" if declared in _NAMES else "file")
    if "mimetype" in package.members and package.read("mimetype").startswith(media.ODT.encode()):
        _check_label(declared, media.ODT)
        return extract_odt(package)
    if any(path.startswith("word/") for path in package.members) and "[Content_Types].xml" in package.members:
        _check_label(declared, media.DOCX)
        return extract_docx(package)
    if declared == media.ODT and "content.xml" in package.members and "mimetype" not in package.members:
        return extract_odt(package)
    if declared == media.DOCX and "word/document.xml" in package.members:
        return extract_docx(package)
    actual = next((name for path, name in _OTHER_PACKAGES.items() if path in package.members), None)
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
