import contextlib
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.documents import WRITERS
from shared.errors import InputError
from worker.extract.blocks import Source
from worker.extract.formats import extract
from worker.reader import read

SAMPLES = Path(__file__).parent / "samples"
SENTENCES = st.builds(
    "{} {} {} {}{}".format,
    st.sampled_from(["Die Lehrer*innen", "Frau Dr. Klein und ihr Mann", "Viele Jugendliche", "Wir"]),
    st.sampled_from(
        ["kaufen", "suchen am 3. Oktober", "finden z. B. in Raum 12", "bezahlen für ca. 1.200 Euro"]
    ),
    st.sampled_from(
        ["frische Äpfel & Birnen", "die Hin- und Rückfahrt", "eine E-Mail-Adresse", "„alte“ Möbel"]
    ),
    st.sampled_from(
        ["in der Stadt", "– wie immer – beim Großhändler", "(leider) nicht", "dort, wo es ___ gibt"]
    ),
    st.sampled_from(".!?"),
)
PARAGRAPHS = st.lists(st.lists(SENTENCES, min_size=1, max_size=5), min_size=1, max_size=12)
PIECES = [
    *(
        "Er kommt.",
        "Das Haus",
        "und",
        "Anna:",
        "1.",
        "a)",
        "- ",
        "3. Mai",
        "___",
        "?",
        ",",
        "-",
        "ä",
        "u\u0308",
    ),
    *("\n", "\n\n", "\r\n", " ", "\t", "\xa0", "\xad", "\0", "\ud800", "\u200b", "===", "# ", "*", "5 ", "¹"),
    *(
        "<p>",
        "</p>",
        "<br>",
        "<b>",
        "<li>",
        "&#0;",
        "{mlang de}",
        "{mlang}",
        "\\(",
        "\\)",
        "(gehen)",
        "It is red.",
    ),
]
MESS = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30).map("".join)


@pytest.mark.parametrize("name", WRITERS)
@settings(max_examples=15)
@given(paragraphs=PARAGRAPHS)
def test_the_same_prose_gives_the_same_sentences_in_every_format(parser, name, paragraphs):
    content = WRITERS[name]([" ".join(paragraph) for paragraph in paragraphs])
    result = read(Source(content, None, name), parser)
    assert [placed.sentence.text for placed in result.sentences] == [s for own in paragraphs for s in own]


@given(paragraphs=PARAGRAPHS, between=st.sampled_from(["\n", "\n\n", "\r\n\r\n", "\n\n\n  ", "\n- "]))
def test_offsets_into_a_clean_text_hold_for_its_sender(parser, paragraphs, between):
    text = between.join(" ".join(paragraph) for paragraph in paragraphs)
    assert read(Source(text), parser).text == text


@pytest.mark.parametrize("filename", ["a.txt", "a.html", "a.md"])
@settings(max_examples=200)
@given(text=MESS)
def test_every_word_of_any_text_lies_in_exactly_one_passage_at_its_offsets(parser, filename, text):
    source = Source(text, None, filename)
    result, blocks = read(source, parser), extract(source)
    passages = [(placed.start, placed.sentence.text, placed.block) for placed in result.sentences]
    passages = sorted(passages + [(passage.start, passage.text, passage.block) for passage in result.skipped])

    assert "\0" not in result.text.encode().decode()
    end = 0
    for start, own, _ in passages:
        assert start >= end
        end = start + len(own)
        assert result.text[start:end] == own == unicodedata.normalize("NFC", own).strip() != ""
    for index, block in enumerate(blocks):
        covered = "".join(own for _, own, number in passages if number == index)
        assert covered.replace(" ", "") == block.text.replace(" ", "")


@pytest.mark.parametrize("name", ["09_worksheet.docx", "10_worksheet.odt", "11_reading_text.pdf"])
@given(
    damage=st.lists(st.tuples(st.floats(0, 1, exclude_max=True), st.integers(0, 255)), min_size=1, max_size=8)
)
def test_a_damaged_file_is_read_or_refused_but_never_crashes(name, damage):
    content = bytearray((SAMPLES / name).read_bytes())
    for place, byte in damage:
        content[int(place * len(content))] = byte
    with contextlib.suppress(InputError):
        assert all(
            block.text and b"\0" not in block.text.encode()
            for block in extract(Source(bytes(content), None, name))
        )
