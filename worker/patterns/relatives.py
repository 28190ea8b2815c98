"""Relative clauses, and the indirect questions that look like them."""

from collections.abc import Iterator

from worker.german.tags import NOMINALS, NOUNS, PREPOSITIONS, VERBS, W_WORDS
from worker.german.word_set import word_set
from worker.grammar.clauses import Clause
from worker.grammar.structure import Structure
from worker.parse.sentence import Token
from worker.patterns.cues import needs
from worker.patterns.lookup import clause_opened_by, form_at, starts_segment, tag_at, with_form, with_tag
from worker.patterns.ranges import Ranges, of_tokens

_PRONOUNS = word_set("der die das den dem denen welcher welche welches welchen welchem")
_GENITIVES = word_set("dessen deren")
_FREE = word_set("wer wem was")
# These also open relative clauses and comparisons, which parsers take for objects.
_NOT_ONLY_ASKING = _FREE | _PRONOUNS | word_set("wen wo wie")
_OB = word_set("ob")
_RELATIVE = word_set("PRELS")
_OPENERS = W_WORDS | _RELATIVE
_ANTECEDENTS_OF_WAS = word_set("alles etwas nichts vieles manches einiges das dem allem einzige")
# What a question can depend on. Separable verbs go by their base.
_ASKING = word_set(
    """fragen wissen sagen erklären erzählen verstehen zeigen überlegen entscheiden erfahren prüfen sehen
    herausfinden erkennen merken lernen schreiben beschreiben mitteilen interessieren vergessen erinnern
    nachdenken bestimmen festlegen feststellen untersuchen schauen gucken hören raten verraten berichten
    informieren vorstellen ahnen klären diskutieren streiten messen angeben regeln beobachten abhängen hängen
    ankommen überprüfen ausprobieren probieren planen besprechen erforschen bemerken begreifen auswählen
    erklärung frage ahnung egal klar unklar bekannt unbekannt umstritten sicher unsicher gespannt neugierig
    bescheid"""
)
_BEFORE_DIRECT_SPEECH = word_set(': „ " » «')
_PERCEIVING = word_set("sehen hören beobachten bemerken merken")
_ASKING_WITH_PARTICLE = {
    "finden": "heraus",
    "teilen": "mit",
    "denken": "nach",
    "legen": "fest",
    "geben": "an",
    "stellen": "fest",
}


@needs(_RELATIVE)
def relative_clause(structure: Structure) -> Iterator[Ranges]:
    """'der Mann, der dort steht', but not 'Ich habe einen Hund, der ist braun'."""
    for word in with_tag(structure, _RELATIVE):
        if (
            word.form in _PRONOUNS
            and starts_segment(structure, word.index)
            and _opens_verb_final(word, structure)
        ):
            yield of_tokens([word])


def _opens_verb_final(word: Token, structure: Structure) -> Clause | None:
    """The word's clause, unless its verb follows at once with more words behind it, as in a main clause."""
    clause = clause_opened_by(structure, word)
    if not clause or not clause.finite:
        return None
    is_second = clause.finite.index == word.index + 1 and clause.words[-1].index > clause.finite.index
    return None if is_second else clause


@needs(_OPENERS)
def complex_relative(structure: Structure) -> Iterator[Ranges]:
    """'das Haus, in dem ich wohne', 'die Stadt, wo ich wohne', 'alles, was ich weiß'"""
    for word in with_tag(structure, _OPENERS):
        before = word.index - 1
        if word.form in _PRONOUNS and word.tag == "PRELS":
            if (
                tag_at(structure, before) == "APPR"
                and starts_segment(structure, before)
                and _opens_verb_final(word, structure)
            ):
                yield ((before, word.index + 1),)
        elif form_at(structure, before) == "," and _is_w_relative(word, structure):
            yield of_tokens([word])


def _is_w_relative(word: Token, structure: Structure) -> bool:
    clause = _opens_verb_final(word, structure)
    if not clause or not clause.verb_final or _is_asked(clause, structure):
        return False
    if word.form == "was":
        return form_at(structure, word.index - 2) in _ANTECEDENTS_OF_WAS or clause.kind in (
            "relative",
            "adverbial",
        )
    return word.form.startswith("wo") and (
        clause.kind != "complement" or tag_at(structure, word.index - 2) in NOUNS
    )


