"""Putting a noun phrase into another case, or around another noun."""

from collections.abc import Iterator
from typing import NamedTuple

from worker.german.declension import CONTRACTIONS, PERSONAL, RELATIVE, Slot, adjective, determiner
from worker.german.nouns import Noun, nouns
from worker.german.tags import NOUNS
from worker.german.word_set import word_set
from worker.grammar.tree import Tree
from worker.parse.sentence import Token
from worker.rewrites.draft import Edits

_ATTRIBUTES = word_set("ART PDAT PPOSAT PIAT PWAT ADJA")
_UNDECLINED = word_set("viel wenig mehr weniger etwas genug dessen deren")
_SAME_IN_ACCUSATIVE = word_set("das dies dieses diese alles alle beide beides etwas viele vieles einige")
_OF_SPEAKERS = [("ich", "mir", "mich"), ("du", "dir", "dich"), ("wir", "uns", "uns"), ("Sie", "Ihnen", "Sie")]
_CONTRACTED = {parts: form for form, parts in CONTRACTIONS.items()}


class NounPhrase(NamedTuple):
    """A noun with the words that agree with it. All their forms fit `slot`."""

    head: Token
    noun: Noun
    slot: Slot
    # It may be a contraction, such as 'zum'.
    determiner: Token | None
    adjectives: list[Token]

    @property
    def number(self) -> str:
        return _number(self.slot)


def _number(slot: Slot) -> str:
    return "Plur" if slot.gender == "Plur" else "Sing"


def _article(token: Token | None) -> str | None:
    if token is None:
        return None
    return CONTRACTIONS.get(token.form.lower(), ("", token.form))[1]


def read_phrase(head: Token, tree: Tree, case: str) -> NounPhrase | None:
    """None unless the noun table and the endings agree on one gender and number in this case."""
    words = [child for child in tree.children[head.index] if child.index < head.index]
    words = [word for word in words if word.tag in _ATTRIBUTES or word.tag == "APPRART"]
    words += [other for word in words for other in tree.children[word.index] if other.tag == "ADJA"]
    start = min([tree.start[head.index], *(word.index for word in words)])
    if head.tag not in NOUNS or (start and tree.tokens[start - 1].tag in _ATTRIBUTES | {"APPRART", "TRUNC"}):
        return None
    first = words[0] if words and determiner(_article(words[0]) or "", Slot("Fem", "Nom")) else None
    adjectives = [word for word in words if word is not first and not _is_undeclined(word)]
    article, found = _article(first), []
    for noun, numbers, _ in nouns().readings(head.form):
        for number in numbers:
            slot = Slot("Plur" if number == "Plur" else noun.gender, case)
            if noun.is_adjectival or not slot.gender or not _is_form(head.form, noun, slot):
                continue
            if article and (determiner(article, slot) or "").lower() != article.lower():
                continue
            if all(adjective(word.form, slot, article) == word.form for word in adjectives):
                found.append(NounPhrase(head, noun, slot, first, adjectives))
    if len({phrase.slot for phrase in found}) > 1:
        found = [phrase for phrase in found if phrase.number == head.morph.get("Number")]
    return found[0] if len({phrase.slot for phrase in found}) == 1 else None


def _is_undeclined(word: Token) -> bool:
    """'viel Geld', 'die Berliner Mauer', 'der 3. Mai'"""
    is_of_place = word.tag == "ADJA" and word.lemma[0].isupper() and word.form.endswith("er")
    return word.form.lower() in _UNDECLINED or is_of_place or word.form[0].isdigit()


def _is_form(form: str, noun: Noun, slot: Slot) -> bool:
    is_short_or_long = slot.case == "Gen" and form in (noun.lemma + "s", noun.lemma + "es")
    return form == noun.form(slot.case, _number(slot)) or (
        is_short_or_long and slot.gender in ("Masc", "Neut")
    )


def inflected(phrase: NounPhrase, case: str, noun: Noun | None = None) -> Edits | None:
    """The new forms of the phrase's words."""
    noun = noun or phrase.noun
    slot = Slot("Plur" if phrase.number == "Plur" else noun.gender, case)
    if not slot.gender or not (form := noun.form(case, phrase.number)):
        return None
    is_same = noun is phrase.noun and _is_form(phrase.head.form, noun, slot)
    edits, article = {} if is_same else {phrase.head: form}, None
    if first := phrase.determiner:
        article = edits[first] = determiner(_article(first) or "", slot) or ""
        if first.tag == "APPRART":
            edits[first] = with_preposition(CONTRACTIONS[first.form.lower()][0], article)
    edits |= {word: adjective(word.form, slot, article) for word in phrase.adjectives}
    return {token: new for token, new in edits.items() if new.lower() != token.form.lower()}


def with_preposition(preposition: str, article: str) -> str:
    return _CONTRACTED.get((preposition, article), f"{preposition} {article}")


def conjuncts(head: Token, tree: Tree) -> Iterator[Token]:
    waiting = [head]
    while waiting:
        yield (token := waiting.pop())
        waiting += [child for child in tree.children[token.index] if child.relation == "conj"]


def in_case(head: Token, tree: Tree, old: str, new: str) -> Edits | None:
    """A noun phrase or pronoun with all its conjuncts, from one case into another."""
    edits: Edits = {}
    for word in conjuncts(head, tree):
        apposition = tree.dependent(word, "appos")
        if apposition and (apposition.tag != "NE" or tree.dependent(apposition, "det")):
            return None
        if (more := _one_in_case(word, tree, old, new)) is None:
            return None
        edits |= more
    return edits


def _one_in_case(word: Token, tree: Tree, old: str, new: str) -> Edits | None:
    if word.tag not in NOUNS:
        form = _pronoun(word, old, new)
        return None if form is None else {} if form == word.form.lower() else {word: form}
    if is_bare_name(word, tree):
        return None if old == "Gen" else {}
    phrase = read_phrase(word, tree, old)
    return phrase and inflected(phrase, new)


def is_bare_name(word: Token, tree: Tree) -> bool:
    tags = {child.tag for child in tree.children[word.index]}
    return word.tag == "NE" and tags.isdisjoint(_ATTRIBUTES | {"APPRART"})


def _pronoun(word: Token, old: str, new: str) -> str | None:
    form = word.form if word.index and word.form in ("Sie", "Ihnen") else word.form.lower()
    if (old, new) == ("Nom", "Acc") and word.tag != "PRELS" and form in _SAME_IN_ACCUSATIVE:
        return form
    if word.tag not in ("PPER", "PRELS") or "Gen" in (old, new):
        return None
    order = ("Nom", "Dat", "Acc")
    found = {forms[order.index(new)] for forms in _OF_SPEAKERS if forms[order.index(old)] == form}
    table = PERSONAL if word.tag == "PPER" else RELATIVE
    found |= {table[Slot(slot.gender, new)] for slot in table if slot.case == old and table[slot] == form}
    return found.pop() if len(found) == 1 else None
