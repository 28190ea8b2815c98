"""What a sentence must have for a rule to be worth running. Most rules find nothing in most sentences."""

from collections.abc import Callable, Iterator, Set

from worker.grammar.structure import Structure
from worker.patterns.ranges import Ranges

Rule = Callable[[Structure], Iterator[Ranges]]


def needs(*cues: str | Set[str]) -> Callable[[Rule], Rule]:
    """Marks a rule that finds nothing unless the sentence has one of these cues. That only saves time.

    A cue is a word in lower case, an STTS tag, or the `Tense` or `Mood` of a verb group.
    """

    def mark(rule: Rule) -> Rule:
        vars(rule)["cues"] = frozenset[str]().union(*({cue} if isinstance(cue, str) else cue for cue in cues))
        return rule

    return mark


def cues_needed_by(rule: Rule) -> frozenset[str]:
    """Empty for a rule that runs on every sentence."""
    return getattr(rule, "cues", frozenset())


def cues_of(structure: Structure) -> list[str | None]:
    cues: list[str | None] = [*structure.forms, *structure.tags]
    for group in structure.verb_groups:
        cues += group.tense, group.mood
    return cues
