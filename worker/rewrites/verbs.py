"""A clause's verbs: which form they have, and where a new one goes."""

from typing import NamedTuple

from worker.german.conjugation import verbs
from worker.german.declension import OWN_REFLEXIVES, PERSONS
from worker.german.negation import NEAR_NEGATIONS
from worker.german.perfect import takes_sein
from worker.german.tags import FINITE, NOUNS, VERBS
from worker.german.verb_generation import Verb, conjugate
from worker.german.word_set import word_set
from worker.grammar.clauses import Clause
from worker.grammar.structure import Structure
from worker.grammar.tree import Tree
from worker.grammar.verb_forms import particle_of
from worker.parse.sentence import Token
from worker.rewrites.draft import is_enclosed

# Their auxiliary goes by their sense, though they have no object.
_WITH_EITHER_AUXILIARY = word_set("""
    ziehen treten brechen stoßen schmelzen frieren trocknen heilen reißen biegen rollen verbrennen zerbrechen
    verderben erschrecken abbrennen verschmelzen eskalieren schießen schlagen scheiden rücken kehren wechseln
    treiben tanzen ausziehen einziehen anziehen aufziehen abziehen umgehen übergehen klappen kippen stürmen
""")


class Finite(NamedTuple):
    """In the indicative."""

    agreement: str
    tense: str


def known(infinitive: str) -> Verb:
    verb = conjugate(infinitive)
    assert verb, infinitive
    return verb


def verb_of(token: Token, tree: Tree) -> Verb | None:
    if particle := particle_of(token, tree):
        return conjugate(particle.form.lower() + token.lemma, particle.form.lower())
    return conjugate(token.lemma)


def subject_of(clause: Clause) -> Token | None:
    """Its own, or the one that it shares with the clause before."""
    while not clause.subject and clause.coordinated and clause.parent:
        clause = clause.parent
    return clause.subject


def finite_form(clause: Clause, tree: Tree) -> Finite | None:
    """None unless the written form is just one indicative of the verb that the parser names."""
    token, subject = clause.finite, subject_of(clause)
    if not token or not subject or not (verb := verb_of(token, tree)):
        return None
    # The parser has missed that the clause is verb-final.
    if not clause.verb_final and token is not (clause.verbs if clause.subject else clause.words)[0]:
        return None
    is_joined = bool(verb.particle) and not particle_of(token, tree)
    person = PERSONS.get(subject.form.lower())
    found = [
        Finite(agreement, tense)
        for agreement in ([person] if person else ["3Sing", "3Plur"])
        for tense in ("Pres", "Past")
        if verb.particle * is_joined + (verb.finite(agreement, tense) or "") == token.form.lower()
    ]
    return found[0] if len(found) == 1 and (clause.verb_final or not is_joined) else None


def reflexive_of(clause: Clause) -> Token | None:
    subject = subject_of(clause)
    forms = ("sich", *OWN_REFLEXIVES.get(subject.form.lower() if subject else "", ()))
    return next((word for word in clause.words if word.form in forms or word.tag == "PRF"), None)


def is_negated(clause: Clause) -> bool:
    return any(word.form.lower() in NEAR_NEGATIONS for word in clause.words)


def shares_words(clause: Clause, structure: Structure) -> bool:
    """It is joined to a clause that lacks a subject or a finite verb, or lacks one itself."""
    joined = [other for other in structure.clauses if other.coordinated and other.parent is clause]
    return any(not (each.subject and each.finite) for each in [clause, *joined])


def auxiliary_of(verb: Verb, *, has_object: bool) -> str | None:
    """That of the perfect. None where it depends on the sense."""
    base = verb.infinitive.removeprefix(verb.particle)
    with_sein = takes_sein(verb.participle, verb.infinitive)
    if has_object:
        # 'Er fuhr jeden Tag' and 'Er fuhr den Bus' look alike.
        return "haben" if verb.auxiliary == "haben" and not with_sein else None
    if verb.infinitive in _WITH_EITHER_AUXILIARY or (with_sein is False and verb.auxiliary == "sein"):
        return None
    if with_sein:
        return "sein" if verb.auxiliary == "sein" else None
    return None if base in _WITH_EITHER_AUXILIARY else verb.auxiliary


