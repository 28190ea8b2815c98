"""A page's lines, shapes and pictures: tables' borders, gaps to write in, and what text flows around."""

from ctypes import c_float, c_int
from typing import Any

from pypdfium2 import PdfMatrix, raw

from worker.extract.pdf.page import Box, Frame, Page

_MOST_RULES = 500
_MOST_FIGURES = 100
_MOST_SEGMENTS_A_PAGE = 20_000
# In points. Anything smaller is a bullet or a box to tick.
_SMALLEST_FIGURE = 20
_IDENTITY = PdfMatrix()


class Drawings:
    def __init__(self, page: Page, frame: Frame) -> None:
        self._page, self._frame = page, frame
        self._segments = 0

    def read(self, sheet: Any) -> None:
        for index in range(raw.FPDFPage_CountObjects(sheet)):
            self._add(raw.FPDFPage_GetObject(sheet, index), _IDENTITY)
        for index in range(min(raw.FPDFPage_GetAnnotCount(sheet), _MOST_RULES)):
            field, edges = raw.FPDFPage_GetAnnot(sheet, index), raw.FS_RECTF()
            if raw.FPDFAnnot_GetSubtype(field) == raw.FPDF_ANNOT_WIDGET and raw.FPDFAnnot_GetRect(
                field, edges
            ):
                box = self._box([(edges.left, edges.top), (edges.right, edges.bottom)], _IDENTITY)
                self._page.rules.append(box._replace(top=box.bottom))
            raw.FPDFPage_CloseAnnot(field)

    def _add(self, drawn: Any, outer: PdfMatrix) -> None:
        kind = raw.FPDFPageObj_GetType(drawn)
        if kind == raw.FPDF_PAGEOBJ_TEXT or (
            kind == raw.FPDF_PAGEOBJ_PATH and self._segments > _MOST_SEGMENTS_A_PAGE
        ):
            return
        own = raw.FS_MATRIX()
        raw.FPDFPageObj_GetMatrix(drawn, own)
        matrix = PdfMatrix.from_raw(own).multiply(outer)
        if kind == raw.FPDF_PAGEOBJ_FORM:
            for index in range(raw.FPDFFormObj_CountObjects(drawn)):
                self._add(raw.FPDFFormObj_GetObject(drawn, index), matrix)
        elif kind == raw.FPDF_PAGEOBJ_IMAGE:
            self._page.drawn = True
            self._page.pictured += abs(matrix.a * matrix.d - matrix.b * matrix.c)
            self._add_figure(self._box([(0, 0), (0, 1), (1, 0), (1, 1)], matrix))
        elif kind == raw.FPDF_PAGEOBJ_PATH:
            self._add_path(drawn, matrix)

    def _add_path(self, path: Any, matrix: PdfMatrix) -> None:
        count = raw.FPDFPath_CountSegments(path)
        self._page.drawn = self._page.drawn or count > 6
        x, y, filled, stroked = c_float(), c_float(), c_int(), c_int()
        raw.FPDFPath_GetDrawMode(path, filled, stroked)
        parts: list[list[tuple[float, float]]] = []
        for index in range(min(count, 200)):
            self._segments += 1
            segment = raw.FPDFPath_GetPathSegment(path, index)
            if not parts or raw.FPDFPathSegment_GetType(segment) == raw.FPDF_SEGMENT_MOVETO:
                parts.append([])
            raw.FPDFPathSegment_GetPoint(segment, x, y)
            parts[-1].append((x.value, y.value))
        for points in parts:
            box = self._box(points, matrix)
            self._add_figure(box)
            if box.is_level or box.right - box.left < 2:
                self._add_rule(box)
            elif stroked.value:
                self._add_rule(box._replace(right=box.left))
                self._add_rule(box._replace(left=box.right))
                self._add_rule(box._replace(top=box.bottom))

    def _add_rule(self, rule: Box) -> None:
        rules = self._page.rules
        last = rules[-1] if rules else None
        # A dotted line may be drawn dot by dot.
        if last and last.is_level and last[2:] == rule[2:] and -1 < rule.left - last.right < 4:
            rules[-1] = last._replace(right=rule.right)
        elif len(rules) < _MOST_RULES:
            rules.append(rule)

    def _add_figure(self, box: Box) -> None:
        if box.bottom - box.top > _SMALLEST_FIGURE and len(self._page.figures) < _MOST_FIGURES:
            self._page.figures.append(box)

    def _box(self, points: list[tuple[float, float]], matrix: PdfMatrix) -> Box:
        xs, ys = zip(*(self._frame.place(*matrix.on_point(*point)) for point in points), strict=True)
        return Box(min(xs), max(xs), min(ys), max(ys))
