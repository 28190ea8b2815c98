"""TIGER dependencies, as spaCy's German models give them, to Universal Dependencies.

TIGER lets function words govern: the preposition its noun, the auxiliary its participle, 'und' the next
conjunct. UD lets content words govern. So each such function word names the dependent that takes its
place, and all its other dependents follow. Relations are then read off the TIGER label and the tags.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from worker.parse.sentence import ROOT

ADPOSITIONS = frozenset({"APPR", "APPRART", "APPO", "APZR"})
AUXILIARIES = frozenset({"VAFIN", "VAINF", "VAPP", "VAIMP", "VMFIN", "VMINF", "VMPP"})
PARTICIPLES = frozenset({"VVPP", "VAPP", "VMPP"})
INFINITIVES = frozenset({"VVINF", "VAINF", "VMINF", "VVIZU"})
FINITE = frozenset({"VVFIN", "VAFIN", "VMFIN", "VVIMP", "VAIMP"})
VERBS = PARTICIPLES | INFINITIVES | FINITE
NOUNS = frozenset({"NN", "NE", "NNE", "FM", "XY", "TRUNC"})
PRONOUNS = frozenset({"PPER", "PRF", "PDS", "PIS", "PRELS", "PWS", "PPOSS"})
NOMINALS = NOUNS | PRONOUNS | {"CARD"}
DETERMINERS = frozenset({"ART", "PDAT", "PIAT", "PWAT", "PRELAT"})
PUNCTUATION = frozenset({"$.", "$,", "$("})

_SAME_EVERYWHERE = {
    "ac": "case",
    "adc": "compound",
    "avc": "advmod",
    "cp": "mark",
    "dm": "discourse",
    "ep": "expl",
    "ju": "cc",
    "ng": "advmod",
    "nmc": "nummod",
    "pg": "nmod",
    "ph": "expl",
    "pm": "mark",
    "pnc": "flat",
    "rc": "acl:relcl",
    "rs": "parataxis",
    "sbp": "obl:agent",
    "svp": "compound:prt",
    "uc": "flat",
    "vo": "vocative",
    "cj": "conj",
}


@dataclass(slots=True)
class TigerTree:
    """One sentence, column by column."""

    forms: list[str]
    lemmas: list[str]
    tags: list[str]
    morphs: list[Mapping[str, str]]
    heads: list[int]
    labels: list[str]


def to_universal(tree: TigerTree) -> tuple[list[int], list[str]]:
    """Each token's UD head and relation."""
    return _Conversion(tree).run()


