"""Verb prefixes."""

from worker.german.word_set import word_set

INSEPARABLE = word_set("be emp ent er ge miss ver zer über unter um durch hinter wider wieder voll")
# Separable, and prepositions or adverbs when they stand alone.
PARTICLES = word_set("""
    ab an auf aus bei da dar durch ein empor entgegen fort gegenüber her hin hinter inne los mit nach nieder
    raus rum runter über um unter vor voran voraus vorbei vorweg weg weiter wieder zu zurecht zurück zusammen
    zuvor auseinander dabei daran davon dazu herab heran herauf heraus herbei herein herüber herum herunter
    hervor hinab hinauf hinaus hinein hinterher hinüber hinunter hinweg hinzu überein umher
""")
# The others are nouns, adjectives and verbs: 'teilnehmen', 'fernsehen', 'kennenlernen'.
SEPARABLE = PARTICLES | word_set(
    "bekannt bereit fern fest frei heim hoch kennen nahe offen preis rein sicher statt teil wahr"
)


def any_of(prefixes: frozenset[str]) -> str:
    """For a regular expression."""
    return "|".join(sorted(prefixes))
