"""Reads a PDF's pages with PDFium, and names what keeps them from being read."""

import threading
from collections import Counter
from collections.abc import Callable
from contextlib import closing

import pypdfium2 as pdfium

from shared import limits
from shared.errors import InputError
from worker.extract import refusals
from worker.extract.pdf.bounds import NAME, too_many_pages
from worker.extract.pdf.drawings import Drawings
from worker.extract.pdf.page import Frame, Page, Piece
from worker.extract.pdf.pieces import to_pieces
from worker.extract.pdf.words import Legibility, WordReader

# PDFium is not thread-safe, even across documents.
_PDFIUM = threading.Lock()
_MOST_CHARACTERS_A_PAGE = 200_000


def read_pages(content: bytes, pause: Callable[[], None]) -> list[Page]:
    legibility = Legibility()
    try:
        with _PDFIUM:
            document = pdfium.PdfDocument(content)
            count = len(document)
        try:
            if count > limits.MAX_PDF_PAGES:
                raise too_many_pages()
            pages = []
            for index in range(count):
                pause()
                with _PDFIUM, closing(document[index]) as sheet:
                    pages.append(_page(sheet, index + 1, legibility))
        finally:
            with _PDFIUM:
                document.close()
    except pdfium.PdfiumError as error:
        is_locked = error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
        raise (refusals.password_protected if is_locked else refusals.damaged)(NAME) from None
    _check_text(pages, legibility)
    return pages


def _page(sheet: pdfium.PdfPage, number: int, legibility: Legibility) -> Page:
    box: tuple[float, float, float, float] = sheet.get_bbox()
    with closing(sheet.get_textpage()) as text:
        count = text.count_chars()
        # Twice the limit, since headers and spaces at line ends count here.
        if count > _MOST_CHARACTERS_A_PAGE or legibility.characters > 2 * limits.MAX_TEXT_CHARACTERS:
            raise refusals.text_too_long()
        words = WordReader(text.raw, box, legibility).words(count)
    turns = Counter(word.style.turn for word in words)
    frame = Frame(*box, max(turns, key=turns.__getitem__, default=0))
    page = Page(number, *frame.size)
    Drawings(page, frame).read(sheet.raw)
    page.pieces = to_pieces([word for word in words if word.style.turn == frame.turn], page)
    if aside := " ".join(word.text for word in words if word.style.turn != frame.turn):
        page.pieces.append(Piece(aside, 0, 0, page.height, 0, False, 0, "margin"))
    page.rules = [rule for rule in page.rules if rule.is_level]
    return page


def _check_text(pages: list[Page], legibility: Legibility) -> None:
    if not pages:
        raise refusals.damaged(NAME)
    if legibility.is_poor:
        raise InputError(
            "unreadable_pdf",
            "The PDF's fonts do not say which letters they show. Send the original document.",
        )
    if all(page.is_scan or not page.pieces for page in pages) and any(page.drawn for page in pages):
        raise InputError(
            "scanned_pdf",
            "The PDF is a scan or picture with no text. Run text recognition (OCR) on it first.",
        )