def _is_asked(clause: Clause, structure: Structure) -> bool:
    """It depends on a word of asking, knowing or telling: 'Ich weiß nicht, ...', 'keine Ahnung, ...'."""
    tokens = structure.tree.tokens
    if form_at(structure, structure.tree.start[clause.head.index] - 2) in _ANTECEDENTS_OF_WAS:
        return False
    governor = tokens[clause.head.head]
    if governor.tag in NOMINALS or not clause.parent:
        return governor.lemma.lower() in _ASKING
    verb = clause.parent.head.lemma
    particle = _ASKING_WITH_PARTICLE.get(verb)
    return verb.lower() in _ASKING or particle in structure.forms


@needs(_GENITIVES)
def genitive_relative(structure: Structure) -> Iterator[Ranges]:
    """'das Kind, dessen Mutter krank war', but not 'Anna und deren Mutter'."""
    for word in with_form(structure, _GENITIVES):
        start = word.index - (tag_at(structure, word.index - 1) in PREPOSITIONS)
        clause = clause_opened_by(structure, word)
        if (
            form_at(structure, start - 1) == ","
            and clause
            and clause.verb_final
            and clause.words[0].index == start
        ):
            yield of_tokens([word])


@needs(_FREE)
def free_relative(structure: Structure) -> Iterator[Ranges]:
    """'Wer viel liest, lernt viel', but not 'Wer das war, weiß ich nicht' or 'Wer kommt mit, Anna?'."""
    if "," not in structure.forms or "?" in structure.forms:
        return
    for word in with_form(structure, _FREE):
        if tag_at(structure, word.index - 1) not in ("", "$.", "$(", "KON"):
            continue
        clause = _opens_verb_final(word, structure)
        if not clause or not clause.parent or not clause.parent.finite or clause.coordinated:
            continue
        # 'Was mich betrifft' is a set phrase.
        if clause.head.lemma in ("betreffen", "angehen", "anbelangen"):
            continue
        is_subject = word.form.lower() == "wer" and clause.head.relation.startswith(("csubj", "acl"))
        is_open = clause.parent.head.tag in VERBS and is_subject
        if clause.parent.finite.index > clause.head.index and (is_open or not _is_asked(clause, structure)):
            yield of_tokens([word])


@needs(_OB, W_WORDS)
def indirect_question(structure: Structure) -> Iterator[Ranges]:
    """'Ich weiß nicht, wo er wohnt' and '..., ob er kommt', but not 'die Stadt, wo er wohnt'."""
    for word in with_form(structure, _OB):
        if form_at(structure, word.index - 1) != "als" and clause_opened_by(structure, word):
            yield of_tokens([word])
    for word in with_tag(structure, W_WORDS):
        clause = _opens_verb_final(word, structure)
        if not clause or clause.opener is not word or not clause.verb_final:
            continue
        # 'Er fragte: „Wie viele Kinder habt ihr?“' is direct.
        if "?" in structure.forms and form_at(structure, word.index - 1) in _BEFORE_DIRECT_SPEECH:
            continue
        is_object = clause.head.relation == "ccomp" and word.form.lower() not in _NOT_ONLY_ASKING
        if clause.kind == "adverbial" or (word.form.lower() == "wer" and clause.head.relation == "csubj"):
            continue
        if (is_object or _is_asked(clause, structure)) and not _is_perceived(word, clause, structure):
            yield of_tokens([word])


def _is_perceived(word: Token, clause: Clause, structure: Structure) -> bool:
    """'Ich sah, wie er wegging' asks nothing, unlike 'Ich sah, wie groß er war' or 'Mal sehen, wie ...'."""
    verb = clause.parent.head if clause.parent else None
    if word.form != "wie" or not verb or verb.lemma not in _PERCEIVING or verb.tag == "VVINF":
        return False
    following = structure.tree.tokens[word.index + 1]
    return following.tag not in ("ADJD", "ADV") and following.form not in ("viel", "viele", "man")
