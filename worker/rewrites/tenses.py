"""The narrative past becomes the perfect."""

from worker.german.word_set import word_set
from worker.grammar.structure import Structure
from worker.grammar.verb_forms import particle_of
from worker.patterns import RULES
from worker.rewrites.draft import Draft
from worker.rewrites.verbs import (
    auxiliary_of,
    bracket_end,
    finite_form,
    known,
    may_be_reported,
    reflexive_of,
    verb_of,
)

_MOST_VERBS = 3
# Their perfect is not said, or says something else.
_WITHOUT_PERFECT = word_set(
    "stammen scheinen pflegen drohen lauten münden vermögen gebären heißen brauchen liegen"
)


def narrative_past(draft: Draft, structure: Structure) -> bool:
    """All of the sentence's verbs change, or none."""
    tree = structure.tree
    found = [tree.tokens[ranges[0][0]] for ranges in RULES["narrative_past"](structure)]
    # Beside a subjunctive, 'machte' may be one too.
    if (
        not found
        or len(found) > _MOST_VERBS
        or any(group.mood == "subjunctive_2" for group in structure.verb_groups)
    ):
        return False
    for token in found:
        clause, verb = structure.clause_of[token.index], verb_of(token, tree)
        form = clause and finite_form(clause, tree)
        if not clause or not verb or not form or form.tense != "Past" or clause.verbs != [token]:
            return False
        if may_be_reported(clause, structure):
            return False
        particle = particle_of(token, tree)
        if verb.infinitive in _WITHOUT_PERFECT or any(each is not particle for each in clause.right_bracket):
            return False
        if any(word.tag == "PTKVZ" and word is not particle for word in clause.words):
            return False
        if any(other.parent is clause and other.kind == "verb_phrase" for other in structure.clauses):
            return False
        has_object = bool(tree.dependent(token, "obj") or reflexive_of(clause))
        if not (auxiliary := auxiliary_of(verb, has_object=has_object)):
            return False
        finite = known(auxiliary).finite(form.agreement) or ""
        if clause.verb_final:
            if token is not clause.words[-1]:
                return False
            draft.apply({token: f"{verb.participle} {finite}"})
        elif particle:
            draft.apply({token: finite, particle: verb.participle})
        elif (end := bracket_end(clause, structure)) and (clause.kind == "main" or clause.prefield):
            draft.apply({token: finite})
            draft.after(end, verb.participle)
        else:
            return False
    return True
