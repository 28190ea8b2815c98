"""One spelling for what people and programs write in many ways: spaces, umlauts, gaps, formulas."""

import re
import unicodedata

from worker.extract.blocks import GAP
from worker.extract.moodle_markup import resolve_markup
from worker.extract.symbols import without_private_symbols
from worker.german.lost_letters import restore_letters

SOFT_HYPHEN = "\xad"

_UNUSUAL = re.compile("[^ -~äöüÄÖÜß„“–]")
# Colour codes, controls, zero-width and direction marks, lone surrogates, and the stand-in for a picture.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\u200b-\u200f\u202a-\u202e\u2060-\u2069"
    "\ud800-\udfff\ufeff\ufffc\ufffe\uffff](?:(?<=\x1b)\\[[0-9;]{0,20}m)?"
    # Persian, Indic scripts and emojis need their joiners.
    "(?<![\u0600-\u0dff\u2600-\u27bf\ufe0f\U0001f000-\U0001faff][\u200c\u200d])"
)
# Text copied from TeX has 'Sch¨uler', and text recognition ends a line with 'Prü¬'.
_LOOSE_DIAERESIS = re.compile("¨ ?([aouAOU])")
_SCANNED_HYPHEN = re.compile(r"¬(?<=[^\W\d_]{2}¬)(?: ?(?=[a-zäöüß]{2})|(?=[ \t]*(?:[\r\n]|$)))")
_ODD = re.compile("[\u014c-\u01ab\ue000-\uf8ff\ufffd]")
_RESPELLED = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
_RESPELLED |= {"\u2010": "-", "\u2011": "-", SOFT_HYPHEN: ""}
_TO_RESPELL = re.compile(f"[{''.join(_RESPELLED)}]")
# No script stacks more, and putting a long run in order takes quadratic time.
_PILED_MARKS = re.compile(r"([^\w\s\x00-\x7f]{30})[^\w\s\x00-\x7f]{100,}")
_SUPERSCRIPT = re.compile("[¹²³⁴-⁹]")
# 'Wasser.¹' and 'Wasser.[3]', but not 'm²' or the numbered gap in 'Ich [3] Anna.'
_NOTE_MARK = re.compile(r"(?:(?<=[a-zäöüß]{3})|(?<=[.,;!?“«]))(?:[⁰¹²³⁴-⁹]{1,3}|(?:\[\d{1,3}\]){1,9})(?!\w)")
_GAP = re.compile(r"_(?: ?_){1,}|\.{5,}|…[….]{2,}|……|\.(?: \.){4,}")
# '........ .' and '___...' are one gap.
_GAPS = re.compile(r"___(?: ?___)+")


def visible(text: str) -> str:
    """What its writer saw: without control characters, and with 'SchÃ¼ler' decoded once more."""
    if "Ã" in text or "â€" in text or "Â" in text:
        # Only now, since few texts need it and it is slow to load.
        import ftfy

        text = ftfy.fix_encoding(text)
    if "¬" in text:
        text = _SCANNED_HYPHEN.sub(SOFT_HYPHEN, text)
    return _INVISIBLE.sub("", text)


def _readable(text: str) -> str:
    return without_private_symbols(restore_letters(text.strip())) if _ODD.search(text) else text


def _respelled(text: str) -> str:
    text = _TO_RESPELL.sub(lambda match: _RESPELLED[match[0]], visible(text))
    if "¨" in text:
        text = _LOOSE_DIAERESIS.sub("\\1\u0308", text)
    if not unicodedata.is_normalized("NFC", text):
        text = unicodedata.normalize("NFC", _PILED_MARKS.sub(r"\1", text))
    return _readable(text)


def clean(text: str) -> str:
    """One line of NFC text with single spaces."""
    is_ordinary = not _UNUSUAL.search(text)
    text = " ".join(resolve_markup(text if is_ordinary else _respelled(text)).split())
    if "[" in text or (not is_ordinary and _SUPERSCRIPT.search(text)):
        text = _NOTE_MARK.sub("", text)
    if "_" in text or "…" in text or "....." in text or ". . ." in text:
        text = _GAPS.sub(GAP, _GAP.sub(GAP, text))
    return text
