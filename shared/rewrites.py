"""The kinds of rewrite, with their titles for teachers. docs/rewrites.md has the rules."""

from typing import NamedTuple


class Titles(NamedTuple):
    de: str
    en: str


REWRITES = {
    "word": Titles("Leichteres Wort", "Easier word"),
    "phrase": Titles("Wendung ersetzen", "Replace the phrase"),
    "split": Titles("Satz teilen", "Split the sentence"),
    "relative_clause": Titles("Relativsatz als eigener Satz", "Relative clause as its own sentence"),
    "participle_attribute": Titles("Partizip auflösen", "Unpack the participle"),
    "passive": Titles("Aktiv statt Passiv", "Active instead of passive"),
    "sein_zu_infinitive": Titles("Modalverb statt „sein zu“", "Modal verb instead of “sein zu”"),
    "haben_zu_infinitive": Titles("„müssen“ statt „haben zu“", "“müssen” instead of “haben zu”"),
    "sich_lassen": Titles("„können“ statt „sich lassen“", "“können” instead of “sich lassen”"),
    "narrative_past": Titles("Perfekt statt Präteritum", "Perfect instead of simple past"),
}
