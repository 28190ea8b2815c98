"""Our way of running the model, against spaCy's own."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from shared.downloads import parser_model
from shared.settings import Settings
from worker.parse.sentence import ROOT
from worker.parse.spacy.network import embedder, encoder, stored, weights
from worker.parse.spacy.network.hashing import hash_four_ways, string_keys
from worker.parse.spacy.network.model import GermanModel
from worker.parse.spacy.network.tagger import apply_edit
from worker.segment.sentences import split_sentences
from worker.segment.tokens import token_spans

PROSE = (Path(__file__).parent / "prose.txt").read_text("utf-8")


def words_of(text):
    return [text[start:end] + " " * (text[end : end + 1] == " ") for start, end in token_spans(text)]


SENTENCES = [words_of(PROSE[start:end]) for start, end in split_sentences(PROSE)]
ODD_WORDS = [
    "X",
    "ID",
    "root",
    "„",
    "—",
    "…",
    "€",
    "daß",
    "ǅ",
    "²³",
    "1.000000",
    "-----",
    "İ",
    "🙂",
    "a" * 100,
]


@pytest.fixture(scope="module")
def model():
    return GermanModel(parser_model(Settings()))


@pytest.fixture(scope="module")
def nlp(model):
    import spacy

    return spacy.load(parser_model(Settings()), exclude=["ner", "senter", "tokenizer"])


@pytest.fixture(scope="module")
def exported():
    return stored.StoredModel(parser_model(Settings()))


@pytest.fixture(scope="module")
def stock(nlp):
    from spacy.tokens import Doc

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


def test_rounding_in_a_batch_stays_far_below_a_close_call(model, exported):
    def scores(sentences, points):
        embeddings = model._embedder.embed([word for words in sentences for word in words])
        vectors = encoder.Encoder(exported, points).encode(embeddings, list(map(len, sentences)))
        return model._tagger._score_edits(vectors)

    alone = np.vstack([scores([words], encoder.PRECISE) for words in SENTENCES])
    assert np.abs(scores(SENTENCES, encoder.FAST) - alone).max() < weights.CLOSE_CALL / 5


def test_close_calls_are_the_rows_whose_two_best_scores_are_near():
    scores = np.array([[1, 3, 2], [3, 0, 2.9999], [-np.inf, 5, -np.inf], [4, 4, 4]], np.float32)
    assert weights.close_calls(scores, scores.argmax(axis=1)).tolist() == [1, 3]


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


def test_odd_words_get_spacys_embeddings(model, nlp):
    from spacy.tokens import Doc

    words = [*ODD_WORDS, "A" * 99, *PROSE.split()]
    (theirs,) = nlp.get_pipe("tok2vec").model.get_ref("embed").predict([Doc(nlp.vocab, words=words)])
    assert model._embedder.embed([word + " " for word in words]) == pytest.approx(theirs, abs=1e-4)


def test_keys_and_hashes_are_spacys(exported):
    from spacy.strings import get_string_id
    from thinc.api import NumpyOps

    words = ["", *ODD_WORDS, *PROSE.split()]
    keys = list(map(string_keys(exported.tables["symbols"]), words))
    assert keys == list(map(get_string_id, words))
    keys = np.array(keys, np.uint64)
    assert (hash_four_ways(keys, np.array([9], np.uint64)) == NumpyOps().hash(keys, 9)).all()


def test_words_are_ranked_in_the_order_of_spacys_vectors(model, nlp):
    keys = list(nlp.vocab.vectors.key2row)
    ranks = range(1, len(keys), 97)
    assert [model.rank(nlp.vocab.strings[keys[rank - 1]]) for rank in ranks] == list(ranks)
    assert model.rank("Xyzzyplugh") is None


def test_edit_trees_give_spacys_lemmas(exported, nlp):
    lemmatizer = nlp.get_pipe("lemmatizer")
    for word in ["a", "Häusern", "angekommen", "aufzustehen", "größten", "ging", "Museen"]:
        for tree, label in zip(exported.tables["edits"], lemmatizer.cfg["labels"], strict=True):
            theirs = lemmatizer.trees.apply(label, word)
            # Edits that add a long string are left out.
            if len(theirs or "") < len(word) + 8:
                assert apply_edit(tree, word) == theirs


def test_an_exported_model_parses_without_spacy(exported):
    script = (
        "import sys; from shared.settings import Settings; from worker.parse.parsers import load_parser;"
        "load_parser(Settings()).parse(['Es regnet.']); sys.exit('spacy' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, cwd=Path(__file__).parents[2])
