"""Words and fixed phrases give way to the easier ones of the table."""

import re

from worker.german.conjugation import verbs
from worker.german.declension import CONTRACTIONS, adjective_stem
from worker.german.easier_words import Entry, easier_words, noun_of
from worker.german.tags import ADJECTIVES, FULL_VERBS, NOUNS
from worker.german.word_set import word_set
from worker.grammar.structure import Structure
from worker.grammar.tree import Tree
from worker.grammar.verb_forms import whole_lemma
from worker.parse.sentence import Token
from worker.patterns.fixed_phrases import find_fixed_phrases
from worker.rewrites.draft import Draft, Edits
from worker.rewrites.noun_phrases import in_case, inflected, read_phrase
from worker.rewrites.verb_swaps import swap_verb

_TAGS = {
    "noun": {"NN"},
    "verb": FULL_VERBS,
    "adjective": ADJECTIVES,
    "adverb": {"ADV", "ADJD", "PROAV"},
    "conjunction": {"KON", "KOUS"},
    "preposition": {"APPR"},
}
_CASES = {"nsubj": "Nom", "obj": "Acc"}
# The words that may refer back to a noun of each gender.
_REFERRING = {
    "Masc": re.compile(
        r"\b(er|ihn|ihm|sein(e[mnrs]?)?|diese[rnm]|dessen)\b|, (\w+ )?de[rnm]\b", re.IGNORECASE
    ),
    "Fem": re.compile(r"\b(sie|ihr(e[mnrs]?)?|dieser?|deren)\b|, (\w+ )?(die|der)\b", re.IGNORECASE),
    "Neut": re.compile(r"\b(es|ihm|sein(e[mnrs]?)?|diese[sm]|dessen)\b|, (\w+ )?(das|dem)\b", re.IGNORECASE),
}
_WITH_DATIVE = word_set("mit von in bei zu nach")
_GRADING = word_set("sehr so ganz zu besonders ziemlich äußerst recht wie nicht wenig weniger")


def word(draft: Draft, structure: Structure) -> bool:
    tree, is_changed = structure.tree, False
    found = [
        (token, entry)
        for token in tree.tokens
        for key in dict.fromkeys(
            [whole_lemma(token, tree), "" if token.tag in FULL_VERBS else token.form.lower()]
        )
        for entry in easier_words().get(key, ())
        if token.tag in _TAGS.get(entry.pos, ())
    ]
    fixed = {token for match in find_fixed_phrases(structure) for token in match.tokens} if found else set()
    lemmas = {token.lemma for token in tree.tokens if token.tag in NOUNS | FULL_VERBS | ADJECTIVES}
    for token, entry in found:
        # 'Ärzte und Mediziner' must not become 'Ärzte und Ärzte'.
        if (
            token in fixed
            or entry.easier in lemmas
            or not draft.is_untouched([token])
            or _is_cited(token, tree)
        ):
            continue
        if entry.pos == "verb":
            is_swapped = swap_verb(token, entry, [], draft, structure)
        elif is_swapped := bool(
            (edits := _edits(token, entry, draft, structure)) and draft.is_untouched(edits)
        ):
            draft.apply(edits or {})
        is_changed |= is_swapped
    return is_changed


def _is_cited(token: Token, tree: Tree) -> bool:
    """It is part of a name or title, or is itself the topic: 'das Wort „Gatte“', 'Das nennt man Erosion'."""
    before, after = (
        tree.tokens[max(token.index - 1, 0)],
        tree.tokens[min(token.index + 1, len(tree.tokens) - 1)],
    )
    if before.tag == "$(" and after.tag == "$(":
        return True
    if token.tag != "NN":
        return token.tag == "ADJA" and token.form[0].isupper() and tree.words_before[token.index] > 0
    is_in_name = before.tag == "ADJA" and before.form[0].isupper() and tree.words_before[before.index] > 0
    is_term = tree.tokens[token.head].lemma in (
        "nennen",
        "heißen",
        "bezeichnen",
        "bedeuten",
        "Wort",
        "Begriff",
    )
    return is_in_name or is_term or before.tag in ("TRUNC", "NE") or token.relation in ("flat", "appos")


def _edits(token: Token, entry: Entry, draft: Draft, structure: Structure) -> Edits | None:
    tree = structure.tree
    if entry.pos == "noun":
        return _noun(token, entry, draft.text_after(token), tree)
    if entry.pos == "preposition":
        return _preposition(token, entry, tree)
    before = tree.tokens[token.index - 1].form.lower() if token.index else ""
    if before in _GRADING and (" " in entry.easier or entry.pos == "adverb"):
        return None
    if token.tag == "ADJA":
        ending = token.form.lower().removeprefix(adjective_stem(entry.lemma))
        is_positive = re.fullmatch("e[mnrs]?", ending)
        return {token: adjective_stem(entry.easier) + ending} if is_positive else None
    return (
        {token: entry.easier}
        if token.form.lower() == entry.lemma and _fits(token, entry, structure)
        else None
    )


