"""HTML, as Moodle's editors, Word, LibreOffice and Google Docs write it."""

import re
from collections.abc import Callable
from typing import cast

from lxml import etree

from shared import limits
from worker.extract.assembly import assemble
from worker.extract.blocks import FORMULA, GAP, PROSE_KINDS, Block, BlockKind
from worker.extract.cleaning import visible
from worker.extract.css import StyleSheet, draws_gap, restyled
from worker.extract.lines import Ending
from worker.extract.moodle_markup import choose_language, is_german
from worker.extract.packages import Element, check_markup_size
from worker.extract.refusals import nested_too_deep
from worker.extract.runs import LineWriter, Look
from worker.german.word_set import word_set

# The class of a <br> that stands for a mere line end in Markdown.
WRAPPED = "lesbar-wrapped"

_UNSEEN = word_set("""
    title script style template noscript xml audio video object embed applet iframe svg canvas map button
    del rt rp datalist dialog noembed noframes
""")
_BLOCKS = word_set("""
    p div h1 h2 h3 h4 h5 h6 ul ol li dl dt dd table tr td th caption blockquote pre hr figure figcaption body
    section article aside header footer nav main address center form fieldset legend details summary
""")
_KIND_OF_TAG: dict[str, BlockKind] = {
    **{f"h{level}": "heading" for level in range(1, 7)},
    "li": "list_item",
    "dt": "list_item",
    "dd": "list_item",
    "td": "table_cell",
    "th": "table_cell",
    "caption": "caption",
    "figcaption": "caption",
    "legend": "heading",
    "nav": "contents",
    "address": "address",
}
# Matched against an element's class, id, role, title, EPUB type and Word's own style properties.
_KIND_OF_NAME = re.compile(
    r"(?P<heading>\bMso(?:Title|Subtitle|Heading\d|TocHeading)\b|role=heading"
    r"|class=(?:sub)?title |(?<![\w-])h[1-6] )"
    r"|(?P<caption>\bMsoCaption\b|\b(?:figure|wp|image)-caption\b|\bthumbcaption\b)"
    r"|(?P<footnote>\bMso(?:Foot|End)noteText\b|id=sd(?:foot|end)note\d|class=(?:footnotes?|references) "
    r"|type=(?:foot|end|rear)notes? |role=doc-(?:foot|end)notes?|mso-element: ?(?:foot|end)note)"
    r"|(?P<page_header>\bMsoHeader\b|title=header |role=banner)"
    r"|(?P<page_footer>\bMsoFooter\b|title=footer |role=contentinfo)"
    r"|(?P<contents>\bMsoToc\d|id=(?:Table of Contents|Inhaltsverzeichnis|toc )|role=navigation|type=toc )"
    r"|(?P<list_item>\bMsoList|mso-list: ?l\d)"
)
_UNSEEN_CLASSES = word_set("""
    sr-only visually-hidden accesshide hidden hide invisible h5p-placeholder msoDel MsoCommentReference
    MsoCommentText msocomtxt msocomanchor MsoFootnoteReference MsoEndnoteReference sdfootnoteanc sdendnoteanc
    sdfootnotesym sdendnotesym footnote-ref footnote-backref mw-editsection MathJax_Preview
    material-icons material-symbols-outlined
""")
# An e-book's footnote marks, and the page numbers of its printed edition.
_BOOK_MARKS = word_set("noteref backlink pagebreak doc-noteref doc-backlink doc-pagebreak")
# Padding sets these apart where the source has no space.
_PADDED_CLASSES = word_set("btn badge")
_SHOWN_AS_BLOCK = re.compile(r"(?i)(?<![\w-])display\s*:\s*block")
_FORMULA_CLASSES = word_set("MathJax katex math math-tex mwe-math-element texrender Wirisformula")
_WORD_ONLY = re.compile(
    r"<!(?:--)?\[if !support(Lists|Footnotes|Annotations)\](?:--)?>"
    r"(?>(?!<!(?:--)?\[).){0,3000}+<!(?:--)?\[endif\](?:--)?>",
    re.DOTALL,
)
_SPACES = re.compile(r"[ \t\r\n\f]{2,}|[\t\r\n\f]")
_PLAIN_INPUTS = word_set("text number search email")
_MOST_SHEETS = 10
_RELATIVE_SIZES = {"big": 1.2, "small": 0.83}
_FONT_SIZES = {"1": 8.0, "2": 10.0, "3": 12.0, "4": 14.0, "5": 18.0, "6": 24.0, "7": 36.0}


