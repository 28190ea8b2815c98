"""TIGER dependencies, as spaCy's German models give them, to Universal Dependencies.

TIGER lets function words govern: the preposition its noun, the auxiliary its participle, 'und' the next
conjunct. UD lets content words govern. So each such function word names the dependent that takes its
place, and all its other dependents follow. Relations are then read off the TIGER label and the tags.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from worker.german.tags import (
    ADPOSITIONS,
    AUXILIARIES_AND_MODALS,
    FINITE,
    NOUNS,
    PRONOUNS,
    PUNCTUATION,
    VERBS,
    amended,
    morphology,
)
from worker.german.word_set import word_set
from worker.parse.sentence import ROOT
from worker.parse.spacy.punctuation import attach_marks

# In place of a lemma that the model was not asked for.
NOT_GUESSED = ""

_BY_LABEL = {
    "ac": "case", "adc": "compound", "avc": "advmod", "cp": "mark", "dm": "discourse", "ep": "expl",
    "ju": "cc", "ng": "advmod", "nmc": "nummod", "pg": "nmod", "ph": "expl", "pm": "mark", "pnc": "flat",
    "rs": "parataxis", "sbp": "obl:agent", "uc": "flat", "vo": "vocative", "cj": "conj", "da": "obl:arg",
    "og": "obl:arg", "oa": "obj",
}  # fmt: skip
_INSIDE_NOUN_PHRASE = {
    "ART": "det", "PDAT": "det", "PIAT": "det", "PWAT": "det", "PRELAT": "det:poss", "PPOSAT": "det:poss",
    "ADJA": "amod", "TRUNC": "compound",
}  # fmt: skip
_BY_TAG = _INSIDE_NOUN_PHRASE | {
    "KON": "cc", "KOUS": "mark", "KOUI": "mark", "PTKZU": "mark", "ITJ": "discourse", "PTKANT": "discourse",
    "PTKVZ": "advmod", "XY": "dep", "FM": "dep",
}  # fmt: skip
_TITLES = frozenset({"Herr", "Herrn", "Frau", "Dr.", "Prof.", "Professor", "Professorin", "Doktor"})
# An adjective with these says what the subject or object is like: 'Er wirkt müde'.
_LINKING_VERBS = frozenset(
    {"bleiben", "erscheinen", "fühlen", "klingen", "scheinen", "schmecken", "werden", "wirken"}
)
_DEGREE_WORDS = frozenset({"bisschen", "etwas", "genug", "mehr", "viel", "wenig"})
_FOCUS_WORDS = word_set("""
    allein auch ausschließlich besonders bloß ca. direkt ebenfalls erst etwa fast ganz gar genau gerade
    höchstens insbesondere kaum knapp kurz lediglich mindestens mitten nahezu nicht nur rund selber selbst
    so sogar u.a. v.a. vor z.B. zumindest
""")
_CLAUSE_PARTS = frozenset({"nsubj", "nsubj:pass", "obj", "obl", "obl:arg"})
_CASE_MARKERS = ADPOSITIONS | {"KOKOM"}
_REPLACEABLE = _CASE_MARKERS | AUXILIARIES_AND_MODALS
# TIGER puts foreign, truncated and unreadable words where nouns stand.
_NOUN_LIKE = NOUNS | {"NNE", "FM", "XY", "TRUNC"}
_REFLEXIVE_TOO = PRONOUNS | {"PRF"}
_KERNEL_NOUNS = _NOUN_LIKE | _REFLEXIVE_TOO
_PHRASE_HEADS = _KERNEL_NOUNS | {"CARD"}


@dataclass(slots=True)
class TigerTree:
    """One sentence, column by column."""

    forms: list[str]
    lemmas: list[str]
    tags: list[str]
    morphs: list[Mapping[str, str]]
    heads: list[int]
    labels: list[str]

    def remove(self, index: int) -> None:
        """The word before it takes over its dependents."""
        self.raise_above(index - 1, index)
        for column in (self.forms, self.lemmas, self.tags, self.morphs, self.heads, self.labels):
            del column[index]
        self.heads = [head - (head >= index) for head in self.heads]

    def insert(self, index: int, form: str, tag: str, head: int, label: str) -> None:
        """`head` is a position before the insertion."""
        row = (form, form, tag, morphology(""), head, label)
        columns: tuple[list[Any], ...] = (
            self.forms,
            self.lemmas,
            self.tags,
            self.morphs,
            self.heads,
            self.labels,
        )
        for column, value in zip(columns, row, strict=True):
            column.insert(index, value)
        self.heads = [head + (head >= index) for head in self.heads]

    def raise_above(self, index: int, other: int) -> None:
        """If `index` is below `other`, it takes that word's place and governs it."""
        ancestor = index
        while ancestor not in (ROOT, other):
            ancestor = self.heads[ancestor]
        if ancestor == other:
            self.heads[index], self.labels[index] = self.heads[other], self.labels[other]
            self.heads[other], self.labels[other] = index, "dep"


