"""Relative clauses become sentences, and extended participles become relative clauses."""

import re

from worker.german.conjugation import verbs
from worker.german.declension import CASES, RELATIVE, STRONG, Slot
from worker.german.tags import NOUNS, OBJECTS, PREPOSITIONS, SUBJECTS
from worker.german.verb_generation import Verb, conjugate
from worker.german.word_set import word_set
from worker.grammar.clauses import Clause
from worker.grammar.participles import has_infixed_zu, is_verbal
from worker.grammar.structure import Structure
from worker.grammar.tree import Tree
from worker.parse.sentence import Token
from worker.rewrites.draft import Draft, is_enclosed
from worker.rewrites.noun_phrases import is_bare_name, read_phrase
from worker.rewrites.verbs import auxiliary_of, fronted_verb, is_negated, known

# After these a relative clause says which thing is meant, and cannot stand alone.
_OF_NO_PARTICULAR_THING = word_set(
    "geben suchen brauchen benötigen wünschen gelten bezeichnen nennen verstehen"
)
_OF_ASIDES = word_set("übrigens ebenfalls inzwischen mittlerweile damals später heute seinerseits ihrerseits")
_EMPTY_NOUNS = word_set("Art Weise Zeit Mensch Person Ding Sache Fall Maß Punkt Moment Augenblick Teil Reihe")
# Done once, so that 'wurde' is their tense. 'Die hier verwendeten Stoffe' may be used now or then.
_DONE_ONCE = word_set("""
    bauen erbauen errichten gründen entdecken erfinden entwickeln schreiben verfassen malen komponieren
    entwerfen veröffentlichen eröffnen zerstören beschließen verabschieden einführen wählen ernennen erobern
    töten ermorden drehen stiften unterzeichnen vorlegen vorschlagen ankündigen vereinbaren festnehmen
""")
_YEAR = re.compile(r"1\d{3}|20[012]\d")
_PARTICIPLE = re.compile(r"(.+?)e[mnrs]?")


def relative_clause(draft: Draft, structure: Structure) -> bool:
    """'Sie kaufte ein Haus, das am See liegt.' becomes 'Sie kaufte ein Haus. Dieses Haus liegt am See.'"""
    tree = structure.tree
    tokens = tree.tokens
    if tokens[-1].form != "." or structure.subjunctives:
        return False
    for clause in structure.clauses:
        pronoun, main = clause.opener, clause.parent
        if not pronoun or pronoun.tag != "PRELS" or not main or not clause.finite:
            continue
        start, end = clause.words[0].index, tree.end[clause.head.index]
        if main.kind != "main" or start < 2 or tokens[start - 1].form != "," or is_enclosed(tokens[:start]):
            continue
        is_last = end == len(tokens) - 1
        # Words of the main clause come after it, and no further clause.
        is_inside = (
            end < len(tokens) - 2
            and tokens[end].form == ","
            and all(
                structure.clause_of[token.index] is main and token.tag not in ("KON", "$,")
                for token in tokens[end + 1 : -1]
            )
        )
        name = _antecedent(clause, main, tokens[start - 2], structure) if is_last or is_inside else None
        if name and (verb := fronted_verb(clause, structure)):
            draft.apply({pronoun: f"{name} {verb[0]}", clause.finite: verb[1]})
            draft.cut(start - 1, start)
            lifted = draft.cut(start, end)
            draft.cut(end, end + is_inside)
            draft.before(tokens[-1], ".", *lifted)
            return True
    return False


