"""A word with the forms that a learner has to learn with it."""

from functools import lru_cache

from worker.german.nouns import nouns
from worker.german.verb_generation import conjugate


@lru_cache(maxsize=20_000)
def noun_gloss(lemma: str, gender: str) -> str | None:
    """'die Umfrage, -n'. `gender` is a tagger's guess, which tells 'der See' from 'die See'."""
    if (noun := nouns().noun(lemma, gender)) is None:
        return None
    if not noun.gender:
        return f"die {lemma} (Pl.)"
    return f"{noun.article} {lemma}, {noun.plural_ending}" if noun.plural else f"{noun.article} {lemma}"


@lru_cache(maxsize=20_000)
def verb_gloss(lemma: str) -> str | None:
    """'zubereiten, bereitet zu, hat zubereitet'"""
    verb = conjugate(lemma)
    return f"{lemma}, {present}, {verb.perfect}" if verb and (present := verb.form()) else None
