from math import nan, sqrt

import pytest

from tests.features.short_trees import measured, parse
from worker.features import syntax

# Example (1) of Hancke, Vajjala & Meurers (2012).
TOM = parse("""
    Tom/NE/2/nsubj fragt/VVFIN/0/root Maria/NE/2/obj ,/$,/9/punct ob/KOUS/9/mark sie/PPER/9/nsubj
    die/ART/8/det Wahrheit/NN/9/obj sagt/VVFIN/2/ccomp ,/$,/13/punct aber/KON/13/cc sie/PPER/13/nsubj
    antwortet/VVFIN/2/conj nicht/PTKNEG/13/advmod ./$./2/punct""")
DOG = parse("""
    Der/ART/3/det alte/ADJA/3/amod Hund/NN/17/nsubj des/ART/5/det Nachbarn/NN/3/nmod/Case=Gen
    meiner/PPOSAT/7/det:poss Tante/NN/5/nmod/Case=Gen hat/VAFIN/17/aux im/APPRART/10/case Garten/NN/17/obl
    hinter/APPR/13/case dem/ART/13/det Haus/NN/10/nmod Äpfel/NN/17/obj und/KON/16/cc Birnen/NN/14/conj
    gefressen/VVPP/0/root ./$./17/punct""")
HOUSE = parse("""
    Das/ART/2/det Haus/NN/9/obj ,/$,/5/punct das/PRELS/5/nsubj:pass gebaut/VVPP/2/acl:relcl
    werden/VAINF/5/aux:pass muss/VMFIN/5/aux ,/$,/5/punct kauft/VVFIN/0/root er/PPER/9/nsubj ,/$,/15/punct
    um/KOUI/15/mark es/PPER/15/obj zu/PTKZU/15/mark vermieten/VVINF/9/advcl ./$./9/punct""")
HELLO = parse("Hallo/ITJ/0/root !/$./1/punct")


def check(sentences, **expected):
    assert measured(sentences, expected) == pytest.approx(expected, nan_ok=True)


def test_the_domain_has_the_size_that_the_papers_give():
    assert len(syntax.FEATURES) >= 75
    # Sentence length, the 26th, is a surface measure.
    assert sum("SYN" in feature.groups for feature in syntax.FEATURES) == 25


def test_example_1_has_three_clauses_in_two_t_units_of_which_one_is_complex():
    check([TOM], clauses=3, t_units=2, dependent_clauses=1, complex_t_units=1, complement_clauses=1)
    check(
        [TOM],
        mean_clause_length=12 / 3,
        mean_t_unit_length=12 / 2,
        mean_complex_t_unit_length=8,
        clauses_per_t_unit=3 / 2,
        complex_t_units_per_t_unit=1 / 2,
        dependent_clauses_per_clause=1 / 3,
        dependent_clauses_per_t_unit=1 / 2,
        coordinate_phrases=0,
        mean_noun_phrase_length=(1 + 1 + 1 + 2 + 1) / 5,
        mean_verb_phrase_length=(7 + 3 + 2) / 3,
        mean_tree_height=4,
        mean_dependency_length=(1 + 1 + 4 + 3 + 1 + 1 + 6 + 2 + 1 + 9 + 1) / 11,
        longest_dependency=9,
    )


def test_phrases_are_measured_by_their_own_words():
    check(
        [DOG],
        noun_phrases=2,
        mean_noun_phrase_length=(7 + 3) / 2,
        prepositional_phrases=2,
        mean_prepositional_phrase_length=(5 + 3) / 2,
        complex_prepositional_phrases=1,
        complex_nominals=3,
        coordinate_phrases=1,
        prenominal_modifiers_per_complex_nominal=1 / 3,
        postnominal_modifiers_per_nominal=3 / 7,
        genitive_modifiers_per_nominal=2 / 7,
        chained_genitives_per_sentence=1,
        modifier_type_coverage=3 / 7,
    )


def test_a_predicate_noun_does_not_take_its_clause_into_its_phrase():
    doctor = parse("""
        Meine/PPOSAT/2/det:poss Tante/NN/6/nsubj ist/VAFIN/6/cop eine/ART/6/det gute/ADJA/6/amod
        Ärztin/NN/0/root und/KON/8/cc arbeitet/VVFIN/6/conj viel/ADV/8/advmod""")
    check([doctor], noun_phrases=2, mean_noun_phrase_length=(2 + 3) / 2, clauses=2, t_units=2)


def test_word_order_is_measured_around_the_finite_verb():
    check([DOG], mean_prefield_length=7, widest_verb_bracket=8, mean_subject_verb_distance=4, verb_clusters=0)
    check([HOUSE], mean_prefield_length=6, object_prefields_per_prefield=1, widest_verb_bracket=0)
    fetch = parse("Er/PPER/2/nsubj holt/VVFIN/0/root dich/PPER/2/obj da/ADV/2/advmod ab/PTKVZ/2/compound:prt")
    check([fetch, DOG, TOM], mean_verb_bracket_width=(2 + 8) / 2, separated_particles_per_clause=1 / 5)


