"""models/easier_words.tsv asks only for what the rules can do."""

from worker.german.easier_words import easier_words, noun_of
from worker.german.verb_generation import conjugate
from worker.patterns.phrase_table import phrase_index
from worker.rewrites.verb_swaps import read_wording

ENTRIES = [entry for entries in easier_words().values() for entry in entries]
CONDITIONS = {
    "noun": {"", "singular", "plural"},
    "verb": {"", "object", "no object", "clause"},
    "verb phrase": {"object", "no object"},
    "adjective": {"", "attribute"},
    "adverb": {"", "middle", "present"},
}


def test_every_condition_is_one_of_its_word_class():
    assert [entry for entry in ENTRIES if entry.only not in CONDITIONS.get(entry.pos, {""})] == []


def test_every_easier_noun_and_verb_can_be_inflected():
    assert [entry for entry in ENTRIES if entry.pos == "noun" and not noun_of(entry)] == []
    verbs = [entry for entry in ENTRIES if entry.pos.startswith("verb")]
    assert [entry for entry in verbs if not conjugate(read_wording(entry.easier).infinitive)] == []


def test_every_phrase_is_one_that_lesbar_finds():
    found = {wording.phrase.lemma for wordings in phrase_index().values() for wording in wordings}
    assert {entry.lemma for entry in ENTRIES if entry.pos.endswith("phrase")} <= found
