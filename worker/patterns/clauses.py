"""Subordinate clauses, by the word that opens them."""

from collections.abc import Iterator

from worker.german.tags import FINITE, NOMINALS
from worker.german.word_set import word_set
from worker.grammar.structure import Structure
from worker.parse.sentence import Token
from worker.patterns.cues import needs
from worker.patterns.lookup import form_at, starts_segment, subordinators, tag_at, with_form
from worker.patterns.ranges import Ranges, of_tokens

_WEIL = word_set("weil")
_DA = word_set("da")
_DASS = word_set("dass daß")
_WENN = word_set("wenn falls")
_WAEHREND = word_set("während")
_ALS = word_set("als")
_DAMIT = word_set("damit")
_CONCESSIVE = word_set("obwohl obgleich obschon")
_TEMPORAL = word_set("als nachdem bevor ehe seit seitdem bis sobald solange")
_CONSECUTIVE = _DASS | word_set("sodass sodaß")
_MANNER = _DASS | word_set("indem")
_MANNER_BEFORE_DASS = word_set("dadurch ohne anstatt statt")
_SO = word_set("so")
# A later 'als' belongs to these: 'anders, als ich dachte'.
_COMPARING = word_set("anders andere anderes anderen anderer anderem mehr weniger eher lieber")
# The most words between 'so' and 'auch': 'so sehr sich die neuen Nachbarn auch bemühen'.
_CONCESSION_REACH = 8
_SUBJECT_STARTS = word_set("PPER PRF PDS PIS ART PDAT PPOSAT NE")


@needs(_WEIL)
def weil_clause(structure: Structure) -> Iterator[Ranges]:
    for word in with_form(structure, _WEIL):
        if word.tag not in NOMINALS:
            yield of_tokens([word])


@needs(_DA)
def da_clause(structure: Structure) -> Iterator[Ranges]:
    """'Da es regnet, bleiben wir hier', but not 'Da drüben steht er'."""
    for word in subordinators(structure, _DA):
        clause = structure.clause_of[word.index]
        if clause and clause.parent and starts_segment(structure, word.index):
            yield of_tokens([word])


@needs(_DASS)
def dass_clause(structure: Structure) -> Iterator[Ranges]:
    """Not where 'dass' is the second half of 'so dass' or 'ohne dass'."""
    for word in with_form(structure, _DASS):
        if form_at(structure, word.index - 1) != "so" and not _manner_word_before(word, structure):
            yield of_tokens([word])


@needs(_WENN)
def wenn_clause(structure: Structure) -> Iterator[Ranges]:
    for word in with_form(structure, _WENN):
        if word.tag == "KOUS" and form_at(structure, word.index - 1) not in ("als", "wie"):
            yield of_tokens([word])


@needs(_DAMIT)
def final_clause(structure: Structure) -> Iterator[Ranges]:
    """'Ich spreche langsam, damit du mich verstehst', but not 'Damit ist der Kurs zu Ende'."""
    for word in subordinators(structure, _DAMIT):
        yield of_tokens([word])


@needs(_CONCESSIVE)
def concessive_clause(structure: Structure) -> Iterator[Ranges]:
    for word in with_form(structure, _CONCESSIVE):
        yield of_tokens([word])


@needs("KOUS")
def temporal_clause(structure: Structure) -> Iterator[Ranges]:
    """'Als ich klein war', but not 'größer, als ich dachte', 'als ob' or 'je nachdem'."""
    words = subordinators(structure, _TEMPORAL)
    if not words:
        return
    compares = {
        structure.clause_of[token.index]
        for token in structure.tree.tokens
        if token.morph.get("Degree") == "Cmp" or token.form.lower() in _COMPARING
        if token.form.lower() != "später"
    }
    for word in words:
        if form_at(structure, word.index - 1) == "je" or form_at(structure, word.index + 1) in (
            "ob",
            "wenn",
            "dass",
            ",",
        ):
            continue
        clause = structure.clause_of[word.index]
        is_past = clause and clause.finite and clause.finite.morph.get("Tense") == "Past"
        if word.form == "als" and clause and (clause.parent in compares or not is_past):
            continue
        yield of_tokens([word])


@needs(_WAEHREND)
def waehrend_clause(structure: Structure) -> Iterator[Ranges]:
    """Apart from the other clauses of time, since no form tells 'at the same time' from 'whereas'."""
    for word in subordinators(structure, _WAEHREND):
        yield of_tokens([word])


@needs(_CONSECUTIVE)
def consecutive_clause(structure: Structure) -> Iterator[Ranges]:
    for word in with_form(structure, _CONSECUTIVE):
        if word.form.lower() not in _DASS:
            yield of_tokens([word])
        elif form_at(structure, word.index - 1) == "so" and starts_segment(structure, word.index - 1):
            yield ((word.index - 1, word.index + 1),)


@needs(_MANNER)
def manner_clause(structure: Structure) -> Iterator[Ranges]:
    for word in with_form(structure, _MANNER):
        if word.form.lower() not in _DASS:
            if word.tag == "KOUS":
                yield of_tokens([word])
        elif first := _manner_word_before(word, structure):
            yield of_tokens([first, word])


def _manner_word_before(dass: Token, structure: Structure) -> Token | None:
    """'[ohne] dass', '[dadurch], dass', but not the particle in 'Es findet statt, dass ...'."""
    before = dass.index - 1
    if form_at(structure, before) == "," and form_at(structure, before - 1) == "dadurch":
        before -= 1
    return structure.tree.tokens[before] if form_at(structure, before) in _MANNER_BEFORE_DASS else None


@needs(_ALS)
def unreal_comparison(structure: Structure) -> Iterator[Ranges]:
    """'als ob er schliefe' and 'als schliefe er', but not 'Es ist besser, als wenn du wartest'."""
    tokens = structure.tree.tokens
    for word in with_form(structure, _ALS):
        after = word.index + 1
        is_verb = tag_at(structure, after) in FINITE
        if form_at(structure, after) == "ob" or (
            is_verb and starts_segment(structure, word.index) and _is_subjunctive_or_past(tokens[after])
        ):
            yield ((word.index, after + 1),)
        elif form_at(structure, after) == "wenn":
            clause = structure.clause_of[after]
            if clause and clause.finite and clause.finite.morph.get("Mood") == "Sub":
                yield ((word.index, after + 1),)


def _is_subjunctive_or_past(verb: Token) -> bool:
    """A weak verb's Konjunktiv II is spelt as its past."""
    return verb.morph.get("Mood") == "Sub" or verb.morph.get("Tense") == "Past"


@needs(_SO)
def concessive_so(structure: Structure) -> Iterator[Ranges]:
    """'So schwer es auch ist, ...', but not 'So schwer ist es auch nicht', whose verb comes second."""
    if "auch" not in structure.forms or "," not in structure.forms:
        return
    for word in with_form(structure, _SO):
        index = word.index
        is_graded = (
            tag_at(structure, index + 1) in ("ADJD", "ADV", "PIS") or form_at(structure, index + 1) == "gern"
        )
        if (
            not is_graded
            or not starts_segment(structure, index)
            or tag_at(structure, index + 2) not in _SUBJECT_STARTS
        ):
            continue
        for token in structure.tree.tokens[index + 3 : index + _CONCESSION_REACH]:
            if token.tag in FINITE or not token.is_word or token.form in ("wie", "als"):
                break
            if token.form == "auch":
                yield ((index, index + 2), (token.index, token.index + 1))
                break
