from math import nan

import pytest

from tests.features.short_trees import measured, parse
from worker.features import processing

GIVES = parse("""
    weil/KOUS/10/mark der/ART/3/det Lehrer/NN/10/nsubj gestern/ADV/10/advmod den/ART/6/det
    Kindern/NN/10/obl:arg und/KON/8/cc Eltern/NN/6/conj Bücher/NN/10/obj schenkte/VVFIN/0/root""")
HOUSE = parse("""
    Das/ART/2/det Haus/NN/9/obj ,/$,/5/punct das/PRELS/5/nsubj:pass gebaut/VVPP/2/acl:relcl
    werden/VAINF/5/aux:pass muss/VMFIN/5/aux ,/$,/5/punct kauft/VVFIN/0/root er/PPER/9/nsubj""")


def check(sentences, summary, **costs):
    expected = {f"dlt_{summary}_{configuration}": cost for configuration, cost in costs.items()}
    assert measured(sentences, expected) == pytest.approx(expected, nan_ok=True)


def test_there_are_three_summaries_of_seven_configurations():
    assert len({feature.name for feature in processing.FEATURES}) == 21


def test_each_configuration_weighs_the_same_clause_in_its_own_way():
    # Referents crossed: weil 4, Lehrer 3, gestern 3, Kindern 2, Bücher 0. The dative is an argument.
    check([GIVES], "total", original=13, v=14, c=9, cv=10, m=6, cm=4, cmv=5)


def test_an_auxiliary_takes_the_subject_and_leaves_the_objects_to_its_verb():
    perfect = parse("""
        weil/KOUS/6/mark Anna/NE/6/nsubj dem/ART/4/det Kind/NN/6/iobj Bücher/NN/6/obj geschenkt/VVPP/0/root
        hat/VAFIN/6/aux""")
    check([perfect], "total", original=1 + 3 + 2, m=1 + 2, v=2 + 4 + 3)


def test_a_copula_takes_the_dependents_of_its_clause_but_not_those_of_its_noun():
    copula = parse("""
        weil/KOUS/5/mark Anna/NE/5/nsubj heute/ADV/5/advmod Pauls/NE/5/nmod Gast/NN/0/root ist/VAFIN/5/cop""")
    check([copula], "total", original=1 + 3 + 2 + 2)


def test_the_link_to_a_prepositional_phrase_crosses_its_noun():
    bus = parse("Mit/APPR/3/case dem/ART/3/det Bus/NN/4/obl kommt/VVFIN/0/root er/PPER/4/nsubj")
    check([bus], "total", original=2, m=1)


def test_a_relative_pronoun_costs_one_more_also_after_a_preposition():
    town = parse("""
        Bonn/NE/0/root ,/$,/6/punct in/APPR/4/case dem/PRELS/6/obl er/PPER/6/nsubj wohnt/VVFIN/1/acl:relcl""")
    check([town], "total", original=2, m=1)


def test_two_costly_verbs_side_by_side_are_a_high_adjacent_pair():
    # muss and kauft each cost 2, or 5 once the two non-finite verbs count.
    check([HOUSE], "total", original=2, v=5)
    check([HOUSE], "high_adjacent", original=0, v=1 / 2)


def test_summaries_are_divided_by_the_finite_verbs_without_rounding():
    check([GIVES, HOUSE], "total", original=(13 + 2 + 2) / 3)
    check([GIVES, HOUSE], "maximal", original=(13 + 2) / 3)


def test_there_is_no_cost_without_a_finite_verb():
    check([parse("Guten/ADJA/2/amod Tag/NN/0/root")], "total", original=nan)