def extract_html(markup: str, linked: Callable[[str], StyleSheet] | None = None) -> list[Block]:
    """`linked` gives the style sheet at a link's address, where the page came in a package."""
    markup = _WORD_ONLY.sub(lambda match: "• " * (match[1] == "Lists"), choose_language(visible(markup)))
    data = re.sub(r"(?i)</(?:body|html)\s*>", "", markup).encode()
    check_markup_size(data)
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(data, parser) if data.strip() else None
    if root is None:
        return []
    links = root.findall("head/link[@rel='stylesheet']")[:_MOST_SHEETS]
    sheets = [linked(link.get("href", "")) for link in links] if linked else []
    walk = _Walk([*sheets, StyleSheet(style.text or "" for style in root.iter("style"))])
    walk.children(root, "paragraph", Look(), 0)
    walk.flush("paragraph")
    return assemble(walk.writer.lines)


class _Walk:
    def __init__(self, sheets: list[StyleSheet]) -> None:
        self.writer = LineWriter()
        self._sheets = sheets
        self._keeps_lines = False

    def flush(self, kind: BlockKind) -> None:
        if self.writer.has_text():
            self.writer.end_paragraph(kind)

    def children(self, parent: Element, kind: BlockKind, look: Look, depth: int) -> None:
        if depth > limits.MAX_MARKUP_DEPTH:
            raise nested_too_deep()
        self._text(parent.text, look)
        if len(parent):
            other_languages = _other_languages(parent)
            for child in parent:
                if isinstance(child.tag, str) and child not in other_languages:
                    self._element(child, child.tag, kind, look, depth + 1)
                    if _stands_for_space(child):
                        self.writer.write(" ", Look())
                self._text(child.tail, look)

    def _text(self, text: str | None, look: Look) -> None:
        if text and self._keeps_lines:
            first, *others = text.split("\n")
            self.writer.write(first, look)
            for line in others:
                self.writer.break_line()
                self.writer.write(line, look)
        elif text:
            self.writer.write(_SPACES.sub(" ", text) if "\n" in text or "\t" in text else text, look)

    def _element(self, element: Element, tag: str, kind: BlockKind, look: Look, depth: int) -> None:
        classes, style = element.get("class", "").split(), element.get("style", "")
        style = "".join(sheet.style_of(classes, element.get("id")) for sheet in self._sheets) + style
        look = restyled(_look_of_tag(element, tag, look), style)
        if tag in _UNSEEN or look.hidden or _is_hidden(element, classes):
            if "math/tex" in element.get("type", ""):
                self.writer.write(FORMULA, look)
        elif tag == "br":
            self.writer.break_line(Ending.WRAP if WRAPPED in classes else Ending.BREAK)
        elif tag in ("math", "mjx-container") or not _FORMULA_CLASSES.isdisjoint(classes):
            self.writer.write(FORMULA, look)
        elif tag in ("select", "textarea", "input"):
            self._control(element.get("type", "text").lower() if tag == "input" else "text", look)
        elif tag == "sup" and not any(map(_is_book_mark, element.iterchildren("a"))):
            self.writer.write("".join(map(str, element.itertext())), look)
        elif "mso-tab-count" in style:
            self.writer.write("\t", look)
        elif tag in _BLOCKS or (tag != "img" and ("d-block" in classes or _SHOWN_AS_BLOCK.search(style))):
            self._block(element, tag, kind, look, depth, style)
        elif (
            style
            and tag != "img"
            and not len(element)
            and not (element.text or "").strip()
            and draws_gap(style)
        ):
            self.writer.write(GAP, look)
        else:
            self.children(element, kind, look, depth)

    def _control(self, control: str, look: Look) -> None:
        if control in _PLAIN_INPUTS:
            self.writer.write(GAP, look)
        elif control in ("radio", "checkbox") and self.writer.has_text():
            self.writer.break_line(Ending.TAB)

    def _block(
        self, element: Element, tag: str, outer: BlockKind, look: Look, depth: int, style: str
    ) -> None:
        self.flush(outer)
        kind = (_kind(element, tag) or outer) if outer in PROSE_KINDS else outer
        # Editors write <div> and <p> for the Enter key. Any other element was chosen to set text apart.
        apart = tag not in ("p", "div")
        if apart:
            self.writer.stop()
        kept_lines, written = self._keeps_lines, len(self.writer.lines)
        self._keeps_lines = kept_lines or tag == "pre" or "white-space:pre" in style.replace(" ", "")
        self.children(element, kind, look, depth)
        self._keeps_lines = kept_lines
        self.flush(kind)
        if apart or len(self.writer.lines) == written:
            self.writer.stop()


