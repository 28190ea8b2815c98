"""Varied German texts for benchmarks, from the Klexikon corpus: children's articles and Wikipedia's."""

import random
from collections import deque
from collections.abc import Iterator
from itertools import islice
from pathlib import Path


def pages(data: Path, count: int, words: int = 300) -> list[str]:
    """`count` pages of about `words` words, the same in every run, with no sentence twice."""
    found = list(islice(all_pages(data, words), count))
    if len(found) < count:
        raise ValueError(f"{data / 'klexikon'} holds only {len(found)} pages of {words} words, not {count}")
    return found


def long_text(data: Path, characters: int) -> str:
    """Whole paragraphs from many articles, up to that length."""
    paragraphs: list[str] = []
    for page in all_pages(data, 300):
        for paragraph in page.split("\n\n"):
            characters -= len(paragraph) + 2
            if characters < -2:
                return "\n\n".join(paragraphs)
            paragraphs.append(paragraph)
    raise ValueError(f"{data / 'klexikon'} holds too little text")


def all_pages(data: Path, words: int) -> Iterator[str]:
    """A page from each article in turn, so that even a short run meets many topics and both sources."""
    paths = sorted((data / "klexikon").glob("*/*/*.txt"))
    random.Random(0).shuffle(paths)
    seen: set[str] = set()
    articles = deque(_article_pages(path, words, seen) for path in paths)
    while articles:
        article = articles.popleft()
        if page := next(article, None):
            yield page
            articles.append(article)


def _article_pages(path: Path, words: int, seen: set[str]) -> Iterator[str]:
    page, length = "", 0
    for line in path.read_text(encoding="utf-8").splitlines():
        if not line.strip():
            page = page.rstrip() + "\n\n"
        elif _is_sentence(line) and line not in seen:
            seen.add(line)
            page += line.strip() + " "
            length += len(line.split())
            # Half a sentence early, so that pages have the wanted length on average.
            if length >= words - 8:
                yield page.strip()
                page, length = "", 0


def _is_sentence(line: str) -> bool:
    """Not a heading, a list item or a formula."""
    return line.rstrip().endswith((".", "!", "?")) and not line.startswith(("=", "*")) and "\\" not in line
