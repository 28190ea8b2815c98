import pytest

from worker.german.word_index import WordIndex, index_words

WORDS = ["", "Haus", "haus", "Häuser", "a\nb", "🙂", *(f"wort{number}" for number in range(500))]


@pytest.mark.parametrize("rarest_first", [(), range(1, len(WORDS))])
def test_each_word_has_its_place_in_whatever_order_it_was_indexed(rarest_first):
    index = WordIndex(index_words(WORDS, rarest_first))
    assert list(map(index.place, WORDS)) == list(range(len(WORDS)))
    assert list(map(index.word, range(len(WORDS)))) == WORDS


def test_a_word_that_is_not_listed_has_place_0():
    index = WordIndex(index_words(WORDS))
    others = ["Hau", "Haushaus", "Haus\0", "a", "\ud800", *(f"wort{number}" for number in range(500, 1000))]
    assert set(map(index.place, others)) == {0}