def _kind(element: Element, tag: str) -> BlockKind | None:
    if tag == "pre":
        return "code" if _is_code(element) else None
    if element.attrib and tag not in ("body", "table"):
        names = "".join(
            f"{name}={element.get(name, '')} "
            for name in ("class", "id", "role", "title", "style", "epub:type")
        )
        if (named := _KIND_OF_NAME.search(names)) and _KIND_OF_TAG.get(tag) != "heading":
            return cast(BlockKind, named.lastgroup)
    if tag == "p" and len(element) == 1 and element[0].tag == "code":
        alone = not (element.text or "").strip() and not (element[0].tail or "").strip()
        return "code" if alone else None
    return _KIND_OF_TAG.get(tag)


def _is_code(pre: Element) -> bool:
    """Teachers also choose 'Preformatted' to keep a poem's lines."""
    if "language-" in pre.get("class", "") or pre.find("code") is not None:
        return True
    text = "".join(map(str, pre.itertext()))
    return not re.search(r"[^\W\d_]{2}[.!?](?:\s|$)", text) or bool(re.search(r"[={}<>]|\w\(", text))


def _look_of_tag(element: Element, tag: str, look: Look) -> Look:
    if tag in ("b", "strong"):
        return look._replace(bold=True)
    if tag == "u":
        return look._replace(underlined=True)
    if tag == "sup":
        return look._replace(raised=True)
    if tag == "font":
        return look._replace(size=_FONT_SIZES.get(element.get("size", ""), look.size))
    return look._replace(size=look.size * _RELATIVE_SIZES[tag]) if tag in _RELATIVE_SIZES else look


def _stands_for_space(element: Element) -> bool:
    """A picture or a button between two words."""
    apart = element.tag == "img" or not _PADDED_CLASSES.isdisjoint(element.get("class", "").split())
    return apart and (element.tail[0].isalnum() if element.tail else element.tag != "img")


def _is_hidden(element: Element, classes: list[str]) -> bool:
    if "d-none" in classes:
        # Bootstrap's 'd-none d-md-block' hides on phones only.
        return not any(re.fullmatch(r"d-(?:sm|md|lg|xl)-(?!none)\S+", name) for name in classes)
    return (
        element.get("hidden") is not None or not _UNSEEN_CLASSES.isdisjoint(classes) or _is_book_mark(element)
    )


def _is_book_mark(element: Element) -> bool:
    return element.get("epub:type") in _BOOK_MARKS or element.get("role") in _BOOK_MARKS


def _other_languages(parent: Element) -> set[Element]:
    """Of neighbouring multilang spans, Moodle shows the learner's language, or else the first."""
    groups: list[list[Element]] = []
    for child in parent.iterchildren("span", "lang"):
        if child.get("lang") and (child.tag == "lang" or "multilang" in child.get("class", "").split()):
            last = groups[-1][-1] if groups else None
            if last is None or child.getprevious() is not last or (last.tail or "").strip():
                groups.append([])
            groups[-1].append(child)
    others = set()
    for group in groups:
        german = [span for span in group if is_german(span.get("lang", ""))]
        language = min(span.get("lang", "") for span in german) if german else group[0].get("lang")
        others |= {span for span in group if span.get("lang") != language}
    return others
