import re
from pathlib import Path
from typing import get_args

import pytest

from api.lti.routes import WORDING as LTI_WORDING
from api.web.pages import WORDING
from shared.records import LeftOutReason
from shared.report.phrases import REPORT_WORDING, read_wording
from shared.result import LevelReason, SkippedKind


def phrases(folder, language):
    sections = read_wording(folder, language).items()
    return {f"{section}.{name}": phrase for section, named in sections for name, phrase in named.items()}


@pytest.mark.parametrize("folder", [REPORT_WORDING, WORDING, LTI_WORDING], ids=lambda path: path.parent.name)
def test_german_and_english_have_the_same_phrases_and_blanks(folder):
    german, english = (
        {
            key: sorted(re.findall(r"\{\w+\}", str(phrase)))
            for key, phrase in phrases(folder, language).items()
            if not key.startswith("service.")
        }
        for language in ("de", "en")
    )
    assert german == english


def test_every_phrase_that_a_script_names_exists():
    known = phrases(REPORT_WORDING, "en") | phrases(WORDING, "en")
    sections = "|".join({key.partition(".")[0] for key in known})
    scripts = "".join(path.read_text() for path in (WORDING.parent / "static").rglob("*.js"))
    named = set(re.findall(rf'(?<!h\()"((?:{sections})\.\w+)"', scripts))
    assert len(named) > 100
    assert named - set(known) == set()


def test_every_kind_of_skipped_passage_has_its_name():
    assert read_wording(REPORT_WORDING, "en")["skipped"].keys() == {"title", *get_args(SkippedKind)}


def test_every_cause_of_a_missing_level_or_a_left_out_line_has_its_name():
    assert read_wording(WORDING, "en")["no_level"].keys() == set(get_args(LevelReason))
    assert read_wording(WORDING, "en")["left_out"].keys() == set(get_args(LeftOutReason))


# Only an operator or a program gets these, and every 401 is shown as an expired sign-in.
NOT_FOR_TEACHERS = {
    "missing_key", "invalid_key", "malformed_json", "invalid_cursor", "cursor_expired", "invalid_url",
    "idempotency_key_reused", "unknown_host", "private_address", "too_many_webhooks", "features_not_computed",
    "too_long_for_features", "not_migrated", "cannot_store", "redis_unavailable", "no_worker", "queue_stuck",
}  # fmt: skip


def test_every_error_that_a_teacher_can_meet_has_german_words():
    root = Path(__file__).parents[2]
    files = [file for folder in ("api", "shared", "worker") for file in (root / folder).rglob("*.py")]
    source = "".join(file.read_text() for file in files)
    codes = set(re.findall(r'\b(?:InputError\(|Refusal\(\s*\d+,)\s*"(\w+)"', source))
    german = read_wording(REPORT_WORDING, "de")["service"] | read_wording(WORDING, "de")["problem"]
    assert len(codes) > 50
    assert codes - NOT_FOR_TEACHERS - german.keys() == set()
