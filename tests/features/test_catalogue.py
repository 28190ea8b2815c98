import json
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from lesbar.cli import main
from tests.tagged import tagged
from worker.features import formulas
from worker.features.catalogue import COUNTERS, FEATURES
from worker.features.measuring import Formulary
from worker.features.tally import Bundle
from worker.german.word_classes import TAGS
from worker.parse.sentence import ROOT, ParsedSentence, Token

EVERYTHING = Formulary(FEATURES, COUNTERS)
WORD_LEVEL = ("surface", "lexicon", "morphology", "language_use", "language_model")
RELATIONS = [
    "nsubj", "nsubj:pass", "csubj", "obj", "obl", "obl:arg", "expl", "aux", "aux:pass", "cop", "mark",
    "case", "cc", "conj", "det", "amod", "nummod", "nmod", "appos", "flat", "compound:prt", "advmod",
    "acl", "acl:relcl", "advcl", "ccomp", "xcomp", "parataxis", "punct", "dep",
]  # fmt: skip
MORPHS = [
    {},
    {"Case": "Gen", "Number": "Sing", "Gender": "Fem"},
    {"Case": "Acc,Nom", "Number": "Plur"},
    {"Mood": "Sub", "Person": "3", "Tense": "Past", "VerbForm": "Fin"},
]
FORMS = [
    "der", "Hund", "Hunde", "und", "weil", "wird", "gesehen", "Regierung", "Bundes-Tag", "Lehrer:innen",
    "1987", "___", "[Formel]", ",", ".", "ß", "İ", "中",
]  # fmt: skip


@st.composite
def sentences(draw):
    """Any tree over any words, with any labels."""
    forms = draw(st.lists(st.sampled_from(FORMS) | st.text(min_size=1, max_size=8), min_size=1, max_size=12))
    attached = draw(st.permutations(range(len(forms))))
    tokens, start = [], 0
    for index, form in enumerate(forms):
        earlier = attached[: attached.index(index)]
        head, relation = (
            draw(st.tuples(st.sampled_from(earlier), st.sampled_from(RELATIONS)))
            if earlier
            else (ROOT, "root")
        )
        tag, morph = draw(st.sampled_from([*TAGS[:-3], "$,", "$.", ""])), draw(st.sampled_from(MORPHS))
        upos = draw(st.sampled_from(["NOUN", "VERB", "AUX", "PRON", "ADJ", "X"]))
        is_word = any(map(str.isalnum, form))
        tokens.append(
            Token(index, form, form, upos, tag, morph, head, relation, start, start + len(form), is_word)
        )
        start += len(form) + 1
    return ParsedSentence(" ".join(forms), tokens)


def test_each_domain_has_at_least_the_size_that_the_papers_give_it():
    sizes = Counter(feature.domain for feature in FEATURES if feature not in formulas.FEATURES)
    assert sizes >= Counter(surface=18, lexicon=146, syntax=75, cohesion=46, language_use=172, processing=21)
    assert sizes >= Counter(morphology=95, language_model=12)


def test_the_groups_have_the_sizes_of_the_2012_paper():
    sizes = Counter(group for feature in FEATURES for group in feature.groups)
    assert sizes == {
        "TRAD": 3,
        "LEX": 23,
        "SYN": 26,
        "LM": 12,
        "INFLV": 13,
        "INFLN": 4,
        "DERIV": 76,
        "COMP": 2,
    }


def test_no_feature_or_column_is_declared_twice():
    for declared in (
        [feature.name for feature in FEATURES],
        [feature.definition for feature in FEATURES],
        [feature.formula for feature in FEATURES],
        [column for counter in COUNTERS for column in counter.columns],
    ):
        assert [item for item, times in Counter(declared).items() if times > 1] == []


def test_the_command_lists_the_catalogue_as_json():
    listed = json.loads(CliRunner().invoke(main, ["features", "--format", "json"]).stdout)
    assert [entry["name"] for entry in listed] == list(EVERYTHING.names)
    assert all(entry[field] for entry in listed for field in ("domain", "definition", "source"))


def test_the_catalogue_page_is_current():
    page = (Path(__file__).parents[2] / "docs" / "feature-catalogue.md").read_text("utf-8")
    is_current = page == CliRunner().invoke(main, ["features", "--format", "markdown"]).stdout
    assert is_current, "Run: lesbar features --format markdown > docs/feature-catalogue.md"


@given(st.lists(sentences(), min_size=1, max_size=3))
def test_a_sentence_s_values_do_not_depend_on_its_batch(bundle):
    alone = np.vstack([EVERYTHING.of_sentences(Bundle([sentence])) for sentence in bundle])
    np.testing.assert_array_equal(EVERYTHING.of_sentences(Bundle(bundle)), alone)


@given(sentences())
def test_a_document_of_one_sentence_has_that_sentence_s_values(sentence):
    bundle = Bundle([sentence])
    np.testing.assert_allclose(EVERYTHING.of_document(bundle), EVERYTHING.of_sentences(bundle)[0], atol=1e-9)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Hallo", 1),
        ("Ein schöner Tag im Mai.", 5),
        ("12 345, 6789 0", None),
        ("___ ___.", 0),
        ("?!", 0),
        ("Donaudampfschiff" * 600, 1),
        (
            " und ".join(
                f"der Hund sieht {number} Katzen, die nicht schlafen können," for number in range(500)
            ),
            4999,
        ),
    ],
    ids=["one word", "no verb", "only digits", "only gaps", "only marks", "endless word", "5,000 words"],
)
def test_an_odd_sentence_gives_finite_or_undefined_values(parser, text, words):
    bundle = Bundle(parser.parse([text]))
    assert not np.isinf(EVERYTHING.tally(bundle)).any()
    for row in (EVERYTHING.of_sentences(bundle)[0], EVERYTHING.of_document(bundle)):
        values = dict(zip(EVERYTHING.names, row, strict=True))
        assert words in (None, values["words"])
        assert np.isfinite([values[feature.name] for feature in formulas.FEATURES]).all() == (words != 0)


def test_a_hyphen_in_a_compound_changes_no_word_level_feature():
    formulary = Formulary([feature for feature in FEATURES if feature.domain in WORD_LEVEL], COUNTERS)
    divided, plain = (tagged(f"Der/ART {noun} tagt/VVFIN/tagen ./$.") for noun in ("Bundes-Tag", "Bundestag"))
    np.testing.assert_array_equal(*formulary.of_sentences(Bundle([divided, plain])))
