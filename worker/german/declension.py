"""The forms of determiners, adjectives and pronouns."""

import re
from typing import NamedTuple

CASES = ("Nom", "Gen", "Dat", "Acc")


class Slot(NamedTuple):
    # Masc, Fem or Neut, or Plur, which has no gender.
    gender: str
    case: str


def _table(**rows: str) -> dict[Slot, str]:
    return {
        Slot(gender, case): form
        for gender, row in rows.items()
        for case, form in zip(CASES, row.split(), strict=True)
    }


STRONG = _table(Masc="er es em en", Fem="e er er e", Neut="es es em es", Plur="e er en e")
DEFINITE = _table(
    Masc="der des dem den", Fem="die der der die", Neut="das des dem das", Plur="die der den die"
)
RELATIVE = _table(
    Masc="der dessen dem den", Fem="die deren der die", Neut="das dessen dem das", Plur="die deren denen die"
)
PERSONAL = _table(
    Masc="er seiner ihm ihn", Fem="sie ihrer ihr sie", Neut="es seiner ihm es", Plur="sie ihrer ihnen sie"
)
# The person and number that these subjects ask of their verb.
PERSONS = {"ich": "1Sing", "du": "2Sing", "wir": "1Plur", "ihr": "2Plur"}
# By the subject. Any other takes 'sich'.
OWN_REFLEXIVES = {"ich": ("mich", "mir"), "du": ("dich", "dir"), "wir": ("uns",), "ihr": ("euch",)}
REFLEXIVES = frozenset({"sich"}).union(*OWN_REFLEXIVES.values())
CONTRACTIONS = {
    "am": ("an", "dem"), "ans": ("an", "das"), "beim": ("bei", "dem"), "im": ("in", "dem"),
    "ins": ("in", "das"), "vom": ("von", "dem"), "zum": ("zu", "dem"), "zur": ("zu", "der"),
}  # fmt: skip

_LIKE_EIN = re.compile(r"(k?ein|irgendein|[mds]ein|ihr|unser)(e[mnrs]?)?", re.IGNORECASE)
_LIKE_DER = re.compile(r"(dies|jen|jed|jeglich|welch|manch|all)e[mnrs]?", re.IGNORECASE)
_WITHOUT_ENDING = {Slot("Masc", "Nom"), Slot("Neut", "Nom"), Slot("Neut", "Acc")}
_ENDING = re.compile(r"e[mnrs]?$")


def determiner(form: str, slot: Slot) -> str | None:
    """The same determiner in this slot. None for a word that is declined otherwise, or not at all."""
    if form.lower() in DEFINITE.values():
        return DEFINITE[slot]
    if match := _LIKE_EIN.fullmatch(form):
        return match[1] + ("" if slot in _WITHOUT_ENDING else STRONG[slot])
    if match := _LIKE_DER.fullmatch(form):
        return match[1] + STRONG[slot]
    return None


def adjective(form: str, slot: Slot, after: str | None) -> str:
    """An inflected adjective in this slot, after this determiner."""
    match = _LIKE_EIN.fullmatch(after or "")
    if after is None or (match and not match[2]):
        ending = "en" if STRONG[slot] == "es" and slot.case == "Gen" else STRONG[slot]
    else:
        is_direct = slot.case == "Nom" or (slot.case == "Acc" and slot.gender != "Masc")
        ending = "e" if is_direct and slot.gender != "Plur" else "en"
    return _ENDING.sub("", form) + ending


def adjective_stem(lemma: str) -> str:
    """What the endings are put on: 'hoh', 'teur', 'dunkl', 'leis'."""
    if lemma.endswith("hoch"):
        return lemma.removesuffix("ch") + "h"
    return re.sub(r"(?<=[ae]u)e(?=r$)|(?<=[^i])e(?=l$)|e$", "", lemma)
