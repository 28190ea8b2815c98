"""Explicit cohesion: connectives."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from worker.features.declaration import Feature, Floats, Formula, count, ratio
from worker.features.tally import Bundle, ColumnCounter
from worker.german.connectives import CONNECTIVES
from worker.parse.sentence import ParsedSentence


@dataclass(frozen=True, slots=True)
class Connective:
    sense: str
    words: list[str]
    # The second half of a two-part connective.
    later_words: list[str]
    tag: str

    @property
    def length(self) -> int:
        return len(self.words) + len(self.later_words)


def _by_first_word() -> dict[str, list[Connective]]:
    index = defaultdict(list)
    for sense, entries in CONNECTIVES.items():
        for entry in entries.split(","):
            spelling, _, tag = entry.strip().partition("/")
            first, _, later = spelling.partition("...")
            index[first.split()[0]].append(Connective(sense, first.split(), later.split(), tag))
    return {word: sorted(found, key=lambda connective: -connective.length) for word, found in index.items()}


_BY_FIRST_WORD = _by_first_word()
# The most words that may stand between the halves of a two-part connective.
_MAX_GAP = 40


def find_connectives(sentence: ParsedSentence) -> Iterator[tuple[int, Connective]]:
    """Each connective with the place of its first word among the sentence's words."""
    words = [token for token in sentence.tokens if token.is_word]
    # The tokeniser keeps 'z. B.' as one word.
    forms = [word.form.lower().replace(" ", "") for word in words]
    taken: set[int] = set()
    for start in [place for place, form in enumerate(forms) if form in _BY_FIRST_WORD]:
        if start in taken:
            continue
        for connective in _BY_FIRST_WORD[forms[start]]:
            end = start + len(connective.words)
            if forms[start:end] != connective.words or connective.tag not in ("", words[start].tag):
                continue
            if connective.later_words:
                second_half = _find(connective.later_words, forms, end, taken)
                if not second_half:
                    continue
                taken.update(second_half)
            taken.update(range(start, end))
            yield start, connective
            break


def _find(wanted: list[str], forms: list[str], after: int, taken: set[int]) -> range | None:
    for start in range(after, min(after + _MAX_GAP + 1, len(forms))):
        if forms[start] == wanted[0] and forms[start : start + len(wanted)] == wanted and start not in taken:
            return range(start, start + len(wanted))
    return None


_COLUMNS = (*CONNECTIVES, "all", "multi_word", "initial")


def _count(bundle: Bundle) -> Floats:
    values: list[int] = []
    for sentence in bundle.sentences:
        counts = dict.fromkeys(_COLUMNS, 0)
        for place, connective in find_connectives(sentence):
            counts[connective.sense] += 1
            counts["all"] += 1
            counts["multi_word"] += connective.length > 1
            counts["initial"] += place == 0
        values += counts.values()
    return np.array(values, dtype=np.float64).reshape(-1, len(_COLUMNS))


def _feature(name: str, definition: str, formula: Formula) -> Feature:
    departure = "Our own list, with conditionals as a class and ambiguous words told apart by their tag."
    return Feature(name, "cohesion", definition, "Weiss & Meurers 2022", formula, departure)


def _count_and_rates(column: str) -> list[Feature]:
    name = "connectives" if column == "all" else f"{column}_connectives"
    wording = {
        "all": "connectives",
        "other": "connectives of alternative, purpose, manner or example",
        "multi_word": "connectives of several words (auch wenn, zwar ... aber)",
    }.get(column, f"{column} connectives")
    return [
        _feature(name, f"Number of {wording}.", count(f"cohesion.{column}")),
        *(
            _feature(
                f"{name}_per_{base}",
                f"Number of {wording} per {base}.",
                ratio(f"cohesion.{column}", f"{base}s"),
            )
            for base in ("word", "sentence")
        ),
    ]


FEATURES = [
    *(feature for column in ("all", *CONNECTIVES, "multi_word") for feature in _count_and_rates(column)),
    _feature(
        "multi_word_connectives_per_connective",
        "Share of the connectives that have several words.",
        ratio("cohesion.multi_word", "cohesion.all"),
    ),
    Feature(
        "initial_connectives_per_sentence",
        "cohesion",
        "Share of the sentences that begin with a connective.",
        "Lesbar",
        ratio("cohesion.initial", "sentences"),
    ),
]
COUNTERS = [ColumnCounter(tuple(f"cohesion.{column}" for column in _COLUMNS), _count)]