def _fits(token: Token, entry: Entry, structure: Structure) -> bool:
    """Of a word without an ending."""
    tree, clause = structure.tree, structure.clause_of[token.index]
    if entry.pos == "conjunction":
        # 'A und B sowie C und D' needs its 'sowie' to show the groups.
        return token.tag == "KOUS" or (
            tree.tokens[token.index - 1].form != "," and "und" not in structure.forms
        )
    if entry.pos == "adjective":
        # Taggers take the verb of 'das sich großer Beliebtheit erfreut' for an adjective.
        is_verb = bool(verbs().readings(entry.lemma)) and not tree.dependent(token, "cop")
        return entry.only != "attribute" and not is_verb
    if not clause or entry.easier in structure.forms:
        return False
    if tree.dependent(token, "cop") or tree.dependent(token, "case"):
        return False
    # 'völlig überlastete' is not 'ganz überlastete'.
    if entry.easier == "ganz" and tree.tokens[token.head].tag == "ADJA":
        return False
    if entry.only == "middle":
        # 'Jedoch regnet es' has no 'Aber regnet es'.
        return clause.finite is not None and (clause.verb_final or clause.finite.index < token.index)
    if entry.only == "present":
        tenses = {group.tense for group in structure.verb_groups}
        return tenses <= {"present", "perfect"} and tree.tokens[token.head].tag != "ADJA"
    # 'Daher kommt der Name' says where from.
    return entry.lemma != "daher" or clause.head.lemma not in (
        "kommen",
        "stammen",
        "rühren",
        "haben",
        "kennen",
    )


def _noun(token: Token, entry: Entry, later: str, tree: Tree) -> Edits | None:
    case = token.morph.get("Case", "")
    phrase, noun = read_phrase(token, tree, case) if case else None, noun_of(entry)
    if not phrase or not noun or phrase.noun.lemma != entry.lemma:
        return None
    # Without an article it is often part of an idiom: 'mit Beginn', 'in Augenschein'.
    if phrase.number == "Sing" and not phrase.determiner and (tree.dependent(token, "case") or case == "Gen"):
        return None
    if entry.only and entry.only != {"Sing": "singular", "Plur": "plural"}[phrase.number]:
        return None
    if phrase.number == "Sing" and noun.gender != phrase.noun.gender:
        is_sure = _CASES.get(tree.relations[token.index], case) == case
        # A later conjunct may share its article, and a bare genitive needs its adjective's ending.
        is_joined = (
            token.relation == "conj" or tree.dependent(token, "conj") or tree.dependent(token, "appos")
        )
        if not is_sure or is_joined or _REFERRING[phrase.noun.gender].search(later):
            return None
        if any(each.tag == "PIS" or each.tag == "PPOSAT" for each in tree.tokens[: tree.start[token.index]]):
            return None
    return inflected(phrase, case, noun)


def _preposition(token: Token, entry: Entry, tree: Tree) -> Edits | None:
    """The hard prepositions take the genitive."""
    if token.relation != "case" or tree.tokens[token.index + 1].form in ("von", *CONTRACTIONS):
        return None
    case = (
        "Dat"
        if entry.easier in _WITH_DATIVE
        else "Gen"
        if entry.easier in ("wegen", "trotz", "statt")
        else "Acc"
    )
    edits = in_case(tree.tokens[token.head], tree, "Gen", case)
    return None if edits is None else edits | {token: entry.easier}


def phrase(draft: Draft, structure: Structure) -> bool:
    tree, is_changed = structure.tree, False
    for match in find_fixed_phrases(structure):
        tokens = match.tokens
        for entry in easier_words().get(match.phrase.lemma, ()):
            its_verbs = [token for token in tokens if token.tag in FULL_VERBS]
            rest = [token for token in tokens if token not in its_verbs]
            # 'in große Gefahr bringen' would lose its adjective.
            is_bare = all(
                child in tokens or not child.is_word for token in rest for child in tree.children[token.index]
            )
            if not is_bare or not draft.is_untouched(tokens):
                continue
            if entry.pos == "verb phrase":
                is_changed |= len(its_verbs) == 1 and swap_verb(its_verbs[0], entry, rest, draft, structure)
            elif " ".join(token.form for token in tokens).lower() == entry.lemma.lower():
                draft.apply(dict.fromkeys(tokens, "") | {tokens[0]: entry.easier})
                is_changed = True
    return is_changed
