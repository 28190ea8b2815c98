"""Finds the words that a rule starts from, at almost no cost where a sentence lacks them."""

from collections.abc import Set

from worker.german.tags import FINITE
from worker.grammar.clauses import Clause
from worker.grammar.structure import Structure
from worker.parse.sentence import Token


def with_form(structure: Structure, forms: Set[str]) -> list[Token]:
    """`forms` are in lower case."""
    if structure.forms.isdisjoint(forms):
        return []
    return [token for token in structure.tree.tokens if token.form.lower() in forms]


def with_tag(structure: Structure, tags: Set[str]) -> list[Token]:
    if structure.tags.isdisjoint(tags):
        return []
    return [token for token in structure.tree.tokens if token.tag in tags]


def form_at(structure: Structure, index: int) -> str:
    """In lower case, and empty outside the sentence."""
    tokens = structure.tree.tokens
    return tokens[index].form.lower() if 0 <= index < len(tokens) else ""


def tag_at(structure: Structure, index: int) -> str:
    """Empty outside the sentence."""
    tokens = structure.tree.tokens
    return tokens[index].tag if 0 <= index < len(tokens) else ""


def starts_segment(structure: Structure, index: int) -> bool:
    """The token begins the sentence, or follows a mark or a coordinator."""
    return tag_at(structure, index - 1) in ("", "$,", "$.", "$(", "KON")


def clause_opened_by(structure: Structure, word: Token) -> Clause | None:
    """The word's clause, if its finite verb comes later, and after the subject: not 'da drüben steht er'."""
    clause = structure.clause_of[word.index]
    if not clause or not clause.finite or clause.finite.index <= word.index:
        return None
    subject = clause.subject
    is_inverted = subject and subject.relation != "csubj" and subject.index > clause.finite.index
    return None if is_inverted else clause


def subordinators(structure: Structure, forms: Set[str]) -> list[Token]:
    """For words that are also adverbs or prepositions: 'da es regnet', but not 'da regnet es'."""
    return [
        word
        for word in with_form(structure, forms)
        if word.tag == "KOUS"
        and tag_at(structure, word.index + 1) not in FINITE
        and clause_opened_by(structure, word)
    ]
