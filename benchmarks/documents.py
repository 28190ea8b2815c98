"""Writes paragraphs as files of each format, for benchmarks and tests."""

import html
import io
import json
import textwrap
import zipfile
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from shared import media

_WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_ODF = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for prefix, name in (
        *((name, name) for name in ("office", "text", "table", "style")),
        ("draw", "drawing"),
        ("presentation", "presentation"),
        ("svg", "svg-compatible"),
        ("fo", "xsl-fo-compatible"),
    )
)
SLIDE_NAMESPACES = (
    'xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main" '
    f'xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" xmlns:r="{_RELATIONSHIPS}"'
)


def zipped(members: Mapping[str, str | bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in members.items():
            archive.writestr(path, content)
    return buffer.getvalue()


def docx(body: str, **parts: str) -> bytes:
    """`parts` are such as styles and footnotes, by the name of their root element."""
    links = "".join(f'<Relationship Type="{_RELATIONSHIPS}/{name}" Target="{name}.xml"/>' for name in parts)
    roots = parts | {"document": f"<w:body>{body}</w:body>"}
    return zipped(
        {
            "[Content_Types].xml": "<Types/>",
            "word/_rels/document.xml.rels": f"<Relationships>{links}</Relationships>",
        }
        | {
            f"word/{name}.xml": f'<w:{name} xmlns:w="{_WORD}">{inner}</w:{name}>'
            for name, inner in roots.items()
        }
    )


def odt(body: str, styles: str = "") -> bytes:
    content = (
        f"<office:document-content {_ODF}><office:automatic-styles>{styles}</office:automatic-styles>"
        f"<office:body><office:text>{body}</office:text></office:body></office:document-content>"
    )
    return zipped({"mimetype": media.ODT, "content.xml": content})


def odp(pages: str, styles: str = "") -> bytes:
    content = (
        f"<office:document-content {_ODF}><office:automatic-styles>{styles}</office:automatic-styles>"
        f"<office:body><office:presentation>{pages}</office:presentation></office:body></office:document-content>"
    )
    return zipped({"mimetype": media.ODP, "content.xml": content})


def pptx(slides: Sequence[str], others: Mapping[str, str | bytes] | None = None) -> bytes:
    """Each slide is given by its shapes. `others` are added, or replace a part."""
    numbers = range(1, len(slides) + 1)
    listed = "".join(f'<p:sldId id="{255 + number}" r:id="r{number}"/>' for number in numbers)
    listing = f"<p:sldIdLst>{listed}</p:sldIdLst>"
    links = {f"r{number}": ("slide", f"slides/slide{number}.xml") for number in numbers}
    return zipped(
        {
            "ppt/presentation.xml": f"<p:presentation {SLIDE_NAMESPACES}>{listing}</p:presentation>",
            "ppt/_rels/presentation.xml.rels": relationships(links),
            **{f"ppt/slides/slide{number}.xml": slide(shapes) for number, shapes in enumerate(slides, 1)},
            **(others or {}),
        }
    )


def slide(shapes: str, attributes: str = "") -> str:
    return f"<p:sld {SLIDE_NAMESPACES} {attributes}><p:cSld><p:spTree>{shapes}</p:spTree></p:cSld></p:sld>"


def relationships(links: Mapping[str, tuple[str, str]]) -> str:
    """From each id to its type and target."""
    entries = (
        f'<Relationship Id="{name}" Type="{_RELATIONSHIPS}/{kind}" Target="{target}"/>'
        for name, (kind, target) in links.items()
    )
    return f"<Relationships>{''.join(entries)}</Relationships>"


def epub(chapters: Sequence[str], others: Mapping[str, str | bytes] | None = None) -> bytes:
    """Each chapter is given by its body. `others` are added, or replace a part."""
    numbers = range(1, len(chapters) + 1)
    manifest = "".join(
        f'<item id="c{n}" href="{n}.xhtml" media-type="application/xhtml+xml"/>' for n in numbers
    )
    spine = "".join(f'<itemref idref="c{number}"/>' for number in numbers)
    root_file = '<rootfile full-path="book/book.opf"/>'
    page = '<?xml version="1.0" encoding="UTF-8"?><html><head><title/></head><body>{}</body></html>'
    return zipped(
        {
            "mimetype": media.EPUB,
            "META-INF/container.xml": f"<container><rootfiles>{root_file}</rootfiles></container>",
            "book/book.opf": f"<package><manifest>{manifest}</manifest><spine>{spine}</spine></package>",
            **{f"book/{number}.xhtml": page.format(body) for number, body in enumerate(chapters, 1)},
            **(others or {}),
        }
    )


def h5p(library: str, params: object) -> bytes:
    return zipped(
        {"h5p.json": json.dumps({"mainLibrary": library}), "content/content.json": json.dumps(params)}
    )


class Text(NamedTuple):
    """On an A4 page, in points from its top left corner. Every letter is 0.6 of the size wide."""

    x: float
    y: float
    text: str
    size: float = 10
    bold: bool = False


def pdf(
    pages: Iterable[Iterable[Text | bytes]], resources: bytes = b"", extra: Sequence[bytes] = ()
) -> bytes:
    """Bytes on a page are drawing instructions. `extra` objects are numbered from 3."""
    fonts = b"".join(
        b"/F%d<</Type/Font/Subtype/Type1/BaseFont/%s/Encoding/WinAnsiEncoding>>" % font
        for font in enumerate((b"Courier", b"Courier-Bold"))
    )
    objects, kids = [b"<</Type/Catalog/Pages 2 0 R>>", b"", *extra], []
    for page in pages:
        objects.append(stream(b"\n".join(part if isinstance(part, bytes) else _drawn(part) for part in page)))
        objects.append(b"<</Type/Page/Parent 2 0 R/Contents %d 0 R>>" % len(objects))
        kids.append(b"%d 0 R" % len(objects))
    shared = b"/MediaBox[0 0 595 842]/Resources<</Font<<%s>>%s>>" % (fonts, resources)
    objects[1] = b"<</Type/Pages/Count %d/Kids[%s]%s>>" % (len(kids), b" ".join(kids), shared)
    file, table = bytearray(b"%PDF-1.4\n"), b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, content in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(file)
        file += b"%d 0 obj\n%s\nendobj\n" % (number, content)
    trailer = b"trailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n" % (len(objects) + 1, len(file))
    return bytes(file) + table + trailer


def stream(content: bytes, entries: bytes = b"") -> bytes:
    packed = zlib.compress(content)
    return b"<<%s/Filter/FlateDecode/Length %d>>\nstream\n%s\nendstream" % (entries, len(packed), packed)


def _drawn(text: Text) -> bytes:
    letters = text.text.encode("cp1252", "replace").hex().encode()
    return b"BT /F%d %f Tf %f %f Td <%s> Tj ET" % (text.bold, text.size, text.x, 842 - text.y, letters)


def _wrapped(paragraph: str, width: int) -> list[str]:
    return textwrap.wrap(paragraph, width, break_long_words=False, break_on_hyphens=False)


def _as_pdf(paragraphs: Sequence[str]) -> bytes:
    pages: list[list[Text]] = [[]]
    y = 70
    for paragraph in paragraphs:
        for line in _wrapped(paragraph, 78):
            if y > 770:
                pages[-1].append(Text(280, 810, f"Seite {len(pages)}"))
                pages.append([])
                y = 70
            pages[-1].append(Text(60, y, line))
            y += 15
        y += 8
    return pdf(pages)


def _as_docx(paragraphs: Sequence[str]) -> bytes:
    """With a new run every 60 characters, as editing in Word leaves it."""
    run = '<w:r><w:rPr><w:lang w:val="de-DE"/></w:rPr><w:t xml:space="preserve">{}</w:t></w:r>'
    runs = (
        [run.format(html.escape(text[at : at + 60])) for at in range(0, len(text), 60)] for text in paragraphs
    )
    return docx("".join(f"<w:p>{''.join(own)}</w:p>" for own in runs))


def _tagged(tag: str, paragraphs: Sequence[str]) -> str:
    return "".join(f"<{tag}>{html.escape(text)}</{tag}>" for text in paragraphs)


def _in_groups(paragraphs: Sequence[str], size: int) -> list[Sequence[str]]:
    return [paragraphs[at : at + size] for at in range(0, len(paragraphs), size)]


def _as_pptx(paragraphs: Sequence[str]) -> bytes:
    run = '<a:p><a:r><a:rPr lang="de-DE"/><a:t>{}</a:t></a:r></a:p>'
    bodies = ("".join(run.format(html.escape(text)) for text in own) for own in _in_groups(paragraphs, 2))
    return pptx([f"<p:sp><p:txBody>{body}</p:txBody></p:sp>" for body in bodies])


def _as_odp(paragraphs: Sequence[str]) -> bytes:
    page = "<draw:page><draw:frame><draw:text-box>{}</draw:text-box></draw:frame></draw:page>"
    return odp("".join(page.format(_tagged("text:p", own)) for own in _in_groups(paragraphs, 2)))


def _as_h5p(paragraphs: Sequence[str]) -> bytes:
    texts = (
        {"library": "H5P.AdvancedText 1.1", "params": {"text": _tagged("p", [text])}} for text in paragraphs
    )
    return h5p("H5P.Column", {"content": [{"content": text} for text in texts]})


def _as_subtitles(header: str, point: str, paragraphs: Sequence[str]) -> bytes:
    """Cues of two lines and three seconds, and a pause after each paragraph."""

    def time(seconds: int) -> str:
        return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}{point}000"

    cues, start = [header], 0
    for paragraph in paragraphs:
        for lines in _in_groups(_wrapped(paragraph, 42), 2):
            text = "\n".join(html.escape(line, quote=False) if header else line for line in lines)
            cues.append(f"{len(cues)}\n{time(start)} --> {time(start + 3)}\n{text}\n\n")
            start += 3
        start += 4
    return "".join(cues).encode()


# By a file name that tells the format.
WRITERS: dict[str, Callable[[Sequence[str]], bytes]] = {
    "plain.txt": lambda paragraphs: "\n\n".join(paragraphs).encode(),
    "wrapped.txt": lambda paragraphs: "\r\n\r\n".join(
        "\r\n".join(_wrapped(p, 72)) for p in paragraphs
    ).encode(),
    "page.html": lambda paragraphs: _tagged("p", paragraphs).encode(),
    "page.md": lambda paragraphs: "\n\n".join(paragraphs).encode(),
    "sheet.docx": _as_docx,
    "sheet.odt": lambda paragraphs: odt(_tagged("text:p", paragraphs)),
    "sheet.pdf": _as_pdf,
    "slides.pptx": _as_pptx,
    "slides.odp": _as_odp,
    "book.epub": lambda paragraphs: epub([_tagged("p", own) for own in _in_groups(paragraphs, 40)]),
    "column.h5p": _as_h5p,
    "film.srt": partial(_as_subtitles, "", ","),
    "film.vtt": partial(_as_subtitles, "WEBVTT\n\n", "."),
}


def _as_backup(paragraphs: Sequence[str]) -> bytes:
    """A page for every five paragraphs, and a quiz that asks the sixth."""
    members: dict[str, str] = {}
    listed = questions = ""
    for number, (*text, asked) in enumerate(_in_groups(paragraphs, 6), 1):
        slot = f"<question_instance><questionid>{number}</questionid></question_instance>"
        questions += f'<question id="{number}">{_tagged("questiontext", [html.escape(asked)])}</question>'
        for module, record in (
            ("page", _tagged("content", [_tagged("p", text)])),
            ("quiz", f"<question_instances>{slot}</question_instances>"),
        ):
            key, folder = len(members) + 1, f"activities/{module}_{number}"
            members[f"{folder}/{module}.xml"] = f"<activity><{module}>{record}</{module}></activity>"
            entry = (
                f"<moduleid>{key}</moduleid><modulename>{module}</modulename><directory>{folder}</directory>"
            )
            listed += f"<activity>{entry}</activity>"
    index = (
        f"<backup><information><contents><activities>{listed}</activities></contents></information></backup>"
    )
    return zipped(members | {"moodle_backup.xml": index, "questions.xml": f"<bank>{questions}</bank>"})


def _as_pages(paragraphs: Sequence[str]) -> dict[str, str]:
    return {f"{number}.html": _tagged("p", own) for number, own in enumerate(_in_groups(paragraphs, 6))}


def _as_cartridge(paragraphs: Sequence[str]) -> bytes:
    pages = _as_pages(paragraphs)
    listed = "".join(f'<resource identifier="{path}" type="webcontent" href="{path}"/>' for path in pages)
    return zipped(pages | {"imsmanifest.xml": f"<manifest><resources>{listed}</resources></manifest>"})


COURSE_WRITERS: dict[str, Callable[[Sequence[str]], bytes]] = {
    "course.mbz": _as_backup,
    "course.imscc": _as_cartridge,
    "course.zip": lambda paragraphs: zipped(_as_pages(paragraphs)),
}
