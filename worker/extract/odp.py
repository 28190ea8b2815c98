"""LibreOffice's ODP, as the audience sees it: no hidden slides or shapes, speaker notes or comments."""

import re
from collections.abc import Iterator

from shared import limits, media
from worker.extract.blocks import Block, BlockKind
from worker.extract.odt import DRAW, OFFICE, STYLE, SVG, Styles, Walk, formula_paths
from worker.extract.packages import Element, Package
from worker.extract.parts import joined
from worker.extract.refusals import damaged, nested_too_deep
from worker.extract.runs import LineWriter
from worker.extract.slides import Shape, in_reading_order, slide_blocks

_PRESENTATION = "{urn:oasis:names:tc:opendocument:xmlns:presentation:1.0}"
_DISPLAY = (f"{DRAW}display", "{http://openoffice.org/2010/draw}display")
_GROUPS = (f"{DRAW}g", f"{DRAW}a")
_KIND_OF_CLASS: dict[str, BlockKind] = {
    "title": "heading",
    "header": "page_header",
    "footer": "page_footer",
    "date-time": "page_footer",
    "page-number": "page_footer",
}
_POINTS = {"cm": 72 / 2.54, "mm": 72 / 25.4, "in": 72, "pt": 1, "pc": 12, "px": 0.75}
_LENGTH = re.compile(rf"(-?[0-9]{{1,6}}(?:\.[0-9]{{1,20}})?)({'|'.join(_POINTS)})")


def recognises(package: Package, is_declared: bool) -> bool:
    if "mimetype" in package.members:
        return package.read("mimetype").startswith(media.ODP.encode())
    return is_declared and "content.xml" in package.members


def extract_odp(package: Package) -> list[Block]:
    return joined(_slides(package))


def _slides(package: Package) -> Iterator[list[Block]]:
    formulas = formula_paths(package)
    content = package.xml("content.xml")
    body = content.find(f"{OFFICE}body/{OFFICE}presentation")
    if body is None:
        raise damaged(package.name)
    common = [package.xml("styles.xml")] if "styles.xml" in package.members else []
    walk = Walk(Styles([*common, content]), formulas)
    hiding = {
        style.get(f"{STYLE}name")
        for style in content.iterfind(f"*/{STYLE}style")
        if style.find(f"*[@{_PRESENTATION}visibility='hidden']") is not None
    }
    for number, slide in enumerate(body.iterchildren(f"{DRAW}page"), 1):
        if slide.get(f"{DRAW}style-name") not in hiding:
            writer = LineWriter()
            for shape in _shapes(slide, 0):
                walk.blocks(shape.element, writer, shape.kind, 0)
                writer.stop()
            yield slide_blocks(writer.lines, number)


def _shapes(parent: Element, depth: int) -> list[Shape]:
    """In reading order. A group's shapes stay together, at the place of its first."""
    if depth > limits.MAX_MARKUP_DEPTH:
        raise nested_too_deep()
    members: dict[Shape, list[Shape]] = {}
    for element in parent.iterchildren(f"{DRAW}*"):
        is_shown = all(element.get(name) not in ("none", "printer") for name in _DISPLAY)
        if is_shown and element.get(f"{_PRESENTATION}placeholder") != "true":
            kind = _KIND_OF_CLASS.get(element.get(f"{_PRESENTATION}class", ""), "paragraph")
            is_group = element.tag in _GROUPS
            if (
                shapes := _shapes(element, depth + 1)
                if is_group
                else [Shape(element, kind, *_corner(element))]
            ):
                members[shapes[0]] = shapes
    return [shape for first in in_reading_order(members) for shape in members[first]]


def _corner(shape: Element) -> tuple[float, float]:
    """A turned shape has it in its transformation."""
    moved = shape.get(f"{DRAW}transform", "").partition("translate")[2]
    lengths = _LENGTH.findall(f"{shape.get(f'{SVG}x', '')} {shape.get(f'{SVG}y', '')} {moved}"[:200])
    left, top, *_ = *(float(length) * _POINTS[unit] for length, unit in lengths), 0.0, 0.0
    return top, left
