"""The table of easier words. models/easier-words.md explains the columns."""

from functools import cache
from typing import NamedTuple

from shared.model_files import MODELS
from worker.german.nouns import Noun, nouns

_GENDERS = {"der": "Masc", "die": "Fem", "das": "Neut"}


class Entry(NamedTuple):
    # A verb has its 'sich' and its preposition: 'sich befassen mit'.
    lemma: str
    pos: str
    easier: str
    # The condition under which the easier word fits, or nothing.
    only: str


@cache
def easier_words() -> dict[str, list[Entry]]:
    """By the lemma that a text's vocabulary has: 'befassen'."""
    table: dict[str, list[Entry]] = {}
    for line in (MODELS / "easier_words.tsv").read_text("utf-8").splitlines()[1:]:
        # Editors drop the tab at the end of a line.
        entry = Entry(*[*line.split("\t"), ""][:4])
        key = entry.lemma.removeprefix("sich ").split()[0] if entry.pos == "verb" else entry.lemma
        table.setdefault(key, []).append(entry)
    return table


@cache
def _by_lemma() -> dict[str, tuple[str, ...]]:
    return {key: tuple(dict.fromkeys(each.easier for each in found)) for key, found in easier_words().items()}


def easier_than(lemma: str) -> tuple[str, ...]:
    return _by_lemma().get(lemma, ())


def noun_of(entry: Entry) -> Noun | None:
    """The easier noun. One that has several genders is listed with its article: 'der Teil'."""
    article, _, lemma = entry.easier.rpartition(" ")
    return nouns().noun(lemma, _GENDERS.get(article, ""))
