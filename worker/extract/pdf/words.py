"""A page's words, in the order in which they are drawn.

Each call into PDFium costs about a microsecond, so a word is placed by its first and last letter alone.
"""

import math
import re
from ctypes import c_double, c_ulong, c_ushort, create_string_buffer, pointer
from dataclasses import dataclass
from itertools import repeat
from typing import Any, NamedTuple

from pypdfium2 import raw

from worker.extract.pdf.page import Frame
from worker.german.lost_letters import LOST
from worker.german.word_table import word_table

_BOLD = re.compile(rb"bold|black|heavy|demi|medi$|^(?:\w+\+)?(?:cm|sf|ec)bx", re.IGNORECASE)
# PDFium's mark for a hyphen at the end of a line.
_HYPHEN = "\x02"
_WORD = re.compile(r"[^ \xa0\t\r\n\x02]+\x02?|\x02")
_UNUSUAL = re.compile(r"[^ -~\xa0-þ„“”‚‘’–—…€•\r\n]|\r(?!\n)|(?<!\r)\n")
# Its digit or star may be raised: 'Beete1,'.
_MAY_HOLD_NOTE = re.compile(r"\D[\d*†]+\D")
_LETTERS = re.compile(r"[^\W\d_]{2,}")
# TeX's bitmap fonts name no letters. Those of German text hardly collide in its encodings, OT1 and T1.
_TEX = dict(zip("\x0b\x0c\r\x0e\x0f\x1b\x1c\x1d\x1e\x1f", "ﬀﬁﬂﬃﬄﬀﬁﬂﬃﬄ", strict=True))
_TEX |= dict(zip("\x10\x11\x12\x13\x14\x15\x16\x19\x7f\x88ÿ", "“”„«»–—ß¨•ß", strict=True))


class Style(NamedTuple):
    size: float
    bold: bool
    # Quarter turns, or -1 if it is slanted like a watermark.
    turn: int
    # The PDF itself says that it is a header or footer.
    in_margin: bool
    # Its font does not say which letters it shows.
    unmapped: bool


@dataclass(slots=True)
class Word:
    """Or a part of one, where its size or baseline changes."""

    text: str
    left: float
    right: float
    # Of the baseline.
    y: float
    style: Style
    # A space follows, be it drawn or PDFium's guess from the distance.
    ends: bool = True
    # That space is drawn.
    spaced: bool = False
    # The next word is in the same string. PDFium puts its guess in place of a space that is stretched.
    bound: bool = False


@dataclass(slots=True)
class Legibility:
    """Where a font names no letters, PDFium takes its codes for them. That is right if they spell words."""

    characters: int = 0
    guessed: int = 0
    confirmed: int = 0

    def guess(self, text: str) -> None:
        self.guessed += len(text)
        self.confirmed += sum(len(w) for w in _LETTERS.findall(text) if word_table().row(w.casefold()))

    @property
    def is_poor(self) -> bool:
        return self.guessed > 0.2 * self.characters and self.confirmed < 0.4 * self.guessed


