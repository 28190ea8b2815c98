"""Each pattern's own examples and look-alikes, behind the real parser."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from lesbar.cli import main
from shared.patterns import PATTERNS, REASONS, unmarked
from worker.features.catalogue import FEATURES
from worker.features.patterns import evidence_of
from worker.grammar.structure import Structure
from worker.patterns import RULES, find_patterns
from worker.patterns.ranges import joined, offsets
from worker.segment.sentences import split_sentences


def marked(code, texts, parser):
    """The texts with brackets around what the pattern finds."""
    results = []
    for tree in parser.parse(texts):
        text, found = tree.text, joined(part for ranges in RULES[code](Structure(tree)) for part in ranges)
        for start, end in reversed(offsets(found, tree.tokens, 0)):
            text = f"{text[:start]}[{text[start:end]}]{text[end:]}"
        results.append(text)
    return results


@pytest.mark.parametrize("code", PATTERNS)
def test_a_pattern_is_found_at_the_marked_words_of_its_examples(code, parser):
    examples = PATTERNS[code].examples
    assert all("[" in example for example in examples)
    assert marked(code, list(map(unmarked, examples)), parser) == examples


@pytest.mark.parametrize("code", PATTERNS)
def test_a_pattern_is_not_found_in_its_look_alikes(code, parser):
    assert marked(code, PATTERNS[code].look_alikes, parser) == PATTERNS[code].look_alikes


def test_no_rule_finds_anything_without_the_cues_that_it_needs(parser):
    texts = [unmarked(text) for each in PATTERNS.values() for text in each.examples + each.look_alikes]
    for structure in map(Structure, parser.parse(texts)):
        found = [(code, list(rule(structure))) for code, rule in RULES.items()]
        assert list(find_patterns(structure).items()) == [(code, ranges) for code, ranges in found if ranges]


@pytest.mark.parametrize("code", [code for code, pattern in PATTERNS.items() if pattern.rewrite])
def test_the_rewrite_that_teachers_are_shown_removes_the_pattern(code, parser):
    rewrite = PATTERNS[code].rewrite
    rewritten = [rewrite.after[start:end] for start, end in split_sentences(rewrite.after)]
    before, *after = marked(code, [rewrite.before, *rewritten], parser)
    assert "[" in before
    assert after == rewritten


def test_every_reason_has_evidence_of_its_own_in_the_catalogue():
    evidence = {code: evidence_of(code, FEATURES) for code in REASONS}
    names = [name for its_names in evidence.values() for name in its_names]
    assert len(names) == len(set(names))
    assert [code for code in REASONS if len(evidence[code]) < len(PATTERNS[code].evidence)] == []


def test_the_command_lists_every_pattern():
    listed = json.loads(CliRunner().invoke(main, ["patterns", "--format", "json"]).stdout)
    assert [entry["code"] for entry in listed] == list(PATTERNS)
    assert {tuple(sorted(entry)) for entry in listed} == {("code", "de", "en", "examples", "level")}


def test_the_patterns_page_is_current():
    page = (Path(__file__).parents[2] / "docs" / "patterns.md").read_text("utf-8")
    is_current = page == CliRunner().invoke(main, ["patterns"]).stdout
    assert is_current, "Run: lesbar patterns > docs/patterns.md"
