"""What the network needs of spaCy's model, as arrays and plain data. Only this module needs spaCy."""

import json
import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from shared.errors import SetupError
from worker.derived import Arrays

if TYPE_CHECKING:
    from spacy.language import Language


FIX = "Unset LESBAR_PARSER_MODEL and run `lesbar setup`."
# Keys that share their first 16 bits lie in one bucket.
BUCKET_SHIFT = 48
_LONGEST_EDIT_STRING = 7


def load_pipeline(folder: Path, unused: list[str]) -> "Language":
    # thinc imports PyTorch wherever that is installed, which takes seconds and 180 MB.
    hide_torch = "torch" not in sys.modules
    if hide_torch:
        sys.modules["torch"] = None  # type: ignore[assignment]
    try:
        import spacy
    finally:
        if hide_torch:
            del sys.modules["torch"]
    try:
        return spacy.load(folder, exclude=unused)
    except (OSError, ValueError, KeyError) as error:
        raise SetupError(f"The spaCy model in {folder} cannot be loaded ({error!r}). {FIX}") from error


def export(folder: Path) -> Arrays:
    """The array `tables` holds JSON."""
    nlp = load_pipeline(folder, ["ner", "senter", "attribute_ruler", "tokenizer", "strings", "vectors"])
    from spacy.lang.norm_exceptions import BASE_NORMS
    from spacy.strings import get_string_id
    from spacy.symbols import IDS

    components: dict[str, Any] = dict(nlp.pipeline)
    norms = {get_string_id(form): norm for form, norm in BASE_NORMS.items()}
    norms.update(nlp.vocab.lookups.get_table("lexeme_norm", {}))
    moves = components["parser"].moves
    tables = {
        "name": f"{nlp.lang}_{nlp.meta['name']}-{nlp.meta['version']}",
        "symbols": IDS,
        "norms": list(norms.items()),
        "seeds": [layer.attrs["seed"] for layer in _walk(components["tok2vec"]) if layer.name == "hashembed"],
        "tags": components["tagger"].labels,
        "readings": components["morphologizer"].labels,
        "edits": _edit_trees(components["lemmatizer"], folder),
        "moves": [moves.get_class_name(move) for move in range(moves.n_moves)],
    }
    encoded = np.frombuffer(json.dumps(tables).encode(), np.uint8)
    return {"tables": encoded, **_parameters(components), **_vector_index(folder)}


def _walk(component: Any) -> list[Any]:
    """A component's thinc layers, in the order in which data passes them."""
    return list(component.model.walk(order="dfs_pre"))


def _parameters(components: dict[str, Any]) -> Arrays:
    """Named like 'tok2vec.maxout.0.W'."""
    arrays = {}
    for name, component in components.items():
        passed: Counter[str] = Counter()
        for layer in _walk(component):
            for parameter in layer.param_names:
                arrays[f"{name}.{layer.name}.{passed[layer.name]}.{parameter}"] = layer.get_param(parameter)
            passed[layer.name] += 1
    return arrays


def _vector_index(folder: Path) -> Arrays:
    """Sorted arrays take a tenth of the memory of spaCy's dictionary."""
    import srsly

    rows = srsly.read_msgpack(folder / "vocab" / "key2row")
    keys = np.fromiter(rows, np.uint64, len(rows))
    order = keys.argsort()
    buckets = np.arange(2 ** (64 - BUCKET_SHIFT) + 1, dtype=np.uint64)
    return {
        "keys": keys[order],
        "rows": np.fromiter(rows.values(), np.int32, len(rows))[order],
        "ranks": (order + 1).astype(np.int32),
        "bucket_starts": (keys[order] >> np.uint64(BUCKET_SHIFT)).searchsorted(buckets),
    }


def _edit_trees(lemmatizer: Any, folder: Path) -> list[Any]:
    """The tree of each of the lemmatizer's labels, in the form that `tagger.apply_edit` reads.

    The few edits with long strings, which lower-case datelines such as 'STUTTGART', never apply.
    """
    from spacy.strings import get_string_id

    trees = lemmatizer.trees
    listed = json.loads((folder / "vocab" / "strings.json").read_bytes())
    strings = {get_string_id(each): each for each in ["", *listed] if len(each) <= _LONGEST_EDIT_STRING}

    def nested(number: int) -> list[Any] | None:
        if number >= len(trees):
            return None
        node = trees[number]
        if "orig" not in node:
            return [
                node["prefix_len"],
                node["suffix_len"],
                nested(node["prefix_tree"]),
                nested(node["suffix_tree"]),
            ]
        old, new = strings.get(node["orig"]), strings.get(node["subst"])
        return [None, None] if new is None else [old, new]

    return list(map(nested, lemmatizer.cfg["labels"]))
