import pyphen

from worker.german.hyphenation import hyphenation_points
from worker.german.word_table import word_table


def test_words_are_hyphenated_as_pyphen_does_it():
    theirs = pyphen.Pyphen(lang="de_DE", left=1, right=1)
    # Their patterns have two digits in a row, a space at the end, or a second line without a digit.
    odd = ["blutharnstoff", "milzentzündung", "urinstinkt", "ideal"]
    words = [*odd, "a", *word_table().keys_from(400)]
    assert list(map(hyphenation_points, words)) == list(map(theirs.positions, words))
