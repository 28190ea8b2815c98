"""Syntax, processing, cohesion and the constructions on trees that no grammar would give."""

import sys
from itertools import chain as chain_of

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.features.short_trees import parse
from worker.features import cohesion, processing, syntax
from worker.features.catalogue import COUNTERS
from worker.features.measuring import Formulary
from worker.features.patterns import findings
from worker.features.tally import Bundle

FORMULARY = Formulary([*syntax.FEATURES, *processing.FEATURES, *cohesion.FEATURES], COUNTERS)
WORDS = """
    wird/VAFIN sei/VAFIN komme/VVFIN gebaut/VVPP werden/VAINF lesen/VVINF zu/PTKZU ab/PTKVZ Prüfung/NN
    Anna/NE es/PPER der/PRELS des/ART wo/PWAV dass/KOUS um/KOUI und/KON wegen/APPR wartende/ADJA zwar/ADV
    aber/KON 7/CARD ,/$, :/$. ___/NN"""
RELATIONS = """
    nsubj csubj obj obl obl:arg expl aux aux:pass cop mark case cc conj det amod nmod appos flat advmod acl
    acl:relcl advcl ccomp xcomp parataxis punct dep"""


@st.composite
def trees(draw):
    order = draw(st.permutations(range(draw(st.integers(1, 12)))))
    heads = {order[0]: 0} | {
        token: order[draw(st.integers(0, place - 1))] + 1 for place, token in enumerate(order) if place
    }
    word, relation = st.sampled_from(WORDS.split()), st.sampled_from(RELATIONS.split())
    return parse(
        " ".join(
            f"{draw(word)}/{head}/{draw(relation) if head else 'root'}/Case=Gen"
            for _, head in sorted(heads.items())
        )
    )


def analyse(sentences):
    bundle = Bundle(sentences)
    return FORMULARY.of_sentences(bundle), FORMULARY.of_document(bundle), findings(bundle)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.lists(trees(), min_size=1, max_size=3))
def test_any_tree_gets_sound_values_and_spans_whatever_else_is_in_the_batch(sentences):
    rows, document, found = analyse(sentences)
    assert not (rows < 0).any()
    assert not (document < 0).any()
    for sentence, patterns in zip(sentences, found, strict=True):
        for ranges in chain_of(*patterns.values()):
            edges = [edge for part in ranges for edge in part]
            assert edges == sorted(set(edges))
            assert 0 <= edges[0] < edges[-1] <= len(sentence.tokens)
    alone, _, found_alone = analyse(sentences[-1:])
    np.testing.assert_array_equal(alone[0], rows[-1])
    assert found_alone[0] == found[-1]


def chain(token, words):
    """Each word depends on the one before."""
    word, relation = token.rsplit("/", 1)
    return parse(" ".join(f"{word}/{head}/{relation if head else 'root'}/Case=Gen" for head in range(words)))


def star(token, words):
    """Each word depends on the last, a finite verb."""
    word, relation = token.rsplit("/", 1)
    return parse(f"{word}/{words}/{relation} " * (words - 1) + "kommt/VVFIN/0/root")


def test_a_tree_five_thousand_words_deep_is_measured():
    rows, _, (found,) = analyse([chain("Hauses/NN/nmod", 5000)])
    assert rows[0, FORMULARY.names.index("mean_tree_height")] == 5000
    assert found["genitive_chain"] == [((0, 5000),)]


def steps(sentence):
    """The lines of Python that an analysis runs, which unlike its time are the same on every run."""
    lines = 0

    def trace(*_):
        nonlocal lines
        lines += 1
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        analyse([sentence, sentence])
    finally:
        sys.settrace(before)
    return lines


@pytest.mark.parametrize("shape", [chain, star])
@pytest.mark.parametrize(
    "token",
    [
        "Prüfung/NN/nmod",
        "Haus/NN/obj",
        "komme/VVFIN/advcl",
        "wird/VAFIN/aux",
        "zwar/ADV/conj",
        "anzurufen/VVIZU/xcomp",
    ],
)
def test_the_work_grows_in_step_with_a_sentence(shape, token):
    short, middle, long = (steps(shape(token, words)) for words in (200, 400, 600))
    assert long - middle <= 1.1 * (middle - short)
