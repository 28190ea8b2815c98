import io
import re
import zipfile
from pathlib import Path

import pytest

from benchmarks.documents import WRITERS, Text, docx, epub, h5p, odp, odt, pdf, pptx, stream, zipped
from shared import limits, media
from shared.errors import InputError
from worker.extract.blocks import Source
from worker.extract.formats import extract

SAMPLES = Path(__file__).parent / "samples"
DOCX, ODT, PDF = (
    (SAMPLES / name).read_bytes() for name in ("09_worksheet.docx", "10_worksheet.odt", "11_reading_text.pdf")
)
OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500)
MANIFEST = '<m xmlns="urn:oasis:names:tc:opendocument:xmlns:manifest:1.0"><a><encryption-data/></a></m>'


def scan(*text):
    picture = stream(b"\0", b"/Subtype/Image/Width 1/Height 1")
    return pdf([[*text, b"595 0 0 842 0 0 cm /I Do"]], b"/XObject<</I 3 0 R>>", [picture])


def word_file(document):
    return zipped({"[Content_Types].xml": "<Types/>", "word/document.xml": document})


def with_password(package):
    return re.sub(rb"(PK\x01\x02....).", lambda entry: entry[1] + b"\x01", package, flags=re.DOTALL)


def h5p_file(content):
    return zipped({"h5p.json": "{}", "content/content.json": content})


def bomb():
    return bytes(limits.MAX_PART_BYTES + 1)


