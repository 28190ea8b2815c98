"""Counts the units of each sentence's structure."""

from typing import get_args

import numpy as np

from worker.features.declaration import Floats
from worker.features.tally import Bundle, ColumnCounter, structures
from worker.german.tags import OBJECTS
from worker.grammar.clauses import (
    DEPENDENT,
    Clause,
    bracket_width,
    has_non_subject_prefield,
    interrupts,
    prefield_span,
    verb_cluster,
)
from worker.grammar.nominalisations import nominal_weight
from worker.grammar.phrases import Modifier
from worker.grammar.structure import Structure
from worker.grammar.tree import Tree
from worker.parse.sentence import ROOT

Counts = dict[str, int]

_NAMES = """
    sentences words height dependencies dependency_length longest_dependency
    clauses t_units complex_t_units complex_t_unit_words dependent_clauses
    relative_clauses complement_clauses adverbial_clauses infinitive_clauses
    unintroduced_clauses interrupting_clauses nested_clauses clause_depth
    verb_phrases verb_phrase_words verb_clusters verb_cluster_words zu_infinitives passives subjunctives
    prefields prefield_words non_subject_prefields object_prefields
    brackets bracket_words widest_bracket separated_particles subjects subject_verb_words
    nominals noun_phrases noun_phrase_words prepositional_phrases prepositional_phrase_words
    complex_prepositional_phrases complex_nominals prenominal_modifiers postnominal_modifiers
    coordinate_phrases chained_genitives nominalisations nominal_weight
    extended_participles extended_participle_words
"""
_NONE: Counts = dict.fromkeys([*_NAMES.split(), *(f"{kind}_modifiers" for kind in get_args(Modifier))], 0)


def _count(bundle: Bundle) -> Floats:
    values: list[int] = []
    for structure in bundle.view(structures):
        counts = _NONE.copy()
        _count_tree(structure, counts)
        _count_clauses(structure, counts)
        _count_phrases(structure, counts)
        values += counts.values()
    return np.array(values, dtype=np.float64).reshape(-1, len(_NONE))


def _count_tree(structure: Structure, counts: Counts) -> None:
    tree = structure.tree
    before = tree.words_before
    lengths = [
        abs(before[token.index] - before[token.head])
        for token in tree.tokens
        if token.is_word and token.head != ROOT
    ]
    counts["sentences"] = 1
    counts["words"] = tree.words
    counts["height"] = tree.height
    counts["dependencies"] = len(lengths)
    counts["dependency_length"] = sum(lengths)
    counts["longest_dependency"] = max(lengths, default=0)
    if "conj" in tree.relations:
        counts["coordinate_phrases"] = _coordinate_phrases(structure)


def _coordinate_phrases(structure: Structure) -> int:
    """'Eltern, Lehrer und Kinder' is one. Joined clauses are none."""
    tree = structure.tree
    first_conjuncts = set()
    for token, relation, clause in zip(tree.tokens, tree.relations, structure.clause_of, strict=False):
        if relation == "conj" and (not clause or clause.head is not token or clause.kind == "verb_phrase"):
            first_conjuncts.add(token.head)
    return len(first_conjuncts)


