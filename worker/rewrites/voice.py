"""The passive and its stand-ins become active."""

from collections.abc import Iterator

from worker.german.declension import CONTRACTIONS
from worker.german.negation import NEAR_NEGATIONS
from worker.german.tags import NOUNS
from worker.german.verb_generation import Verb
from worker.german.word_set import word_set
from worker.grammar.clauses import Clause
from worker.grammar.structure import Structure
from worker.grammar.tree import Tree
from worker.parse.sentence import Token
from worker.patterns import RULES
from worker.rewrites.draft import Draft, Edits, is_enclosed
from worker.rewrites.noun_phrases import in_case, read_phrase
from worker.rewrites.verbs import finite_form, is_negated, known, reflexive_of, shares_words, verb_of

# With these, 'von' names a source or a part, or the active is not said.
_WITHOUT_AGENT = word_set("""
    trennen befreien entfernen unterscheiden nehmen holen verweisen ausschließen ableiten abziehen abhalten
    ablenken lösen reinigen erwarten verlangen fordern überzeugen entbinden vertreiben verdrängen ausnehmen
    abgrenzen abschneiden streichen übertragen verlegen sprechen berichten ausgehen absehen abbuchen erheben
    übernehmen entlehnen bilden gebären erhöhen senken reduzieren verschieben abheben abraten heilen treffen
    auslösen verursachen hervorrufen begrenzen begleiten umgeben
""")
_OF_A_PATH = word_set("nach bis aus her an auf")
_OF_ABILITY = word_set("""
    sehen hören finden erkennen erreichen spüren beobachten verstehen unterscheiden bedienen lesen erklären
    riechen merken übersehen überhören bewundern besichtigen
""")
_OF_DUTY = word_set("""
    einreichen vorlegen zahlen bezahlen entrichten beachten einhalten ausfüllen melden mitteilen beifügen
    nachweisen beantragen stellen richten unterschreiben abgeben mitbringen überweisen befolgen tragen prüfen
    reinigen entfernen aufbewahren angeben anmelden berücksichtigen erstatten zurückgeben vorzeigen schließen
    informieren entsorgen ersetzen überprüfen kontrollieren dokumentieren begründen anzeigen einholen leisten
    verwenden benutzen durchführen sichern ausschalten räumen freihalten unterlassen senden zurückzahlen
""")
_OF_EASE = word_set("leicht gut einfach kaum deutlich")
# 'Er hat viel zu bieten' and 'Sie hat ihm alles zu verdanken' name no duty.
_NO_DUTY = word_set(
    "tun bieten verlieren sagen verdanken danken bedeuten befürchten suchen essen trinken erzählen lachen"
)
_NO_ABILITY = word_set("sehen hören gefallen scheiden lumpen bitten treiben gehen")
_WITH_MAN = word_set("können müssen dürfen")


def passive(draft: Draft, structure: Structure) -> bool:
    """'Das Haus wird von Anna gebaut' names who acts. 'Das Haus kann besichtigt werden' takes 'man'."""
    tree = structure.tree
    for group in structure.verb_groups:
        clause = group.clause
        if clause not in structure.passives or group.mood != "indicative" or reflexive_of(clause):
            continue
        verb, form = verb_of(clause.head, tree), finite_form(clause, tree)
        if not verb or not form or verb.participle != clause.head.form or verb.infinitive in _WITHOUT_AGENT:
            continue
        others = [each for each in clause.verbs if each not in (clause.head, group.finite)]
        is_modal = group.helper in _WITH_MAN and [each.form for each in others] == ["werden"]
        if shares_words(clause, structure) or not clause.subject or tree.dependent(clause.head, "obj"):
            continue
        edits = dict.fromkeys(others, "") | ({clause.head: verb.infinitive} if is_modal else {})
        if is_modal and {"von", "vom", "durch", "davon", "dadurch"}.isdisjoint(
            word.form.lower() for word in clause.words
        ):
            edits[group.finite] = known(group.helper).finite("3Sing", form.tense) or ""
            if _with_man(clause, edits, draft, tree):
                return True
        elif not is_negated(clause) and (agent := _agent(clause, tree)):
            agreement = _agreement(agent, tree)
            if is_modal:
                edits[group.finite] = known(group.helper).finite(agreement, form.tense) or ""
            elif group.helper == "werden" and not others and form.tense == "Pres":
                edits |= _in_present(verb, agreement, clause)
            elif (group.helper, [each.form for each in others]) in (("werden", []), ("sein", ["worden"])):
                tense = form.tense if others else "Pres"
                edits[group.finite] = known("haben").finite(agreement, tense) or ""
            else:
                continue
            if _exchange(clause, agent, edits, draft, tree):
                return True
    return False


