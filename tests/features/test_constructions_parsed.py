"""The rules behind the real parser."""

from pathlib import Path
from typing import get_args

import pytest

from shared.reasons import REASONS
from shared.result import ReasonCode
from worker.features.constructions import find_constructions
from worker.features.tally import Bundle
from worker.segment.sentences import split_sentences

CODES = get_args(ReasonCode)
SENTENCES = Path(__file__).with_name("construction_sentences.txt").read_text(encoding="utf-8")


def codes_in(texts, parser):
    found = find_constructions(Bundle(parser.parse(texts)))
    return [{construction.code for construction in constructions} for constructions in found]


def labelled(code, sign):
    section = SENTENCES.split(f"[{code}]\n")[1].split("\n\n")[0]
    texts = [line[2:] for line in section.splitlines() if line.startswith(sign)]
    assert texts
    return texts


@pytest.mark.parametrize("code", CODES)
def test_sentences_that_have_a_construction_get_its_reason(code, parser):
    texts = labelled(code, "+")
    assert [
        text for text, codes in zip(texts, codes_in(texts, parser), strict=True) if code not in codes
    ] == []


@pytest.mark.parametrize("code", CODES)
def test_look_alikes_do_not_get_the_reason(code, parser):
    texts = labelled(code, "-")
    assert [text for text, codes in zip(texts, codes_in(texts, parser), strict=True) if code in codes] == []


@pytest.mark.parametrize("code", CODES)
def test_the_rewriting_that_teachers_are_shown_removes_the_reason(code, parser):
    example = REASONS[code].example
    rewritten = [example.after[start:end] for start, end in split_sentences(example.after)]
    before, *after = codes_in([example.before, *rewritten], parser)
    assert code in before
    assert code not in set().union(*after)
