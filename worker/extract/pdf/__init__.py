"""PDF. pdfminer.six gives the glyphs and where they stand; lines, columns and their order are found here."""

from worker.extract.assembly import assemble
from worker.extract.blocks import Block
from worker.extract.pdf.document import read_pages
from worker.extract.pdf.furniture import mark_furniture
from worker.extract.pdf.layout import to_lines


def extract_pdf(content: bytes) -> list[Block]:
    pages = read_pages(content)
    mark_furniture(pages)
    return assemble(to_lines(pages))