def _in_present(verb: Verb, agreement: str, clause: Clause) -> Edits:
    assert clause.finite
    if clause.verb_final:
        return {clause.head: "", clause.finite: verb.form(agreement, verb_last=True) or ""}
    return {clause.head: verb.particle, clause.finite: verb.finite(agreement) or ""}


def _agent(clause: Clause, tree: Tree) -> Token | None:
    for child in tree.children[clause.head.index]:
        start, end = tree.span(child)
        words = tree.tokens[start:end]
        if child.relation != "obl:agent" or words[0].form not in ("von", "vom") or end > clause.head.index:
            continue
        # 'von 1990 bis 1995', 'von Bern nach Basel', 'von Hand'
        is_path = any(word.form in _OF_A_PATH for word in tree.tokens[start : clause.head.index])
        is_bare = child.tag == "NN" and len(words) == 2 and words[0].form == "von"
        # 'aus Milch von der Kuh'
        is_attribute = tree.tokens[start - 1].tag == "NN" and tree.tokens[start - 1].relation == "obl"
        if (
            not is_path
            and not is_attribute
            and not (is_bare and child.morph.get("Number") != "Plur")
            and _is_plain(words)
        ):
            # What follows may belong to it: 'von Leuten [mit Hunden]'.
            return child if tree.tokens[end].tag not in NOUNS | {"ART", "KON", "$("} else None
    return None


def _is_plain(words: list[Token]) -> bool:
    return all(word.is_word for word in words)


def _agreement(agent: Token, tree: Tree) -> str:
    if tree.dependent(agent, "conj"):
        return "3Plur"
    if agent.tag == "PPER":
        persons = {"mir": "1Sing", "dir": "2Sing", "uns": "1Plur", "ihnen": "3Plur"}
        return persons.get(agent.form.lower(), "3Sing")
    phrase = read_phrase(agent, tree, "Dat") if agent.tag == "NN" or tree.dependent(agent, "det") else None
    return "3" + (phrase.number if phrase else "Sing")


def _exchange(clause: Clause, agent: Token, verbs: Edits, draft: Draft, tree: Tree) -> bool:
    """The agent takes the subject's place, and the subject becomes the object."""
    subject, finite = clause.subject, clause.finite
    if not subject or not finite:
        return False
    as_object, as_subject = in_case(subject, tree, "Nom", "Acc"), in_case(agent, tree, "Dat", "Nom")
    (start, end), (first, last) = tree.span(subject), tree.span(agent)
    words, von = tree.tokens[start:end], tree.tokens[first]
    if as_object is None or as_subject is None or end > first or not _is_plain(words):
        return False
    # A possessive would come before its owner, and 'Sie' or 'Ihr' may or may not keep its capital.
    if any(word.tag == "PPOSAT" or word.form == "von" for word in tree.tokens[first + 1 : last]):
        return False
    if words[0].form.startswith("Ihr") or subject.form == "Sie" or any(word.tag == "PIAT" for word in words):
        return False
    # 'von dem' has become 'von der', and 'vom' 'von das'.
    article = as_subject.get(von, "").removeprefix("von ") if von.form in CONTRACTIONS else ""
    draft.apply(verbs | as_object | as_subject | {von: article})
    doer = draft.cut(first, last)
    if subject.tag == "PRELS":
        draft.after(subject, *doer)
        return True
    done = draft.cut(start, end)
    draft.before(tree.tokens[start], *doer)
    if subject.tag not in ("PPER", "PDS"):
        draft.before(von, *done)
    else:
        draft.after(finite if start < finite.index and not clause.verb_final else tree.tokens[start], *done)
    return True