def to_universal(tree: TigerTree) -> tuple[list[int], list[str]]:
    """Each token's UD head and relation. Genitive attributes get their case in `tree.morphs`."""
    marks = [index for index, tag in enumerate(tree.tags) if tag in PUNCTUATION]
    if len(marks) == len(tree.tags):
        return [ROOT, *[0] * (len(marks) - 1)], ["root", *["punct"] * (len(marks) - 1)]
    if not set(marks).isdisjoint(tree.heads):
        _free_marks(tree, set(marks))
    heads, relations = _Conversion(tree).run()
    if marks:
        attach_marks(tree.forms, heads, relations, marks)
    return heads, relations


def _free_marks(tree: TigerTree, marks: set[int]) -> None:
    """No word may depend on a punctuation mark."""
    heads = tree.heads
    if (root := heads.index(ROOT)) in marks:
        words = [index for index in range(len(heads)) if index not in marks]
        tree.raise_above(next((word for word in words if heads[word] == root), words[0]), root)
    for index in range(len(heads)):
        while heads[index] in marks:
            heads[index] = heads[heads[index]]


class _Conversion:
    def __init__(self, tree: TigerTree) -> None:
        self.lemmas, self.tags, self.morphs = tree.lemmas, tree.tags, tree.morphs
        self.heads, self.labels = tree.heads, tree.labels
        self.children: dict[int, list[int]] = {}
        for index, head in enumerate(tree.heads):
            self.children.setdefault(head, []).append(index)
        self.passives: set[int] = set()

    def run(self) -> tuple[list[int], list[str]]:
        tags, labels, size = self.tags, self.labels, len(self.heads)
        # For each function word: the dependent that takes its place, and its own relation to it.
        successors = {}
        has_names = "pnc" in labels
        for index, children in self.children.items():
            may_yield = index != ROOT and (has_names or tags[index] in _REPLACEABLE or labels[index] == "cd")
            if may_yield and (successor := self._successor(index, children)):
                successors[index] = successor
        # In 'ist gebaut worden', 'gebaut' is the content of all three, and 'ist' is its top.
        content, top = list(range(size)), list(range(size))
        heads, relations = [ROOT] * size, ["root"] * size
        for index in successors:
            word, relation = successors[index]
            while word in successors:
                word = successors[word][0]
            content[index] = heads[index] = word
            relations[index] = relation
            if relation == "aux:pass":
                self.passives.add(word)
            if successors.get(self.heads[index], (ROOT,))[0] != index:
                top[word] = index
        for index, place in enumerate(top):
            governor = self.heads[place]
            if governor == ROOT or content[index] != index:
                continue
            head = content[governor]
            label = labels[place]
            if tags[index] in PUNCTUATION:
                relation = "punct"
            elif label == "nk" and tags[index] in _INSIDE_NOUN_PHRASE:
                relation = _INSIDE_NOUN_PHRASE[tags[index]]
            else:
                relation = _BY_LABEL.get(label) or self._relation(index, place, governor, head)
            # TIGER chains 'A, B und C'; UD hangs B and C on A.
            while relation == "conj" and labels[governor] in ("cj", "cd") and self.heads[governor] != ROOT:
                governor = self.heads[governor]
                head = content[governor]
            heads[index], relations[index] = head, relation
        if "advmod" in relations:
            self._raise_sentence_adverbs(heads, relations)
        if "re" in labels:
            self._raise_announced_clauses(heads, relations, top)
        return heads, relations

    def _child(self, index: int, label: str) -> int | None:
        for child in self.children.get(index, ()):
            if self.labels[child] == label and self.tags[child] not in PUNCTUATION:
                return child
        return None

    def _successor(self, index: int, children: list[int]) -> tuple[int, str] | None:
        tags = self.tags
        if self.labels[index] == "cd":
            conjunct = self._child(index, "cj")
            return None if conjunct is None else (conjunct, "cc")
        if tags[index] in _CASE_MARKERS:
            kernel = [
                child for child in children if self.labels[child] == "nk" and tags[child] not in PUNCTUATION
            ]
            for child in kernel:
                if tags[child] in _KERNEL_NOUNS:
                    return child, "case"
            return (kernel[-1], "case") if kernel else None
        if tags[index] in AUXILIARIES_AND_MODALS:
            return self._main_predicate(index, children)
        name = self._child(index, "pnc")
        return (name, "flat") if name is not None and name < index else None

    def _main_predicate(self, index: int, children: list[int]) -> tuple[int, str] | None:
        lemma = self.lemmas[index]
        for child in children:
            if self.tags[child] not in VERBS or self._is_clause(child):
                continue
            label, has_zu = self.labels[child], self._has_zu(child)
            if lemma == "werden" and self.tags[child] == "VVPP" and label in ("oc", "pd"):
                return child, "aux:pass"
            # 'ist zu lesen', but not 'Das Ziel ist, zu lesen' or 'hat zu tun'.
            if (
                has_zu
                and lemma == "sein"
                and label in ("oc", "pd")
                and not self._has_comma_between(index, child)
            ):
                return child, "aux"
            if label == "oc" and not has_zu:
                return child, "aux"
        if lemma != "sein":
            return None
        predicate = self._child(index, "pd")
        if predicate is None:
            predicate = self._mislabelled_predicate(children)
        if predicate is None or self.tags[predicate] in FINITE or self._has_zu(predicate):
            return None
        return predicate, "cop"

    def _mislabelled_predicate(self, children: list[int]) -> int | None:
        """'sein' has no object, no second subject and no manner: each would be its predicate."""
        subjects = [child for child in children if self.labels[child] == "sb"]
        others = [
            child
            for child in children
            if self.labels[child] in ("oa", "og") or (self.labels[child], self.tags[child]) == ("mo", "ADJD")
        ]
        candidates = [child for child in others + subjects[1:] if self.tags[child] not in PUNCTUATION]
        return max(candidates, default=None)

    def _is_clause(self, index: int) -> bool:
        return self.tags[index] in FINITE and any(
            self.labels[child] in ("sb", "cp", "ep") for child in self.children.get(index, ())
        )

    def _has_zu(self, index: int) -> bool:
        tag = self.tags[index]
        return tag == "VVIZU" or (tag[2:] == "INF" and self._child(index, "pm") is not None)

    def _has_comma_between(self, first: int, second: int) -> bool:
        return self.tags[min(first, second) : max(first, second)].count("$,") % 2 == 1

    def _relation(self, index: int, top: int, governor: int, head: int) -> str:
        """`index` stands where `top` stood under `governor`, whose place `head` has taken."""
        label, tag, tags = self.labels[top], self.tags[index], self.tags
        is_clause = tags[top] in VERBS
        under_noun = tags[governor] in _PHRASE_HEADS or (
            tags[governor] in ADPOSITIONS and tags[head] in _PHRASE_HEADS
        )
        match label:
            case "sb":
                return ("csubj" if is_clause else "nsubj") + (":pass" if head in self.passives else "")
            case "nk" if not is_clause and tags[top] not in ADPOSITIONS:
                if tag == "CARD" and index < head:
                    return "nummod"
                if tag in _PHRASE_HEADS:
                    return "flat" if self.lemmas[head] in _TITLES else "appos"
                return "amod" if tag == "ADJD" and under_noun else "advmod"
            case "cd":
                return "conj" if top != index else "cc"
            case "svp" if tag not in _REFLEXIVE_TOO:
                return "compound:prt"
            case "cm":
                return "mark" if tags[governor] in VERBS else "case"
            case "ag" if tag not in _INSIDE_NOUN_PHRASE:
                if self.morphs[index].get("Case") != "Gen":
                    self.morphs[index] = amended(self.morphs[index], Case="Gen")
                return "det:poss" if tag in ("PDS", "PRELS") else "nmod"
            case "rc":
                return "acl:relcl" if tags[governor] not in VERBS else "advcl"
            case "oc" | "re" | "pd" if is_clause and not under_noun:
                return "ccomp" if tags[top] in FINITE else "xcomp"
            case "oc" if not under_noun:
                return "ccomp"
            case "pd":
                return "xcomp"
            case "app" | "par":
                return "parataxis" if is_clause else "appos"
            case "re" if not is_clause:
                return "appos"
        if is_clause:
            return "acl" if under_noun else "advcl"
        if top != index and tags[top] in _CASE_MARKERS:
            return "nmod" if under_noun else "obl"
        if tag in _BY_TAG:
            return _BY_TAG[tag]
        if tag in _PHRASE_HEADS and self.lemmas[index] not in _DEGREE_WORDS:
            return "nmod" if under_noun else "obl"
        is_last = tags[index + 1 : index + 2] != ["ADJD"]
        return "xcomp" if tag == "ADJD" and is_last and self._links(governor) else "advmod"

    def _links(self, verb: int) -> bool:
        lemma = self.lemmas[verb]
        if lemma == "sehen" and (particle := self._child(verb, "svp")) is not None:
            lemma = self.lemmas[particle] + lemma
        has_predicate = self._child(verb, "pd") is not None or self._child(verb, "oc") is not None
        return (lemma in _LINKING_VERBS or lemma == "aussehen") and not has_predicate

    def _raise_sentence_adverbs(self, heads: list[int], relations: list[str]) -> None:
        """'Er kauft leider Brot': only words like 'nur' modify a subject or object behind the verb."""
        for index, relation in enumerate(relations):
            head = heads[index]
            if (
                relation != "advmod"
                or relations[head] not in _CLAUSE_PARTS
                or self.lemmas[index] in _FOCUS_WORDS
            ):
                continue
            follows_verb = not FINITE.isdisjoint(self.tags[:index]) or "KOUS" in self.tags[:index]
            if follows_verb and self.tags[head] in _KERNEL_NOUNS and self.labels[index] != "nk":
                heads[index] = heads[head]

    def _raise_announced_clauses(self, heads: list[int], relations: list[str], top: list[int]) -> None:
        """In 'Es freut mich, dass ...' and 'Er wartet darauf, dass ...' the clause depends on the verb."""
        for index, place in enumerate(top):
            placeholder = heads[index]
            if self.labels[place] != "re" or self.tags[place] not in VERBS or heads[placeholder] == ROOT:
                continue
            if relations[index] not in ("acl", "ccomp", "xcomp"):
                continue
            relation = "ccomp" if self.tags[place] in FINITE else "xcomp"
            if self.lemmas[placeholder] == "es":
                if relations[placeholder].startswith("nsubj"):
                    relation = "c" + relations[placeholder][1:]
                relations[placeholder] = "expl"
            elif self.tags[placeholder] != "PROAV":
                continue
            heads[index] = heads[placeholder]
            relations[index] = (
                "acl" if self.tags[heads[index]] in _NOUN_LIKE and relation[1] != "s" else relation
            )
