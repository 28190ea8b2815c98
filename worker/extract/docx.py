"""Word's DOCX, read as it looks with all changes accepted. Comments are for the author and are left out."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice

from shared import limits
from shared.errors import InputError
from worker.extract.assembly import assemble
from worker.extract.blocks import FORMULA, GAP, PROSE_KINDS, Block, BlockKind
from worker.extract.packages import Element, Package, parse_xml
from worker.extract.refusals import damaged, nested_too_deep
from worker.extract.runs import LineWriter, Look
from worker.extract.style_names import kind_of_style
from worker.extract.symbols import symbol

_MAIN = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_STRICT = "http://purl.oclc.org/ooxml/wordprocessingml/main"
W = f"{{{_MAIN}}}"
_VAL = f"{W}val"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_REMOVED = frozenset({f"{W}del", f"{W}moveFrom", f"{W}pPr", f"{W}sdtPr", f"{W}rt", _FALLBACK})
_CHARACTERS = {f"{W}tab": "\t", f"{W}ptab": "\t", f"{W}noBreakHyphen": "-", f"{W}softHyphen": "\xad"}
_MOST_MARGIN_PARTS = 20
_MOST_TAB_STOPS = 64
_GALLERIES: dict[str | None, BlockKind] = {"Bibliographies": "source", "Table of Contents": "contents"}


def recognises(package: Package, is_declared: bool) -> bool:
    is_whole = "[Content_Types].xml" in package.members and any(
        p.startswith("word/") for p in package.members
    )
    return is_whole or (is_declared and "word/document.xml" in package.members)


def extract_docx(package: Package) -> list[Block]:
    main = next(iter(_related(package, "").get("officeDocument", [])), "word/document.xml")
    related = _related(package, main)
    body = _part(package, main).find(f"{W}body")
    if body is None:
        raise damaged(package.name)
    notes = {
        (f"{W}{name}Reference", note.get(f"{W}id")): note
        for name in ("footnote", "endnote")
        for path in related.get(f"{name}s", [])[:1]
        for note in _part(package, path)
    }
    styles = _Styles(next((_part(package, path) for path in related.get("styles", [])), None))
    diagrams = {link: path for link, kind, path in _links(package, main) if kind == "diagramData"}
    walk = _Walk(styles, notes, lambda link: _part(package, diagrams.pop(link)) if link in diagrams else None)
    writer = LineWriter()

    def margin(name: str) -> None:
        for path in related.get(name, [])[:_MOST_MARGIN_PARTS]:
            walk.blocks(_part(package, path), writer, "page_header" if name == "header" else "page_footer", 0)

    margin("header")
    walk.blocks(body, writer, "paragraph", 0)
    if writer.has_text():
        writer.end_paragraph("paragraph")
    margin("footer")
    return assemble(writer.lines)


def _part(package: Package, path: str) -> Element:
    return parse_xml(package.read(path).replace(_STRICT.encode(), _MAIN.encode()), package.name)


def _links(package: Package, path: str) -> list[tuple[str, str, str]]:
    """The id, kind and target of each link to a part that exists."""
    return [(link, *target) for link, target in package.links(path) if target.path in package.members]


def _related(package: Package, path: str) -> dict[str, list[str]]:
    related: dict[str, list[str]] = {}
    for _, kind, target in _links(package, path):
        related.setdefault(kind, []).append(target)
    return related


def _is_on(switch: Element) -> bool:
    return switch.get(_VAL) not in ("0", "false", "off", "none")


def _restyled(look: Look, properties: Element | None) -> Look:
    for setting in () if properties is None else properties:
        name = str(setting.tag)[len(W) :]
        if name == "b":
            look = look._replace(bold=_is_on(setting))
        elif name == "sz" and re.fullmatch("[0-9]{1,4}", setting.get(_VAL, "")):
            look = look._replace(size=int(setting.get(_VAL, "")) / 2)
        elif name == "vanish":
            look = look._replace(hidden=_is_on(setting))
        elif name == "u":
            look = look._replace(underlined=_is_on(setting))
        elif name == "vertAlign":
            look = look._replace(raised=setting.get(_VAL) == "superscript")
        elif name == "position" and re.fullmatch("[5-9]|[1-9][0-9]", setting.get(_VAL, "")):
            # In half points. Less than that is a converter's uneven baseline.
            look = look._replace(raised=True)
    return look


def _kind_of_properties(properties: Element | None, inherited: BlockKind | None) -> BlockKind | None:
    if properties is None or inherited not in (None, "list_item", "heading"):
        return inherited
    if (level := properties.find(f"{W}outlineLvl")) is not None:
        inherited = "heading" if level.get(_VAL) != "9" else None
    if inherited != "heading" and (numbering := properties.find(f"{W}numPr/{W}numId")) is not None:
        return "list_item" if _is_on(numbering) else None
    return inherited


class _Styles:
    def __init__(self, root: Element | None) -> None:
        styles = [] if root is None else root.findall(f"{W}style")
        self._styles = {style.get(f"{W}styleId"): style for style in styles}
        defaults = [style for style in styles if style.get(f"{W}default") in ("1", "true")]
        self._default = next(
            (s.get(f"{W}styleId") for s in defaults if s.get(f"{W}type") == "paragraph"), None
        )
        base = None if root is None else root.find(f"{W}docDefaults/{W}rPrDefault/{W}rPr")
        self._base = _restyled(Look(size=10.0), base)
        self._paragraphs: dict[str | None, tuple[BlockKind | None, Look]] = {}

    def _lineage(self, identifier: str | None) -> list[Element]:
        """From the most general style down to this one."""
        lineage: list[Element] = []
        while identifier and identifier in self._styles and len(lineage) < 20:
            lineage.insert(0, self._styles[identifier])
            parent = lineage[0].find(f"{W}basedOn")
            identifier = None if parent is None else parent.get(_VAL)
        return lineage

    def paragraph(self, identifier: str | None) -> tuple[BlockKind | None, Look]:
        if identifier not in self._paragraphs:
            kind = None if identifier in self._styles else kind_of_style(identifier or "")
            look = self._base
            for style in self._lineage(identifier or self._default):
                name = style.find(f"{W}name")
                named = None if name is None else kind_of_style(name.get(_VAL, ""))
                kind = named or _kind_of_properties(style.find(f"{W}pPr"), kind)
                look = _restyled(look, style.find(f"{W}rPr"))
            self._paragraphs[identifier] = kind, look
        return self._paragraphs[identifier]

    def leaders(self, identifier: str | None, properties: Element | None) -> list[str]:
        """What each of a paragraph's tab stops draws, from left to right."""
        stops: dict[int, str] = {}
        inherited = [style.find(f"{W}pPr") for style in self._lineage(identifier or self._default)]
        for holder in (*inherited, properties):
            for stop in () if holder is None else islice(holder.iterfind(f"{W}tabs/*"), _MOST_TAB_STOPS):
                place = int(written) if re.fullmatch("[0-9]{1,9}", written := stop.get(f"{W}pos", "")) else 0
                stops[place] = "" if stop.get(f"{W}leader", "none") == "none" else GAP
                if stop.get(_VAL) == "clear":
                    del stops[place]
        return [stops[place] for place in sorted(stops)]

    def run(self, look: Look, properties: Element) -> Look:
        if len(properties) and properties[0].tag == f"{W}rStyle":
            for style in self._lineage(properties[0].get(_VAL)):
                look = _restyled(look, style.find(f"{W}rPr"))
        return _restyled(look, properties)


