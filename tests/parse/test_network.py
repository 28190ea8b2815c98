"""Our way of running the model, against spaCy's own."""

from pathlib import Path

import numpy as np
import pytest

from shared.downloads import parser_model
from shared.settings import Settings
from worker.parse.sentence import ROOT
from worker.parse.spacy.network import embedder, weights
from worker.parse.spacy.network.model import GermanModel
from worker.segment.sentences import split_sentences
from worker.segment.tokens import token_spans

PROSE = (Path(__file__).parent / "prose.txt").read_text("utf-8")


def words_of(text):
    return [text[start:end] + " " * (text[end : end + 1] == " ") for start, end in token_spans(text)]


SENTENCES = [words_of(PROSE[start:end]) for start, end in split_sentences(PROSE)]


@pytest.fixture(scope="module")
def model():
    return GermanModel(parser_model(Settings()))


@pytest.fixture(scope="module")
def stock(model):
    import spacy
    from spacy.tokens import Doc

    nlp = spacy.load(parser_model(Settings()), exclude=["ner", "senter", "tokenizer"])

    def parse(sentences):
        docs = (
            Doc(
                nlp.vocab,
                words=[word.removesuffix(" ") for word in words],
                spaces=[word.endswith(" ") for word in words],
                sent_starts=[index == 0 for index in range(len(words))],
            )
            for words in sentences
        )
        return list(nlp.pipe(docs))

    return parse


def assert_same_trees(trees, docs):
    for tree, doc in zip(trees, docs, strict=True):
        assert tree.heads == [ROOT if token.head == token else token.head.i for token in doc], doc.text
        assert tree.labels == [token.dep_ for token in doc], doc.text
        assert tree.tags == [token.tag_ for token in doc], doc.text


def test_trees_and_tags_are_spacys(model, stock):
    assert_same_trees(model.annotate(SENTENCES), stock(SENTENCES))


@pytest.mark.corpora
def test_trees_and_tags_are_spacys_on_all_of_gsd(model, stock, corpora):
    from worker.training.gsd import gold_sentences

    sentences = [words_of(sentence.text) for sentence in gold_sentences(corpora)]
    assert_same_trees(model.annotate(sentences), stock(sentences))


def test_nouns_get_spacys_lemma_and_morphology(model, stock):
    nouns = [
        ((tree.lemmas[token.i], tree.morphs[token.i]), (token.lemma_, token.morph.to_dict()))
        for tree, doc in zip(model.annotate(SENTENCES), stock(SENTENCES), strict=True)
        for token in doc
        if (token.tag_, token.pos_) == ("NN", "NOUN")
    ]
    assert len(nouns) > 50
    assert [ours for ours, _ in nouns] == [theirs for _, theirs in nouns]


def test_a_tree_does_not_depend_on_its_batch(model):
    alone = [model.annotate([words])[0] for words in SENTENCES]
    assert model.annotate(SENTENCES) == alone
    assert model.annotate(SENTENCES[::-1] * 3) == alone[::-1] * 3


def test_a_close_call_is_decided_alone(model, monkeypatch):
    expected = model.annotate(SENTENCES)
    monkeypatch.setattr(weights, "CLOSE_CALL", np.float32(0.5))
    alone, embed = [], embedder.Embedder.embed
    monkeypatch.setattr(
        embedder.Embedder, "embed", lambda self, words: alone.append(words) or embed(self, words)
    )
    assert model.annotate(SENTENCES) == expected
    assert 0 < len(alone) < len(SENTENCES)
    assert all(words in SENTENCES for words in alone)


def test_a_full_cache_is_emptied_and_changes_no_tree(model, monkeypatch):
    expected = model.annotate(SENTENCES)
    monkeypatch.setattr(embedder, "CACHED_TYPES", 80)
    assert [model.annotate([words])[0] for words in SENTENCES] == expected
    assert len(model._embedder._row_of) <= 80
