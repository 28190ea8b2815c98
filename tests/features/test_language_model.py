import random
from collections import Counter
from math import log2, prod

import numpy as np
import pytest

from tests.tagged import measured, tagged
from worker.features import language_model
from worker.features.language_model import LANGUAGE_MODELS_FILE, LanguageModels, read_language_models
from worker.features.ngrams import BOUNDARY, Ngrams, smoothed
from worker.training import language_models as training

SIZE = 150


def random_text(seed, sentences):
    chance = random.Random(seed)
    words = range(2, SIZE - 5)
    return [
        chance.choices(words, [1 / word**1.3 for word in words], k=chance.randint(1, 8))
        for _ in range(sentences)
    ]


def sequence(sentences):
    return np.array([BOUNDARY, *(word for sentence in sentences for word in (*sentence, BOUNDARY))])


def textbook_model(sentences, order):
    """Chen & Goodman's interpolated, modified Kneser-Ney, written with dictionaries."""
    padded = [(BOUNDARY, *sentence, BOUNDARY) for sentence in sentences]
    counts = {
        order: Counter(s[at : at + order] for s in padded for at in range(order == 1, len(s) - order + 1))
    }
    for n in range(1, order):
        longer = {s[at : at + n + 1] for s in padded for at in range(len(s) - n)}
        counts[n] = Counter(ngram[1:] for ngram in longer)

    def probability(ngram):
        if not ngram:
            return 1 / SIZE
        table = counts[len(ngram)]
        n = Counter(table.values())
        y = n[1] / (n[1] + 2 * n[2])
        discount = [0, *(k - (k + 1) * y * n[k + 1] / n[k] for k in (1, 2, 3))]
        followers = [count for other, count in table.items() if other[:-1] == ngram[:-1]]
        if not followers:
            return probability(ngram[1:])
        freed = sum(discount[min(count, 3)] for count in followers)
        return (table[ngram] - discount[min(table[ngram], 3)] + freed * probability(ngram[1:])) / sum(
            followers
        )

    return probability


@pytest.fixture(scope="module")
def corpora_and_model():
    texts = [random_text(1, 300), random_text(2, 200)]
    return texts, Ngrams(smoothed(training.count_ngrams([sequence(text) for text in texts], SIZE)))


@pytest.mark.parametrize("corpus", [0, 1])
def test_probabilities_are_those_of_the_textbook(corpora_and_model, corpus):
    texts, model = corpora_and_model
    textbook = {order: textbook_model(texts[corpus], order) for order in (1, 2, 3)}
    sentences = [*random_text(3, 10), texts[corpus][0], [2, SIZE - 1, 3]]
    expected = [
        [
            textbook[len(ngram)](ngram)
            for padded in ((BOUNDARY, *sentence, BOUNDARY) for sentence in sentences)
            for ngram in (padded[max(0, end - order) : end] for end in range(2, len(padded) + 1))
        ]
        for order in (1, 2, 3)
    ]
    assert model.probabilities(sequence(sentences))[:, corpus] == pytest.approx(np.array(expected), rel=1e-5)


@pytest.mark.parametrize("context", [[], [2], [2, 3], [3, SIZE - 1]])
def test_the_probabilities_of_the_next_word_add_up_to_one(corpora_and_model, context):
    _, model = corpora_and_model
    total = sum(model.probabilities(np.array([BOUNDARY, *context, word]))[..., -1] for word in range(SIZE))
    assert total == pytest.approx(np.ones((3, 2)), rel=1e-5)


EASY = [training.tagged(tagged("du/PPER magst/VVFIN Eis"))] * 2
DIFFICULT = [training.tagged(tagged(f"{noun} bedarf/VVFIN Eis")) for noun in ("Kühlung", "Lagerung")]


def test_information_gain_is_what_a_word_tells_of_the_level():
    # Without 'du', 4 easy and 6 difficult places are left of 12.
    entropy = -(0.4 * log2(0.4) + 0.6 * log2(0.6))
    assert training.information_gains(EASY, DIFFICULT, ["du", "eis"]) == pytest.approx(
        [1 - entropy * 10 / 12, 0]
    )


@pytest.fixture
def small_models(tmp_path, monkeypatch):
    training.build_language_models(EASY, DIFFICULT, tmp_path, kept_words=3)
    monkeypatch.setattr(
        language_model,
        "language_models",
        lambda: LanguageModels(read_language_models(tmp_path / LANGUAGE_MODELS_FILE)),
    )


@pytest.mark.usefixtures("small_models")
def test_perplexity_is_the_inverse_mean_probability_of_the_words_and_the_end():
    # 9 ids. Each of 4 types was seen twice in 8 and gives up 0.75, and those 3 are spread over all ids.
    unseen = 3 / 8 / 9
    seen = 1.25 / 8 + unseen
    name = "easy_word_unigram_perplexity"
    assert measured([name], "Du/PPER ,/$, Kühlung")[name] == pytest.approx(
        prod([seen, unseen, seen]) ** (-1 / 3)
    )
    assert measured([name], "Du/PPER ___ [Formel]")[name] == pytest.approx(1 / seen)


@pytest.mark.usefixtures("small_models")
def test_mixed_models_see_only_the_tag_of_an_uninformative_word():
    names = ["easy_mixed_trigram_perplexity", "easy_word_trigram_perplexity"]
    seen, other_noun, other_verb = (
        list(measured(names, f"du/PPER {rest}").values())
        for rest in ("magst/VVFIN Eis", "magst/VVFIN Quark", "bedarf/VVFIN Eis")
    )
    assert seen[0] == other_noun[0] < other_verb[0]
    assert seen[1] < other_noun[1]


def test_the_shipped_models_find_their_own_kind_of_text_more_likely():
    names = ["easy_word_trigram_perplexity", "difficult_word_trigram_perplexity"]
    easy, difficult = measured(names, "Deshalb nennt man sie auch so .").values()
    assert easy < difficult
    easy, difficult = measured(names, "Im Rahmen der Entwicklung erfolgte zudem eine Erweiterung .").values()
    assert easy > difficult
