"""What makes a noun phrase dense."""

from collections.abc import Iterator

from worker.german.tags import NOUNS
from worker.german.word_set import word_set
from worker.grammar.clauses import Clause
from worker.grammar.nominalisations import nominal_weight
from worker.grammar.phrases import Phrase
from worker.grammar.structure import Structure
from worker.grammar.tree import Tree
from worker.parse.sentence import Token
from worker.patterns.lookup import form_at, tag_at
from worker.patterns.ranges import Ranges, of_tokens

NOMINAL_STYLE_POINTS = 3

_WITH_DATIVE = word_set(
    """helfen danken gefallen schenken entsprechen ähneln gleichen gratulieren widersprechen vertrauen schaden
    begegnen zuhören gehören schmecken passen"""
)
# Compounds go by their last part.
_INSTITUTIONS = tuple(
    word_set(
        """gesellschaft verein verband institut ministerium amt behörde stiftung organisation zentrum agentur
        anstalt akademie kommission komitee ausschuss bund"""
    )
)


def genitive_attribute(structure: Structure) -> Iterator[Ranges]:
    """'das Auto [meines Bruders]', but not 'Annas Auto'. A determiner or an adjective must show the case."""
    tree = structure.tree
    genitives = [
        phrase.head
        for phrase in structure.phrases.values()
        if phrase.genitive_depth and not phrase.adposition
    ]
    lacking_dative = _clauses_lacking_dative(structure) if genitives else set()
    for noun in genitives:
        first = tree.tokens[tree.start[noun.index]]
        is_marked = (
            first.index < noun.index and first.tag not in NOUNS and first.form.endswith(("er", "es", "en"))
        )
        is_attribute = noun.relation != "conj" and noun.head < noun.index
        if is_marked and is_attribute and not _may_be_other_case(noun, lacking_dative, structure):
            yield ((first.index, noun.index + 1),)


def _clauses_lacking_dative(structure: Structure) -> set[Clause | None]:
    return {
        clause
        for clause in structure.clauses
        if clause.head.lemma in _WITH_DATIVE and not structure.tree.dependent(clause.head, "iobj")
    }


def _may_be_other_case(noun: Token, lacking_dative: set[Clause | None], structure: Structure) -> bool:
    """'Heute hilft die Tochter [der Mutter]' has a dative, and '[der große Verband]' is a nominative."""
    start = structure.tree.start[noun.index]
    if start == noun.index or not form_at(structure, start).endswith("er"):
        return False
    if noun.morph.get("Gender") == "Fem" and noun.morph.get("Number") == "Sing":
        governor = structure.phrases.get(noun.head)
        return structure.clause_of[noun.index] in lacking_dative and not (governor and governor.adposition)
    return tag_at(structure, start + 1) == "ADJA" and form_at(structure, start + 1).endswith("e")


def genitive_chain(structure: Structure) -> Iterator[Ranges]:
    """From the noun at the top of a chain to its last genitive. 'eine der Städte Europas' is no chain."""
    if not any(phrase.genitive_depth > 1 for phrase in structure.phrases.values()):
        return
    tokens = structure.tree.tokens
    lacking_dative = _clauses_lacking_dative(structure)
    top: dict[int, int] = {}
    chains: dict[int, list[Token]] = {}
    for index, phrase in structure.phrases.items():
        noun = phrase.head
        # A word in lower case is a mistagged adjective: 'das Ziel frisch [vermählter] Paare'.
        if not phrase.genitive_depth or noun.form.islower():
            continue
        # In 'beim Bau der Brücke und [der Planung] der Straße' the conjunct need not be a genitive.
        is_doubtful = noun.relation == "conj" and not _has_article_in_es(noun, structure)
        if phrase.adposition:
            top[index] = index
        elif tokens[noun.head].tag in NOUNS and not _may_be_other_case(noun, lacking_dative, structure):
            if noun.head in top and (noun.relation != "conj" or top[noun.head] in chains):
                chains.setdefault(top[noun.head], []).append(noun)
            if not is_doubtful:
                top[index] = top.get(noun.head, noun.head)
    for index, genitives in chains.items():
        places = [index, *(noun.index for noun in genitives)]
        yield ((min(places), max(places) + 1),)


def _has_article_in_es(noun: Token, structure: Structure) -> bool:
    article = structure.tree.dependent(noun, "det")
    return article is not None and article.form.endswith("es")


def nominal_style(structure: Structure) -> Iterator[Ranges]:
    """The nominalisations of one clause, if they weigh enough. A list of them counts as one."""
    if not structure.nominalisations:
        return
    tree = structure.tree
    in_names = _in_names_of_institutions(structure)
    by_clause: dict[Clause | None, list[Phrase]] = {}
    for phrase in structure.nominalisations:
        if phrase.head.index not in in_names:
            by_clause.setdefault(structure.clause_of[phrase.head.index], []).append(phrase)
    for phrases in by_clause.values():
        points = sum(_points(phrase, tree) for phrase in phrases)
        if points >= NOMINAL_STYLE_POINTS:
            yield of_tokens(phrase.head for phrase in phrases)


def _points(phrase: Phrase, tree: Tree) -> int:
    """A plural names results, not an action: 'die Lösungen der Gleichung'. Its attribute adds nothing."""
    noun = phrase.head
    weight = 1 if noun.morph.get("Number") == "Plur" else nominal_weight(phrase, tree)
    return weight - (noun.relation == "conj")


def _in_names_of_institutions(structure: Structure) -> set[int]:
    """The nouns after the first in 'die Gesellschaft zur Förderung der Wissenschaften'."""
    found: set[int] = set()
    for index, phrase in structure.phrases.items():
        word = phrase.adposition
        if (phrase.embedded and phrase.head.head in found) or (
            word
            and word.form in ("zur", "zum", "für")
            and form_at(structure, word.index - 1).endswith(_INSTITUTIONS)
            and tag_at(structure, word.index - 1) in NOUNS
        ):
            found.add(index)
    return found


def participle_attribute(structure: Structure) -> Iterator[Ranges]:
    for span in structure.extended_participles:
        yield (span,)
