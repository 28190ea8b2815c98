"""PowerPoint's PPTX, as the audience sees it: no hidden slides or shapes, speaker notes or comments."""

from collections.abc import Iterator

from shared import limits
from worker.extract.blocks import FORMULA, Block, BlockKind
from worker.extract.packages import Element, Package, Relationship
from worker.extract.parts import joined
from worker.extract.refusals import damaged, nested_too_deep
from worker.extract.runs import LineWriter, Look
from worker.extract.slides import Shape, in_reading_order, slide_blocks

# Names are matched in any namespace, since Strict Open XML has its own.
_SHAPES = ("{*}sp", "{*}grpSp", "{*}graphicFrame", "{*}AlternateContent")
_KIND_OF_PLACEHOLDER: dict[str, BlockKind] = {
    "title": "heading",
    "ctrTitle": "heading",
    "body": "list_item",
    "obj": "list_item",
    "hdr": "page_header",
    "ftr": "page_footer",
    "dt": "page_footer",
    "sldNum": "page_footer",
}
_ON, _OFF = ("1", "true"), ("0", "false")
_UNITS_IN_A_POINT = 12_700

_Corner = tuple[float, float]


def recognises(package: Package, is_declared: bool) -> bool:
    return "ppt/presentation.xml" in package.members


def extract_pptx(package: Package) -> list[Block]:
    return joined(_slides(package))


def _slides(package: Package) -> Iterator[list[Block]]:
    related = dict(package.links("ppt/presentation.xml"))
    layouts = _Layouts(package)
    for number, entry in enumerate(package.xml("ppt/presentation.xml").iterfind("{*}sldIdLst/{*}sldId"), 1):
        if (link := related.get(_reference(entry, "id"))) is None:
            raise damaged(package.name)
        slide = package.xml(link.path)
        if slide.get("show") not in _OFF:
            links = dict(package.links(link.path))
            walk = _Walk(package, links, layouts.corners(links, "slideLayout"))
            for tree in slide.iterfind("{*}cSld/{*}spTree"):
                walk.shapes(tree, 0)
            yield slide_blocks(walk.writer.lines, number)


def _reference(element: Element, name: str) -> str:
    """The value of `r:id` and the like."""
    return next((str(value) for key, value in element.items() if key.endswith(f"relationships}}{name}")), "")


def _corner(shape: Element) -> _Corner | None:
    offset = shape.find("{*}xfrm/{*}off")
    offset = shape.find("*/{*}xfrm/{*}off") if offset is None else offset
    if offset is None:
        return None
    return _number(offset, "y") / _UNITS_IN_A_POINT, _number(offset, "x") / _UNITS_IN_A_POINT


def _number(element: Element, name: str) -> int:
    try:
        return int(element.get(name, "")[:15].rstrip("%"))
    except ValueError:
        return 0


def _placeholder(shape: Element) -> tuple[str, str]:
    """Its index and its type, by either of which a layout may know it. Empty for any other shape."""
    mark = shape.find("*/{*}nvPr/{*}ph")
    return ("", "") if mark is None else (mark.get("idx", "0"), mark.get("type", "obj"))


def _place(shape: Element, inherited: dict[str, _Corner]) -> _Corner:
    index, role = _placeholder(shape)
    by_role = inherited.get("body" if role == "obj" else role, (0.0, 0.0))
    return _corner(shape) or inherited.get(index, by_role)


class _Layouts:
    """A placeholder that was not moved stands where its layout, or else the master, has it."""

    def __init__(self, package: Package) -> None:
        self._package = package
        self._corners: dict[str, dict[str, _Corner]] = {}

    def corners(self, links: dict[str, Relationship], kind: str) -> dict[str, _Corner]:
        path = next((link.path for link in links.values() if link.kind == kind), "")
        if path not in self._package.members:
            return {}
        if path not in self._corners:
            is_layout = kind == "slideLayout"
            master = self.corners(dict(self._package.links(path)), "slideMaster") if is_layout else {}
            self._corners[path] = {
                key: _place(shape, master)
                for shape in self._package.xml(path).iterfind("{*}cSld/{*}spTree/{*}sp")
                for key in _placeholder(shape)
                if key and (is_layout or not key.isdecimal())
            }
        return self._corners[path]


class _Walk:
    def __init__(self, package: Package, links: dict[str, Relationship], corners: dict[str, _Corner]) -> None:
        self.writer = LineWriter()
        self._package, self._links, self._corners = package, links, corners

    def shapes(self, group: Element, depth: int) -> None:
        if depth > limits.MAX_MARKUP_DEPTH:
            raise nested_too_deep()
        for shape in in_reading_order(self._shown(group)):
            if shape.element.find("{*}nvGrpSpPr") is not None:
                self.shapes(shape.element, depth + 1)
            for body, kind in self._bodies(shape):
                for paragraph in body.iterchildren("{*}p"):
                    self._paragraph(paragraph, kind)
                self.writer.stop()

    def _shown(self, group: Element) -> Iterator[Shape]:
        for child in group.iterchildren(*_SHAPES):
            # A shape with a formula comes twice, the second time as a picture for older programs.
            choice = child.find("{*}Choice")
            for shape in (child,) if choice is None else choice.iterchildren(*_SHAPES):
                about = shape.find("*/{*}cNvPr")
                if about is None or about.get("hidden") not in _ON:
                    kind = _KIND_OF_PLACEHOLDER.get(_placeholder(shape)[1], "paragraph")
                    yield Shape(shape, kind, *_place(shape, self._corners))

    def _bodies(self, shape: Shape) -> Iterator[tuple[Element, BlockKind]]:
        for body in shape.element.iterchildren("{*}txBody"):
            yield body, shape.kind
        for data in shape.element.iterfind("{*}graphic/{*}graphicData"):
            for cell in data.iterfind("{*}tbl/{*}tr/{*}tc"):
                if cell.get("hMerge") not in _ON and cell.get("vMerge") not in _ON:
                    yield from ((body, "table_cell") for body in cell.iterchildren("{*}txBody"))
            for smart_art in data.iterchildren("{*}relIds"):
                if (link := self._links.get(_reference(smart_art, "dm"))) is not None:
                    points = self._package.xml(link.path).iterfind("{*}ptLst/{*}pt/{*}t")
                    yield from ((body, "list_item") for body in points)

    def _paragraph(self, paragraph: Element, kind: BlockKind) -> None:
        for child in paragraph:
            name = str(child.tag).rpartition("}")[2]
            if name in ("r", "fld"):
                self.writer.write(child.findtext("{*}t") or "", _look(child.find("{*}rPr")))
            elif name == "br":
                self.writer.break_line()
            elif name == "m":
                self.writer.write(FORMULA, Look())
            elif name == "pPr" and kind in ("paragraph", "list_item"):
                if child.find("{*}buNone") is not None:
                    kind = "paragraph"
                elif next(child.iterchildren("{*}buChar", "{*}buAutoNum", "{*}buBlip"), None) is not None:
                    kind = "list_item"
        self.writer.end_paragraph(kind)


def _look(properties: Element | None) -> Look:
    if properties is None:
        return Look()
    return Look(
        bold=properties.get("b") in _ON,
        raised=_number(properties, "baseline") > 0,
        underlined=properties.get("u", "none") != "none",
    )
