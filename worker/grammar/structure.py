"""A sentence's clauses, phrases and words, worked out once for patterns and features."""

from worker.grammar.clauses import find_clauses
from worker.grammar.nominalisations import is_nominalisation
from worker.grammar.participles import extension
from worker.grammar.phrases import find_phrases
from worker.grammar.politeness import find_courtesies
from worker.grammar.tree import Tree
from worker.grammar.verb_forms import is_passive, is_subjunctive
from worker.grammar.verb_groups import find_verb_groups
from worker.grammar.words import word_of
from worker.parse.sentence import ParsedSentence


class Structure:
    __slots__ = (
        "clause_of",
        "clauses",
        "courtesies",
        "extended_participles",
        "forms",
        "nominalisations",
        "passives",
        "phrases",
        "subjunctives",
        "tags",
        "tree",
        "verb_groups",
        "words",
    )

    def __init__(self, sentence: ParsedSentence) -> None:
        self.tree = tree = Tree(sentence.tokens)
        # A rule that needs a certain word or tag looks here first, and so costs most sentences nothing.
        self.forms = {token.form.lower() for token in sentence.tokens}
        self.tags = {token.tag for token in sentence.tokens}
        self.words = list(map(word_of, sentence.tokens))
        self.clauses, self.clause_of = find_clauses(tree)
        self.phrases = find_phrases(tree, self.clause_of)
        self.passives = [clause for clause in self.clauses if is_passive(clause, tree)]
        self.subjunctives = [clause for clause in self.clauses if is_subjunctive(clause, tree)]
        self.verb_groups = find_verb_groups(self.clauses, self.passives, self.subjunctives, tree)
        self.courtesies = find_courtesies(self.verb_groups, self.forms)
        self.nominalisations = [phrase for phrase in self.phrases.values() if is_nominalisation(phrase.head)]
        self.extended_participles = [
            span
            for phrase in self.phrases.values()
            for kind, modifier in phrase.modifiers
            if kind == "participle" and (span := extension(modifier, tree))
        ]
