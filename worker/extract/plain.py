"""Plain text. What lies between the blocks is kept, so that a clean text keeps its offsets."""

import re
from dataclasses import replace

from shared import limits
from worker.extract.assembly import assemble_with_lines
from worker.extract.blocks import PROSE_KINDS, Block
from worker.extract.cleaning import visible
from worker.extract.lines import Ending, Line
from worker.extract.markers import split_marker
from worker.extract.moodle_markup import choose_language
from worker.extract.refusals import too_many_passages

_LINE = re.compile(r"([^\n\r\v\f\x85\u2028\u2029]*)(?:\r\n|.|$)", re.DOTALL)
_RULE = re.compile(r"(?:[=*~#─━═–—-] ?){3,}+")
_HASHES = re.compile(r"#{1,6} +(?=\S)")


def extract_plain(text: str) -> list[Block]:
    text = choose_language(visible(text))
    blocks: list[Block] = []
    position = 0
    for block, lines in assemble_with_lines(_lines(text)):
        start = lines[0].span[0]
        before = text[position:start]
        if block.kind in PROSE_KINDS and (marker := split_marker(lines[0].text)[0]):
            typed = split_marker(text[start : lines[0].span[1]])[0]
            before += typed if typed.split() == marker.split() else marker
        blocks.append(Block(block.text, block.kind, before=before))
        position = lines[-1].span[1]
    if blocks:
        blocks[-1] = replace(blocks[-1], after=text[position:])
    return blocks


def _lines(text: str) -> list[Line]:
    lines: list[Line] = []
    for match in _LINE.finditer(text):
        words = match[1].strip()
        if words and not _RULE.fullmatch(words):
            start = match.end(1) - len(match[1].lstrip())
            if hashes := _HASHES.match(words):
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
