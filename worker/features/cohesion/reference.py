"""Implicit cohesion: words that point to something already known."""

import numpy as np

from worker.features.declaration import Feature, Floats, ratio
from worker.features.tally import Bundle, ColumnCounter
from worker.german.word_set import word_set

_KIND_BY_TAG = {
    "NN": "nouns",
    "NE": "nouns",
    "PPER": "personal",
    "PPOSAT": "possessive",
    "PPOSS": "possessive",
    "PDS": "demonstrative",
    "PDAT": "demonstrative",
    "PAV": "adverbial",
    "PROAV": "adverbial",
    "ART": "articles",
}
_THIRD_PERSON = word_set("er sie es ihn ihm ihr ihnen 's")
_COLUMNS = (*dict.fromkeys(_KIND_BY_TAG.values()), "third_person", "definite")


def _count(bundle: Bundle) -> Floats:
    values: list[int] = []
    for sentence in bundle.sentences:
        counts = dict.fromkeys(_COLUMNS, 0)
        for token in sentence.tokens:
            if kind := _KIND_BY_TAG.get(token.tag):
                counts[kind] += 1
                if kind == "articles":
                    counts["definite"] += token.form[0] in "dD"
                elif kind == "personal":
                    # Inside a sentence, 'Sie' and 'Ihnen' address the reader, and so does the subject 'ihr'.
                    form = token.form.lower() if token.index == 0 else token.form
                    counts["third_person"] += form in _THIRD_PERSON and token.morph.get("Person") != "2"
        values += counts.values()
    return np.array(values, dtype=np.float64).reshape(-1, len(_COLUMNS))


def _feature(name: str, definition: str, numerator: str, denominator: str) -> Feature:
    departure = "The paper names pronoun use but gives no definition."
    return Feature(
        name, "cohesion", definition, "Weiss & Meurers 2022", ratio(numerator, denominator), departure
    )


_POINTERS = {
    "personal": ("personal_pronouns", "Personal pronouns"),
    "third_person": ("third_person_pronouns", "Personal pronouns of the third person"),
    "possessive": ("possessive_pronouns", "Possessive pronouns"),
    "demonstrative": ("demonstrative_pronouns", "Demonstrative pronouns"),
    "adverbial": ("pronominal_adverbs", "Pronominal adverbs (darauf, hiermit)"),
}
FEATURES = [
    *(
        _feature(f"{name}_per_{base}", f"{wording} per {base}.", f"cohesion.{kind}", column)
        for kind, (name, wording) in _POINTERS.items()
        for base, column in (("noun", "cohesion.nouns"), ("sentence", "sentences"))
    ),
    _feature(
        "definite_articles_per_article",
        "Share of the articles that are definite.",
        "cohesion.definite",
        "cohesion.articles",
    ),
]
COUNTERS = [ColumnCounter(tuple(f"cohesion.{column}" for column in _COLUMNS), _count)]
