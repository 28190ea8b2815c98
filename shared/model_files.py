"""Where the trained models lie, and the version that names them."""

import hashlib
from functools import cache
from pathlib import Path

MODELS = Path(__file__).resolve().parent.parent / "models"


@cache
def model_version() -> str:
    """A digest of every weight and table, so that no change to one can keep the old name."""
    digest = hashlib.sha256()
    for path in sorted(MODELS.rglob("*")):
        if path.is_file() and path.suffix != ".md":
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:12]
