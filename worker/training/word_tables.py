"""Builds the vocabulary and the language models from wordfreq and the table topics of both corpora."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import wordfreq
from numpy.typing import NDArray

from worker.german.spelling import base_keys, key_of
from worker.german.word_table import EASIEST_LEVELS, RANK_BANDS, UNKNOWN_ZIPF, VOCABULARY_FILE
from worker.parse.sentence import Parser
from worker.training.compounds import CompoundTable, roles_of
from worker.training.klexikon import Article, is_table_topic, normalise_topic, read_klexikon
from worker.training.language_models import TaggedSentence, build_language_models, tagged
from worker.training.lexica import read_lexica

# Below this, wordfreq's list is mostly misspellings and names, and would double the table.
_LOWEST_LISTED_ZIPF = 1.5
_WORD = re.compile(r"\w+(?:[-.'’:*]\w+)*")
_ARTICLE = re.compile(r"d(?:er|ie|as|e[mns])|[msk]?ein(?:e[mnrs]?)?|ihre[mnrs]?|[ia]m|zu[mr]|vom|beim|viele")
_PARSE_BATCH = 1000


@dataclass(frozen=True, slots=True)
class TableTexts:
    mini: list[Article]
    children: list[Article]
    adult: list[Article]


def build_word_tables(data: Path, parser: Parser, out: Path) -> None:
    """Writes the vocabulary and the language models to `out`. The same input gives the same bytes."""
    texts = read_table_texts(data)
    mini, children = _sentences(texts.mini), _sentences(texts.children)
    # Both models see equally many words, so that their perplexities compare.
    adult = _even_sample(_sentences(texts.adult), _count_words(mini + children))
    levels = [list(_parse(sentences, parser)) for sentences in (mini, children, adult)]
    lemmas = [{lemma for sentence in level for lemma in sentence.lemmas} for level in levels]
    out.mkdir(parents=True, exist_ok=True)
    build_vocabulary(texts, lemmas, general_frequencies(), out)
    build_language_models(levels[0] + levels[1], levels[2], out)


def read_table_texts(data: Path) -> TableTexts:
    topics = [topic for topic in read_klexikon(data) if is_table_topic(topic.title)]
    lexica = [topic for topic in read_lexica(data) if is_table_topic(topic.title)]
    seen = {normalise_topic(topic.title) for topic in topics}
    return TableTexts(
        [topic.article(0) for topic in lexica],
        [topic.children for topic in topics]
        + [topic.article(1) for topic in lexica if normalise_topic(topic.title) not in seen],
        [topic.adult for topic in topics],
    )


def general_frequencies() -> dict[str, float]:
    """wordfreq's German list, by key."""
    frequencies: dict[str, float] = defaultdict(float)
    for word, frequency in wordfreq.get_frequency_dict("de", "large").items():
        if key := key_of(word):
            frequencies[key] += frequency
    return frequencies


def _sentences(articles: Iterable[Article]) -> list[str]:
    return [sentence for article in articles for paragraph in article for sentence in paragraph]


def _count_words(sentences: Iterable[str]) -> int:
    return sum(sentence.count(" ") + 1 for sentence in sentences)


