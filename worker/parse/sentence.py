"""The one representation that every parser delivers: Universal Dependencies with STTS tags."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from msgspec import Struct

ROOT = -1


class Token(Struct, eq=False, array_like=True, gc=False):
    """One written word or mark. 'zum', 'Lehrer:innen' and 'E-Mail-Adresse' are one token each."""

    index: int
    form: str
    lemma: str
    upos: str
    tag: str
    morph: Mapping[str, str]
    # The head's index, or ROOT.
    head: int
    # With its subtype, as in 'aux:pass'.
    relation: str
    # Code points into the sentence's text.
    start: int
    end: int
    # It has a letter or a digit.
    is_word: bool


@dataclass(slots=True, eq=False)
class ParsedSentence:
    """A tree with one root and no cycle."""

    text: str
    tokens: list[Token]


class Parser(Protocol):
    @property
    def name(self) -> str:
        """Recorded in every result, such as 'spacy/de_core_news_md-3.8.0'."""

    def parse(self, texts: Sequence[str]) -> list[ParsedSentence]:
        """One tree for each text, whatever else is in the batch."""