class WordReader:
    def __init__(self, page: Any, box: tuple[float, float, float, float], legibility: Legibility) -> None:
        self._page, self._legibility = page, legibility
        self._frames = {turn: Frame(*box, turn) for turn in range(-1, 4)}
        self._styles: dict[bytes, Style] = {}
        self._fonts: dict[bytes, tuple[bool, bool]] = {}
        self._x, self._y, self._box, self._matrix = c_double(), c_double(), raw.FS_RECTF(), raw.FS_MATRIX()
        self._pointers = pointer(self._x), pointer(self._y), pointer(self._box)
        self._name = create_string_buffer(256)

    def words(self, count: int) -> list[Word]:
        page, text = self._page, _UNUSUAL.sub(self._letter, self._text(count))
        matches = list(_WORD.finditer(text))
        strings = [self._string(match.start()) for match in matches]
        left, bottom, right, top, _ = self._frames[0]
        words: list[Word] = []
        for match, string, following in zip(matches, strings, [*strings[1:], None], strict=False):
            first, end = match.span()
            letters, style = match[0].replace(_HYPHEN, "-"), self._style(first, string)
            if style.unmapped:
                self._legibility.guess(letters)
            word, size = self._word(letters, first, end - 1, style), style.size
            if not (
                left - size < self._x.value < right + size and bottom - size < self._y.value < top + size
            ):
                continue
            if string == following or len(letters) == 1 or self._is_uniform(word, end - 1):
                words.append(word)
            else:
                words += self._parts(letters, first)
                word = words[-1]
            word.ends = True
            if text[end : end + 1] in " \xa0":
                word.spaced = not raw.FPDFText_IsGenerated(page, end)
                word.bound = string == following
        self._legibility.characters += sum(len(match[0]) for match in matches)
        return words

    def _text(self, count: int) -> str:
        """One letter for each of PDFium's characters. Its own string leaves the unprintable ones out."""
        units = (c_ushort * (count + 1))()
        written = raw.FPDFText_GetText(self._page, 0, count, units)
        text = bytes(units)[: 2 * max(written - 1, 0)].decode("utf-16-le", "surrogatepass")
        if len(text) == count:
            return text
        codes = map(raw.FPDFText_GetUnicode, repeat(self._page), range(count))
        return "".join([chr(code) if code < 0x110000 else LOST for code in codes])

    def _string(self, index: int) -> bytes:
        """Identifies the drawing instruction that shows a character, which has one font and size."""
        return bytes(raw.FPDFText_GetTextObject(self._page, index))

    def _letter(self, unusual: re.Match[str]) -> str:
        code, index = unusual[0], unusual.start()
        if raw.FPDFText_IsHyphen(self._page, index) == 1:
            return _HYPHEN
        if code in "\0\ufffe" or raw.FPDFText_HasUnicodeMapError(self._page, index):
            _, is_bitmap = self._font(raw.FPDFText_GetTextObject(self._page, index))
            return _TEX.get(code, code) if is_bitmap else LOST
        return " " if code.isspace() else code

    def _word(self, text: str, first: int, last: int, style: Style) -> Word:
        box, (to_x, to_y, to_box) = self._box, self._pointers
        raw.FPDFText_GetCharOrigin(self._page, first, to_x, to_y)
        raw.FPDFText_GetLooseCharBox(self._page, last, to_box)
        place = self._frames[style.turn].place
        left, y = place(self._x.value, self._y.value)
        right, _ = place(box.left, box.bottom) if style.turn > 1 else place(box.right, box.top)
        return Word(text, left, right, y, style, False)

    def _is_uniform(self, word: Word, last: int) -> bool:
        return (
            self._style(last, self._string(last)).size == word.style.size
            and (word.style.turn < 0 or 0 < word.right - word.left < word.style.size * len(word.text))
            and (word.text.isalpha() or not _MAY_HOLD_NOTE.search(word.text))
        )

    def _parts(self, text: str, first: int) -> list[Word]:
        parts: list[Word] = []
        for index, letter in enumerate(text, first):
            part = self._word(letter, index, index, self._style(index, self._string(index)))
            last, size = parts[-1] if parts else None, part.style.size
            if (
                last
                and last.style.size == size
                and abs(last.y - part.y) < 1
                and part.left < last.right + size
            ):
                last.text, last.right = last.text + letter, part.right
            else:
                parts.append(part)
        return parts

    def _style(self, index: int, string: bytes) -> Style:
        if (style := self._styles.get(string)) is None:
            drawn = raw.FPDFText_GetTextObject(self._page, index)
            matrix = self._matrix
            raw.FPDFText_GetMatrix(self._page, index, matrix)
            points = raw.FPDFText_GetFontSize(self._page, index)
            across, up = matrix.a * points, matrix.b * points
            if abs(up) < 0.1 * abs(across):
                turn = 0 if across > 0 else 2
            else:
                turn = -1 if abs(across) >= 0.1 * abs(up) else 1 if up > 0 else 3
            size = abs(points) * math.hypot(matrix.c, matrix.d)
            # Type 3 fonts bring their own scale.
            size = round(size, 1) if 1.5 <= size < 10_000 else 10.0
            unmapped = bool(raw.FPDFText_HasUnicodeMapError(self._page, index))
            style = Style(size, self._font(drawn)[0], turn, self._is_pagination(drawn), unmapped)
            self._styles[string] = style
        return style

    def _font(self, drawn: Any) -> tuple[bool, bool]:
        """Whether it is bold, and whether it is a bitmap font, which has no name."""
        font = raw.FPDFTextObj_GetFont(drawn)
        if bytes(font) not in self._fonts:
            self._name.value = b""
            raw.FPDFFont_GetBaseFontName(font, self._name, len(self._name))
            self._fonts[bytes(font)] = bool(_BOLD.search(self._name.value)), not self._name.value
        return self._fonts[bytes(font)]

    def _is_pagination(self, drawn: Any) -> bool:
        for index in range(raw.FPDFPageObj_CountMarks(drawn)):
            mark, length = raw.FPDFPageObj_GetMark(drawn, index), c_ulong()
            if raw.FPDFPageObjMark_GetParamValueType(mark, b"Type"):
                value = (raw.FPDF_WCHAR * 16)()
                raw.FPDFPageObjMark_GetParamStringValue(mark, b"Type", value, 32, length)
                if bytes(value).startswith("Pagination".encode("utf-16-le")):
                    return True
        return False