def _antecedent(clause: Clause, main: Clause, before: Token, structure: Structure) -> str | None:
    """What replaces the pronoun. None if the clause may restrict its noun, or the noun is unsure."""
    tree, pronoun = structure.tree, clause.opener
    noun = tree.tokens[clause.head.head]
    if not pronoun or noun.tag not in NOUNS or is_negated(main) or not main.subject or not main.prefield:
        return None
    name = [noun, *(child for child in tree.children[noun.index] if child.relation == "flat")]
    if any(token.tag in NOUNS for token in tree.tokens[name[-1].index + 1 : before.index + 1]):
        return None
    if noun.relation in ("conj", "appos") or (noun.relation == "nmod" and _is_ambiguous(noun, tree)):
        return None
    if is_bare_name(noun, tree):
        is_sure = tree.relations[noun.index] in SUBJECTS | OBJECTS and pronoun is clause.subject
        return " ".join(token.form for token in name) if is_sure and pronoun.form != "das" else None
    phrase = read_phrase(noun, tree, noun.morph.get("Case", "Nom"))
    if not phrase or noun.lemma in _EMPTY_NOUNS or tree.dependent(noun, "appos"):
        return None
    article = phrase.determiner.form.lower() if phrase.determiner else ""
    is_aside = any(word.form in _OF_ASIDES for word in clause.words)
    if not (article.startswith("ein") or (is_aside and article and not phrase.adjectives)):
        return None
    group = next((group for group in structure.verb_groups if group.clause is main), None)
    if not group or group.modal or group.mood != "indicative" or main.head.lemma in _OF_NO_PARTICULAR_THING:
        return None
    # 'Ein Hund, der bellt, beißt nicht' is about any such dog.
    if group.tense == "present" and main.finite and (noun is main.subject or noun.index < main.finite.index):
        return None
    if noun is main.head and _is_definition(noun, main.subject, tree):
        return None
    gender = phrase.slot.gender
    cases = [case for case in CASES if RELATIVE[Slot(gender, case)] == pronoun.form]
    if not cases or not (form := phrase.noun.form(cases[0], phrase.number)):
        return None
    return f"dies{STRONG[Slot(gender, cases[0])]} {form}"


def _is_definition(noun: Token, subject: Token, tree: Tree) -> bool:
    """'Ein Zoo ist ein Park, in dem ...', 'Die Kinderkrankheit ist eine Krankheit, die ...'"""
    article = tree.dependent(subject, "det")
    return subject.lemma.lower().endswith(noun.lemma.lower()) or bool(article and article.lemma == "ein")


def _is_ambiguous(noun: Token, tree: Tree) -> bool:
    """'der Sohn eines Bauern, der ...': the pronoun fits both."""
    other = tree.tokens[noun.head].morph
    return all(other.get(name) == noun.morph.get(name) for name in ("Gender", "Number"))


def participle_attribute(draft: Draft, structure: Structure) -> bool:
    """'der am Bahnhof wartende Mann' becomes 'der Mann, der am Bahnhof wartet'."""
    tree = structure.tree
    tokens = tree.tokens
    for start, end in structure.extended_participles:
        participle, noun = tokens[end - 1], tokens[tokens[end - 1].head]
        between = tokens[end : noun.index]
        if noun.index < end or noun.index + 1 == len(tokens) or any(each.tag != "ADJA" for each in between):
            continue
        # An attribute after the noun would be cut off from it.
        after = tokens[noun.index + 1]
        if tree.end[noun.index] > noun.index + 1 or after.tag in PREPOSITIONS | NOUNS | {"KON", "$("}:
            continue
        if not start or tokens[start - 1].tag not in ("ART", "APPRART") or after.form in ("des", "der"):
            continue
        phrase = read_phrase(noun, tree, noun.morph.get("Case", "Nom"))
        if not phrase or phrase.determiner is not tokens[start - 1] or not is_verbal(participle):
            continue
        if predicate := _predicate(tokens[start:end], "3" + phrase.number, structure):
            extension = draft.cut(start, end)[:-1]
            pronoun = RELATIVE[Slot(phrase.slot.gender, "Nom")]
            draft.after(noun, ",", pronoun, *extension, predicate, "," if after.is_word else "")
            return True
    return False


def _predicate(words: list[Token], agreement: str, structure: Structure) -> str | None:
    participle = words[-1]
    match = _PARTICIPLE.fullmatch(participle.form)
    if not match or has_infixed_zu(participle) or words[-2].form == "zu":
        return None
    if match[1].endswith("nd"):
        clause = structure.clause_of[participle.index]
        tense = next((group.tense for group in structure.verb_groups if group.clause is clause), None)
        verb = conjugate(match[1][:-1])
        if not verb or not tense or not verbs().readings(verb.infinitive):
            return None
        is_now = tense in ("present", "future") or any(word.form in ("heute", "seit") for word in words)
        return verb.form(agreement, "Pres" if is_now else "Past", verb_last=True)
    if not (verb := _verb_of_participle(match[1])) or any(word.form in ("seit", "sich") for word in words):
        return None
    if auxiliary_of(verb, has_object=False) == "sein":
        return f"{match[1]} {known('sein').finite(agreement)}"
    if verb.infinitive in _DONE_ONCE or any(_YEAR.fullmatch(word.form) for word in words):
        return f"{match[1]} {known('werden').finite(agreement, 'Past')}"
    return None


def _verb_of_participle(form: str) -> Verb | None:
    lemmas = {reading.lemma for reading in verbs().readings(form) if reading.mood == "Part"}
    return conjugate(lemmas.pop()) if len(lemmas) == 1 else None
