"""Corpus texts, read as the service reads a submission."""

import csv
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from rich.console import Console
from rich.progress import track

from shared.result import Level
from worker.extract.blocks import Source
from worker.parse.sentence import ParsedSentence, Parser
from worker.reader import read

Item = TypeVar("Item")


@dataclass(frozen=True, slots=True)
class LevelledText:
    level: Level
    text: str
    kind: str = ""


@dataclass(frozen=True, slots=True)
class DocumentPair:
    kind: str
    original: str
    simplified: str


def levelled_texts(data: Path, corpus: str) -> list[LevelledText]:
    """Texts for learners with their publishers' levels. They serve as tests only."""
    with (data / corpus / "texts.jsonl").open(encoding="utf-8") as file:
        return [LevelledText(row["level"], row["text"]) for row in map(json.loads, file)]


def deplain_pairs(data: Path) -> list[DocumentPair]:
    """DEplain's web documents: Bible passages, and texts for learners."""
    with (data / "deplain" / "all.csv").open(encoding="utf-8", newline="") as file:
        return [
            DocumentPair(
                "bible" if "bible" in row["website"] else "learner", row["original"], row["simplification"]
            )
            for row in csv.DictReader(file)
        ]


def sentences_of(text: str, parser: Parser) -> list[ParsedSentence]:
    return [placed.sentence for placed in read(Source(text), parser).sentences]


def with_progress(items: Sequence[Item], doing: str) -> Iterable[Item]:
    console = Console(stderr=True)
    return track(items, doing, console=console, transient=True, disable=not console.is_terminal)


def parsed_in_batches(
    texts: Sequence[str], parser: Parser, size: int = 250
) -> Iterator[list[ParsedSentence]]:
    for start in with_progress(range(0, len(texts), size), "Parsing"):
        yield parser.parse(texts[start : start + size])