class _Conversion:
    def __init__(self, tree: TigerTree) -> None:
        self.lemmas, self.tags, self.morphs = tree.lemmas, tree.tags, tree.morphs
        self.heads, self.labels = tree.heads, tree.labels
        self.children: list[list[int]] = [[] for _ in tree.heads]
        for index, head in enumerate(tree.heads):
            if head != ROOT:
                self.children[head].append(index)
        # For each function word: the dependent that takes its place, and its own relation to it.
        self.successors: dict[int, tuple[int, str]] = {}
        self.passives: set[int] = set()
        self.predicates: set[int] = set()

    def run(self) -> tuple[list[int], list[str]]:
        size = len(self.heads)
        for index, children in enumerate(self.children):
            if children and (successor := self._successor(index, children)):
                self.successors[index] = successor
        content = list(range(size))
        top = list(range(size))
        replaced = {successor for successor, _ in self.successors.values()}
        for index in self.successors.keys() - replaced:
            chain = [index]
            while chain[-1] in self.successors:
                chain.append(self.successors[chain[-1]][0])
            top[chain[-1]] = index
            for link in chain[:-1]:
                content[link] = chain[-1]
                relation = self.successors[link][1]
                if relation == "aux:pass":
                    self.passives.add(chain[-1])
                elif relation == "cop":
                    self.predicates.add(chain[-1])
        heads, relations = [ROOT] * size, ["root"] * size
        for index in range(size):
            if content[index] != index:
                heads[index], relations[index] = content[index], self.successors[index][1]
            elif (governor := self.heads[top[index]]) != ROOT:
                heads[index] = content[governor]
                relations[index] = self._relation(index, top[index], governor, content[governor])
        self._flatten_coordination(heads, relations)
        return heads, relations

    def _child(self, index: int, label: str) -> int | None:
        for child in self.children[index]:
            if self.labels[child] == label:
                return child
        return None

    def _successor(self, index: int, children: list[int]) -> tuple[int, str] | None:
        tag, labels = self.tags[index], self.labels
        if labels[index] == "cd" or tag == "KON":
            conjunct = self._child(index, "cj")
            return None if conjunct is None else (conjunct, "cc")
        if tag in ADPOSITIONS or tag == "KOKOM":
            kernel = [child for child in children if labels[child] == "nk"]
            nominal = [child for child in kernel if self.tags[child] in NOUNS or self.tags[child] in PRONOUNS]
            return (nominal[0] if nominal else kernel[-1], "case") if kernel else None
        if tag in AUXILIARIES:
            return self._main_predicate(index, children)
        name = self._child(index, "pnc")
        return (name, "flat") if name is not None and name < index else None

    def _main_predicate(self, index: int, children: list[int]) -> tuple[int, str] | None:
        lemma = self.lemmas[index]
        for child in children:
            if self.labels[child] == "oc" and self.tags[child] in VERBS and not self._is_clause(child):
                if lemma == "haben" and self._has_zu(child):
                    continue
                # 'wird gebaut' is a passive; 'wird bauen' and 'ist gekommen' are not.
                is_passive = lemma == "werden" and self.tags[child] == "VVPP"
                return child, "aux:pass" if is_passive else "aux"
        predicate = self._child(index, "pd")
        if predicate is None or self._is_clause(predicate) or self._has_zu(predicate):
            return None
        if lemma == "werden" and self.tags[predicate] == "VVPP":
            return predicate, "aux:pass"
        return (predicate, "cop") if lemma == "sein" else None

    def _is_clause(self, index: int) -> bool:
        return self.tags[index] in FINITE and any(
            self.labels[c] in ("sb", "cp") for c in self.children[index]
        )

    def _has_zu(self, index: int) -> bool:
        return self.tags[index] == "VVIZU" or (
            self.tags[index] in VERBS and self._child(index, "pm") is not None
        )

    def _relation(self, index: int, top: int, governor: int, head: int) -> str:
        """`index` stands where `top` stood under `governor`, whose place `head` has taken."""
        label, tag = self.labels[top], self.tags[index]
        if tag in PUNCTUATION:
            return "punct"
        if label in _SAME_EVERYWHERE:
            return _SAME_EVERYWHERE[label]
        is_clause = self.tags[top] in VERBS
        under_noun = self.tags[governor] in NOMINALS or self.tags[governor] in ADPOSITIONS
        has_preposition = top != index and self.tags[top] in ADPOSITIONS
        match label:
            case "nk":
                if tag in DETERMINERS:
                    return "det"
                if tag == "PPOSAT":
                    return "det:poss"
                if tag in ("ADJA", "ADJD"):
                    return "amod"
                if tag == "CARD":
                    return "nummod" if index < head else "nmod"
                return "appos" if tag in NOMINALS else "advmod"
            case "sb":
                subject = "csubj" if is_clause else "nsubj"
                return subject + ":pass" if head in self.passives else subject
            case "oa":
                return "obj"
            case "da" | "og":
                return "obl:arg"
            case "cd":
                return "conj" if top != index else "cc"
            case "cm":
                return "mark" if self.tags[governor] in VERBS else "case"
            case "ag":
                return "det:poss" if tag == "PRELAT" else "nmod"
            case "oc" | "re":
                if under_noun and label == "oc":
                    return "acl"
                if not is_clause:
                    return "appos" if label == "re" else "ccomp"
                return "ccomp" if self.tags[top] in FINITE else "xcomp"
            case "pd":
                return "ccomp" if self.tags[top] in FINITE else "xcomp"
            case "app" | "par":
                return "parataxis" if is_clause else "appos"
            case "dep" | "punct":
                return "dep"
        if is_clause:
            return "acl" if under_noun else "advcl"
        if has_preposition or tag in NOMINALS:
            return "nmod" if under_noun else "obl"
        return "advmod"

    def _flatten_coordination(self, heads: list[int], relations: list[str]) -> None:
        """TIGER chains 'A, B und C'; UD hangs B and C on A."""
        for index, relation in enumerate(relations):
            if relation == "conj" and relations[heads[index]] == "conj":
                heads[index] = heads[heads[index]]
