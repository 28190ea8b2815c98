"""What the network needs of spaCy's model, as arrays and plain data. Only this module needs spaCy."""

import json
import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from shared.errors import SetupError
from worker.derived import Arrays
from worker.german.word_index import index_words
from worker.parse.spacy.network.weights import Floats

if TYPE_CHECKING:
    from spacy.language import Language


FIX = "Unset LESBAR_PARSER_MODEL and run `lesbar setup`."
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
    listed = json.loads((folder / "vocab" / "strings.json").read_bytes())
    strings = {get_string_id(each): each for each in ["", *listed, *IDS]}
    norms = BASE_NORMS | {
        strings[key]: norm for key, norm in nlp.vocab.lookups.get_table("lexeme_norm", {}).items()
    }
    moves = components["parser"].moves
    tables = {
        "name": f"{nlp.lang}_{nlp.meta['name']}-{nlp.meta['version']}",
        "symbols": IDS,
        "norms": norms,
        "seeds": [layer.attrs["seed"] for layer in _walk(components["tok2vec"]) if layer.name == "hashembed"],
        "tags": components["tagger"].labels,
        "readings": components["morphologizer"].labels,
        "edits": _edit_trees(components["lemmatizer"], strings),
        "moves": [moves.get_class_name(move) for move in range(moves.n_moves)],
    }
    encoded = np.frombuffer(json.dumps(tables).encode(), np.uint8)
    parameters = _parameters(components)
    projection = parameters["tok2vec.static_vectors.0.W"]
    return {"tables": encoded, **parameters, **_vocabulary(folder, strings, projection)}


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


def _vocabulary(folder: Path, strings: dict[int, str], projection: Floats) -> Arrays:
    """The known words, which the model lists by frequency, and the rows of their projected vectors.

    An unknown word has the last row, of zeros.
    """
    import srsly

    rows = srsly.read_msgpack(folder / "vocab" / "key2row")
    vectors = np.load(folder / "vocab" / "vectors") @ projection.T
    return index_words(["", *(strings[key] for key in rows)]) | {
        "rows": np.array([len(vectors), *rows.values()], np.int32),
        "vectors": np.pad(vectors, ((0, 1), (0, 0))),
    }


def _edit_trees(lemmatizer: Any, strings: dict[int, str]) -> list[Any]:
    """The tree of each of the lemmatizer's labels, in the form that `tagger.apply_edit` reads.

    The few edits with long strings, which lower-case datelines such as 'STUTTGART', never apply.
    """
    trees = lemmatizer.trees
    short = {key: string for key, string in strings.items() if len(string) <= _LONGEST_EDIT_STRING}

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
        old, new = short.get(node["orig"]), short.get(node["subst"])
        return [None, None] if new is None else [old, new]

    return list(map(nested, lemmatizer.cfg["labels"]))
