import json
from pathlib import Path

import pytest

SAMPLES = Path(__file__).parent / "samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))["files"]


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_gives_its_sentences_and_skips_the_rest(reading, name):
    expected, result = EXPECTED[name], reading((SAMPLES / name).read_bytes(), name)
    found = [placed.sentence.text for placed in result.sentences]

    assert [text for text in found if text not in expected["either_way"]] == expected["sentences"]
    assert not [word for word in expected["must_not_appear_in_sentences"] if word in " ".join(found)]
    skipped = [{"kind": passage.kind, "text": passage.text} for passage in result.skipped]
    assert [passage for passage in expected["non_sentences"] if passage not in skipped] == []


def test_a_pdf_sentence_names_the_page_on_which_it_starts(reading):
    result = reading((SAMPLES / "11_reading_text.pdf").read_bytes())
    assert [placed.page for placed in result.sentences] == [1, 1, 1, 1, 1, 2, 2]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encoding_and_line_ends_change_nothing(reading, encoding, line_end):
    text = (SAMPLES / "07_hardwrapped_cp1252.txt").read_text(encoding="cp1252")
    saved, typed = reading(text.replace("\n", line_end).encode(encoding)), reading(text)
    assert (saved.text, saved.skipped) == (typed.text, typed.skipped)
