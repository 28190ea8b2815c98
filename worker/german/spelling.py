"""The ways in which one word may be written, and the key that they share."""

import re
import unicodedata

from worker.german.gender import masculine_stem

# Rules read at most this many letters from the end of a word, which also bounds their caches.
LONGEST_WORD = 40
WITHOUT_UMLAUTS = str.maketrans("äöüÄÖÜ", "aouAOU")
# What the extract stage leaves where the source had a gap to fill or a formula.
PLACEHOLDER = re.compile(r"_{2,}|\[Formel\]")
# For use in a character class, with the selector that may follow an emoji.
EMOJI = "\u2600-\u27bf\U0001f300-\U0001faff\ufe0f"
# Leichte Sprache divides compounds with a hyphen or a middle dot: Bundes-Tag, Bundes·tag.
HYPHENS = re.compile(r"[-‐‑–·∙‧]")
_OPTIONAL_HYPHEN = re.compile(rf"(?<=[^\W\d_][a-zäöüß]){HYPHENS.pattern}([^\W\d_])(?=[a-zäöüß])")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200d\u2060]")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")


def alphanumerics(form: str) -> str:
    """The letters and digits of a word, with an umlaut as one letter."""
    return form if form.isalnum() else _NOT_ALPHANUMERIC.sub("", unicodedata.normalize("NFC", form))


def key_of(form: str) -> str:
    """'Bundes-Tag' and 'Bundestag' share a key, as do 'Straße' and 'Strasse'.

    A number has an empty key, and adds nothing to that of '14-tägig'.
    """
    if not form.isalpha():
        pieces = (alphanumerics(piece) for piece in HYPHENS.split(PLACEHOLDER.sub("", form)))
        form = "".join(piece for piece in pieces if piece[:1].isalpha())
    return form.casefold()


def base_keys(form: str) -> tuple[str, ...]:
    """The keys of the words that a form may stand for: 'Kolleg:innen' is 'Kollege' or 'Kollegen'."""
    if form.isalpha() and "In" not in form[1:]:
        return (form.casefold(),)
    stem = masculine_stem(form)
    key = key_of(stem)
    if not (key and form.startswith(stem) and "in" in form[len(stem) :].lower()):
        return (key,)
    return key, key + "e", key + "en", key + "n"


def plain_form(form: str) -> str:
    """The word as a dictionary spells it: 'Bundes-Tag' is 'Bundestag', and 'Lehrer:innen' is 'Lehrer'.

    The hyphen stays where spelling demands one, as in 'EU-Land' and '14-tägig'.
    """
    if form.isalpha() and "In" not in form[1:]:
        return form
    form = _INVISIBLE.sub("", unicodedata.normalize("NFC", form))
    return _OPTIONAL_HYPHEN.sub(lambda found: found[1].lower(), masculine_stem(form))
