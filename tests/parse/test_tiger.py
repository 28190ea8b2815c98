"""The conversion alone, on TIGER trees written out here."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from worker.german.tags import UNIVERSAL_RELATIONS, UPOS
from worker.parse.foreign_trees import depths
from worker.parse.sentence import ROOT
from worker.parse.spacy.tiger import TigerTree, to_universal

LEMMAS = {"ist": "sein", "wird": "werden", "worden": "werden", "hat": "haben", "Es": "es", "wirkt": "wirken"}


def tiger(words):
    """Each word is form/tag/label/head's form."""
    forms, tags, labels, heads = map(list, zip(*(word.split("/") for word in words.split()), strict=True))
    heads = [forms.index(head) if head else ROOT for head in heads]
    return TigerTree(
        forms, [LEMMAS.get(form, form) for form in forms], tags, [{}] * len(forms), heads, labels
    )


def converted(words):
    tree = tiger(words)
    arcs = zip(*to_universal(tree), strict=True)
    return " ".join(relation if head == ROOT else f"{relation}>{tree.forms[head]}" for head, relation in arcs)


CASES = {
    "perfect passive with an agent": (
        "Es/PPER/sb/ist ist/VAFIN/ROOT/ von/APPR/sbp/gebaut ihr/PPER/nk/von gebaut/VVPP/oc/worden "
        "worden/VAPP/oc/ist ./$./punct/ist",
        "nsubj:pass>gebaut aux>gebaut case>ihr obl:agent>gebaut root aux:pass>gebaut punct>gebaut",
    ),
    "future": ("Er/PPER/sb/wird wird/VAFIN/ROOT/ bauen/VVINF/oc/wird", "nsubj>bauen aux>bauen root"),
    "werden with an adjective": (
        "Er/PPER/sb/wird wird/VAFIN/ROOT/ ruhig/ADJD/pd/wird",
        "nsubj>wird root xcomp>wird",
    ),
    "perfect with sein": (
        "Er/PPER/sb/ist ist/VAFIN/ROOT/ gekommen/VVPP/oc/ist",
        "nsubj>gekommen aux>gekommen root",
    ),
    "stative passive": ("Es/PPER/sb/ist ist/VAFIN/ROOT/ gebaut/VVPP/pd/ist", "nsubj>gebaut cop>gebaut root"),
    "copula with a prepositional predicate": (
        "Es/PPER/sb/ist ist/VAFIN/ROOT/ in/APPR/pd/ist Ordnung/NN/nk/in",
        "nsubj>Ordnung cop>Ordnung case>Ordnung root",
    ),
    "sein with zu": (
        "Es/PPER/sb/ist ist/VAFIN/ROOT/ zu/PTKZU/pm/tun tun/VVINF/oc/ist",
        "nsubj>tun aux>tun mark>tun root",
    ),
    "haben with zu": (
        "Er/PPER/sb/hat hat/VAFIN/ROOT/ zu/PTKZU/pm/tun tun/VVINF/oc/hat",
        "nsubj>hat root mark>tun xcomp>hat",
    ),
    "three conjuncts": (
        "Brot/NN/ROOT/ ,/$,/punct/Brot Milch/NN/cj/Brot und/KON/cd/Milch Tee/NN/cj/und",
        "root punct>Milch conj>Brot cc>Tee conj>Brot",
    ),
    "conjuncts inside a conjunct": (
        "kam/VVFIN/ROOT/ aber/KON/cd/kam ist/VAFIN/cj/aber müde/ADJD/pd/ist "
        "und/KON/cd/müde krank/ADJD/cj/und",
        "root cc>müde cop>müde conj>kam cc>krank conj>müde",
    ),
    "name and genitive": (
        "Haus/NN/ROOT/ Anna/NE/pnc/Müllers Müllers/NE/ag/Haus",
        "root nmod>Haus flat>Anna",
    ),
    "relative clause": (
        "Mann/NN/ROOT/ ,/$,/punct/Mann der/PRELS/sb/hat ihr/PPER/da/geholfen geholfen/VVPP/oc/hat "
        "hat/VAFIN/rc/Mann",
        "root punct>geholfen nsubj>geholfen obl:arg>geholfen acl:relcl>Mann aux>geholfen",
    ),
    "clause announced by es": (
        "Es/PPER/sb/stimmt stimmt/VVFIN/ROOT/ dass/KOUS/cp/lacht er/PPER/sb/lacht lacht/VVFIN/re/Es",
        "expl>stimmt root mark>lacht nsubj>lacht csubj>stimmt",
    ),
    "comparison": (
        "größer/ADJD/ROOT/ als/KOKOM/cm/Paul Paul/NE/cc/größer",
        "root case>Paul obl>größer",
    ),
    "linking verb": ("Er/PPER/sb/wirkt wirkt/VVFIN/ROOT/ müde/ADJD/mo/wirkt", "nsubj>wirkt root xcomp>wirkt"),
    "brackets": (
        "Kiel/NE/sb/wächst (/$(/punct/Kiel Hafen/NN/par/Kiel )/$(/punct/wächst wächst/VVFIN/ROOT/",
        "nsubj>wächst punct>Hafen appos>Kiel punct>Hafen root",
    ),
    "a mark as root": ("Hallo/ITJ/dm/! !/$./ROOT/", "root punct>Hallo"),
}


@pytest.mark.parametrize(("words", "expected"), CASES.values(), ids=CASES)
def test_content_words_govern(words, expected):
    assert converted(words) == expected


def test_a_genitive_attribute_has_its_case():
    tree = tiger("Haus/NN/ROOT/ Müllers/NE/ag/Haus")
    to_universal(tree)
    assert [morph.get("Case") for morph in tree.morphs] == [None, "Gen"]


LABELS = [
    "nk",
    "oc",
    "pd",
    "cj",
    "cd",
    "pnc",
    "sb",
    "oa",
    "mo",
    "re",
    "rc",
    "ag",
    "pm",
    "punct",
    "dep",
    "svp",
]
TAGS = st.sampled_from(["VAFIN", "VVPP", "APPR", "KON", "NN", "$,", "$(", "ADV"]) | st.sampled_from(
    sorted(UPOS)
)
WORDS = st.tuples(st.sampled_from(["sein", "werden", "es", "(", ")", '"']), TAGS, st.sampled_from(LABELS))


@settings(max_examples=400)
@given(st.lists(WORDS, min_size=1, max_size=10), st.randoms(use_true_random=True))
def test_any_tree_becomes_a_tree(words, random):
    order = random.sample(range(len(words)), len(words))
    heads = [ROOT] * len(words)
    for place, index in enumerate(order[1:], 1):
        heads[index] = random.choice(order[:place])
    forms, tags, labels = map(list, zip(*words, strict=True))
    labels[order[0]] = "ROOT"
    heads, relations = to_universal(TigerTree(forms, forms, tags, [{}] * len(forms), heads, labels))
    assert min(depths(heads)) == 0
    assert heads.count(ROOT) == 1
    assert relations.pop(heads.index(ROOT)) == "root"
    assert {relation.partition(":")[0] for relation in relations} <= UNIVERSAL_RELATIONS
