"""Prepositions, and the genitive that some of them and some verbs take."""

import re
from collections.abc import Iterator

from worker.german.declension import REFLEXIVES
from worker.german.tags import ADPOSITIONS, NOUNS
from worker.german.word_set import word_set
from worker.grammar.clauses import Clause
from worker.grammar.structure import Structure
from worker.grammar.verb_forms import whole_lemma
from worker.parse.sentence import Token
from worker.patterns.connectors import is_causal_adverb
from worker.patterns.cues import needs
from worker.patterns.lookup import form_at, starts_segment, tag_at, with_form, with_tag
from worker.patterns.ranges import Ranges, of_tokens

_WITH_GENITIVE = word_set("wegen trotz während statt anstatt innerhalb außerhalb oberhalb unterhalb")
_FORMAL = word_set(
    """aufgrund infolge hinsichtlich bezüglich gemäß laut zufolge angesichts anlässlich anhand mittels zwecks
    seitens zugunsten zulasten ungeachtet mangels anstelle mithilfe vorbehaltlich zuzüglich abzüglich
    unbeschadet binnen"""
)
# The stems of what can be done loudly.
_SOUNDING = tuple(
    word_set("sag sprech sprich red ruf schrei sing les lies vorles hör spiel lach zähl wiederhol")
)
_PHRASE_STARTS = NOUNS | word_set("ART PPOSAT PDAT PIAT ADJA CARD")
_PRONOMINAL_TAGS = word_set("PROAV PWAV")
# The verbs and adjectives that ask for each preposition.
_GOVERNORS = {
    "an": """denken erinnern glauben teilnehmen gewöhnen arbeiten liegen zweifeln leiden sterben erkennen
        ändern interessiert beteiligen""",
    "auf": """warten freuen achten hoffen antworten verlassen vorbereiten konzentrieren aufpassen reagieren
        verzichten hinweisen ankommen stolz gespannt""",
    "aus": "bestehen lernen folgen entstehen machen herstellen",
    "bei": "helfen",
    "für": """interessieren danken bedanken entscheiden sorgen entschuldigen brauchen kämpfen bezahlen
        ausgeben verantwortlich dankbar bekannt""",
    "gegen": "kämpfen protestieren wehren helfen tun",
    "mit": "anfangen beginnen aufhören rechnen beschäftigen meinen zufrieden einverstanden",
    "nach": "fragen suchen riechen schmecken richten",
    "über": """sprechen reden freuen ärgern nachdenken lachen diskutieren informieren berichten streiten
        wundern beschweren wissen schreiben erzählen unterhalten denken froh glücklich traurig""",
    "um": "kümmern bitten gehen handeln bewerben streiten",
    "unter": "leiden verstehen",
    "von": """träumen erzählen halten hören sprechen abhängen ausgehen leben wissen überzeugen profitieren
        handeln""",
    "vor": "warnen fürchten schützen angst",
    "zu": "gehören einladen passen führen gratulieren sagen brauchen beitragen dienen zählen lust",
}
_GOVERNORS_OF_ADVERB = {
    f"{stem}{'r' * (preposition[0] in 'aüu')}{preposition}": word_set(governors)
    for preposition, governors in _GOVERNORS.items()
    for stem in ("da", "wo")
}

_GENITIVE_VERBS = word_set(
    """bedürfen gedenken beschuldigen bezichtigen verdächtigen anklagen berauben entheben entbehren harren
    überdrüssig würdig verdächtig"""
)
_GENITIVE_REFLEXIVES = word_set(
    """bedienen bemächtigen entledigen erfreuen rühmen enthalten vergewissern schämen erwehren annehmen
    bewusst sicher"""
)
_GENITIVE_DETERMINER = re.compile(r"des|der|(k?ein|[msd]ein|ihr|unser|eur|dies|jen|all)e[rs]")


@needs(_WITH_GENITIVE)
def genitive_preposition(structure: Structure) -> Iterator[Ranges]:
    """'während der Pause', but not 'während ich koche' or 'Der Kurs findet statt'."""
    for word in with_form(structure, _WITH_GENITIVE):
        if word.tag in ADPOSITIONS and form_at(structure, word.index - 1) != "von":
            yield of_tokens([word])


@needs(_FORMAL)
def formal_preposition(structure: Structure) -> Iterator[Ranges]:
    """'laut Gesetz', but not 'Er liest laut den Text'."""
    for word in with_form(structure, _FORMAL):
        if word.form.lower() != "laut":
            if word.tag not in NOUNS or not word.index:
                yield of_tokens([word])
        elif word.tag == "APPR" and tag_at(structure, word.index + 1) in _PHRASE_STARTS:
            clause = structure.clause_of[word.index]
            is_loud = form_at(structure, word.index - 1) in ("so", "zu", "sehr", "ganz") or (
                clause is not None and clause.head.lemma.lower().startswith(_SOUNDING)
            )
            if starts_segment(structure, word.index) or not is_loud:
                yield of_tokens([word])


@needs(_PRONOMINAL_TAGS)
def pronominal_adverb(structure: Structure) -> Iterator[Ranges]:
    """'Ich warte darauf', where the verb asks for 'auf', but not 'Darauf steht eine Vase'."""
    tree = structure.tree
    predicates: dict[Clause, str] = {}
    for word in with_tag(structure, _PRONOMINAL_TAGS):
        governors = _GOVERNORS_OF_ADVERB.get(word.form.lower())
        clause = structure.clause_of[word.index]
        if (
            not governors
            or not clause
            or (word.form.lower() == "darum" and is_causal_adverb(word, structure))
        ):
            continue
        if form_at(structure, word.index + 1) == "hinaus":
            continue
        if clause not in predicates:
            predicates[clause] = whole_lemma(clause.head, tree).lower()
        candidates = {
            predicates[clause],
            tree.tokens[word.head].lemma.lower(),
            form_at(structure, word.index - 1),
        }
        if not governors.isdisjoint(candidates):
            yield of_tokens([word])


def genitive_object(structure: Structure) -> Iterator[Ranges]:
    """'Wir gedenken der Opfer'. Parsers miss this case, so the verb and the determiner have to show it."""
    tree = structure.tree
    for clause in structure.clauses:
        head = clause.head
        lemma = whole_lemma(head, tree).lower()
        if lemma not in _GENITIVE_VERBS and lemma not in _GENITIVE_REFLEXIVES:
            continue
        children = tree.children[head.index]
        if lemma in _GENITIVE_REFLEXIVES and not any(child.form in REFLEXIVES for child in children):
            continue
        for child in children:
            if child is not clause.subject and _can_be_genitive(child, structure):
                yield of_tokens([head, child])
                break


def _can_be_genitive(noun: Token, structure: Structure) -> bool:
    if noun.form.lower() == "dessen":
        return True
    tree = structure.tree
    if noun.tag != "NN" or noun.relation == "conj" or tree.dependent(noun, "case"):
        return False
    first = tree.tokens[tree.start[noun.index]]
    form = first.form.lower()
    if first.tag == "ADJA":
        return form.endswith("er")
    # 'dieses' is also an accusative, but then its noun has no -s.
    return bool(_GENITIVE_DETERMINER.fullmatch(form)) and (form != "dieses" or noun.form.endswith("s"))