@dataclass(slots=True)
class _Paragraph:
    writer: LineWriter
    # Text boxes and footnotes, to follow the paragraph that anchors them.
    attached: LineWriter
    kind: BlockKind
    in_form_field: bool = False
    has_tabs: bool = False
    # For each open field: whether its instruction, in which other fields are unseen, or its result runs.
    instructions: list[bool] = field(default_factory=list)

    def mark_field(self, mark: Element) -> None:
        step = mark.get(f"{W}fldCharType")
        if step != "separate":
            self.in_form_field = mark.find(f"{W}ffData/{W}textInput") is not None
        if step == "begin":
            self.instructions.append(True)
        elif step == "separate":
            self.instructions[-1:] = [self.instructions[-2:-1] == [True]]
        else:
            del self.instructions[-1:]


class _Walk:
    def __init__(
        self,
        styles: _Styles,
        notes: dict[tuple[str, str | None], Element],
        take_diagram: Callable[[str], Element | None],
    ) -> None:
        self._take_diagram = take_diagram
        self._styles = styles
        self._notes = notes

    def blocks(self, parent: Element, writer: LineWriter, kind: BlockKind, depth: int) -> None:
        if depth > limits.MAX_MARKUP_DEPTH:
            raise nested_too_deep()
        for child in parent:
            if child.tag == f"{W}p":
                self._paragraph(child, writer, kind, depth + 1)
            elif child.tag == f"{W}tc":
                merged = child.find(f"{W}tcPr/{W}vMerge")
                if merged is None or merged.get(_VAL) == "restart":
                    writer.stop()
                    self.blocks(child, writer, "table_cell" if kind in PROSE_KINDS else kind, depth + 1)
                    writer.stop()
            elif child.tag == f"{W}altChunk":
                raise InputError(
                    "unsupported_type", "The DOCX file wraps another document. Open it in Word and save it."
                )
            elif child.tag == f"{W}sdt" and _is_unfilled(child):
                writer.write(GAP, Look())
                writer.end_paragraph(kind)
            elif (
                child.tag == f"{W}sdt"
                and (gallery := child.find(f"{W}sdtPr/*/{W}docPartGallery")) is not None
            ):
                self.blocks(child, writer, _GALLERIES.get(gallery.get(_VAL), kind), depth + 1)
            elif child.tag not in _REMOVED and len(child) and child.find(f"{W}trPr/{W}del") is None:
                self.blocks(child, writer, kind, depth + 1)

    def _paragraph(self, element: Element, writer: LineWriter, outer: BlockKind, depth: int) -> None:
        properties = element[0] if len(element) and element[0].tag == f"{W}pPr" else None
        style = None if properties is None else properties.find(f"{W}pStyle")
        identifier = None if style is None else style.get(_VAL)
        kind, look = self._styles.paragraph(identifier)
        kind = (_kind_of_properties(properties, kind) or outer) if outer in PROSE_KINDS else outer
        paragraph = _Paragraph(writer, LineWriter(), outer)
        self._inline(element, paragraph, look, depth)
        if paragraph.has_tabs:
            writer.fill_tabs(self._styles.leaders(identifier, properties))
        if properties is None or not _runs_into_next(properties):
            writer.end_paragraph(kind)
        writer.append(paragraph.attached)

    def _inline(self, parent: Element, paragraph: _Paragraph, look: Look, depth: int) -> None:
        if depth > limits.MAX_MARKUP_DEPTH:
            raise nested_too_deep()
        writer = paragraph.writer
        for child in parent:
            tag = str(child.tag)
            if tag == f"{W}t":
                text = "" if paragraph.instructions[-1:] == [True] else child.text or ""
                # An empty form field holds five en spaces.
                writer.write(
                    GAP if paragraph.in_form_field and text.isspace() else text.replace("\n", " "), look
                )
            elif tag == f"{W}rPr":
                look = self._styles.run(look, child) if parent.tag == f"{W}r" else look
            elif tag == f"{W}fldChar":
                paragraph.mark_field(child)
                if child.find(f"{W}ffData/{W}ddList") is not None:
                    writer.write(GAP, look)
            elif tag in _REMOVED or (look.hidden and parent.tag == f"{W}r"):
                # Only a run is hidden for good: it may undo its paragraph's style.
                continue
            elif tag in _CHARACTERS:
                paragraph.has_tabs = paragraph.has_tabs or tag == f"{W}tab"
                is_led = child.get(f"{W}leader", "none") != "none"
                writer.write(f" {GAP} " if is_led else _CHARACTERS[tag], look)
            elif tag in (f"{W}br", f"{W}cr"):
                writer.break_line()
            elif tag == f"{W}sym" and re.fullmatch("[0-9A-Fa-f]{1,4}", code := child.get(f"{W}char", "")):
                writer.write(symbol(child.get(f"{W}font", ""), int(code, 16)), look)
            elif tag.endswith("}relIds"):
                self._smart_art(child, paragraph.attached, look)
            elif tag.endswith("}oMath") or child.get("ProgID", "").startswith("Equation"):
                writer.write(FORMULA, look)
            elif tag == f"{W}sdt" and _is_unfilled(child):
                writer.write(GAP, look)
            elif tag == f"{W}txbxContent":
                kind = "paragraph" if paragraph.kind in PROSE_KINDS else paragraph.kind
                self.blocks(child, paragraph.attached, kind, depth + 1)
                paragraph.attached.stop()
            elif (note := self._notes.pop((tag, child.get(f"{W}id")), None)) is not None:
                self.blocks(note, paragraph.attached, "footnote", depth + 1)
            elif len(child):
                self._inline(child, paragraph, look, depth + 1)

    def _smart_art(self, links: Element, writer: LineWriter, look: Look) -> None:
        """Its text is in a part of its own. Each shape is read as a list item."""
        link = next((value for name, value in links.items() if name.endswith("}dm")), "")
        diagram = self._take_diagram(link)
        for text in () if diagram is None else diagram.iterfind("{*}ptLst/{*}pt/{*}t/{*}p"):
            for part in text.iter("{*}t", "{*}br"):
                writer.write(part.text or " ", look)
            writer.end_paragraph("list_item")


def _is_unfilled(control: Element) -> bool:
    """It shows 'Klicken Sie hier, um Text einzugeben.'"""
    placeholder = control.find(f"{W}sdtPr/{W}showingPlcHdr")
    return placeholder is not None and _is_on(placeholder)


def _runs_into_next(properties: Element) -> bool:
    """Its paragraph mark was deleted, or it holds only the large first letter of the next paragraph."""
    for setting in properties:
        if setting.tag == f"{W}rPr" and any(mark.tag in (f"{W}del", f"{W}moveFrom") for mark in setting):
            return True
        if setting.tag == f"{W}framePr" and setting.get(f"{W}dropCap") in ("drop", "margin"):
            return True
    return False
