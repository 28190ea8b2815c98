import json
import re
from collections import Counter

import pytest

from shared.model_files import MODELS
from shared.result import LEVELS
from worker.training.word_slips import Suspect, word_slips

HEADER = "lemma\tpos\tlevel"
PARTS_OF_SPEECH = {
    "noun", "verb", "adjective", "adverb", "pronoun", "determiner", "preposition", "conjunction", "particle",
    "interjection",
}  # fmt: skip


@pytest.fixture(scope="module")
def rows():
    header, *lines = (MODELS / "graded_words.tsv").read_text("utf-8").splitlines()
    assert header == HEADER
    return [tuple(line.split("\t")) for line in lines]


def test_each_line_has_a_lemma_a_part_of_speech_and_a_level(rows):
    assert [row for row in rows if len(row) != 3] == []
    assert [lemma for lemma, _, _ in rows if not re.fullmatch(r"(?:[^\W\d_]+[.-]?)+", lemma)] == []
    assert {pos for _, pos, _ in rows} == PARTS_OF_SPEECH
    assert {level for _, _, level in rows} == set(LEVELS)


def test_only_nouns_have_a_capital_and_verbs_are_infinitives(rows):
    miscased = {lemma for lemma, pos, _ in rows if lemma[0].isupper() != (pos == "noun")}
    assert miscased <= {"cm", "kg", "km", "qm"}
    assert [lemma for lemma, pos, _ in rows if pos == "verb" and not lemma.endswith("n")] == []


def test_lines_are_sorted_by_casefolded_lemma(rows):
    keys = [lemma.casefold() for lemma, _, _ in rows]
    assert keys == sorted(keys)


def test_a_lemma_stands_once_for_a_part_of_speech(rows):
    counts = Counter((lemma.casefold(), pos) for lemma, pos, _ in rows)
    assert [entry for entry, count in counts.items() if count > 1] == []


def test_there_are_at_least_12000_lemmas(rows):
    assert len({lemma for lemma, _, _ in rows}) >= 12_000


@pytest.mark.parametrize(("level", "size"), [("A1", 750), ("A2", 1_500), ("B1", 3_300), ("B2", 7_500)])
def test_a_level_holds_about_as_many_words_as_a_course_teaches(rows, level, size):
    assert len({lemma for lemma, _, own in rows if own <= level}) == pytest.approx(size, rel=0.2)


def test_slips_are_found_by_frequency_and_by_what_learners_write(tmp_path, parser):
    lexicon = tmp_path / "words.tsv"
    entries = ["Haus noun C1", "obliegen verb A1", "abholen verb B2", "Greis noun C1", "Tisch noun A1"]
    lexicon.write_text("\n".join([HEADER, *(entry.replace(" ", "\t") for entry in entries)]), "utf-8")
    texts = [{"level": "A2", "text": "Ich hole dich um acht ab."}] * 3
    texts += [{"level": "B2", "text": "Der Greis schläft."}] * 3
    (tmp_path / "merlin").mkdir()
    (tmp_path / "merlin" / "texts.jsonl").write_text("\n".join(map(json.dumps, texts)), "utf-8")
    assert word_slips(tmp_path, lexicon, parser) == [
        Suspect("Haus", "C1", "frequent"),
        Suspect("obliegen", "A1", "rare"),
        Suspect("abholen", "B2", "used earlier"),
    ]
