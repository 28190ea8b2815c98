"""What each sentence speaks of."""

from dataclasses import dataclass, field
from typing import Literal

from worker.features.tally import Bundle, structures
from worker.german.tags import NOUNS, OBJECTS
from worker.german.word_set import word_set
from worker.grammar.structure import Structure

Role = Literal["subject", "object", "other", "absent"]
# From the most prominent to the least.
ROLES: tuple[Role, ...] = ("subject", "object", "other", "absent")

_CONTENT = NOUNS | word_set("ADJA ADJD ADV VVFIN VVIMP VVINF VVIZU VVPP")
# Parsers differ in the lemmas that they give to pronouns.
_NOMINATIVE = {
    **dict.fromkeys(("mich", "mir"), "ich"),
    **dict.fromkeys(("dich", "dir"), "du"),
    **dict.fromkeys(("ihn", "ihm"), "er"),
    "uns": "wir",
    "euch": "ihr",
    "ihnen": "sie",
}


@dataclass(slots=True)
class Mentions:
    """Lower-cased lemmas."""

    nouns: set[str] = field(default_factory=set)
    # Nouns and personal pronouns.
    arguments: set[str] = field(default_factory=set)
    subjects: set[str] = field(default_factory=set)
    objects: set[str] = field(default_factory=set)
    # Nouns, adjectives, adverbs and full verbs.
    content: set[str] = field(default_factory=set)

    def role(self, noun: str) -> Role:
        if noun not in self.nouns:
            return "absent"
        if noun in self.subjects:
            return "subject"
        return "object" if noun in self.objects else "other"


def mentions(bundle: Bundle) -> list[Mentions]:
    """For `Bundle.view`."""
    return [_mentions(structure) for structure in bundle.view(structures)]


def _mentions(structure: Structure) -> Mentions:
    found = Mentions()
    relations = structure.tree.relations
    for token in structure.tree.tokens:
        if token.tag == "PPER":
            form = token.form.lower()
            lemma = (
                "sie" if form == "ihr" and token.morph.get("Case") == "Dat" else _NOMINATIVE.get(form, form)
            )
        elif token.tag in _CONTENT and token.is_word:
            lemma = token.lemma.lower()
            found.content.add(lemma)
            if token.tag not in NOUNS:
                continue
            found.nouns.add(lemma)
        else:
            continue
        found.arguments.add(lemma)
        # A later conjunct or part of a name has the role of the first.
        relation = relations[token.index]
        if relation in ("conj", "flat"):
            relation = relations[token.head]
        if relation == "nsubj":
            found.subjects.add(lemma)
        elif relation in OBJECTS:
            found.objects.add(lemma)
    return found
