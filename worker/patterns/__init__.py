"""Structure to named findings.

The entry `[passive]` in shared/patterns/voice.toml is found by the function `passive` in voice.py here.
"""

from importlib import import_module

from shared.patterns import PATTERNS
from worker.grammar.structure import Structure
from worker.patterns.cues import Rule, cues_needed_by, cues_of
from worker.patterns.ranges import Ranges

Findings = dict[str, list[Ranges]]

RULES: dict[str, Rule] = {
    code: getattr(import_module(f"{__name__}.{pattern.family}"), code) for code, pattern in PATTERNS.items()
}


def _codes_by_cue() -> dict[str | None, list[str]]:
    codes: dict[str | None, list[str]] = {}
    for code, rule in RULES.items():
        for cue in cues_needed_by(rule):
            codes.setdefault(cue, []).append(code)
    return codes


_CODES_BY_CUE = _codes_by_cue()
_WITHOUT_CUE = frozenset(code for code, rule in RULES.items() if not cues_needed_by(rule))


def find_patterns(structure: Structure) -> Findings:
    """The occurrences of each pattern that the sentence has."""
    possible = _WITHOUT_CUE.union(*filter(None, map(_CODES_BY_CUE.get, cues_of(structure))))
    return {
        code: found
        for code in filter(possible.__contains__, RULES)
        if (found := list(RULES[code](structure)))
    }
