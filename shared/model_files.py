"""Where the trained models lie, and the version that names an analysis."""

import hashlib
from functools import cache
from pathlib import Path

from shared.patterns import PATTERNS

MODELS = Path(__file__).resolve().parent.parent / "models"
MODEL_FILES = (
    "audience.json",
    "easier_words.tsv",
    "fixed_phrases.tsv",
    "graded_words.tsv",
    "language_models.npz",
    "levels.json",
    "nouns.txt.gz",
    "sentence-complexity.json",
    "sentence-default.npz",
    "sentence-length.json",
    "sketch.npz",
    "vocabulary.npz",
)
# Raise it with every change to the code that changes a result. tests/golden fails until you do.
ANALYSIS_REVISION = 7


@cache
def model_version() -> str:
    """The revision of the code, and a digest of every weight, table and pattern. Wording is no part of it."""
    digest = hashlib.sha256()
    for name in MODEL_FILES:
        with (MODELS / name).open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    for code, pattern in PATTERNS.items():
        digest.update(repr((code, pattern.level, pattern.is_grammar, pattern.evidence)).encode())
    return f"r{ANALYSIS_REVISION}-{digest.hexdigest()[:12]}"
