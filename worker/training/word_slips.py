"""Entries of the graded lexicon whose level disagrees with frequency or with what learners write.

A suspect is a word to reread. Many are right: 'Radiergummi' is rare and still learnt early.
"""

import csv
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from wordfreq import zipf_frequency

from worker.grammar.tree import Tree
from worker.grammar.verb_forms import whole_lemma
from worker.parse.sentence import Parser

# For each level, the Zipf frequencies between which a lemma raises no doubt.
_USUAL_ZIPF = {"A1": (3.5, 8.0), "A2": (3.0, 5.6), "B1": (2.5, 5.3), "B2": (0.0, 4.9), "C1": (0.0, 4.4)}
# For each level, the writers who should not know its words yet.
_WRITERS_BELOW = {"B1": ("A1", "A2"), "B2": ("A1", "A2", "B1"), "C1": ("A1", "A2", "B1")}
# One or two uses may be a misspelling or a wrong lemma.
_ENOUGH_WRITERS = 3
_SENTENCE_BREAK = re.compile(r"(?<=[.!?])\s+|\n")


@dataclass(frozen=True, slots=True)
class Suspect:
    lemma: str
    level: str
    reason: str


def word_slips(data: Path, lexicon: Path, parser: Parser) -> list[Suspect]:
    """The suspects in the lexicon's file. A lemma with several entries is judged by its lowest level."""
    levels: dict[str, str] = {}
    with lexicon.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            levels[row["lemma"]] = min(row["level"], levels.get(row["lemma"], row["level"]))
    return [*_against_frequency(levels), *_against_learners(levels, _merlin_writers(data, parser))]


def _against_frequency(levels: Mapping[str, str]) -> Iterator[Suspect]:
    for lemma, level in levels.items():
        # wordfreq cuts 'z.B.' and 'U-Bahn' into pieces, and would count those.
        if not lemma.isalpha():
            continue
        zipf = zipf_frequency(lemma, "de")
        lowest, highest = _USUAL_ZIPF[level]
        if not lowest <= zipf <= highest:
            yield Suspect(lemma, level, "rare" if zipf < lowest else "frequent")


def _against_learners(levels: Mapping[str, str], writers: Counter[tuple[str, str]]) -> Iterator[Suspect]:
    for lemma, level in levels.items():
        if sum(writers[lemma, below] for below in _WRITERS_BELOW.get(level, ())) >= _ENOUGH_WRITERS:
            yield Suspect(lemma, level, "used earlier")


def _merlin_writers(data: Path, parser: Parser) -> Counter[tuple[str, str]]:
    """For a lemma and a rated level, the number of MERLIN's texts of that level that use the lemma."""
    writers: Counter[tuple[str, str]] = Counter()
    with (data / "merlin" / "texts.jsonl").open(encoding="utf-8") as file:
        for row in map(json.loads, file):
            sentences = filter(str.strip, _SENTENCE_BREAK.split(row["text"]))
            writers.update((lemma, row["level"]) for lemma in _lemmas(sentences, parser))
    return writers


def _lemmas(sentences: Iterable[str], parser: Parser) -> set[str]:
    trees = (Tree(sentence.tokens) for sentence in parser.parse(list(sentences)))
    return {whole_lemma(token, tree) for tree in trees for token in tree.tokens}
