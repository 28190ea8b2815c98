"""Vectors to STTS tags, morphology and lemmas."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from worker.german.tags import morphology
from worker.parse.spacy.network.weights import Floats, Indices, Linear, close_calls, layers

if TYPE_CHECKING:
    from spacy.language import Language

# The model predicts tag and morphology apart, and they may disagree. The tag decides which readings count.
_READINGS = {
    "NN NE NNE": ("POS=NOUN", "POS=PROPN"),
    "ADJA": ("POS=ADJ",),
    "ADJD": ("POS=ADV Degree",),
    "APPRART": ("POS=ADP Case",),
    "ART": ("POS=DET PronType=Art",),
    "PDAT PDS": ("PronType=Dem",),
    "PIAT PIS": ("PronType=Ind",),
    "PPER PRF": ("POS=PRON PronType=Prs Person",),
    "PPOSAT PPOSS": ("Poss=Yes",),
    "PRELAT PRELS": ("PronType=Rel",),
    "PWAT PWS": ("PronType=Int Case",),
    "VVFIN VAFIN VMFIN": ("VerbForm=Fin Person Tense",),
    "VVIMP VAIMP": ("Mood=Imp",),
}
_FIXED = {
    "VVINF VAINF VMINF VVIZU": "VerbForm=Inf",
    "VVPP VAPP VMPP": "VerbForm=Part",
    "PWAV": "PronType=Int",
    "FM": "Foreign=Yes",
}
_OPEN_CLASSES = ("NN", "NE", "ADJ", "V")


class Tagger:
    def __init__(self, nlp: "Language", folder: Path) -> None:
        tagger, morphologizer, lemmatizer = pipes = ("tagger", "morphologizer", "lemmatizer")
        self._score_tags, self._score_morphs, self._score_edits = (
            Linear.of(layers(nlp, pipe, "softmax")[0]) for pipe in pipes
        )
        components: dict[str, Any] = dict(nlp.pipeline)
        self._tags = np.array(components[tagger].labels, dtype=object)
        self._edits = components[lemmatizer].cfg["labels"]
        self._apply_edit = components[lemmatizer].trees.apply
        _load_edit_strings(nlp, components[lemmatizer].trees, folder)

        readings = [label.split("|") for label in components[morphologizer].labels]
        fixed = {tag: features for tags, features in _FIXED.items() for tag in tags.split()}
        wanted = {tag: options for tags, options in _READINGS.items() for tag in tags.split()}
        self._morphs = np.array(
            [morphology("|".join(f for f in reading if not f.startswith("POS="))) for reading in readings],
            dtype=object,
        )
        self._fixed_morphs = np.array([morphology(fixed.get(tag, "")) for tag in self._tags], dtype=object)
        self._inflects = np.array([tag in wanted for tag in self._tags])
        self._has_lemma = np.array([tag.startswith(_OPEN_CLASSES) for tag in self._tags])
        facts = [{*reading, *(feature.partition("=")[0] for feature in reading)} for reading in readings]
        allowed = [
            [any(known.issuperset(option.split()) for option in wanted.get(tag, ())) for known in facts]
            for tag in self._tags
        ]
        self._morph_bias = np.where(allowed, self._score_morphs.bias, np.float32(-np.inf))

    def tag(
        self, vectors: Floats, words: Sequence[str]
    ) -> tuple[list[str], list[Mapping[str, str]], list[str], Indices]:
        """Tags, morphology, lemmas, and the words with a close call. A function word's lemma is its form."""
        scores = self._score_tags(vectors)
        tags = scores.argmax(axis=1)
        unsure = [close_calls(scores, tags)]

        rows = self._inflects[tags].nonzero()[0]
        scores = vectors[rows] @ self._score_morphs.weights
        scores += self._morph_bias[tags[rows]]
        best = scores.argmax(axis=1)
        unsure.append(rows[close_calls(scores, best)])
        morphs = self._fixed_morphs[tags]
        morphs[rows] = self._morphs[best]

        rows = self._has_lemma[tags].nonzero()[0]
        scores = self._score_edits(vectors[rows])
        best = scores.argmax(axis=1)
        unsure.append(rows[close_calls(scores, best)])
        lemmas = list(words)
        apply, edits = self._apply_edit, self._edits
        for row, edit in zip(rows.tolist(), best.tolist(), strict=True):
            try:
                lemmas[row] = apply(edits[edit], lemmas[row]) or lemmas[row]
            except KeyError:
                continue
        return self._tags[tags].tolist(), morphs.tolist(), lemmas, np.concatenate(unsure)


def _load_edit_strings(nlp: "Language", trees: Any, folder: Path) -> None:
    """Of the model's million strings, the lemmatizer's edits use 500 short ones.

    The few edits with longer strings, which lower-case datelines such as 'STUTTGART', raise KeyError.
    """
    from spacy.strings import get_string_id

    wanted = {trees[node].get(part) for node in range(len(trees)) for part in ("orig", "subst")}
    for string in json.loads((folder / "vocab" / "strings.json").read_bytes()):
        if len(string) < 8 and get_string_id(string) in wanted:
            nlp.vocab.strings.add(string)
