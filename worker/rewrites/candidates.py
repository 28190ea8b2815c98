"""The rules, in the order in which they are tried: those that remove the hardest things first."""

from collections.abc import Iterator

from worker.german.easier_words import easier_than
from worker.grammar.structure import Structure
from worker.parse.sentence import ParsedSentence
from worker.patterns.inventory import Demands
from worker.rewrites import attributes, splitting, tenses, voice, words
from worker.rewrites.draft import Candidate, Draft

# A rule says whether it has changed the draft. Its name is its code in shared/rewrites.py,
# and that of the pattern that it removes, if there is one.
RULES = (
    voice.sein_zu_infinitive,
    voice.haben_zu_infinitive,
    voice.sich_lassen,
    attributes.participle_attribute,
    words.phrase,
    splitting.split,
    words.word,
    attributes.relative_clause,
    voice.passive,
    tenses.narrative_past,
)
# The trees of longer sentences are too often wrong.
_MOST_TOKENS = 70


def candidates(
    sentence: ParsedSentence, structure: Structure, demands: Demands, following: str = ""
) -> Iterator[Candidate]:
    """`following` is the next sentence, whose pronouns may refer to this one's nouns."""
    # A gap text is an exercise, and its gaps are not to move.
    if len(sentence.tokens) > _MOST_TOKENS or "_" in sentence.text:
        return
    wanted = {"split", *demands.grammar}
    if any(use.size > 1 and use.easier for use in demands.uses):
        wanted.add("phrase")
    if any(map(easier_than, demands.lemmas.split("\n"))):
        wanted.add("word")
    if "complex_relative" in wanted:
        wanted.add("relative_clause")
    for rule in RULES:
        if rule.__name__ in wanted and rule(draft := Draft(sentence, following), structure):
            yield Candidate(rule.__name__, draft.sentences())
