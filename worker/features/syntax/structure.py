"""The one analysis of each sentence that syntax, processing, cohesion and the constructions all read."""

from worker.features.syntax.clauses import find_clauses
from worker.features.syntax.nominalisations import is_nominalisation
from worker.features.syntax.participles import extension
from worker.features.syntax.phrases import find_phrases
from worker.features.syntax.tree import Tree
from worker.features.syntax.verb_forms import is_passive, is_subjunctive
from worker.features.tally import Batch
from worker.parse.sentence import Sentence


class Structure:
    __slots__ = (
        "clause_of",
        "clauses",
        "extended_participles",
        "nominalisations",
        "passives",
        "phrases",
        "subjunctives",
        "tree",
    )

    def __init__(self, sentence: Sentence) -> None:
        self.tree = tree = Tree(sentence.tokens)
        self.clauses, self.clause_of = find_clauses(tree)
        self.phrases = find_phrases(tree, self.clause_of)
        self.passives = [clause for clause in self.clauses if is_passive(clause, tree)]
        self.subjunctives = [clause for clause in self.clauses if is_subjunctive(clause, tree)]
        self.nominalisations = [phrase for phrase in self.phrases.values() if is_nominalisation(phrase.head)]
        self.extended_participles = [
            span
            for phrase in self.phrases.values()
            for kind, modifier in phrase.modifiers
            if kind == "participle" and (span := extension(modifier, tree))
        ]


def structures(batch: Batch) -> list[Structure]:
    """For `Batch.view`."""
    return [Structure(sentence) for sentence in batch.sentences]
