"""Texts of the kinds that users send, with no sentence twice in one run."""

import html
import json
import random
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path

import click

from benchmarks import texts
from worker.segment.sentences import split_sentences
from worker.training.corpus import deplain_pairs
from worker.training.gsd import gold_sentences

_PASSAGES = Path(__file__).parents[2] / "worker" / "training" / "passages"
SENTENCES_A_PARAGRAPH = 6

# For an interface that reads running text. The speed of the analysis was tuned on none of these.
MIXED = ("essays", "Bible", "essays", "Bible", "stories")


class Supply:
    def __init__(self, data: Path) -> None:
        self._seen: set[str] = set()
        pairs = deplain_pairs(data)
        sources: dict[str, Iterable[str]] = {
            "essays": _texts_in(data / "merlin" / "texts.jsonl"),
            "Bible": [
                text for pair in pairs if pair.kind == "bible" for text in (pair.original, pair.simplified)
            ],
            "news": [*_passages("news"), " ".join(sentence.text for sentence in gold_sentences(data))],
            "official": _passages("official", "technical"),
            "dialogue": _passages("dialogue", "scene"),
            "stories": _passages("story", "reader", "letter", "chapter"),
            "lessons": _passages("lesson", "task"),
            # The one kind that was tuned on, and the only one that fills a book or a whole course.
            "encyclopedia": (text for page in texts.all_pages(data, 300) for text in page.split("\n\n")),
        }
        self._paragraphs = {kind: self._unseen(found) for kind, found in sources.items()}
        self._turns = count()

    def paragraphs(self, words: int, *kinds: str) -> list[str]:
        """Of the kinds in turn, until they hold that many words."""
        taken, kinds = [], kinds or MIXED
        while words > 0:
            kind = kinds[next(self._turns) % len(kinds)]
            if (paragraph := next(self._paragraphs[kind], None)) is None:
                raise click.ClickException(f"The corpora hold too little of the kind {kind!r}.")
            taken.append(paragraph)
            words -= len(paragraph.split())
        return taken

    def text(self, words: int, *kinds: str) -> str:
        return "\n\n".join(self.paragraphs(words, *kinds))

    def book(self, characters: int) -> str:
        return self.text(characters // 6, "encyclopedia")[:characters]

    def worksheet(self, words: int) -> str:
        """As HTML: headings, and by turns a list with gaps, a table of words, a text and answer options."""
        parts = []
        for number, paragraph in enumerate(self.paragraphs(words, "lessons")):
            rows = [html.escape(paragraph[start:end]).split() for start, end in split_sentences(paragraph)]
            parts.append(f"<h2>Aufgabe {number + 1}</h2>{_exercise(number, rows)}")
        return "".join(parts)

    def _unseen(self, found: Iterable[str]) -> Iterator[str]:
        """Paragraphs of a few sentences, which keep their line breaks."""
        for text in found:
            kept = []
            for line in text.splitlines():
                for start, end in split_sentences(line):
                    if (sentence := line[start:end]) not in self._seen:
                        self._seen.add(sentence)
                        kept.append(sentence + (" " if line[end:].strip() else "\n"))
            for first in range(0, len(kept), SENTENCES_A_PARAGRAPH):
                yield "".join(kept[first : first + SENTENCES_A_PARAGRAPH]).strip()


def _texts_in(*paths: Path) -> list[str]:
    """Shuffled, since the files are in the order of their levels."""
    found = [json.loads(line)["text"] for path in paths for line in path.read_text("utf-8").splitlines()]
    random.Random(0).shuffle(found)
    return found


def _passages(*kinds: str) -> list[str]:
    return _texts_in(*(_PASSAGES / f"{kind}.jsonl" for kind in kinds))


def _exercise(number: int, rows: list[list[str]]) -> str:
    def tagged(tag: str, items: Iterable[str]) -> str:
        return "".join(f"<{tag}>{item}</{tag}>" for item in items)

    match number % 4:
        case 0:
            gapped = (" ".join([row[0], "________", *row[2:]]) for row in rows)
            return f"<ol>{tagged('li', gapped)}</ol>"
        case 1:
            cells = (tagged("td", [row[0], " ".join(row[1:3]), " ".join(row[3:])]) for row in rows)
            return f"<table>{tagged('tr', cells)}</table>"
        case 2:
            return tagged("p", [" ".join(word for row in rows for word in row)])
        case _:
            return tagged("p", (f"☐ {' '.join(row)}" for row in rows))
