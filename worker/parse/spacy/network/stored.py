"""The exported model, kept in the user's cache so that a start does not import spaCy."""

import json
from pathlib import Path
from typing import Any

from worker.derived import Arrays, derived_arrays
from worker.german import word_index
from worker.parse.spacy.network import export


class StoredModel:
    def __init__(self, folder: Path) -> None:
        sources = [Path(export.__file__), Path(word_index.__file__), *sorted(folder.glob("*/model"))]
        self.arrays = derived_arrays("network", sources, lambda: export.export(folder))
        self.tables: dict[str, Any] = json.loads(self.arrays["tables"].tobytes())

    def layers(self, component: str, kind: str) -> list[Arrays]:
        """The parameters of a component's layers of one kind, in the order in which data passes them."""
        found: dict[str, Arrays] = {}
        for name, array in self.arrays.items():
            if name.startswith(f"{component}.{kind}."):
                layer, _, parameter = name.rpartition(".")
                found.setdefault(layer, {})[parameter] = array
        return list(found.values())
