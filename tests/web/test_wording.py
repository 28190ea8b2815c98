import re
from typing import get_args

import pytest

from api.lti.routes import WORDING as LTI_WORDING
from api.web.pages import WORDING
from shared.report.phrases import REPORT_WORDING, read_wording
from shared.result import SkippedKind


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
