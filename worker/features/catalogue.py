"""Every feature and every counter, gathered from the domains."""

from worker.features import (
    cohesion,
    formulas,
    language_model,
    language_use,
    lexicon,
    morphology,
    patterns,
    processing,
    surface,
    syntax,
)
from worker.features.declaration import Feature
from worker.features.tally import ColumnCounter

_DOMAINS = (
    surface,
    lexicon,
    syntax,
    morphology,
    cohesion,
    language_use,
    processing,
    language_model,
    patterns,
)

FEATURES: tuple[Feature, ...] = (
    *formulas.FEATURES,
    *(feature for domain in _DOMAINS for feature in domain.FEATURES),
)
COUNTERS: tuple[ColumnCounter, ...] = tuple(counter for domain in _DOMAINS for counter in domain.COUNTERS)
BY_NAME = {feature.name: feature for feature in FEATURES}
