"""Which blocks are the entries of a bibliography."""

import re
from collections.abc import Sequence

from worker.extract.blocks import Block

_TITLE = re.compile(
    r"(?i)(?:[\d.]{1,6} )?(?:(?:Verwendete|Weiterführende|Zitierte) )?(?:(?:Primär|Sekundär|Fach)?Literatur"
    r"|(?:Bild|Text|Internet)?(?:Quellen|nachweise?)|Bibliogra(?:f|ph)ie|Einzelnachweise|Referenzen)"
    r"(?:-? und (?:Literatur|Quellen|Links))?(?:verzeichnis|angaben?|hinweise|liste|nachweise?|tipps)?:?"
)
_YEAR = r"(?:1[5-9]|20)\d\d[a-z]?"
_AUTHOR = r"(?:\[\d{1,3}\] )?(?:(?:van|von|de) )?[A-ZÄÖÜ][\w'’-]{1,30}, [A-ZÄÖÜ]"
_NAMES = r"(?>[A-ZÄÖÜ][\w-]{0,30}+|[ .,;/&-]|und|et al|u\. ?a|van|von|de|\((?:Hrsg|Hg)\.\)){0,60}+"
# 'Muster, B. & Probe, C. (2021).' needs no title above it.
_SURE = re.compile(rf"{_AUTHOR}\w{{0,30}}+{_NAMES}\((?:{_YEAR}|o\. ?J\.)\)[.:]")
_LIKELY = re.compile(
    rf"^{_AUTHOR}\w{{0,30}}+{_NAMES}[:(]|^{_AUTHOR}\.|\((?:{_YEAR}|o\. ?J\.)\)[.:,] |\((?:Hrsg|Hg)\.\)|\bIn: "
    rf"|ISBN|https?://|www\.|\d\. Aufl"
    rf"|[.:] [A-ZÄÖÜ][\w ./:-]{{2,40}}(?<![a-z]{{2}} Jahr),? {_YEAR}(?:\.?$|, S\.)"
)
_LONGEST_ENTRY = 600


def find_references(blocks: Sequence[Block]) -> set[int]:
    """'Literatur' may also head a lesson, so what follows must look like an entry or the rest of one."""
    found: set[int] = set()
    is_listed = False
    for index, block in enumerate(blocks):
        text = block.text
        if len(text) < 50 and _TITLE.fullmatch(text):
            is_listed = True
        elif block.kind in ("paragraph", "list_item", "table_cell", "heading"):
            is_listed = is_listed and block.kind != "heading"
            is_entry = _SURE.match(text) or (
                is_listed and len(text) < _LONGEST_ENTRY and _LIKELY.search(text) and _is_nominal(text)
            )
            if is_entry:
                found.add(index)
            elif is_listed and _LIKELY.search(" ".join(b.text[:300] for b in blocks[index : index + 2])):
                found.update([index] * (index - 1 in found and _is_nominal(text)))
            else:
                is_listed = is_listed and block.kind == "list_item"
    return found


def _is_nominal(text: str) -> bool:
    """Titles and names have capitals, where over half of a sentence's words have none."""
    words = text.split()
    return bool(re.match(_AUTHOR, text)) or sum(w.isalpha() and w.islower() for w in words) < 0.4 * len(words)