def bracket_end(clause: Clause, structure: Structure) -> Token | None:
    """The token after which a participle or prefix closes a verb-second clause. None if that is unsure."""
    tree, finite = structure.tree, clause.finite
    if not finite or any(word.tag in VERBS and word not in clause.verbs for word in clause.words):
        return None
    tokens, last = tree.tokens, clause.words[-1]
    # Past a closing bracket or quotation mark.
    while is_enclosed(tokens[finite.index : last.index + 1]) and last.index + 1 < len(tokens):
        last = tokens[last.index + 1]
        if last.tag != "$(":
            return None
    for token in tokens[finite.index + 1 : last.index + 1]:
        if token.form in (":", ";", "–", "-", "—") or (token.form == "," and not _is_inner(token, structure)):
            return None
        if _may_open_clause(token, tree):
            return None
        other = structure.clause_of[token.index]
        if token.tag in VERBS and other is not clause and not (other and other.opener):
            return None
    following = tokens[last.index + 1 : last.index + 3]
    if following and following[0].is_word and following[0].tag != "KON":
        return None
    if len(following) == 2 and following[0].form in (",", "und", "oder", "sowie"):
        # What follows must be a clause, and not the rest of a list.
        other = structure.clause_of[following[1].index]
        if following[1].is_word and not (other and other.verbs and _begins_visibly(other, following[1])):
            return None
    return last


def _may_open_clause(token: Token, tree: Tree) -> bool:
    """Taggers take the verb of 'und eroberte Schlesien' for an adjective."""
    is_joined = tree.tokens[token.index - 1].form in (",", "und", "oder") and token.tag not in VERBS
    return is_joined and any(reading.tense == "Past" for reading in verbs().readings(token.form))


def _begins_visibly(clause: Clause, word: Token) -> bool:
    if word.tag == "KON" or word.tag in FINITE or clause.opener or clause.has_zu:
        return True
    return len(clause.prefield) == 1 and clause.subject is not None


def _is_inner(comma: Token, structure: Structure) -> bool:
    """It parts the items of a list, or sets off a clause."""
    tree, clause_of = structure.tree, structure.clause_of
    if clause_of[comma.index - 1] is not clause_of[comma.index + 1]:
        return True
    item = tree.tokens[comma.index + 1]
    while item.relation in ("det", "amod", "nummod"):
        item = tree.tokens[item.head]
    if item.relation != "conj" or item.tag not in NOUNS:
        return False
    return any(token.tag == "KON" for token in tree.tokens[item.index : tree.end[item.head]])


def fronted_verb(clause: Clause, structure: Structure) -> tuple[str, str] | None:
    """A verb-final clause's finite verb as it stands in second place, and the prefix that stays behind."""
    tree, finite = structure.tree, clause.finite
    if not finite or any(other.coordinated and other.parent is clause for other in structure.clauses):
        return None
    form, verb = finite_form(clause, tree), verb_of(finite, tree)
    if not form or not verb or finite is not clause.words[-1] or tree.tokens[finite.index - 1].form == ",":
        return None
    return finite.form.removeprefix(verb.particle), verb.particle


def may_be_reported(clause: Clause, structure: Structure) -> bool:
    """In 'Er hat den Eindruck, alle lachten', what looks like a main clause in the past is a subjunctive."""
    start = clause.words[0].index
    if clause.opener or not start or structure.tree.tokens[start - 1].form != ",":
        return False
    groups = structure.verb_groups
    is_past = any(group.clause is clause and group.tense == "past" for group in groups)
    return is_past and any(group.tense == "present" and group.finite.index < start for group in groups)
