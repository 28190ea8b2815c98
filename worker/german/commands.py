"""Imperatives."""

import re

# What worksheets ask for. The tagger learnt from newspapers, and takes most of these for nouns.
_IMPERATIVE = re.compile(
    r"(?:Lies|Lest|Gib|Gebt|Nimm|Nehmt|Sprich|Sprecht|Sieh|Seht|Hilf|Sei|Seid|(?:Schreib|Hör|Komm|Geh|Mach"
    r"|Schau|Sag|Ergänz|Erklär|Beschreib|Markier|Unterstreich|Vergleich(?=[et])|Notier|Erzähl|Überleg|Wähl|Setz"
    r"|Füll|Nenn|Bring|Kreuz(?=[et])|Üb|Lern|Denk|Trag|Stell(?!e)|Lös|Fass|Diskutier|Korrigier|Übersetz)[et]?"
    r"|(?:Ordne|Verbinde|Bilde|Finde|Beantworte|Begründe|Rechne|Berechne|Zeichne|Öffne|Achte|Beachte)t?"
    r"|Arbeitet)"
)


def is_imperative(word: str) -> bool:
    return bool(_IMPERATIVE.fullmatch(word))
