"""The difficult constructions that teachers are shown, and the features through which a model sees them."""

from dataclasses import dataclass

from shared.result import ReasonCode
from worker.features.constructions.evidence import EVIDENCE
from worker.features.constructions.grammar import RULES, Spans
from worker.features.constructions.hard_words import hard_words
from worker.features.tally import Bundle, structures

__all__ = ["EVIDENCE", "Construction", "find_constructions"]


@dataclass(frozen=True, slots=True)
class Construction:
    code: ReasonCode
    # Token indices, half-open, in order and not overlapping.
    spans: Spans


def find_constructions(bundle: Bundle) -> list[list[Construction]]:
    """For each sentence, every occurrence of every construction."""
    found = [
        [Construction(code, spans) for code, rule in RULES.items() for spans in rule(structure)]
        for structure in bundle.view(structures)
    ]
    for sentence, code, index in hard_words(bundle):
        found[sentence].append(Construction(code, ((index, index + 1),)))
    return found
