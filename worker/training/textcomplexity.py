"""TextComplexityDE (Naderi et al. 2019): sentences rated by learners, and simplifications of some."""

import csv
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

import openpyxl

FOLDER = "textcomplexityde"
_FOOTNOTE_MARK = re.compile(r"\[\d+\]")
_DEGREES = {"Etwas einfacher": "slight", "Deutlich einfacher": "strong"}


@dataclass(frozen=True, slots=True)
class RatedSentence:
    id: int
    article: str
    text: str
    # Mean opinion scores from 1 to 7. Complexity is the 2022 paper's MOS-R.
    complexity: float
    lexical_difficulty: float
    votes: int


@dataclass(frozen=True, slots=True)
class Simplification:
    original_id: int
    text: str
    degree: str


def rated_sentences(data: Path) -> list[RatedSentence]:
    # ratings.csv has lost full stops and non-Latin letters, so the text comes from the workbook.
    workbook = openpyxl.load_workbook(data / FOLDER / "TextComplexityDE19.xlsx")
    texts = {row[1]: str(row[2]) for row in workbook["Sentences"].iter_rows(min_row=2, values_only=True)}
    return [
        RatedSentence(
            id=int(row["ID"]),
            article=row["Article"],
            text=_clean(texts[int(row["ID"])]),
            complexity=float(row["MOS_Complexity"]),
            lexical_difficulty=float(row["MOS_Lexical_difficulty"]),
            votes=int(row["Votes_Complexity"]),
        )
        for row in _rows(data / FOLDER / "ratings.csv")
    ]


def simplifications(data: Path) -> list[Simplification]:
    """All but the one whose writer could not simplify the sentence."""
    return [
        Simplification(int(row["Sentence_Id"]), _clean(row["Simplification"]), _DEGREES[row["Rating"]])
        for row in _rows(data / FOLDER / "parallel_corpus.csv")
        if row["Rating"] in _DEGREES
    ]


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="cp1252", newline="") as file:
        return list(csv.DictReader(file))


def _clean(text: str) -> str:
    return " ".join(_FOOTNOTE_MARK.sub("", unicodedata.normalize("NFC", text)).replace("\xad", "").split())
