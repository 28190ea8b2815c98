from hypothesis import given
from hypothesis import strategies as st

from api.alignment import align

SENTENCES = ["Der Hund bellt.", "Der Hund bellt laut.", "Es regnet.", "Anna kocht heute Suppe.", "Ja."]
texts = st.lists(st.sampled_from(SENTENCES), max_size=12)


@given(texts, texts)
def test_each_sentence_of_both_versions_appears_once_and_in_order(old, new):
    pairs = list(align(old, new))
    assert [before for before, _ in pairs if before is not None] == list(range(len(old)))
    assert [after for _, after in pairs if after is not None] == list(range(len(new)))


def test_a_rewritten_sentence_finds_its_partner_among_new_ones():
    old = ["Es regnet.", "Der Antrag wird vom Amt geprüft.", "Anna kocht."]
    new = ["Guten Morgen!", "Wir fahren ans Meer.", "Das Amt prüft den Antrag.", "Anna kocht."]
    assert list(align(old, new)) == [(0, None), (None, 0), (None, 1), (1, 2), (2, 3)]


def test_a_kept_sentence_is_found_however_far_it_has_shifted():
    assert (0, 2) in align(["Es regnet.", "Eins.", "Zwei."], ["Hallo!", "Ja.", "Es regnet."])
    old, new = ["a", "b", "c", "d", "e"], ["d", "e", "a", "b", "c"]
    assert [pair for pair in align(old, new) if None not in pair] == [(0, 2), (1, 3), (2, 4)]
