"""Refuses a PDF that would cost too much to read.

PDFium unpacks and draws without a limit, and cannot be interrupted within a page. So pdfminer first measures
the file's streams, without interpreting them.
"""

import logging
import re
import zlib
from collections import Counter
from collections.abc import Callable
from io import BytesIO
from itertools import islice
from typing import Any
from urllib.parse import unquote

from pdfminer.ascii85 import ascii85decode, asciihexdecode
from pdfminer.lzw import LZWDecoder
from pdfminer.pdfdocument import PDFDocument, PDFEncryptionError
from pdfminer.pdfpage import PDFPage
from pdfminer.pdfparser import PDFParser
from pdfminer.pdftypes import (
    LITERALS_ASCII85_DECODE,
    LITERALS_ASCIIHEX_DECODE,
    LITERALS_FLATE_DECODE,
    LITERALS_LZW_DECODE,
    PDFObjRef,
    PDFStream,
    dict_value,
    resolve1,
    stream_value,
)
from pdfminer.psparser import LIT, PSKeyword

from shared import limits
from shared.errors import InputError
from worker.extract import refusals
from worker.extract.packages import part_too_large

# Its warnings quote the file's content.
logging.getLogger("pdfminer").setLevel(logging.CRITICAL + 1)

NAME = "PDF"
# What starting on a page or form costs, in bytes of drawing instructions.
_OVERHEAD = 200
# PDFium holds all of a page in memory, at some thirty times the size of its instructions.
_MOST_BYTES_A_PAGE = 16 * 2**20
_DRAWS_FORM = re.compile(rb"/([^\s/%\0]{1,127}+)(?>[\s\0]|%[^\r\n]{0,200}+)++Do\b")
# Parts of a font that hold no stream, and take long to parse.
_METRICS = frozenset({"W", "Widths", "Differences"})


def check_bounds(content: bytes, pause: Callable[[], None]) -> None:
    # A download may append rubbish to a whole file, but no further object.
    if b" obj" in content.rpartition(b"%%EOF")[2] or b"%%EOF" not in content:
        raise refusals.truncated(NAME)
    try:
        document = PDFDocument(_Parser(BytesIO(content)))
        pages = list(islice(PDFPage.create_pages(document), limits.MAX_PDF_PAGES + 1))
        if len(pages) > limits.MAX_PDF_PAGES:
            raise too_many_pages()
        meter = _Meter(pause)
        for page in pages:
            before = meter.work
            meter.draw(
                b" ".join(meter.unpacked(stream_value(part)) for part in page.contents), page.resources
            )
            if meter.work - before > _MOST_BYTES_A_PAGE:
                raise _too_much_drawing(_MOST_BYTES_A_PAGE, " on one page")
    except InputError:
        raise
    except PDFEncryptionError:
        raise refusals.password_protected(NAME) from None
    except Exception as error:
        # On a damaged file, pdfminer fails with whatever error it runs into. A task's time limit passes.
        if not _is_from_damage(error):
            raise
        raise refusals.damaged(NAME) from None


def too_many_pages() -> InputError:
    return InputError("too_many_pages", f"The PDF has over {limits.MAX_PDF_PAGES:,} pages.")


def _too_much_drawing(limit: int, where: str = "") -> InputError:
    return refusals.too_complex(f"has over {refusals.megabytes(limit)} of drawing instructions{where}")


def _is_from_damage(error: Exception) -> bool:
    library = type(error).__module__.partition(".")[0]
    return library in ("builtins", "pdfminer", "struct", "zlib", "binascii") and not isinstance(
        error, MemoryError
    )


class _Meter:
    """A form may draw other forms, each many times over, so the work is counted rather than the size."""

    def __init__(self, pause: Callable[[], None]) -> None:
        self.work = 0
        self._pause = pause
        self._seen: set[int] = set()

    def unpacked(self, stream: PDFStream, times: int = 1) -> bytes:
        self._pause()
        data = stream.get_data() if stream.rawdata or stream.data else b""
        self.work += times * (_OVERHEAD + len(data))
        if self.work > limits.MAX_PDF_DRAWING_BYTES:
            raise _too_much_drawing(limits.MAX_PDF_DRAWING_BYTES)
        return data

    def draw(
        self, instructions: bytes, resources: Any, times: int = 1, within: tuple[object, ...] = ()
    ) -> None:
        resources = dict_value(resources)
        self._unpack_fonts(resources.get("Font"))
        for name, count in Counter(_DRAWS_FORM.findall(instructions)).items():
            form = resolve1(dict_value(resources.get("XObject")).get(unquote(name.replace(b"#", b"%"))))
            if isinstance(form, PDFStream) and form.get("Subtype") is LIT("Form") and form not in within:
                inner = self.unpacked(form, times * count)
                self.draw(inner, form.get("Resources") or resources, times * count, (*within, form))

    def _unpack_fonts(self, part: object) -> None:
        """Each once, since unpacking is what tries a stream's size."""
        if isinstance(part, PDFObjRef) and part.objid not in self._seen:
            self._seen.add(part.objid)
            self._unpack_fonts(part.resolve())
        elif isinstance(part, PDFStream) and part.get("Subtype") is not LIT("Image"):
            self._pause()
            part.get_data()
        elif isinstance(part, dict):
            self._unpack_fonts([value for key, value in part.items() if key not in _METRICS])
        elif isinstance(part, list):
            for each in part:
                self._unpack_fonts(each)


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
        raise refusals.damaged(NAME)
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
