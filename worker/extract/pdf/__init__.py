"""PDF. PDFium gives the words and where they stand; lines, columns and their order are found here."""

from collections.abc import Callable

from worker.extract.assembly import assemble
from worker.extract.blocks import Block
from worker.extract.pdf.bounds import check_bounds
from worker.extract.pdf.document import read_pages
from worker.extract.pdf.furniture import mark_furniture
from worker.extract.pdf.layout import to_lines


def extract_pdf(content: bytes, pause: Callable[[], None]) -> list[Block]:
    # Places in the file count from its header, whatever a server wrote in front of that.
    content = content[max(content.find(b"%PDF-"), 0) :]
    check_bounds(content, pause)
    pages = read_pages(content, pause)
    mark_furniture(pages)
    return assemble(to_lines(pages))
