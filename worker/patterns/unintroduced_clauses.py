"""Clauses that are subordinate although no word opens them."""

from collections.abc import Iterator

from worker.german.tags import FINITE, MODALS, VERBS
from worker.german.word_set import word_set
from worker.grammar.structure import Structure
from worker.parse.sentence import Token
from worker.patterns.cues import needs
from worker.patterns.lookup import form_at, tag_at, with_tag
from worker.patterns.ranges import Ranges, of_tokens

_COMMA = word_set("$,")
_PARTICIPLE_TAGS = word_set("VVPP ADJD")
# Nobody is told to do these, so 'Haben Sie Fragen, ...' is no command.
_STATES = word_set("haben sind brauchen benötigen wünschen möchten")
# 'Gut gemacht, sagt sie' is a quotation.
_REPORTING = word_set("sagt sagte fragt fragte ruft rief meint meinte antwortet antwortete denkt dachte")
# 'ehrlich gesagt', 'auch Kölsch genannt' and 'abgesehen davon' are learnt as they stand.
_FORMULAS = word_set(
    """gesagt genannt gesehen genommen betrachtet abgesehen ausgenommen vorausgesetzt angenommen geschrieben
    ausgedrückt abgekürzt gesprochen ausgesprochen übersetzt geboren gestorben eingeschlossen inbegriffen
    entsprechend dringend anschließend"""
)


@needs(",")
def unintroduced_condition(structure: Structure) -> Iterator[Ranges]:
    """A clause that begins with its verb, then a main clause that does: 'Hast du Fragen, melde dich'."""
    if "," not in structure.forms or "?" in structure.forms:
        return
    verb = next((token for token in structure.tree.tokens if token.is_word), None)
    clause = structure.clause_of[verb.index] if verb and verb.tag in FINITE else None
    if not verb or not clause or not clause.subject or verb.tag.endswith("IMP"):
        return
    for comma in with_tag(structure, _COMMA):
        has_correlate = form_at(structure, comma.index + 1) in ("dann", "so")
        second = comma.index + 1 + has_correlate
        if tag_at(structure, second) in FINITE and clause.subject.index < comma.index:
            if _is_condition(verb, clause.subject, structure.tree.tokens[second], has_correlate, structure):
                yield of_tokens([verb])
            return


def _is_condition(
    verb: Token, subject: Token, second: Token, has_correlate: bool, structure: Structure
) -> bool:
    main = structure.clause_of[second.index]
    if not main or (second.form in _REPORTING and not has_correlate):
        return False
    # 'Siehst du, geht doch' has neither a subject nor a command after the comma.
    is_command = second.morph.get("Mood") == "Imp" or not second.form.endswith("t")
    if not (has_correlate or is_command or main.subject):
        return False
    # 'Weißt du, ...' and 'Ist das schön, kommt her!' state no condition.
    is_filler = verb.lemma in ("wissen", "sehen", "hören") and form_at(structure, subject.index + 1) == ","
    if is_filler or (subject.form == "das" and "!" in structure.forms):
        return False
    if verb.morph.get("Mood") == "Sub" or verb.form.lower().startswith("sollt"):
        return True
    # 'Waren es früher zehn, so sind es heute hundert' is a contrast.
    if verb.morph.get("Tense") == "Past":
        return False
    if subject.form in ("Sie", "wir"):
        # 'Kommen Sie herein, nehmen Sie Platz', 'Gehen wir, dann sind wir pünktlich'
        return verb.tag in MODALS or verb.form.lower() in _STATES
    # Speech drops a first 'das': 'Weiß ich nicht, muss ich nachsehen'.
    return has_correlate or subject.form != "ich"


@needs(",")
def participle_clause(structure: Structure) -> Iterator[Ranges]:
    """A participle with words of its own that commas set off: 'Vom Regen überrascht, liefen wir heim'."""
    # Speech leaves out auxiliaries: 'Gut geschlafen, hast du Hunger?'
    if "," not in structure.forms or "?" in structure.forms or "!" in structure.forms:
        return
    tree = structure.tree
    for word in with_tag(structure, _PARTICIPLE_TAGS):
        is_participle = word.tag == "VVPP" or (
            word.tag == "ADJD" and word.form.endswith(("end", "elnd", "ernd"))
        )
        # Two words are mostly a remark: 'Gern geschehen'.
        fewest_words = 3 if word.tag == "VVPP" else 2
        if not is_participle or tree.size[word.index] < fewest_words or word.form.lower() in _FORMULAS:
            continue
        start, end = tree.span(word)
        if word.index not in (start, end - 1) or not _lacks_verb_and_subject(word, structure):
            continue
        # A comma before the participle shows that a parser has added an earlier phrase.
        has_comma = tree.words_before[word.index] - tree.words_before[start] < word.index - start
        opens = tag_at(structure, start - 1) in ("", "$,") and not has_comma
        if (
            opens
            and form_at(structure, end) == ","
            and tag_at(structure, end + 1) in FINITE
            and form_at(structure, end + 1) not in _REPORTING
        ):
            yield ((start, end),)


def _lacks_verb_and_subject(participle: Token, structure: Structure) -> bool:
    tree = structure.tree
    return participle.relation != "conj" and not any(
        child.tag in VERBS
        or child.form.lower() in ("wie", "als")
        or tree.relations[child.index] in ("nsubj", "mark", "cc")
        for child in tree.children[participle.index]
    )
