"""Opens a PDF within bounds, and names what keeps it from being read."""

import logging
import zlib
from collections.abc import Callable, Sequence
from io import BytesIO
from itertools import islice

from pdfminer.ascii85 import ascii85decode, asciihexdecode
from pdfminer.lzw import LZWDecoder
from pdfminer.pdfdocument import PDFDocument, PDFEncryptionError
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdfparser import PDFParser
from pdfminer.pdftypes import (
    LITERALS_ASCII85_DECODE,
    LITERALS_ASCIIHEX_DECODE,
    LITERALS_FLATE_DECODE,
    LITERALS_LZW_DECODE,
    PDFStream,
    stream_value,
)
from pdfminer.psparser import PSKeyword

from shared import limits
from shared.errors import InputError
from worker.extract import refusals
from worker.extract.packages import part_too_large
from worker.extract.pdf.glyphs import GlyphReader, Page

# Its warnings quote the file's content.
logging.getLogger("pdfminer").setLevel(logging.CRITICAL + 1)

_NAME = "PDF"
# What starting on a page or form costs, in bytes of drawing instructions.
_OVERHEAD = 200


def read_pages(content: bytes, pause: Callable[[], None]) -> list[Page]:
    # A download may append rubbish to a whole file, but no further object.
    if b" obj" in content.rpartition(b"%%EOF")[2] or b"%%EOF" not in content:
        raise refusals.truncated(_NAME)
    resources = PDFResourceManager()
    reader = GlyphReader(resources, pause)
    try:
        document = PDFDocument(_Parser(BytesIO(content)))
        sheets = list(islice(PDFPage.create_pages(document), limits.MAX_PDF_PAGES + 1))
        if len(sheets) > limits.MAX_PDF_PAGES:
            raise InputError("too_many_pages", f"The PDF has over {limits.MAX_PDF_PAGES:,} pages.")
        for sheet in sheets:
            _Interpreter(resources, reader).process_page(sheet)
    except InputError:
        raise
    except PDFEncryptionError:
        raise refusals.password_protected(_NAME) from None
    except Exception as error:
        # On a damaged file, pdfminer fails with whatever error it runs into. A task's time limit passes.
        if not _is_from_damage(error):
            raise
        raise refusals.damaged(_NAME) from None
    _check_text(reader)
    return reader.pages


def _is_from_damage(error: Exception) -> bool:
    library = type(error).__module__.partition(".")[0]
    return library in ("builtins", "pdfminer", "struct", "zlib", "binascii") and not isinstance(
        error, MemoryError
    )


def _check_text(reader: GlyphReader) -> None:
    if not reader.pages:
        raise refusals.damaged(_NAME)
    if reader.unmapped > 0.2 * (reader.unmapped + reader.characters):
        raise InputError(
            "unreadable_pdf",
            "The PDF's fonts do not say which letters they show. Send the original document.",
        )
    if all(page.is_scan or not page.pieces for page in reader.pages) and any(
        page.drawn for page in reader.pages
    ):
        raise InputError(
            "scanned_pdf",
            "The PDF is a scan or picture with no text. Run text recognition (OCR) on it first.",
        )


class _Stream(PDFStream):
    def decode(self) -> None:
        """pdfminer unpacks without a limit, so the size is tried first."""
        data = self.rawdata or b""
        if self.decipher and self.objid is not None and self.genno is not None:
            data = self.decipher(self.objid, self.genno, data, self.attrs)
        for name, _ in self.get_filters():
            data = _tried(name, data)
            if len(data) > limits.MAX_PART_BYTES:
                raise part_too_large(limits.MAX_PART_BYTES)
        super().decode()


def _tried(name: object, data: bytes) -> bytes:
    if name in LITERALS_ASCII85_DECODE:
        return ascii85decode(data)
    if name in LITERALS_ASCIIHEX_DECODE:
        return asciihexdecode(data)
    unpacked = bytearray()
    if name in LITERALS_FLATE_DECODE:
        inflater = zlib.decompressobj()
        for start in range(0, len(data), 4096):
            # pdfminer forgives a wrong checksum, so it is not looked at here either.
            try:
                unpacked += inflater.decompress(data[start : start + 4096])
            except zlib.error:
                break
            if len(unpacked) > limits.MAX_PART_BYTES:
                break
    elif name in LITERALS_LZW_DECODE:
        for chunk in LZWDecoder(BytesIO(data)).run():
            unpacked += chunk
            if len(unpacked) > limits.MAX_PART_BYTES:
                break
    elif len(data) * 64 > limits.MAX_PART_BYTES:
        # The remaining filters are for pictures, which are never unpacked. They grow data 64 times at most.
        raise refusals.damaged(_NAME)
    return bytes(unpacked)


class _Parser(PDFParser):
    def do_keyword(self, pos: int, token: PSKeyword) -> None:
        super().do_keyword(pos, token)
        if (
            token is self.KEYWORD_STREAM
            and self.curstack
            and isinstance(stream := self.curstack[-1][1], PDFStream)
        ):
            self.curstack[-1] = (
                self.curstack[-1][0],
                _Stream(stream.attrs, stream.rawdata or b"", stream.decipher),
            )


class _Interpreter(PDFPageInterpreter):
    device: GlyphReader

    def execute(self, streams: Sequence[object]) -> None:
        """A form may draw other forms, each many times over, so the work is counted rather than the size."""
        self.device.pause()
        self.device.work += _OVERHEAD + sum(len(stream_value(stream).get_data()) for stream in streams)
        if self.device.work > limits.MAX_PDF_DRAWING_BYTES:
            raise refusals.too_complex(
                f"has over {refusals.megabytes(limits.MAX_PDF_DRAWING_BYTES)} of drawing instructions"
            )
        super().execute(streams)
        # A form leaves its own matrix with the device.
        self.device.restore_matrix()

    def init_state(self, ctm: tuple[float, float, float, float, float, float]) -> None:
        self.device.save_matrix()
        super().init_state(ctm)
