"""Words as a newspaper would print them, which is all that parsers have learnt from."""

import re
from functools import lru_cache

from worker.german.gender import feminine_form

ABBREVIATED = {
    "z.b.": "etwa", "bspw.": "etwa", "ca.": "rund", "u.a.": "auch", "v.a.": "besonders", "d.h.": "also",
    "bzw.": "oder", "resp.": "oder", "z.t.": "teilweise", "u.u.": "vielleicht", "evtl.": "vielleicht",
    "ggf.": "notfalls", "ggfs.": "notfalls", "i.d.r.": "meist", "z.zt.": "derzeit", "insb.": "besonders",
    "inkl.": "samt", "exkl.": "ohne", "zzgl.": "samt", "bzgl.": "wegen", "wg.": "wegen", "lt.": "laut",
    "gem.": "gemäß", "sog.": "sogenannte", "o.g.": "genannte", "mind.": "mindestens", "max.": "höchstens",
    "mio.": "Millionen", "mrd.": "Milliarden", "jh.": "Jahrhundert", "tägl.": "täglich", "vs.": "gegen",
}  # fmt: skip
_REPLACED = {
    **dict.fromkeys(["„", "“", "”", "»", "«", "‚", "‘", "›", "‹", "``", "''"], '"'),
    **dict.fromkeys(["–", "—", "--", "•", "·", "−"], "-"),
    "…": "...", "€": "Euro", "%": "Prozent", "°": "Grad", "°C": "Grad", "[Formel]": "X", "[": "(", "]": ")",
    "sodass": "dass", "Mir": "mir",
    "hab": "habe", "Hab": "Habe", "würd": "würde", "gibts": "gibt", "gehts": "geht",
}  # fmt: skip
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200c\u200d\u2060"))
_CLITIC = re.compile(r"(?<=[a-zäöüß]{2})['’´`][sn]$")


@lru_cache(maxsize=65_536)
def newspaper_form(word: str) -> str:
    """The word as a newspaper would print it."""
    word = word if word.isalpha() else word.translate(_INVISIBLE) or word
    if word in _REPLACED:
        return _REPLACED[word]
    if word.isalpha() and (word.islower() or word.istitle()):
        return word
    word = "".join(word.split())
    if word.endswith("."):
        return ABBREVIATED.get(word.lower(), word)
    return _CLITIC.sub("", feminine_form(word))
