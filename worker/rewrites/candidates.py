"""The rules, in the order in which they are tried: those that remove the hardest things first."""

from collections.abc import Iterator

from worker.grammar.structure import Structure
from worker.parse.sentence import ParsedSentence
from worker.rewrites import attributes, splitting, tenses, voice, words
from worker.rewrites.draft import Candidate, Draft

# A rule says whether it has changed the draft. Its name is its code in shared/rewrites.py.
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


def candidates(sentence: ParsedSentence, following: str = "") -> Iterator[Candidate]:
    """`following` is the next sentence, whose pronouns may refer to this one's nouns."""
    if len(sentence.tokens) > _MOST_TOKENS or "_" in sentence.text:
        return
    structure = Structure(sentence)
    for rule in RULES:
        if rule(draft := Draft(sentence, following), structure):
            yield Candidate(rule.__name__, draft.sentences())
