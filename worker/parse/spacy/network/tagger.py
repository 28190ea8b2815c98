"""Vectors to STTS tags, morphology and lemmas."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from worker.german.tags import morphology
from worker.parse.spacy.network.stored import StoredModel
from worker.parse.spacy.network.weights import Floats, Indices, Linear, close_calls
from worker.parse.spacy.tiger import NOT_GUESSED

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
        self._score_tags, score_morphs, self._score_edits = (
            Linear.of(model.layers(pipe, "softmax")[0]) for pipe in ("tagger", "morphologizer", "lemmatizer")
        )
        self._tags = np.array(model.tables["tags"], dtype=object)
        self._edits = model.tables["edits"]

        readings = [label.split("|") for label in model.tables["readings"]]
        fixed = {tag: features for tags, features in _FIXED.items() for tag in tags.split()}
        morphs = np.array(
            [morphology("|".join(f for f in reading if not f.startswith("POS="))) for reading in readings],
            dtype=object,
        )
        self._fixed_morphs = np.array([morphology(fixed.get(tag, "")) for tag in self._tags], dtype=object)
        self._has_lemma = np.array([tag.startswith(_OPEN_CLASSES) for tag in self._tags])

        # Each line of _READINGS is a class of tags, for which only its own readings are scored.
        class_of = {tag: number for number, tags in enumerate(_READINGS) for tag in tags.split()}
        self._classes = np.array([class_of.get(tag, len(_READINGS)) for tag in self._tags])
        facts = [{*reading, *(feature.partition("=")[0] for feature in reading)} for reading in readings]
        allowed = [_allowed(facts, options) for options in _READINGS.values()]
        shape = len(allowed), max(map(len, allowed))
        self._morphs = np.empty(shape, object)
        self._morph_bias = np.full(shape, -np.inf, np.float32)
        self._morph_weights = np.zeros((shape[0], len(score_morphs.weights), shape[1]), np.float32)
        for number, columns in enumerate(allowed):
            self._morphs[number, : len(columns)] = morphs[columns]
            self._morph_bias[number, : len(columns)] = score_morphs.bias[columns]
            self._morph_weights[number, :, : len(columns)] = score_morphs.weights[:, columns]

    def tag(
        self, vectors: Floats, words: Sequence[str], needs_lemma: Callable[[str, str], bool]
    ) -> tuple[list[str], list[Mapping[str, str]], list[str], Indices]:
        """Tags, morphology, lemmas, and the words with a close call."""
        scores = self._score_tags(vectors)
        best = scores.argmax(axis=1)
        tags = self._tags[best].tolist()
        morphs, unsure_morphs = self._morphology(vectors, best)

        lemmas, asked = list(words), []
        for row in self._has_lemma[best].nonzero()[0].tolist():
            if needs_lemma(words[row], tags[row]):
                asked.append(row)
            else:
                lemmas[row] = NOT_GUESSED
        rows = np.array(asked, np.intp)
        edit_scores = self._score_edits(vectors.take(rows, axis=0))
        edits = edit_scores.argmax(axis=1)
        for row, edit in zip(asked, edits.tolist(), strict=True):
            lemmas[row] = apply_edit(self._edits[edit], words[row]) or words[row]
        unsure = [close_calls(scores, best), unsure_morphs, rows[close_calls(edit_scores, edits)]]
        return tags, morphs, lemmas, np.concatenate(unsure)

    def _morphology(self, vectors: Floats, tags: Indices) -> tuple[list[Mapping[str, str]], Indices]:
        classes = self._classes[tags]
        ends = np.bincount(classes, minlength=len(_READINGS))[: len(_READINGS)].cumsum().tolist()
        rows = classes.argsort(kind="stable")[: ends[-1]]
        vectors, classes = vectors.take(rows, axis=0), classes[rows]
        scores = np.empty((len(rows), self._morphs.shape[1]), np.float32)
        for number, (start, end) in enumerate(pairwise([0, *ends])):
            if start < end:
                vectors[start:end].dot(self._morph_weights[number], out=scores[start:end])
        scores += self._morph_bias.take(classes, axis=0)
        best = scores.argmax(axis=1)
        morphs = self._fixed_morphs[tags]
        morphs[rows] = self._morphs[classes, best]
        return morphs.tolist(), rows[close_calls(scores, best)]


def _allowed(facts: list[set[str]], options: Sequence[str]) -> list[int]:
    """The readings that have all features of one of the options."""
    needs = [set(option.split()) for option in options]
    return [number for number, known in enumerate(facts) if any(map(known.issuperset, needs))]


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
