"""The rules, in the order in which they are tried."""

from collections.abc import Iterator

from worker.grammar.structure import Structure
from worker.parse.sentence import ParsedSentence
from worker.rewrites.draft import Candidate, Draft
from worker.rewrites.splitting import split

RULES = {"split": split}


def candidates(sentence: ParsedSentence) -> Iterator[Candidate]:
    structure = Structure(sentence)
    for code, rule in RULES.items():
        if rule(draft := Draft(sentence), structure):
            yield Candidate(code, draft.sentences())
