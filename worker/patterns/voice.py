"""The passive and what stands in for it."""

from collections.abc import Iterator

from worker.german.word_set import word_set
from worker.grammar.structure import Structure
from worker.patterns.cues import needs
from worker.patterns.ranges import Ranges, of_tokens

_RECEIVING = word_set("bekommen kriegen erhalten")
_WIDEST_BRACKET = 30
# Learnt as adjectives, long before the passive.
_ADJECTIVES = word_set("""
    geöffnet geschlossen verheiratet geschieden verwitwet verlobt getrennt geboren verboten erlaubt besetzt
    reserviert eingeladen verletzt erkältet interessiert begeistert überrascht enttäuscht aufgeregt gespannt
    beschäftigt gestresst genervt verabredet möbliert bewölkt ausverkauft geeignet überzeugt entspannt bezahlt
    verliebt bekannt berühmt beliebt verrückt gewohnt gewöhnt verwandt befreundet verbreitet umstritten
    kompliziert verschieden bestimmt erledigt angestellt gemeint erwachsen betrunken begabt vertraut erschöpft
    motiviert beeindruckt informiert qualifiziert engagiert besorgt verwirrt ausgezeichnet gefragt geschafft
    erfreut angeboren angewiesen beheimatet berechtigt gelegen aufgeräumt ausgebucht belegt gebraucht
    angemeldet gestattet gesperrt abgeschlossen eingeschaltet ausgeschaltet vorbereitet beleidigt gelangweilt
    enthalten inbegriffen gemacht eingebildet verpflichtet gezwungen
""")


def passive(structure: Structure) -> Iterator[Ranges]:
    tree = structure.tree
    for clause in structure.passives:
        # 'Wann wurdest du geboren?' is learnt as a formula in the first weeks.
        if clause.head.form == "geboren":
            continue
        # 'Das Obst wird gewaschen und geschält.'
        sharing = [
            child
            for child in tree.children[clause.head.index]
            if child.relation == "conj" and child.tag == "VVPP" and not tree.dependent(child, "aux")
        ]
        yield of_tokens([*clause.verbs, *sharing])


@needs("worden")
def perfect_passive(structure: Structure) -> Iterator[Ranges]:
    for clause in structure.passives:
        if any(verb.form == "worden" for verb in clause.verbs):
            yield of_tokens(clause.verbs)


def state_passive(structure: Structure) -> Iterator[Ranges]:
    for group in structure.verb_groups:
        # 'Hier sei genannt' has a pattern of its own.
        if (
            group.is_state
            and group.mood != "subjunctive_1"
            and group.clause.head.form.lower() not in _ADJECTIVES
        ):
            yield of_tokens(group.clause.verbs)


@needs("VVPP")
def bekommen_passive(structure: Structure) -> Iterator[Ranges]:
    for clause in structure.clauses:
        parent, verb = clause.parent, clause.head
        if not parent or parent.head.lemma not in _RECEIVING or verb.tag != "VVPP" or len(clause.verbs) > 1:
            continue
        if verb.relation not in ("xcomp", "advcl") or clause.opener or verb.lemma in _RECEIVING:
            continue
        if parent.head is parent.finite and not parent.verb_final:
            # After a comma it is an aside: 'Man erhält den Mittelwert, auch Durchschnitt genannt'.
            is_joined = 0 < verb.index - parent.head.index <= _WIDEST_BRACKET and not any(
                token.form == "," for token in structure.tree.tokens[parent.head.index : verb.index]
            )
        else:
            is_joined = verb.index + 1 == parent.head.index
        if is_joined:
            yield of_tokens([parent.head, verb])
