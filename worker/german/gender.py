"""Gender-inclusive spelling: 'Lehrer:innen', 'ein*e', 'Schüler(in)', 'MitarbeiterInnen'."""

import re

MARK = r"(?:[*:·_]|/-?)"
ENDING = r"(?:innen|in|nen|e[mnrs]|[emnrs])"

_AFTER_STEM = r"(?<=[^\W\d_]{3})"
_GENDERED = re.compile(
    rf"{_AFTER_STEM}(?:(?:{MARK}|\(-?)({ENDING})\)?$|(?<=[a-zß])(In(?:nen)?)$|{MARK}(innen))"
)


def masculine_stem(form: str) -> str:
    """'Kolleg:innen' gives 'Kolleg', and 'Lehrer*innenzimmer' 'Lehrerzimmer'."""
    return _GENDERED.sub("", form)


def feminine_form(form: str) -> str:
    """'Kolleg:innen' gives 'Kolleginnen'."""
    return _GENDERED.sub(lambda found: (found[1] or found[2] or found[3]).lower(), form)