@pytest.mark.parametrize(
    ("text", "share"),
    [
        ("Heute/ADV/2/advmod kocht/VVFIN/0/root Anna/NE/2/nsubj", 1),
        ("Anna/NE/2/nsubj kocht/VVFIN/0/root heute/ADV/2/advmod", 0),
        ("Kocht/VVFIN/0/root Anna/NE/1/nsubj heute/ADV/1/advmod", nan),
        ("Aber/KON/2/cc kocht/VVFIN/0/root Anna/NE/2/nsubj", nan),
        ("Weil/KOUS/4/mark heute/ADV/4/advmod Anna/NE/4/nsubj kocht/VVFIN/0/root", nan),
    ],
)
def test_only_verb_second_clauses_have_a_prefield(text, share):
    check([parse(text)], non_subject_prefields_per_prefield=share)


def test_infinitive_clauses_and_verb_clusters_are_counted_apart_from_clauses():
    check(
        [HOUSE],
        clauses=2,
        relative_clauses=1,
        infinitive_clauses_per_sentence=1,
        interrupting_clauses_per_sentence=1,
        nested_clauses_per_sentence=0,
        clause_type_coverage=2 / 4,
        verb_phrases=3,
        mean_verb_cluster_length=3,
        passives_per_clause=1 / 2,
        zu_infinitives_per_phrase=1 / (4 + 3 + 0),
    )


def test_joined_dependent_clauses_lie_at_one_depth():
    joined = parse("""
        Ich/PPER/2/nsubj weiß/VVFIN/0/root dass/KOUS/5/mark er/PPER/5/nsubj kommt/VVFIN/2/ccomp
        und/KON/8/cc sie/PPER/8/nsubj geht/VVFIN/5/conj""")
    nested = parse("""
        Ich/PPER/2/nsubj weiß/VVFIN/0/root dass/KOUS/5/mark er/PPER/5/nsubj kommt/VVFIN/2/ccomp
        wenn/KOUS/8/mark sie/PPER/8/nsubj geht/VVFIN/5/advcl""")
    check([joined], t_units=1, dependent_clauses=2, clause_depth=1, nested_clauses_per_sentence=0)
    check([nested], t_units=1, adverbial_clauses=1, clause_depth=2, nested_clauses_per_sentence=1)


def test_an_omitted_verb_leaves_a_clause_and_an_omitted_auxiliary_a_verb_phrase():
    gapped = parse("""
        Anna/NE/2/nsubj trinkt/VVFIN/0/root Tee/NN/2/obj und/KON/6/cc Paul/NE/6/nsubj Saft/NN/2/conj""")
    shared = parse("Sie/PPER/3/nsubj hat/VAFIN/3/aux gekocht/VVPP/0/root und/KON/5/cc gegessen/VVPP/3/conj")
    check([gapped], clauses=2, verb_phrases=1, coordinate_phrases=0)
    check([shared], clauses=1, verb_phrases=2, coordinate_phrases=1)


def test_packed_noun_phrases_are_weighed():
    office = parse("""
        Nach/APPR/2/case Prüfung/NN/8/obl des/ART/7/det von/APPR/5/case Ihnen/PPER/6/obl
        gestellten/ADJA/7/amod Antrags/NN/2/nmod erfolgt=erfolgen/VVFIN/0/root die/ART/10/det
        Auszahlung/NN/8/nsubj""")
    check(
        [office],
        nominalisations_per_nominal=2 / 4,
        nominal_style_per_sentence=3 + 2,
        extended_participles_per_sentence=1,
        extended_participle_words_per_sentence=3,
    )


def test_a_document_divides_its_sums_and_does_not_average_ratios():
    check([TOM, DOG, HOUSE], clauses_per_sentence=6 / 3, dependent_clauses_per_clause=2 / 6)
    check([DOG, HOUSE], modifier_type_coverage=4 / 7, relative_clauses_per_sentence=1 / 2)


def test_a_ratio_with_nothing_to_divide_by_is_undefined():
    check([HELLO], clauses=0, mean_clause_length=nan, mean_noun_phrase_length=nan, mean_tree_height=1)


COOKS = parse("Anna/NE/2/nsubj kocht=kochen/VVFIN/0/root Reis/NN/2/obj ./$./2/punct")
COOKED = parse("Anna/NE/2/nsubj kochte=kochen/VVFIN/0/root Reis/NN/2/obj ./$./2/punct")
TODAY = parse("Heute/ADV/2/advmod isst=essen/VVFIN/0/root Anna/NE/2/nsubj Reis/NN/2/obj")


def test_edit_distances_compare_neighbours_locally_and_all_pairs_globally():
    # In words, the three pairs are 1, 3 and 3 edits apart.
    check(
        [COOKS, COOKED, TODAY],
        word_edit_distance_local_mean=2,
        word_edit_distance_local_sd=1,
        word_edit_distance_global_mean=7 / 3,
        word_edit_distance_global_sd=sqrt(8) / 3,
        lemma_edit_distance_local_mean=(0 + 3) / 2,
        tag_edit_distance_local_mean=(0 + 2) / 2,
        parse_edit_distance_local_mean=(0 + 1) / 2,
    )
    check([COOKS], word_edit_distance_local_mean=nan, word_edit_distance_global_sd=nan)


def test_global_edit_distances_reach_twenty_sentences():
    # Of the 231 pairs, only the first and the last sentence are further apart.
    check([COOKED, *[COOKS] * 21], word_edit_distance_global_mean=20 / 230)
