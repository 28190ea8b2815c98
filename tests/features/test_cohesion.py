from math import nan

import pytest

from tests.features.short_trees import measured, parse
from worker.features import cohesion
from worker.features.cohesion.connectives import find_connectives

CHASES = parse("Der/ART/2/det Hund/NN/3/nsubj jagt=jagen/VVFIN/0/root eine/ART/5/det Katze/NN/3/obj")
FLEES = parse("""
    Die/ART/2/det Katze/NN/3/nsubj flieht/VVFIN/0/root vor/APPR/5/case ihm/PPER/3/obl auf/APPR/8/case
    ihren/PPOSAT/8/det:poss Baum/NN/3/obl""")
BARKS = parse("Er/PPER/2/nsubj bellt/VVFIN/0/root darüber/PROAV/2/advmod")
SLEEPS = parse("Dieser/PDAT/2/det Hund/NN/3/nsubj schläft/VVFIN/0/root")
STORY = [CHASES, FLEES, BARKS, SLEEPS]


def check(sentences, **expected):
    assert measured(sentences, expected) == pytest.approx(expected, nan_ok=True)


def tagged(text):
    """Connectives need tags but no tree."""
    words = [word if "/" in word else f"{word}/XY" for word in text.split()]
    return parse(" ".join(f"{word}/{'1/dep' if place else '0/root'}" for place, word in enumerate(words)))


def test_the_domain_has_the_size_that_the_paper_gives():
    assert len(cohesion.FEATURES) >= 46


@pytest.mark.parametrize(
    ("text", "senses"),
    [
        ("Da/KOUS es regnet , bleibe ich", ["causal"]),
        ("Da/ADV steht er", []),
        ("Während/KOUS er kocht , liest sie", ["temporal"]),
        ("Während/APPR der Pause liest sie", []),
        ("Auch wenn es regnet , gehe ich", ["concessive"]),
        ("Wenn es auch regnet", ["conditional"]),
        ("Er ist zwar müde , aber froh und satt", ["concessive", "additive"]),
        ("Er ist müde , aber froh", ["adversative"]),
        ("Sie mag nicht nur Tee , sondern auch Saft", ["additive"]),
        ("Ich komme , es sei denn/KON , es regnet", ["conditional"]),
        ("Obst , z.B. Äpfel", ["other"]),
    ],
)
def test_a_connective_counts_once_in_its_longest_reading(text, senses):
    assert [connective.sense for _, connective in find_connectives(tagged(text))] == senses


def test_connectives_are_counted_by_class_word_and_sentence():
    check(
        [tagged("Auch wenn es regnet , gehe ich und singe ."), tagged("Ich gehe , weil ich will .")],
        connectives=3,
        connectives_per_word=3 / 13,
        causal_connectives_per_sentence=1 / 2,
        temporal_connectives=0,
        multi_word_connectives_per_connective=1 / 3,
        initial_connectives_per_sentence=1 / 2,
    )


def test_pronouns_are_set_against_nouns():
    check(
        STORY,
        third_person_pronouns_per_noun=2 / 5,
        possessive_pronouns_per_sentence=1 / 4,
        demonstrative_pronouns_per_noun=1 / 5,
        pronominal_adverbs_per_sentence=1 / 4,
        definite_articles_per_article=2 / 3,
    )


def test_the_polite_address_is_no_third_person():
    polite = parse("Ich/PPER/2/nsubj danke/VVFIN/0/root Ihnen/PPER/2/obl:arg/Person=3")
    check([polite], personal_pronouns_per_sentence=2, third_person_pronouns_per_sentence=0)


def test_overlap_is_the_share_of_pairs_that_have_a_word_in_common():
    # Sentences 1 and 2 share Katze, 2 and 3 er, 1 and 4 Hund.
    check(
        STORY,
        noun_overlap_local=1 / 3,
        noun_overlap_global=2 / 6,
        argument_overlap_local=2 / 3,
        argument_overlap_global=3 / 6,
        subject_overlap_local=0,
        subject_overlap_global=1 / 6,
        object_overlap_global=0,
        content_overlap_local=(2 / 6) / 3,
        content_overlap_global=(2 / 6 + 2 / 5) / 6,
    )
    check([CHASES, FLEES, BARKS], content_overlap_local_sd=1 / 6)


def test_stem_overlap_links_a_noun_to_its_verb():
    hunting = parse("Das/ART/2/det Jagen/NN/3/nsubj endet/VVFIN/0/root")
    check([CHASES, hunting], noun_overlap_local=0, stem_overlap_local=1)


def test_global_overlap_reaches_twenty_sentences():
    check([CHASES, *[BARKS] * 19, SLEEPS], noun_overlap_global=1 / 210)
    check([CHASES, *[BARKS] * 20, SLEEPS], noun_overlap_global=0)


def test_transitions_are_read_from_the_entity_grid():
    # Hund: S - - S. Katze: O S - -. Baum: - X - -.
    check(
        STORY,
        transitions_subject_to_absent=2 / 9,
        transitions_object_to_subject=1 / 9,
        transitions_absent_to_subject=1 / 9,
        transitions_absent_to_other=1 / 9,
        transitions_other_to_absent=1 / 9,
        transitions_absent_to_absent=3 / 9,
        transitions_subject_to_subject=0,
    )


def test_measures_across_sentences_are_undefined_for_one():
    check([CHASES], noun_overlap_local=nan, content_overlap_global=nan, transitions_absent_to_absent=nan)
