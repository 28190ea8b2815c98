import json
from pathlib import Path

import pytest

from worker.extract.blocks import Source

CASES = json.loads(Path(__file__).with_name("counts.json").read_bytes())["cases"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["text"][:30])
def test_what_other_readability_tools_miscount_is_counted_rightly(analyzer, case):
    result = analyzer.analyze(Source(case["text"]))
    reasons = [reason.code for sentence in result.sentences for reason in sentence.reasons]
    found = dict(result.summary) | dict(result.summary.formulas) | {"passives": reasons.count("passive")}
    expected = {name: value for name, value in case.items() if name != "text"}
    assert {name: found[name] for name in expected} == pytest.approx(expected, abs=1e-3)
