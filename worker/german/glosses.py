"""A word with the forms that a learner has to learn with it."""

from functools import lru_cache

from worker.german.nouns import Noun, nouns
from worker.german.verb_generation import conjugate
from worker.german.word_set import word_set
from worker.german.word_table import word_table

# Each gender has a common sense. For other nouns a second gender is rare, and more often a tagger's slip.
_HOMONYMS = word_set(
    "Band Erbe Fremde Gefallen Heide Kiefer Laster Leiter Mark Pony See Steuer Tau Taube Teil Verdienst"
)
# The table of nouns lacks these, or has a rare sense or plural first.
_USUAL_GLOSSES = {
    gloss.split()[1].rstrip(","): gloss
    for gloss in (
        "die Bar, -s", "die Couch, -s", "die Daten (Pl.)", "das Denkmal, Denkmäler", "das Ersatzteil, -e",
        "der Franken, -", "das Gehalt, Gehälter", "das Kabarett, -s", "der Keks, -e", "das Klima",
        "das Kontingent, -e", "das Latein", "das Picknick, -s", "das Plastik", "der Rat", "der Rest, -e",
        "die Rezeptur, -en", "das Risiko, Risiken", "das Schild, -er", "der Star, -s", "die Steuer, -n",
        "der Ton, Töne", "der Umbau, -ten", "der Vorfahre, -n", "der Wagen, -",
    )
}  # fmt: skip
_ONLY_REFLEXIVE = word_set("""
    abfinden aneignen anfreunden anmaßen auskennen ausruhen bedanken beeilen befassen befinden begeben
    begnügen behelfen belaufen bemühen benehmen beschweren besinnen betrinken bewähren bewerben bücken
    einschleichen entschließen entsinnen ereignen erholen erkälten erkundigen erstrecken krankmelden
    niederlassen räuspern schämen sehnen sträuben umsehen verabreden verbeugen vergewissern verhalten verirren
    verkriechen verlieben verloben verspäten weigern widersetzen zurechtfinden zusammenreißen
""")
# In hundredths of a Zipf value. A plural this far below a common singular is not used: 'Peche', 'Zukünfte'.
_COMMON = 330
_FAR_BELOW = 220


@lru_cache(maxsize=20_000)
def noun_gloss(lemma: str, gender: str) -> str | None:
    """'die Umfrage, -n'. `gender` is a tagger's guess, which tells 'der See' from 'die See'."""
    if lemma in _USUAL_GLOSSES and not (lemma in _HOMONYMS and gender == "Neut"):
        return _USUAL_GLOSSES[lemma]
    if lemma.endswith("schmerzen"):
        return f"die {lemma} (Pl.)"
    if (noun := nouns().noun(lemma)) is None:
        return _gloss_of_form(lemma)
    if lemma in _HOMONYMS or noun.is_adjectival:
        noun = nouns().noun(lemma, gender) or noun
    # The table makes languages masculine. Unlike 'Tisch' and 'Fisch', they have no plural.
    return f"das {lemma}" if lemma.endswith("isch") and not noun.plural else _gloss(noun)


def _gloss_of_form(form: str) -> str | None:
    """For a word that is learnt in the plural or with an adjective's ending: 'Unterlagen', 'Beamter'."""
    for reading in nouns().readings(form):
        if reading.noun.is_adjectival:
            return _gloss(reading.noun)
        if reading.numbers == ("Plur",):
            return f"die {form} (Pl.)"
    return None


def _gloss(noun: Noun) -> str:
    if not noun.gender:
        return f"die {noun.lemma} (Pl.)"
    singular = f"{noun.article} {noun.lemma}"
    return f"{singular}, {noun.plural_ending}" if _has_plural_in_use(noun) else singular


def _has_plural_in_use(noun: Noun) -> bool:
    """A compound's plural may be rare and still usual: 'Hauptbahnhöfe'."""
    table, key = word_table(), noun.lemma.casefold()
    zipf = table.zipf_of(key)
    is_unused = zipf >= _COMMON and table.zipf_of(noun.plural.casefold()) < zipf - _FAR_BELOW
    return bool(noun.plural) and not (is_unused and len(table.parts(key)) == 1)


@lru_cache(maxsize=20_000)
def verb_gloss(lemma: str) -> str | None:
    """'zubereiten, bereitet zu, hat zubereitet'; 'sich ausruhen, ruht sich aus, hat sich ausgeruht'"""
    verb = conjugate(lemma)
    if not verb or not (present := verb.form()):
        return None
    if lemma in _ONLY_REFLEXIVE:
        present = f"{verb.finite()} sich {verb.particle}".rstrip()
        return f"sich {lemma}, {present}, hat sich {verb.participle}"
    return f"{lemma}, {present}, {verb.perfect}"
