"""Vectors to STTS tags, morphology and lemmas."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from worker.german.tags import morphology
from worker.parse.spacy.network.stored import StoredModel
from worker.parse.spacy.network.weights import Floats, Indices, Linear, close_calls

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
    def __init__(self, model: StoredModel) -> None:
        self._score_tags, self._score_morphs, self._score_edits = (
            Linear.of(model.layers(pipe, "softmax")[0]) for pipe in ("tagger", "morphologizer", "lemmatizer")
        )
        self._tags = np.array(model.tables["tags"], dtype=object)
        self._edits = model.tables["edits"]

        readings = [label.split("|") for label in model.tables["readings"]]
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
        needs = [[set(option.split()) for option in wanted.get(tag, ())] for tag in self._tags]
        allowed = [[any(map(known.issuperset, options)) for known in facts] for options in needs]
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
        for row, edit in zip(rows.tolist(), best.tolist(), strict=True):
            lemmas[row] = apply_edit(self._edits[edit], words[row]) or words[row]
        return self._tags[tags].tolist(), morphs.tolist(), lemmas, np.concatenate(unsure)


def apply_edit(tree: list[Any], form: str) -> str | None:
    """What an edit tree makes of a form, or None if it does not fit.

    A leaf is a string and its replacement. Any other node keeps the form's middle: it has the lengths of the
    prefix and the suffix, and a tree for each that is not empty.
    """
    if len(tree) == 2:
        return tree[1] if form == tree[0] else None
    start, suffix_length, prefix_tree, suffix_tree = tree
    end = len(form) - suffix_length
    if start > end:
        return None
    prefix = apply_edit(prefix_tree, form[:start]) if prefix_tree else ""
    suffix = apply_edit(suffix_tree, form[end:]) if suffix_tree else ""
    return None if prefix is None or suffix is None else prefix + form[start:end] + suffix
