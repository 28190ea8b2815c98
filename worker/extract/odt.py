"""LibreOffice's ODT, read as it looks with all changes accepted. Comments are left out."""

import re
from itertools import islice

from shared import limits, media
from worker.extract.assembly import assemble
from worker.extract.blocks import FORMULA, GAP, PROSE_KINDS, Block, BlockKind
from worker.extract.packages import Element, Package, normal_path
from worker.extract.refusals import damaged, nested_too_deep, password_protected
from worker.extract.runs import LineWriter, Look
from worker.extract.style_names import kind_of_style


def _namespace(name: str) -> str:
    return f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"


OFFICE, TEXT, TABLE, STYLE = map(_namespace, ("office", "text", "table", "style"))
DRAW, FO, SVG = map(_namespace, ("drawing", "xsl-fo-compatible", "svg-compatible"))
MANIFEST = _namespace("manifest")
_HREF = "{http://www.w3.org/1999/xlink}href"

_UNSEEN = frozenset(
    [f"{OFFICE}annotation", f"{OFFICE}forms", f"{OFFICE}binary-data", f"{TABLE}covered-table-cell"]
    + [f"{SVG}title", f"{SVG}desc", f"{TEXT}table-of-content-source", f"{TEXT}bibliography-source"]
    + [f"{TEXT}{name}" for name in ("tracked-changes", "note-citation", "ruby-text", "number", "script")]
)
_KIND_OF_CONTAINER: dict[str, BlockKind] = {
    f"{TEXT}list-item": "list_item",
    f"{TEXT}numbered-paragraph": "list_item",
    f"{TABLE}table-cell": "table_cell",
    f"{TEXT}table-of-content": "contents",
    f"{TEXT}illustration-index": "contents",
    f"{TEXT}alphabetical-index": "contents",
    f"{TEXT}bibliography": "source",
    f"{TEXT}note-body": "footnote",
}
_MOST_TAB_STOPS = 64
_SIZE = re.compile(r"([0-9]{1,3}(?:\.[0-9]{1,9})?)(pt|%)")
_SPACES = re.compile(r"[ \t\r\n]+")


def recognises(package: Package, is_declared: bool) -> bool:
    if "mimetype" in package.members:
        return package.read("mimetype").startswith(media.ODT.encode())
    return is_declared and "content.xml" in package.members


def formula_paths(package: Package) -> set[str]:
    """From the manifest, which also tells that a file is encrypted."""
    formulas = set()
    if "META-INF/manifest.xml" in package.members:
        for entry in package.xml("META-INF/manifest.xml"):
            if entry.find(f"{MANIFEST}encryption-data") is not None:
                raise password_protected(package.name)
            if entry.get(f"{MANIFEST}media-type", "").endswith(".formula"):
                formulas.add(normal_path(entry.get(f"{MANIFEST}full-path", "")))
    return formulas


def extract_odt(package: Package) -> list[Block]:
    formulas = formula_paths(package)
    content = package.xml("content.xml")
    body = content.find(f"{OFFICE}body/{OFFICE}text")
    if body is None:
        raise damaged(package.name)
    common = [package.xml("styles.xml")] if "styles.xml" in package.members else []
    walk, writer = Walk(Styles([*common, content]), formulas), LineWriter()

    def margin(name: str) -> None:
        for root in common:
            for part in root.iterfind(f"{OFFICE}master-styles/*/*"):
                if str(part.tag).startswith(STYLE + name) and part.get(f"{STYLE}display") != "false":
                    walk.blocks(part, writer, "page_header" if name == "header" else "page_footer", 0)

    margin("header")
    walk.blocks(body, writer, "paragraph", 0)
    margin("footer")
    return assemble(writer.lines)


class Styles:
    def __init__(self, roots: list[Element]) -> None:
        self._styles = {
            (style.get(f"{STYLE}family"), style.get(f"{STYLE}name")): style
            for root in roots
            for style in root.iterfind(f"*/{STYLE}style")
        }
        self._base = Look()
        for root in roots:
            for default in root.iterfind(f"*/{STYLE}default-style[@{STYLE}family='paragraph']"):
                self._base = _restyled(self._base, default)
        self._paragraphs: dict[str | None, tuple[BlockKind | None, Look]] = {}
        self._spans: dict[tuple[str | None, Look], Look] = {}

    def _lineage(self, family: str, name: str | None) -> list[Element]:
        """From the most general style down to this one."""
        lineage: list[Element] = []
        while name and (family, name) in self._styles and len(lineage) < 20:
            lineage.insert(0, self._styles[family, name])
            name = lineage[0].get(f"{STYLE}parent-style-name")
        return lineage

    def paragraph(self, name: str | None) -> tuple[BlockKind | None, Look]:
        if name not in self._paragraphs:
            kind, look = kind_of_style(name or ""), self._base
            for style in self._lineage("paragraph", name):
                parent = kind_of_style(style.get(f"{STYLE}parent-style-name", ""))
                kind = kind_of_style(style.get(f"{STYLE}name", "")) or parent or kind
                look = _restyled(look, style)
            self._paragraphs[name] = kind, look
        return self._paragraphs[name]

    def leaders(self, name: str | None) -> list[str]:
        """What each of a paragraph's tab stops draws. A style's stops replace those of its parent."""
        for style in reversed(self._lineage("paragraph", name)):
            if (stops := style.find(f"{STYLE}paragraph-properties/{STYLE}tab-stops")) is not None:
                return [GAP * _has_leader(stop) for stop in islice(stops, _MOST_TAB_STOPS)]
        return []

    def span(self, name: str | None, outer: Look) -> Look:
        if (name, outer) not in self._spans:
            look = outer
            for style in self._lineage("text", name):
                look = _restyled(look, style)
            self._spans[name, outer] = look
        return self._spans[name, outer]


