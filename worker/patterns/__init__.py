"""Structure to named findings.

The entry `[passive]` in shared/patterns/voice.toml is found by the function `passive` in voice.py here.
"""

from collections.abc import Callable, Iterator
from importlib import import_module

from shared.patterns import PATTERNS
from worker.grammar.structure import Structure
from worker.patterns.ranges import Ranges

Findings = dict[str, list[Ranges]]

RULES: dict[str, Callable[[Structure], Iterator[Ranges]]] = {
    code: getattr(import_module(f"{__name__}.{pattern.family}"), code) for code, pattern in PATTERNS.items()
}


def find_patterns(structure: Structure) -> Findings:
    """The occurrences of each pattern that the sentence has."""
    return {code: found for code, rule in RULES.items() if (found := list(rule(structure)))}
