"""Parses in running text, for measures that read structure."""

from tests.trees import tree
from worker.features.catalogue import BY_NAME, COUNTERS
from worker.features.measuring import Formulary
from worker.features.tally import Bundle


def parse(text):
    """Each token is form[=lemma]/STTS tag/head (from 1; 0 is the root)/relation[/morphology]."""
    rows = []
    for token in text.split():
        word, *rest = token.split("/")
        form, _, lemma = word.partition("=")
        rows.append(" ".join([form, lemma or form, "X", *rest]))
    return tree("\n".join(rows))


def measured(sentences, names):
    """The named features of the sentences as one document."""
    formulary = Formulary([BY_NAME[name] for name in names], COUNTERS)
    return dict(zip(formulary.names, formulary.of_document(Bundle(sentences)), strict=True))