def _has_leader(stop: Element) -> bool:
    return stop.get(f"{STYLE}leader-style", "none") != "none" or bool(
        stop.get(f"{STYLE}leader-text", "").strip()
    )


def _is_hidden(element: Element) -> bool:
    """A section or field, as it was when saved. One that is hidden under the condition '1' always is."""
    condition = element.get(f"{TEXT}condition", "").removeprefix("ooow:").strip().lower()
    display = element.get(f"{TEXT}display")
    return (
        element.get(f"{TEXT}is-hidden") == "true"
        or display == "none"
        or (display == "condition" and condition in ("1", "true"))
    )


def _restyled(look: Look, style: Element) -> Look:
    properties = style.find(f"{STYLE}text-properties")
    if properties is None:
        return look
    if weight := properties.get(f"{FO}font-weight"):
        look = look._replace(bold=weight in ("bold", "600", "700", "800", "900"))
    if size := _SIZE.fullmatch(properties.get(f"{FO}font-size", "")):
        look = look._replace(size=float(size[1]) * (look.size / 100 if size[2] == "%" else 1))
    if position := properties.get(f"{STYLE}text-position"):
        look = look._replace(raised=bool(re.match("super|[1-9]", position)))
    if underline := properties.get(f"{STYLE}text-underline-style"):
        look = look._replace(underlined=underline != "none")
    if display := properties.get(f"{TEXT}display"):
        look = look._replace(hidden=display == "none")
    return look


class Walk:
    def __init__(self, styles: Styles, formulas: set[str]) -> None:
        self._styles = styles
        self._formulas = formulas

    def blocks(self, parent: Element, writer: LineWriter, outer: BlockKind, depth: int) -> None:
        if depth > limits.MAX_MARKUP_DEPTH:
            raise nested_too_deep()
        for child in parent:
            if child.tag in (f"{TEXT}p", f"{TEXT}h"):
                if len(child) and any(map(_is_hidden, child.iter(f"{TEXT}hidden-paragraph"))):
                    continue
                kind, look = self._styles.paragraph(child.get(f"{TEXT}style-name"))
                kind = "heading" if child.tag == f"{TEXT}h" else kind
                # Text boxes and footnotes follow the paragraph that anchors them.
                attached = LineWriter()
                self._inline(child, writer, attached, outer, look, depth + 1)
                if len(child) and next(child.iter(f"{TEXT}tab"), None) is not None:
                    writer.fill_tabs(self._styles.leaders(child.get(f"{TEXT}style-name")))
                writer.end_paragraph((kind or outer) if outer in PROSE_KINDS else outer)
                writer.append(attached)
            elif child.tag not in _UNSEEN and len(child) and not _is_hidden(child):
                kind = _KIND_OF_CONTAINER.get(str(child.tag), outer) if outer in PROSE_KINDS else outer
                writer.stop()
                self.blocks(child, writer, kind, depth + 1)
                writer.stop()

    def _inline(
        self,
        parent: Element,
        writer: LineWriter,
        attached: LineWriter,
        kind: BlockKind,
        look: Look,
        depth: int,
    ) -> None:
        if depth > limits.MAX_MARKUP_DEPTH:
            raise nested_too_deep()
        writer.write(_spaced(parent.text), look)
        for child in parent:
            tag = str(child.tag)
            if tag == f"{TEXT}span":
                inner = self._styles.span(child.get(f"{TEXT}style-name"), look)
                self._inline(child, writer, attached, kind, inner, depth + 1)
            elif tag == f"{TEXT}s":
                # Only whether there are many matters: underlined, they are a gap.
                writer.write(" " if child.get(f"{TEXT}c", "1") == "1" else "   ", look)
            elif tag == f"{TEXT}tab":
                writer.write("\t", look)
            elif tag == f"{TEXT}line-break":
                writer.break_line()
            elif tag in _UNSEEN or _is_hidden(child) or (look.hidden and tag != f"{TEXT}a"):
                pass
            elif self._is_gap(child):
                writer.write(GAP, look)
            elif self._is_formula(child):
                writer.write(FORMULA, look)
            elif tag == f"{TEXT}note" or tag.startswith(DRAW):
                self.blocks(child, attached, "paragraph" if kind in PROSE_KINDS else kind, depth + 1)
                attached.stop()
            else:
                self._inline(child, writer, attached, kind, look, depth + 1)
            writer.write(_spaced(child.tail), look)

    @staticmethod
    def _is_gap(field: Element) -> bool:
        if field.tag == f"{TEXT}text-input":
            return not (field.text or "").strip()
        unfilled = any(name.endswith("showing-place-holder") and on == "true" for name, on in field.items())
        return unfilled or field.tag in (f"{TEXT}placeholder", f"{TEXT}drop-down", f"{DRAW}control")

    def _is_formula(self, frame: Element) -> bool:
        embedded = frame.find(f"{DRAW}object")
        if embedded is None:
            return False
        return normal_path(embedded.get(_HREF, "")) in self._formulas or embedded.find("{*}math") is not None


def _spaced(text: str | None) -> str:
    return _SPACES.sub(" ", text) if text and ("\n" in text or "\t" in text) else text or ""