def _with_man(clause: Clause, verbs: Edits, draft: Draft, tree: Tree) -> bool:
    """'man' becomes the subject, and the subject the object."""
    subject, finite = clause.subject, clause.finite
    # The "es" of 'Es muss gearbeitet werden' stands for nothing.
    if not subject or not finite or subject.relation == "expl":
        return False
    as_object = in_case(subject, tree, "Nom", "Acc")
    front = clause.opener if clause.verb_final else finite
    if (
        as_object is None
        or not front
        or subject.form == "Sie"
        or (clause.verb_final and front.tag not in ("KOUS", "PRELS"))
    ):
        return False
    if subject.tag == "PPER" and subject in clause.prefield:
        draft.apply(verbs | {subject: "man"})
        draft.after(finite, as_object.get(subject, subject.form.lower()))
    else:
        draft.apply(verbs | as_object)
        draft.after(front, "man")
    return True


def _occurrences(code: str, helper: str, structure: Structure) -> Iterator[tuple[Clause, Token, list[Token]]]:
    """Of a pattern with an infinitive: the finite clause, the infinitive, and all the pattern's words."""
    tokens = structure.tree.tokens
    for ranges in RULES[code](structure):
        words = [token for start, end in ranges for token in tokens[start:end]]
        infinitives = [word for word in words if word.tag in ("VVINF", "VVIZU") and word.lemma != helper]
        for group in structure.verb_groups:
            if group.finite in words and group.finite.lemma == helper and group.mood == "indicative":
                is_alone = len(infinitives) == 1 and not structure.tree.dependent(infinitives[0], "conj")
                if is_alone and not shares_words(group.clause, structure):
                    yield group.clause, infinitives[0], words


def _with_modal(
    modal: str, agreement: str | None, clause: Clause, infinitive: Token, words: list[Token], tree: Tree
) -> Edits | None:
    form, verb = finite_form(clause, tree), verb_of(infinitive, tree)
    if not form or not verb or not clause.finite or is_enclosed(tree.tokens[: infinitive.index]):
        return None
    finite = known(modal).finite(agreement or form.agreement, form.tense) or ""
    return dict.fromkeys(words, "") | {infinitive: verb.infinitive, clause.finite: finite}


def sein_zu_infinitive(draft: Draft, structure: Structure) -> bool:
    """'Der Antrag ist einzureichen' is a duty, 'Der Turm ist zu sehen' a possibility."""
    for clause, infinitive, words in _occurrences("sein_zu_infinitive", "sein", structure):
        is_easy = any(word.form in _OF_EASE and word.head == infinitive.index for word in clause.words)
        if infinitive.lemma in _OF_ABILITY or is_easy:
            modal = "können"
        elif infinitive.lemma in _OF_DUTY and not is_negated(clause) and "schwer" not in structure.forms:
            modal = "müssen"
        else:
            continue
        if any(word.form in ("von", "vom", "durch", "für") for word in clause.words):
            continue
        edits = _with_modal(modal, "3Sing", clause, infinitive, words, structure.tree)
        if edits and _with_man(clause, edits, draft, structure.tree):
            return True
    return False


def haben_zu_infinitive(draft: Draft, structure: Structure) -> bool:
    """'Der Mieter hat den Schaden zu melden' becomes 'Der Mieter muss den Schaden melden'."""
    for clause, infinitive, words in _occurrences("haben_zu_infinitive", "haben", structure):
        # 'hat niemanden zu stören' forbids, but 'muss niemanden stören' does not.
        if infinitive.lemma in _NO_DUTY or not NEAR_NEGATIONS.isdisjoint(structure.forms):
            continue
        if edits := _with_modal("müssen", None, clause, infinitive, words, structure.tree):
            draft.apply(edits)
            return True
    return False


def sich_lassen(draft: Draft, structure: Structure) -> bool:
    """'Der Deckel lässt sich öffnen' becomes 'Den Deckel kann man öffnen'."""
    for clause, infinitive, words in _occurrences("sich_lassen", "lassen", structure):
        # 'Viele lassen sich von der Werbung täuschen'
        has_agent = not {"von", "vom"}.isdisjoint(structure.forms)
        if (
            has_agent
            or infinitive.lemma in _NO_ABILITY
            or (clause.subject and clause.subject.form.lower() == "sie")
        ):
            continue
        edits = _with_modal("können", "3Sing", clause, infinitive, words, structure.tree)
        if edits and _with_man(clause, edits, draft, structure.tree):
            return True
    return False
