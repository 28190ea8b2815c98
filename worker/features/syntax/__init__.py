"""Syntax: clauses, phrases, word order, and how much they vary from sentence to sentence."""

from worker.features.syntax import counting, distances, measures

FEATURES = [*measures.FEATURES, *distances.FEATURES]
COUNTERS = [counting.COUNTER, *distances.COUNTERS]