CUE = "1\n00:00:01,000 --> 00:00:02,000\n"
LOCKED_CHAPTER = {"META-INF/encryption.xml": '<a><CipherReference URI="book/1.xhtml"/></a>'}
CASES = {
    "scan": (scan, "a.pdf", "scanned_pdf"),
    "scan with a stamp": (lambda: scan(Text(60, 820, "Gescannt am 3.5.")), "a.pdf", "scanned_pdf"),
    "half a PDF": (lambda: PDF[:9000], "a.pdf", "truncated_file"),
    "half a DOCX": (lambda: DOCX[:9000], "a.docx", "truncated_file"),
    "half an ODT": (lambda: ODT[:900], "a.odt", "truncated_file"),
    "no pages": (lambda: b"%PDF-1.4\nnothing\n%%EOF", "a.pdf", "damaged_file"),
    "broken XML": (lambda: docx("<w:p>"), "a.docx", "damaged_file"),
    "nothing": (lambda: b"", "a.docx", "empty_file"),
    "PDF as DOCX": (lambda: PDF, "a.docx", "mislabelled_file"),
    "DOCX as text": (lambda: DOCX, "a.txt", "mislabelled_file"),
    "text as PDF": (lambda: b"Hallo!", "a.pdf", "mislabelled_file"),
    "picture as PDF": (lambda: b"\x89PNG\r\n", "a.pdf", "mislabelled_file"),
    "old Word": (lambda: OLE, "a.doc", "old_word_format"),
    "old Word as DOCX": (lambda: OLE, "a.docx", "old_word_format"),
    "locked DOCX": (lambda: OLE + "EncryptedPackage".encode("utf-16-le"), "a.docx", "password_protected"),
    "locked ODT": (
        lambda: zipped({"mimetype": media.ODT, "META-INF/manifest.xml": MANIFEST}),
        "a.odt",
        "password_protected",
    ),
    "workbook": (lambda: zipped({"xl/workbook.xml": ""}), "a.xlsx", "unsupported_type"),
    "RTF": (lambda: b"{\\rtf1 Hallo}", "a.rtf", "unsupported_type"),
    "table": (lambda: b"a;b", "a.csv", "unsupported_type"),
    "program": (lambda: bytes(range(128)) * 9, None, "unsupported_type"),
    "large file": (lambda: bytes(limits.MAX_FILE_BYTES + 1), "a.pdf", "file_too_large"),
    "long text": (lambda: "a" * (limits.MAX_TEXT_CHARACTERS + 1), None, "text_too_long"),
    "long ODT": (
        lambda: odt(f"<text:p>{'a' * (limits.MAX_TEXT_CHARACTERS + 1)}</text:p>"),
        None,
        "text_too_long",
    ),
    "many lines": (lambda: "a\n" * (limits.MAX_LINES + 1), None, "too_many_passages"),
    "many pages": (lambda: pdf([[]] * (limits.MAX_PDF_PAGES + 1)), None, "too_many_pages"),
    "ZIP bomb": (lambda: word_file(bytes(limits.MAX_PART_BYTES + 1)), None, "unpacked_too_large"),
    "PDF bomb": (lambda: pdf([[bytes(limits.MAX_PART_BYTES + 1)]]), None, "unpacked_too_large"),
    "crowded page": (lambda: pdf([[b"0 0 m 1 1 l S " * 1_300_000]]), None, "too_complex"),
    "many elements": (lambda: docx("<a/>" * (limits.MAX_MARKUP_NODES + 1)), None, "too_complex"),
    "deep HTML": (lambda: "<div>" * 5000 + "Hallo!", "a.html", "too_complex"),
    "deep Markdown": (lambda: "> " * 500 + "Hallo!", "a.md", "too_complex"),
    "deep DOCX": (lambda: docx("<w:sdt>" * 5000 + "</w:sdt>" * 5000), None, "too_complex"),
    "deep ODT": (lambda: odt("<text:list>" * 500 + "</text:list>" * 500), None, "too_complex"),
    "slide missing": (lambda: pptx([""], {"ppt/_rels/presentation.xml.rels": "<a/>"}), None, "damaged_file"),
    "broken slide": (lambda: pptx(["<p:sp>"]), "a.pptx", "damaged_file"),
    "PPTX bomb": (lambda: pptx([""], {"ppt/slides/slide1.xml": bomb()}), None, "unpacked_too_large"),
    "deep PPTX": (lambda: pptx(["<p:grpSp><p:nvGrpSpPr/>" * 500 + "</p:grpSp>" * 500]), None, "too_complex"),
    "deep ODP": (
        lambda: odp(f"<draw:page>{'<draw:g>' * 500}{'</draw:g>' * 500}</draw:page>"),
        None,
        "too_complex",
    ),
    "locked ODP": (
        lambda: zipped({"mimetype": media.ODP, "META-INF/manifest.xml": MANIFEST}),
        "a.odp",
        "password_protected",
    ),
    "ODT as ODP": (lambda: ODT, "a.odp", "mislabelled_file"),
    "EPUB with DRM": (lambda: epub(["\x01"], LOCKED_CHAPTER), "a.epub", "password_protected"),
    "EPUB without chapters": (lambda: epub([]), "a.epub", "damaged_file"),
    "EPUB bomb": (lambda: epub([""], {"book/1.xhtml": bomb()}), None, "unpacked_too_large"),
    "long EPUB": (lambda: epub(["a" * (limits.MAX_TEXT_CHARACTERS // 2)] * 3), None, "text_too_long"),
    "H5P bomb": (lambda: h5p_file(bomb()), None, "unpacked_too_large"),
    "broken H5P": (lambda: h5p_file('{"text": '), "a.h5p", "damaged_file"),
    "H5P with no object": (lambda: h5p_file("[]"), "a.h5p", "damaged_file"),
    "deep H5P": (lambda: h5p_file('{"a":' * 300 + "1" + "}" * 300), None, "too_complex"),
    "deeper H5P": (lambda: h5p_file("[" * 500_000), None, "too_complex"),
    "many H5P fields": (lambda: h5p("H5P.Text", {"a": [0] * limits.MAX_MARKUP_NODES}), None, "too_complex"),
    "unknown H5P": (lambda: h5p("H5P.Unheard", {"riddle": "Ja."}), None, "unsupported_type"),
    "no subtitles": (lambda: b"Er kommt.", "a.srt", "damaged_file"),
    "empty subtitles": (lambda: b"", "a.vtt", "empty_file"),
    "cue without times": (lambda: f"{CUE}Ja.\n\n2\n00:00 --> bald\nNein.\n", "a.srt", "damaged_file"),
    "subtitles cut in a cue's times": (lambda: f"{CUE}Ja.\n\n2\n00:00:0", "a.srt", "truncated_file"),
    "no full stops": (lambda: f"{CUE}und dann\n\n{CUE}gehen wir\n\n" * 50, "a.srt", "unpunctuated_subtitles"),
    "many cues": (lambda: f"{CUE}Ja.\n\n" * limits.MAX_LINES, "a.srt", "too_many_passages"),
}
for name in ("slides.pptx", "slides.odp", "book.epub", "column.h5p"):
    whole = WRITERS[name](["Er kommt."])
    CASES[f"half of {name}"] = lambda whole=whole: whole[:-100], name, "truncated_file"
    CASES[f"locked {name}"] = lambda whole=whole: with_password(whole), name, "password_protected"
    CASES[f"ZIP as {name}"] = lambda: zipped({"a.txt": "Ja."}), name, "mislabelled_file"


@pytest.mark.parametrize("case", CASES)
def test_bad_input_is_refused_with_its_own_code(case):
    content, filename, code = CASES[case]
    with pytest.raises(InputError) as refusal:
        extract(Source(content(), None, filename))
    assert refusal.value.code == code


def test_parts_that_each_keep_the_limit_are_refused_together(monkeypatch):
    monkeypatch.setattr(limits, "MAX_PART_BYTES", 10_000)
    with pytest.raises(InputError, match="unpacks to over"):
        extract(Source(epub([" " * 9000] * 3)))


def test_an_xml_entity_is_not_resolved(tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("Das ist geheim.")
    document = zipfile.ZipFile(io.BytesIO(docx("<w:p><w:r><w:t>&x;</w:t></w:r></w:p>"))).read(
        "word/document.xml"
    )
    with pytest.raises(InputError, match="entities"):
        extract(
            Source(word_file(f'<!DOCTYPE a [<!ENTITY x SYSTEM "{secret.as_uri()}">]>'.encode() + document))
        )


def test_forms_that_draw_each_other_without_end_are_stopped(monkeypatch):
    monkeypatch.setattr(limits, "MAX_PDF_DRAWING_BYTES", 100_000)
    forms = [stream(b"/X%d Do " % (level + 1) * 10, b"/Subtype/Form/BBox[0 0 1 1]") for level in range(12)]
    names = b"".join(b"/X%d %d 0 R" % (level, level + 3) for level in range(12))
    with pytest.raises(InputError, match="drawing instructions"):
        extract(Source(pdf([[b"/X0 Do"]], b"/XObject<<%s>>" % names, forms)))


@pytest.mark.parametrize(
    ("filename", "media_type", "expected"),
    [
        ("Blatt.DOCX", "application/octet-stream", media.DOCX),
        ("blatt.docx", "application/zip", media.DOCX),
        ("C:\\Kurs\\blatt.md", "text/plain; charset=utf-8", media.MARKDOWN),
        ("blatt.txt", "Text/HTML", media.HTML),
        ("kurs.mbz", "application/gzip", media.MOODLE_BACKUP),
        (None, "application/x-zip-compressed", media.ZIP),
        ("blatt", None, None),
    ],
)
def test_the_suffix_decides_where_the_media_type_is_vague(filename, media_type, expected):
    assert media.declared_type(filename, media_type) == expected
