"""Subjunctives that only make a wish, request or piece of advice polite."""

from typing import Literal

from worker.german.word_set import word_set
from worker.grammar.clauses import Clause
from worker.grammar.verb_groups import VerbGroup

# 'Ich hätte gern' is a formula; 'Könnten Sie' and 'Du solltest' are softened.
Courtesy = Literal["formula", "softened"]

_ALSO_INDICATIVE = word_set("möchte möchtest möchten möchtet sollte sollten")
_GLADLY = word_set("gern gerne lieber liebsten")
_SPEAKERS = word_set("ich Ich mich du Du wir Wir")
_OF_ADDRESS = word_set("Ihr Ihre Ihren Ihrem Ihrer mir doch mal bitte besser lieber unbedingt")
_SIGNS_OF_UNREAL = word_set("ohne sonst stelle wünschte beinahe fast")
_SOFTENING_VERBS = word_set("haben sein werden können")
# 'Das wäre nett', 'Wie wäre es mit Montag?', 'Es würde mich freuen', 'Ich wäre Ihnen dankbar'
_COURTEOUS_WORDS = word_set("""
    nett lieb schön gut besser besten toll super prima klasse wunderbar perfekt ideal freundlich dankbar froh
    alles recht hilfreich praktisch sinnvoll idee euro bitte freuen passen interessieren gefallen
""")


def find_courtesies(groups: list[VerbGroup], forms: set[str]) -> dict[Clause, Courtesy]:
    """`groups` has each clause after its parent. `forms` are the sentence's words in lower case."""
    found: dict[Clause, Courtesy] = {}
    candidates = [
        group for group in groups if group.mood == "subjunctive_2" or group.form in _ALSO_INDICATIVE
    ]
    if not candidates:
        return found
    conditioned = {group.clause.parent for group in candidates if _is_unreal_condition(group)}
    for group in candidates:
        clause = group.clause
        words = {word.form.lower() for word in clause.words}
        if group.form.startswith("möcht"):
            found[clause] = "formula"
        elif group.mood != "subjunctive_2":
            # 'Man sollte viel trinken', but 'Er sollte gestern kommen'.
            if clause.subject and (clause.subject.form.lower() in ("man", "wir") or _addresses(clause)):
                found[clause] = "softened"
        elif group.tense not in ("past", "future") or group.has_perfect_infinitive:
            continue
        elif _is_condition(clause) and clause.parent:
            # 'Ich würde mich freuen, wenn Sie kommen könnten.'
            if clause.parent in found and is_everyday(group):
                found[clause] = "softened"
        elif _is_softened(group, words, forms, clause in conditioned):
            is_formula = group.helper in ("haben", "werden") and not _GLADLY.isdisjoint(words)
            found[clause] = "formula" if is_formula else "softened"
    return found


def is_everyday(group: VerbGroup) -> bool:
    """Speech keeps the one-word Konjunktiv II of the helping verbs, 'brauchen' and 'wissen'."""
    return bool(group.helper) or group.form.startswith(("bräucht", "wüsst", "wüßt"))


def _addresses(clause: Clause) -> bool:
    """The subject is 'ihr' or the polite 'Sie'. At the start of a sentence, 'Sie' is as often 'they'."""
    subject = clause.subject
    if not subject or subject.form.lower() == "ihr":
        return subject is not None
    return subject.form == "Sie" and (
        subject.index > 0 or any(word.form in _OF_ADDRESS for word in clause.words)
    )


def _is_condition(clause: Clause) -> bool:
    if clause.opener:
        return clause.opener.form.lower() in ("wenn", "falls", "als")
    return clause.kind == "adverbial" and not clause.prefield


def _is_unreal_condition(group: VerbGroup) -> bool:
    return group.mood == "subjunctive_2" and _is_condition(group.clause)


def _is_softened(group: VerbGroup, words: set[str], forms: set[str], has_condition: bool) -> bool:
    clause = group.clause
    if _is_condition(clause) or not _SIGNS_OF_UNREAL.isdisjoint(words) or "wünschte" in forms:
        return False
    is_question = "?" in forms
    # 'Wäre ich doch reich!'
    if not clause.prefield and not clause.verb_final and not is_question and words & {"doch", "nur", "bloß"}:
        return False
    if group.helper == "sollen":
        return True
    is_personal = _addresses(clause) or any(word.form in _SPEAKERS for word in clause.words)
    is_courteous = group.helper in ("sein", "werden") and not _COURTEOUS_WORDS.isdisjoint(words)
    if is_courteous and (is_personal or is_question or not words.isdisjoint(("es", "das"))):
        return True
    if has_condition:
        return False
    if group.helper in _SOFTENING_VERBS or (not group.helper and is_everyday(group)):
        is_suggestion = group.helper == "können" and "man" in words
        return is_personal or is_question or is_suggestion or not _GLADLY.isdisjoint(words)
    if group.form == "ginge":
        return is_question and "es" in words
    # 'Dürfte ich Sie etwas fragen?'
    return group.helper == "dürfen" and is_question and is_personal
