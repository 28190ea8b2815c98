"""Noun phrases and prepositional phrases, with the modifiers of their nouns."""

from dataclasses import dataclass
from typing import Literal

from worker.german.tags import ADPOSITIONS, INSIDE_PHRASE, NOMINALS, NOUNS
from worker.german.word_set import word_set
from worker.grammar.clauses import Clause
from worker.grammar.participles import is_participle
from worker.grammar.tree import Tree
from worker.parse.sentence import Token

Modifier = Literal[
    "adjective", "participle", "genitive", "prepositional", "apposition", "clause", "comparison", "other"
]

# Later parts of a name or a fixed expression, and 'ein paar', head no phrase of their own.
_PART_OF_WORD_GROUP = frozenset({"flat", "compound", "fixed", "det", "nummod", "amod", "case", "mark"})
_MODIFYING = frozenset({"amod", "nmod", "nummod", "appos", "acl", "advmod"})
_GENITIVE_ARTICLES = frozenset({"des", "eines", "dessen", "deren"})

_GENITIVE_PREPOSITIONS = word_set(
    """wegen trotz während aufgrund infolge innerhalb außerhalb oberhalb unterhalb anlässlich hinsichtlich
    bezüglich mittels zwecks angesichts anhand anstelle statt zugunsten mithilfe seitens ungeachtet"""
)


@dataclass(slots=True, eq=False)
class Phrase:
    """A noun or pronoun with its determiner, modifiers and adposition."""

    head: Token
    words: int
    adposition: Token | None
    # It is a modifier or later conjunct of another noun.
    embedded: bool
    modifiers: list[tuple[Modifier, Token]]
    # 1 for a genitive attribute or a genitive after a preposition, 2 for its genitive attribute, and so on.
    genitive_depth: int


def find_phrases(tree: Tree, clause_of: list[Clause | None]) -> dict[int, Phrase]:
    """The phrases by the index of their heads, each after the phrase that it modifies."""
    phrases: dict[int, Phrase] = {}
    relations, size = tree.relations, tree.size
    for head in tree.top_down:
        if head.tag not in NOMINALS or relations[head.index] in _PART_OF_WORD_GROUP:
            continue
        clause = clause_of[head.index]
        is_predicate = clause is not None and clause.head is head
        words = size[head.index]
        adposition = None
        modifiers = []
        for child in tree.children[head.index]:
            relation = relations[child.index]
            if relation == "cc" or (is_predicate and not _is_inside_phrase(child, relation, clause_of)):
                words -= size[child.index]
            elif relation == "case":
                if child.tag in ADPOSITIONS:
                    adposition = adposition or child
            elif relation in _MODIFYING:
                modifiers.append((_kind_of_modifier(child, relation, tree), child))

        relation = relations[head.index]
        governor = phrases.get(head.head)
        embedded = (
            governor is not None and (relation in INSIDE_PHRASE or relation == "conj") and not is_predicate
        )
        genitive_depth = 0
        if relation == "nmod" and _is_genitive_attribute(head, tree):
            genitive_depth = governor.genitive_depth + 1 if governor else 1
        elif relation == "conj" and governor and not adposition:
            genitive_depth = governor.genitive_depth
        elif adposition and adposition.form.lower() in _GENITIVE_PREPOSITIONS:
            genitive_depth = int(head.morph.get("Case") == "Gen")
        phrases[head.index] = Phrase(head, words, adposition, embedded, modifiers, genitive_depth)
    return phrases


def _is_inside_phrase(child: Token, relation: str, clause_of: list[Clause | None]) -> bool:
    """'Er ist Arzt [und Vater]', but not 'Er ist Arzt [und wohnt hier]'."""
    return relation in INSIDE_PHRASE or (
        relation == "conj" and clause_of[child.index] is clause_of[child.head]
    )


def _kind_of_modifier(modifier: Token, relation: str, tree: Tree) -> Modifier:
    if relation == "amod":
        return "participle" if is_participle(modifier) else "adjective"
    if relation == "acl":
        return "clause"
    if relation == "appos":
        return "apposition"
    if relation == "nmod":
        marker = tree.dependent(modifier, "case")
        if marker:
            return "comparison" if marker.form.lower() in ("als", "wie") else "prepositional"
        if _is_genitive_attribute(modifier, tree):
            return "genitive"
    return "other"


def _is_genitive_attribute(noun: Token, tree: Tree) -> bool:
    """'das Auto [meines Bruders]' and '[Annas] Auto', but not 'die Pause [während des Spiels]'."""
    genitive = noun.morph.get("Case") == "Gen"
    for child in tree.children[noun.index]:
        relation = tree.relations[child.index]
        if relation == "case":
            return False
        if relation == "det" and (child.morph.get("Case") == "Gen" or child.form in _GENITIVE_ARTICLES):
            genitive = True
    return genitive and noun.tag in NOUNS
