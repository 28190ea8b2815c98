"""The 25 suffixes of derived nouns in Hancke et al. (2012), Table 6."""

import re

from worker.german.syllables import has_several_syllables

_FURTHER_FORMS = {
    "ant": "anten antin antinnen",
    "arium": "arien",
    "ast": "asten astin astinnen",
    "at": "ate",
    "ator": "atoren atorin atorinnen",
    "atur": "aturen",
    "ei": "eien",
    "er": "erin erinnen",
    "ent": "ents",
    "enz": "enzen",
    "eur": "eure eurin eurinnen",
    "heit": "heiten",
    "ist": "isten istin istinnen",
    "ion": "ionen",
    "ismus": "ismen",
    "ität": "itäten",
    "keit": "keiten",
    "ling": "lingen",
    "nis": "nisse",
    "schaft": "schaften",
    "tum": "tümer",
    "ung": "ungen",
    "ur": "",
    "werk": "werke",
    "wesen": "",
}
SUFFIXES = tuple(_FURTHER_FORMS)
_BY_REVERSED_FORM = {
    form[::-1]: suffix for suffix, forms in _FURTHER_FORMS.items() for form in (suffix, *forms.split())
}
# Longest first, so that 'Friseur' has -eur and not -ur.
_REVERSED_FORM = re.compile("|".join(sorted(_BY_REVERSED_FORM, key=len, reverse=True)))


def suffix_of(key: str) -> str | None:
    """'regierung' has 'ung'. 'ei' and 'bier' have one syllable and 'wesen' has no stem, so they have none."""
    ending = _REVERSED_FORM.match(key[::-1])
    if ending and ending.end() < len(key) and has_several_syllables(key):
        return _BY_REVERSED_FORM[ending[0]]
    return None