def _count_clauses(structure: Structure, counts: Counts) -> None:
    tree = structure.tree
    t_unit_of: dict[Clause | None, Clause | None] = {None: None}
    t_unit_words: dict[Clause | None, int] = {None: 0}
    complex_t_units = set()
    for clause in structure.clauses:
        words = tree.size[clause.head.index]
        t_unit = t_unit_of[clause.parent]
        if clause.kind == "main":
            counts["clauses"] += 1
            counts["t_units"] += 1
            t_unit_words[t_unit] -= words
            t_unit_words[clause] = words
            t_unit = clause
        elif clause.kind != "verb_phrase":
            counts[f"{clause.kind}_clauses"] += 1
            counts["interrupting_clauses"] += interrupts(clause, tree)
            counts["nested_clauses"] += clause.depth > 1
            counts["clause_depth"] = max(counts["clause_depth"], clause.depth)
            if clause.kind in DEPENDENT:
                counts["clauses"] += 1
                counts["dependent_clauses"] += 1
                counts["unintroduced_clauses"] += not clause.verb_final and not clause.opener
                complex_t_units.add(t_unit)
        t_unit_of[clause] = t_unit
        if clause.verbs:
            _count_verbs(clause, tree, counts)
        if clause.finite:
            _count_word_order(clause, clause.finite.index, tree, counts)
    complex_t_units.discard(None)
    counts["complex_t_units"] = len(complex_t_units)
    counts["complex_t_unit_words"] = sum(t_unit_words[t_unit] for t_unit in complex_t_units)
    counts["passives"] = len(structure.passives)
    counts["subjunctives"] = len(structure.subjunctives)


def _count_verbs(clause: Clause, tree: Tree, counts: Counts) -> None:
    words = tree.size[clause.head.index]
    for child in tree.children[clause.head.index]:
        relation = tree.relations[child.index]
        if child is clause.subject or relation in ("cc", "conj", "parataxis") or child.tag == "KOUS":
            words -= tree.size[child.index]
    counts["verb_phrases"] += 1
    counts["verb_phrase_words"] += words
    counts["zu_infinitives"] += clause.has_zu
    if len(clause.verbs) > 1 and (cluster := verb_cluster(clause)):
        counts["verb_clusters"] += 1
        counts["verb_cluster_words"] += cluster


def _count_word_order(clause: Clause, finite: int, tree: Tree, counts: Counts) -> None:
    if clause.subject:
        subject = clause.subject.index
        counts["subjects"] += 1
        counts["subject_verb_words"] += tree.words_between(min(subject, finite), max(subject, finite))
    if clause.prefield:
        start, end = prefield_span(clause, tree)
        counts["prefields"] += 1
        counts["prefield_words"] += tree.words_before[end] - tree.words_before[start]
        if has_non_subject_prefield(clause, tree):
            counts["non_subject_prefields"] += 1
            counts["object_prefields"] += any(
                tree.relations[head.index] in OBJECTS for head in clause.prefield
            )
    if clause.right_bracket:
        width = bracket_width(clause, tree)
        counts["brackets"] += 1
        counts["bracket_words"] += width
        counts["widest_bracket"] = max(counts["widest_bracket"], width)
        counts["separated_particles"] += any(part.tag == "PTKVZ" for part in clause.right_bracket)


def _count_phrases(structure: Structure, counts: Counts) -> None:
    tree = structure.tree
    counts["nominals"] = len(structure.phrases)
    for index, phrase in structure.phrases.items():
        if phrase.adposition:
            counts["prepositional_phrases"] += 1
            counts["prepositional_phrase_words"] += phrase.words
            counts["complex_prepositional_phrases"] += bool(phrase.modifiers)
        elif not phrase.embedded:
            counts["noun_phrases"] += 1
            counts["noun_phrase_words"] += phrase.words
        if phrase.modifiers:
            counts["complex_nominals"] += 1
            for kind, modifier in phrase.modifiers:
                counts[f"{kind}_modifiers"] += 1
                counts["prenominal_modifiers" if modifier.index < index else "postnominal_modifiers"] += 1
        if phrase.genitive_depth > 1:
            counts["chained_genitives"] += 1
    counts["complex_nominals"] += tree.relations.count("csubj")
    for phrase in structure.nominalisations:
        counts["nominalisations"] += 1
        counts["nominal_weight"] += nominal_weight(phrase, tree)
    for start, end in structure.extended_participles:
        counts["extended_participles"] += 1
        counts["extended_participle_words"] += tree.words_before[end] - tree.words_before[start]


COUNTER = ColumnCounter(tuple(f"syntax.{name}" for name in _NONE), _count)