def _even_sample(sentences: Sequence[str], words: int) -> list[str]:
    wanted = min(len(sentences), len(sentences) * words // _count_words(sentences))
    return [sentences[number * len(sentences) // wanted] for number in range(wanted)]


def _parse(texts: Sequence[str], parser: Parser) -> Iterator[TaggedSentence]:
    for start in range(0, len(texts), _PARSE_BATCH):
        yield from map(tagged, parser.parse(texts[start : start + _PARSE_BATCH]))


class _Counts:
    """Word forms by key, counted without a parser."""

    def __init__(self, articles: Iterable[Article]) -> None:
        self.words: Counter[str] = Counter()
        self.articles: Counter[str] = Counter()
        self.hyphenated: Counter[str] = Counter()
        # These three leave out the first word of a sentence, whose capital says nothing.
        self.capitalised: Counter[str] = Counter()
        self.lower_case: Counter[str] = Counter()
        self.after_article: Counter[str] = Counter()
        for article in articles:
            keys = [key for sentence in _sentences([article]) for key in self._read(sentence)]
            self.words.update(keys)
            self.articles.update(set(keys))

    def _read(self, sentence: str) -> Iterator[str]:
        previous = ""
        for form in _WORD.findall(sentence):
            if key := base_keys(form)[0]:
                yield key
                if "-" in form:
                    self.hyphenated[key] += 1
                if previous and form[0].islower():
                    self.lower_case[key] += 1
                elif previous and not form.isupper():
                    self.capitalised[key] += 1
                    if _ARTICLE.fullmatch(previous):
                        self.after_article[key] += 1
            previous = key or form


def build_vocabulary(
    texts: TableTexts, lemmas: Sequence[set[str]], frequencies: Mapping[str, float], out: Path
) -> None:
    """`lemmas` holds those of MiniKlexikon, of Klexikon and of Wikipedia."""
    mini, children, adult = _Counts(texts.mini), _Counts(texts.mini + texts.children), _Counts(texts.adult)
    zipf = _zipf_values(frequencies, children, adult)
    keys = sorted(zipf)
    roles = roles_of(
        zipf,
        children.capitalised + adult.capitalised,
        children.lower_case + adult.lower_case,
        children.after_article + adult.after_article,
    )
    compounds = CompoundTable(zipf, roles)

    levels: dict[str, int] = {}
    for level, counts, seen in reversed(
        list(zip(EASIEST_LEVELS, (mini, children, adult), lemmas, strict=False))
    ):
        levels |= dict.fromkeys(counts.words.keys() | seen, level)
    ranked = sorted(keys, key=lambda key: -zipf[key])[: RANK_BANDS[-1]]
    bands = {key: int(np.searchsorted(RANK_BANDS, rank, side="right")) for rank, key in enumerate(ranked)}
    neighbours, neighbour_zipf = _neighbourhoods(zipf)

    def column(values: Mapping[str, int], kind: type[np.integer[Any]], missing: int = 0) -> NDArray[Any]:
        return np.array([missing, *(values.get(key, missing) for key in keys)], dtype=kind)

    np.savez_compressed(
        out / VOCABULARY_FILE,
        keys=np.frombuffer("\n".join(["", *keys]).encode(), dtype=np.uint8),
        zipf=column(zipf, np.uint16, UNKNOWN_ZIPF),
        roles=column({key: compounds.role(key) for key in keys}, np.uint8),
        cuts=column(compounds.cuts, np.uint64),
        children_count=column(children.words, np.uint32),
        adult_count=column(adult.words, np.uint32),
        children_articles=column(children.articles, np.uint16),
        adult_articles=column(adult.articles, np.uint16),
        neighbours=column(neighbours, np.uint16, 1),
        neighbour_zipf=column(neighbour_zipf, np.uint16, UNKNOWN_ZIPF),
        rank_band=column(bands, np.uint8, len(RANK_BANDS)),
        level=column(levels, np.uint8, EASIEST_LEVELS[-1]),
        words=np.array([children.words.total(), adult.words.total()], dtype=np.int64),
        articles=np.array([len(texts.mini) + len(texts.children), len(texts.adult)], dtype=np.int64),
    )


def _hundredths(frequency: float) -> int:
    return max(UNKNOWN_ZIPF, round(100 * (math.log10(frequency) + 9))) if frequency else UNKNOWN_ZIPF


def _zipf_values(frequencies: Mapping[str, float], children: _Counts, adult: _Counts) -> dict[str, int]:
    lowest = 10 ** (_LOWEST_LISTED_ZIPF - 9)
    keys = {key for key, frequency in frequencies.items() if frequency >= lowest}
    keys |= children.words.keys() | {
        key for key, count in adult.words.items() if count > 1 or key in frequencies
    }
    zipf = {key: _hundredths(frequencies.get(key, 0)) for key in sorted(keys)}
    # wordfreq cuts words at hyphens, so it knows nothing of 'Baden-Württemberg' or 'US-Präsident'. Such a
    # word has the frequency of its articles, which one article on the subject cannot inflate.
    total = adult.words.total()
    for key, count in adult.hyphenated.items():
        if adult.articles[key] > 1 and 2 * count > adult.words[key]:
            zipf[key] = max(zipf[key], _hundredths(adult.articles[key] / total))
    return zipf


def _neighbourhoods(zipf: Mapping[str, int]) -> tuple[dict[str, int], dict[str, int]]:
    """The number and the joint frequency of the words with the same first three letters and length."""
    groups = defaultdict(list)
    for key in zipf:
        groups[key[:3], len(key)].append(key)
    number: dict[str, int] = {}
    joint: dict[str, int] = {}
    for keys in groups.values():
        number |= dict.fromkeys(keys, len(keys))
        joint |= dict.fromkeys(keys, _hundredths(math.fsum(10 ** (zipf[key] / 100 - 9) for key in keys)))
    return number, joint
