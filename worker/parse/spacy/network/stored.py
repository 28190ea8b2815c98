"""The exported model, kept in the user's cache so that a start does not import spaCy."""

import json
import os
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from shared.downloads import cache_folder
from worker.parse.spacy.network.export import Arrays, export

# Raise it with every change to what `export` returns.
_FORMAT = 1


class StoredModel:
    def __init__(self, folder: Path) -> None:
        """Exports the model if the cache lacks it: once, or at every start if the cache is read-only."""
        file = cache_folder() / f"network-{_FORMAT}-{_checksum(folder):08x}.npz"
        try:
            with file.open("rb") as opened, np.load(opened) as stored:
                self.arrays: Arrays = dict(stored)
        except (OSError, EOFError, ValueError, BadZipFile):
            self.arrays = export(folder)
            with suppress(OSError):
                _write(file, self.arrays)
        self.tables: dict[str, Any] = json.loads(self.arrays["tables"].tobytes())
        self.vectors_file = folder / "vocab" / "vectors"

    def layers(self, component: str, kind: str) -> list[Arrays]:
        """The parameters of a component's layers of one kind, in the order in which data passes them."""
        found: dict[str, Arrays] = {}
        for name, array in self.arrays.items():
            if name.startswith(f"{component}.{kind}."):
                layer, _, parameter = name.rpartition(".")
                found.setdefault(layer, {})[parameter] = array
        return list(found.values())


def _checksum(folder: Path) -> int:
    """Tells a model from one that was trained further under the same name."""
    checksum = 0
    for file in sorted(folder.glob("*/model")):
        checksum = zlib.crc32(file.read_bytes(), checksum)
    return checksum


def _write(file: Path, arrays: Arrays) -> None:
    """Processes that start together never see half a file."""
    file.parent.mkdir(parents=True, exist_ok=True)
    partial = file.with_suffix(f".{os.getpid()}.npz")
    try:
        np.savez(partial, allow_pickle=False, **arrays)
        partial.replace(file)
    finally:
        partial.unlink(missing_ok=True)
