"""Sentences without a tree, for the features that look at words alone."""

import math

from tests.trees import tree
from worker.features.catalogue import BY_NAME, COUNTERS
from worker.features.measuring import Formulary
from worker.features.tally import Bundle


def tagged(text):
    """Tokens as form/TAG/lemma/morphology. The tag defaults to NN, and the lemma to the form."""
    rows = []
    for index, token in enumerate(text.split()):
        form, tag, lemma, morph = (*token.split("/"), "", "", "")[:4]
        head = "1 dep" if index else "0 root"
        rows.append(f"{form} {lemma or form} X {tag or 'NN'} {head} {morph}")
    return tree("\n".join(rows))


def measured(names, *texts):
    """The features' values for the texts as one document, with None for undefined."""
    formulary = Formulary([BY_NAME[name] for name in names], COUNTERS)
    values = formulary.of_document(Bundle([tagged(text) for text in texts]))
    return {name: None if math.isnan(value) else value for name, value in zip(names, values, strict=True)}
