"""Words that join main clauses, and connectors in two parts."""

from collections.abc import Iterator

from worker.german.tags import FINITE
from worker.german.word_set import word_set
from worker.grammar.structure import Structure
from worker.parse.sentence import Token
from worker.patterns.cues import needs
from worker.patterns.lookup import form_at, tag_at, with_form
from worker.patterns.ranges import Ranges, joined, of_tokens

_COORDINATORS = word_set("und oder aber denn sondern")
_LINKING_ADVERBS = word_set("deshalb deswegen trotzdem darum daher")
_FORMAL = word_set(
    """sofern zumal wohingegen wenngleich wiewohl gleichwohl infolgedessen demzufolge folglich mithin
    nichtsdestotrotz nichtsdestoweniger andernfalls anderenfalls insofern sei geschweige"""
)
# The first part of each connector, and the words that can be its second.
_SECOND_PARTS = {
    "entweder": word_set("oder"),
    "weder": word_set("noch"),
    "sowohl": word_set("als wie"),
    "nur": word_set("sondern"),
    "zwar": word_set("aber doch jedoch"),
    "einerseits": word_set("andererseits anderseits"),
}
_FIRST_PARTS = frozenset(_SECOND_PARTS)
_JE = word_set("je desto umso")


@needs(_COORDINATORS)
def joined_main_clauses(structure: Structure) -> Iterator[Ranges]:
    """'Ich koche und du putzt', but not 'Brot und Butter' or 'dass er kommt und sie geht'."""
    for clause in structure.clauses:
        if clause.coordinated and clause.kind == "main" and clause.finite:
            word = structure.tree.dependent(clause.head, "cc")
            if word and word.form.lower() in _COORDINATORS and word.index < clause.finite.index:
                yield of_tokens([word])


@needs(_LINKING_ADVERBS)
def linking_adverb(structure: Structure) -> Iterator[Ranges]:
    """'darum' and 'daher' count only before the verb: not in 'Ich kümmere mich darum'."""
    for word in with_form(structure, _LINKING_ADVERBS):
        if word.form.lower() not in ("darum", "daher") or is_causal_adverb(word, structure):
            yield of_tokens([word])


def is_causal_adverb(word: Token, structure: Structure) -> bool:
    """'Darum bleibe ich hier', but not 'Darum geht es' or 'Darum kümmere ich mich'."""
    clause = structure.clause_of[word.index]
    is_object = clause is not None and clause.head.lemma in ("kümmern", "bitten", "handeln", "kommen")
    is_topic = (
        form_at(structure, word.index + 1) in ("geht", "ging") and form_at(structure, word.index + 2) == "es"
    )
    return tag_at(structure, word.index + 1) in FINITE and not is_object and not is_topic


@needs(_FIRST_PARTS)
def two_part_connector(structure: Structure) -> Iterator[Ranges]:
    # For each first part that has been read, where it stands.
    waiting: dict[str, tuple[int, int]] = {}
    for token in structure.tree.tokens:
        form, index = token.form.lower(), token.index
        if form in _FIRST_PARTS:
            before = form_at(structure, index - 1)
            # 'nur' needs 'nicht', and 'und zwar' means 'namely'.
            if before == "nicht" if form == "nur" else (before, form) != ("und", "zwar"):
                waiting[form] = index - (form == "nur"), index + 1
        elif first := next((first for first in waiting if form in _SECOND_PARTS[first]), None):
            has_auch = first in ("sowohl", "nur") and form_at(structure, index + 1) == "auch"
            if has_auch or first != "sowohl":
                yield joined([waiting.pop(first), (index, index + 1 + has_auch)])


@needs("je")
def proportional_clause(structure: Structure) -> Iterator[Ranges]:
    """'Je mehr du übst, desto besser', but not 'je zwei Äpfel' or 'umso besser'."""
    je = None
    for word in with_form(structure, _JE):
        if word.form.lower() == "je":
            je = je or word
        elif je:
            yield of_tokens([je, word])
            je = None


@needs(_FORMAL)
def formal_connector(structure: Structure) -> Iterator[Ranges]:
    for word in with_form(structure, _FORMAL):
        index = word.index
        if word.form.lower() != "sei":
            yield of_tokens([word])
        elif form_at(structure, index - 1) == "es" and form_at(structure, index + 1) == "denn":
            yield ((index - 1, index + 2),)
