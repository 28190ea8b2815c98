"""spaCy's German pipelines: what they are shown, and how their TIGER trees are repaired and converted."""
