"""A Word file from paragraphs in WordprocessingML, since python-docx builds thousands of them slowly."""

import io
import re
from collections.abc import Iterable
from functools import cache
from html import escape
from zipfile import ZIP_DEFLATED, ZipFile

import docx
from docx.oxml.ns import qn
from docx.shared import Cm, Pt, RGBColor

_TEXT_WIDTH = Cm(16.6)
_NUMBER_WIDTH = Cm(1)
_STYLES = (
    "Normal",
    "Default Paragraph Font",
    "Heading 1",
    "Heading 2",
    "Heading 3",
    "Body Text",
    "List Bullet",
    "Quote",
)
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_SPACE = re.compile(r"\s+")

# How a run looks. Sizes are in half points.
BOLD = "<w:b/>"
UNDERLINED = '<w:u w:val="single"/>'
GREY = '<w:color w:val="595959"/>'
QUIET = f'{GREY}<w:sz w:val="18"/>'

# How a paragraph is laid out. Distances are in twentieths of a point, and a single line is 240.
NEW_PAGE = "<w:pageBreakBefore/>"
SPACE_BEFORE = '<w:spacing w:before="140"/>'
WIDE_LINES = '<w:spacing w:line="384" w:lineRule="auto"/>'
DOTS_TO_THE_MARGIN = f'<w:tabs><w:tab w:pos="{_TEXT_WIDTH.twips}" w:val="right" w:leader="dot"/></w:tabs>'


def run(text: str, look: str = "") -> str:
    if not text:
        return ""
    shown = escape(_SPACE.sub(" ", _NOT_IN_XML.sub("", text)), quote=False)
    return f'<w:r>{_element("rPr", look)}<w:t xml:space="preserve">{shown}</w:t></w:r>'


def tab(look: str = "") -> str:
    return f"<w:r>{_element('rPr', look)}<w:tab/></w:r>"


def paragraph(*runs: str, style: str = "", layout: str = "") -> str:
    """`style` is a style's name without its spaces."""
    named = style and f'<w:pStyle w:val="{style}"/>'
    return f"<w:p>{_element('pPr', named + layout)}{''.join(runs)}</w:p>"


def heading(text: str, level: int, layout: str = "") -> str:
    return paragraph(run(text), style=f"Heading{level}", layout=layout)


def as_docx(paragraphs: Iterable[str]) -> bytes:
    file = io.BytesIO()
    with ZipFile(io.BytesIO(_blank_docx())) as blank, ZipFile(file, "w", ZIP_DEFLATED) as package:
        for name in blank.namelist():
            content = blank.read(name)
            if name == "word/document.xml":
                content = content.replace(b"<w:body>", f"<w:body>{''.join(paragraphs)}".encode())
            package.writestr(name, content)
    return file.getvalue()


def _element(name: str, content: str) -> str:
    return content and f"<w:{name}>{content}</w:{name}>"


@cache
def _blank_docx() -> bytes:
    document = docx.Document()
    document.core_properties.author = document.core_properties.comments = ""
    # A second copy of the template's styles, for Word 2010, which is most of the file.
    for key, relationship in list(document.part.rels.items()):
        if relationship.reltype.endswith("stylesWithEffects"):
            del document.part.rels[key]
    for style in list(document.styles):
        if style.name.removesuffix(" Char") not in _STYLES:
            style.delete()
    page = document.sections[0]
    page.page_width, page.page_height = Cm(21), Cm(29.7)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Cm(2.2)
    for language in document.styles.element.iter(qn("w:lang")):
        language.set(qn("w:val"), "de-DE")
    for name, size in (("Normal", 11), ("Heading 1", 17), ("Heading 2", 13), ("Heading 3", 11)):
        style = document.styles[name]
        # A theme's font would win over the name.
        for fonts in style.element.iter(qn("w:rFonts")):
            fonts.attrib.clear()
        style.font.name, style.font.size, style.font.color.rgb = "Arial", Pt(size), RGBColor(0, 0, 0)
        style.paragraph_format.space_after = Pt(6)
    body = document.styles["Body Text"].paragraph_format
    body.space_after, body.line_spacing = Pt(0), 1.3
    body.left_indent, body.first_line_indent = _NUMBER_WIDTH, -_NUMBER_WIDTH
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()
