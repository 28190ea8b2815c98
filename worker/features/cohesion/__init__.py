"""Cohesion: connectives, pronouns, and what sentences take up from each other."""

from worker.features.cohesion import connectives, overlap, reference, transitions

_FAMILIES = (connectives, reference, overlap, transitions)
FEATURES = [feature for family in _FAMILIES for feature in family.FEATURES]
COUNTERS = [counter for family in _FAMILIES for counter in family.COUNTERS]
