"""The Lexica corpus: each topic in MiniKlexikon, in Klexikon and in the opening of a Wikipedia article."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from worker.segment.sentences import split_sentences
from worker.training.klexikon import Article, clean_paragraphs, without_brackets

LEVELS = ("miniklexi", "klexi", "wiki")
# The Wikipedia texts lost the space after some marks: '„Echte Affen“oder'.
_LOST_SPACE = re.compile(r"(?<=[,;])(?=[^\W\d]|„)|(?<=\w“)(?=\w)|(?<=[a-zß]{3}\.)(?=[A-ZÄÖÜ][a-zäöü])")


@dataclass(frozen=True, slots=True)
class LexicaTopic:
    title: str
    # Easiest first, as published.
    texts: tuple[str, ...]

    @property
    def levels(self) -> tuple[Article, ...]:
        return tuple(map(self.article, range(len(LEVELS))))

    def article(self, level: int) -> Article:
        return clean_paragraphs(map(_sentences, re.split(r"<eop>|\n", self.texts[level])))


def read_lexica(data: Path) -> list[LexicaTopic]:
    """The topics under their Klexikon titles. An article is cleaned when it is asked for."""
    levels = []
    for level in LEVELS:
        (articles,) = json.loads((data / "lexica" / f"{level}_corpus.txt").read_bytes()).values()
        levels.append({article["id"]: article for article in articles})
    return [
        LexicaTopic(article["title"], tuple(level[number]["text"] for level in levels))
        for number, article in levels[1].items()
    ]


def _sentences(paragraph: str) -> list[str]:
    text = " ".join(_LOST_SPACE.sub(" ", without_brackets(paragraph)).split())
    return [text[start:end] for start, end in split_sentences(text)]
