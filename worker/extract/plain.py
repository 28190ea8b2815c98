"""Plain text. What lies between the blocks is kept, so that a clean text keeps its offsets."""

import re
from collections.abc import Mapping
from dataclasses import replace

from shared import limits
from shared.result import LineKind
from worker.extract.assembly import assemble_with_lines
from worker.extract.blocks import PROSE_KINDS, Block
from worker.extract.cleaning import visible
from worker.extract.lines import Ending, Line
from worker.extract.markers import split_marker
from worker.extract.moodle_markup import choose_language
from worker.extract.refusals import text_too_long, too_many_passages

_LINE = re.compile(r"([^\n\r\v\f\x85\u2028\u2029]*)(?:\r\n|.|$)", re.DOTALL)
_RULE = re.compile(r"(?>[=*~#─━═–—-] ?){3,}+")
_HASHES = re.compile(r"#{1,6} +(?=\S)")
_NOTE_MARK = re.compile(r"[1-9](?<=[a-zäöüß.,!?“«]\d)[0-9]?(?=[.,;:!?]?(?:\s|$))")
_NOTED_WORD = re.compile(r"(?:^|[\s„»(-])([^\W\d_][a-zäöüß\xad]{3,})[.,!?“«]{0,2}$")
_NUMBERED = re.compile(
    r"(?i)aufgabe|übung|teil|gruppe|text|bild|seite|zeile|lektion|kapitel|raum|klasse|stufe|niveau|level|team"
    r"|person|frage|satz|woche|schritt|datei|test|user|name|wert|python|formel"
)


def extract_plain(text: str, line_kinds: Mapping[int, LineKind] | None = None) -> list[Block]:
    if len(text) > limits.MAX_TEXT_CHARACTERS:
        raise text_too_long()
    typed_lines = text.split("\n") if line_kinds else []
    # By their words, since the cleaning below may drop or add lines.
    kinds = {
        visible(typed_lines[number]).strip(): kind
        for number, kind in (line_kinds or {}).items()
        if number < len(typed_lines)
    }
    text = _without_note_marks(choose_language(visible(text)))
    blocks: list[Block] = []
    position = 0
    for block, lines in assemble_with_lines(_lines(text, kinds)):
        start = lines[0].span[0]
        before = text[position:start]
        if block.kind in PROSE_KINDS and not block.text.startswith(lines[0].text[:6]):
            # Any number will do, since it is already known to be a marker.
            marker = split_marker(lines[0].text, range(1000))[0]
            typed = split_marker(text[start : lines[0].span[1]], range(1000))[0]
            before += typed if typed.split() == marker.split() else marker
        blocks.append(Block(block.text, block.kind, before=before))
        position = lines[-1].span[1]
    if blocks:
        blocks[-1] = replace(blocks[-1], after=text[position:])
    return blocks


def _without_note_marks(text: str) -> str:
    """A word processor's text export leaves 'Beete1 ... besprochen.2' where the footnotes were."""
    expected = 1

    def remove(mark: re.Match[str]) -> str:
        nonlocal expected
        word = _NOTED_WORD.search(text[max(0, mark.start() - 60) : mark.start()])
        if int(mark[0]) != expected or not word or _NUMBERED.fullmatch(word[1]):
            return mark[0]
        expected += 1
        return ""

    return _NOTE_MARK.sub(remove, text)


def _lines(text: str, kinds: Mapping[str, LineKind]) -> list[Line]:
    lines: list[Line] = []
    for match in _LINE.finditer(text):
        words = match[1].strip()
        if words and not _RULE.fullmatch(words):
            start = match.end(1) - len(match[1].lstrip())
            if words in kinds:
                lines.append(Line(words, kinds[words], Ending.STOP, span=(start, start + len(words))))
            elif hashes := _HASHES.match(words):
                span = (start + hashes.end(), start + len(words))
                lines.append(Line(words[hashes.end() :], "heading", Ending.STOP, span=span))
            else:
                lines.append(Line(words, span=(start, start + len(words))))
            if len(lines) > limits.MAX_LINES:
                raise too_many_passages()
        elif lines and lines[-1].ending is not Ending.STOP:
            lines[-1].ending = Ending.STOP
            if words and _underlines(words, lines[-1].text):
                lines[-1].kind = "heading"
    return lines


def _underlines(rule: str, text: str) -> bool:
    """A rule below a full stop only separates."""
    return len(text) <= 100 and not text.endswith(".") and (rule[0] == "=" or abs(len(rule) - len(text)) <= 5)
