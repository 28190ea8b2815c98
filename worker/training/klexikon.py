"""The Klexikon corpus: each topic in the children's lexicon and in Wikipedia.

Headings, lists, formulas and parentheses are removed, because they tell the two sites apart without saying
anything about their language.
"""

import re
import unicodedata
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from worker.german.spelling import alphanumerics

# Paragraphs of sentences.
Article = list[list[str]]

_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_MARKUP = re.compile(r"[\\{}<>|=*_^()\[\]]|https?:|www\.|ISBN")
_SENTENCE_END = re.compile(r"[.!?:][\"'‘]?$")
_QUOTES = re.compile("[„“”«»]")
_SPACE_BEFORE_MARK = re.compile(r" (?=[,.;:!?](?: |$))")

# The Wikipedia articles of TextComplexityDE: no table may have seen a rated sentence.
_RATED_ARTICLES = (
    "Albert Einstein", "Badekultur", "Britisches Weltreich", "Europäisches Parlament", "Fahrradfahren",
    "Folgen der globalen Erwärmung", "Friedensnobelpreis", "Geldautomat", "Geothermie",
    "Geschichte der Europäischen Union", "Glacier-Nationalpark (Vereinigte Staaten)",
    "Gletscherschwund seit 1850", "Klimageschichte", "Martin Luther King", "Novemberrevolution",
    "Rasiermesser", "Recycling", "Schallplatte", "Seifenblase", "Spielwürfel",
    "Vereinbarkeit von Familie und Beruf", "Versauerung der Meere", "Winston Churchill",
)  # fmt: skip
# Klexikon's titles for some of those, and articles that share sentences with them.
_HOLD_RATED_SENTENCES = ("Aussterben", "Bad", "Gletscher", "Würfel")


@dataclass(frozen=True, slots=True)
class Topic:
    title: str
    children_file: Path
    adult_file: Path

    @property
    def children(self) -> Article:
        return _read_article(self.children_file)

    @property
    def adult(self) -> Article:
        return _read_article(self.adult_file)


def read_klexikon(data: Path) -> Iterator[Topic]:
    """The topics in a fixed order. An article is read when it is asked for."""
    files = sorted((data / "klexikon").glob("*/klexikon/*.txt"))
    if not files:
        raise FileNotFoundError(f"The Klexikon corpus is not in {data / 'klexikon'}.")
    for file in files:
        title = unicodedata.normalize("NFC", file.stem).replace("_", " ")
        yield Topic(title, file, file.parent.parent / "wiki" / file.name)


def normalise_topic(title: str) -> str:
    """The same for a title in either corpus, whatever its case, spaces and punctuation."""
    return alphanumerics(title).casefold()


_RATED_TOPICS = frozenset(map(normalise_topic, _RATED_ARTICLES + _HOLD_RATED_SENTENCES))


def is_table_topic(title: str) -> bool:
    """About half of the topics feed the word tables and language models; experiments use the others."""
    topic = normalise_topic(title)
    return topic not in _RATED_TOPICS and zlib.crc32(topic.encode()) % 2 == 0


def clean_paragraphs(paragraphs: Iterable[Iterable[str]]) -> Article:
    cleaned = (list(filter(None, map(_clean_sentence, paragraph))) for paragraph in paragraphs)
    return [paragraph for paragraph in cleaned if paragraph]


def without_brackets(text: str) -> str:
    removed = text.count("(") + text.count("[")
    while removed:
        text, removed = _BRACKETED.subn(" ", text)
    return text


def excerpt(article: Article, words: int) -> list[str]:
    """The first sentences, up to the one that reaches this many words."""
    sentences = []
    for sentence in (sentence for paragraph in article for sentence in paragraph):
        if words <= 0:
            break
        sentences.append(sentence)
        words -= len(sentence.split())
    return sentences


def _read_article(file: Path) -> Article:
    return clean_paragraphs(block.splitlines() for block in file.read_text("utf-8").split("\n\n"))


def _clean_sentence(line: str) -> str:
    """The sentence without what stands in brackets, or nothing if the line is not prose."""
    line = _SPACE_BEFORE_MARK.sub("", " ".join(_QUOTES.sub('"', without_brackets(line)).split()))
    starts_well = line[:1].isupper() or line[:1].isdigit() or line[:1] == '"'
    is_prose = starts_well and line.count(" ") >= 2 and _SENTENCE_END.search(line[-2:])
    return unicodedata.normalize("NFC", line) if is_prose and not _MARKUP.search(line) else ""
