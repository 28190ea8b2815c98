"""The new words of a text, and the word list as CSV."""

from bisect import bisect_right
from typing import NamedTuple

from shared.handout.lines import NumberedText
from shared.report.lean import AnyResult, AnyWord
from shared.report.phrases import Language, Phrases
from shared.result import LEVELS, RANKS, Level, Summary
from shared.spreadsheet import as_text, excel_csv

_LONGEST_EXAMPLE = 300


class Gloss(NamedTuple):
    entry: AnyWord
    line: int | None

    @property
    def word(self) -> str:
        return self.entry.forms or self.entry.lemma


def default_level(summary: Summary) -> Level:
    """Without a target, the class is taken to be one level below the text."""
    return LEVELS[max(RANKS[summary.level or "B1"] - 1, 0)]


def glosses(result: AnyResult, text: NumberedText) -> list[Gloss]:
    """In the order of the text."""
    new = set(result.summary.new_words)
    return [
        Gloss(entry, next(filter(None, (text.number_at(start) for start, _ in entry.spans)), None))
        for entry in result.vocabulary
        if entry.lemma in new
    ]


def word_list_csv(result: AnyResult, language: Language = "de") -> bytes:
    """For a result with a target."""
    phrases = Phrases(language)
    rows: list[list[object]] = [
        [phrases(f"handout.{name}") for name in ("word", "meaning", "example", "level", "line_column")]
    ]
    starts = [sentence.start for sentence in result.sentences]
    for gloss in glosses(result, NumberedText(result)):
        places = ((start, bisect_right(starts, start) - 1) for start, _ in gloss.entry.spans)
        examples = (
            result.sentences[at].text for start, at in places if at >= 0 and start < result.sentences[at].end
        )
        example = " ".join(next((text for text in examples if len(text) <= _LONGEST_EXAMPLE), "").split())
        cells = (gloss.word, ", ".join(gloss.entry.easier), example, gloss.entry.level)
        rows.append([*map(as_text, cells), gloss.line or ""])
    return excel_csv(rows)
