"""Results for programs: JSON lines and CSV."""

import csv
import io
import json
from typing import Any

from shared.report.layout import NewThings
from shared.report.lean import AnyWord
from shared.result import Formulas, GrammarEntry, Result
from shared.spreadsheet import as_text

_COLUMNS = (
    "source", "unit", "number", "start", "end", "text", "words", "syllables", "score", "low", "high",
    "p80", "max", "level", "p_adult", "fits", "barrier", "reasons", *Formulas.model_fields,
    "new_words", "new_grammar",
)  # fmt: skip


def json_line(name: str, result: Result) -> str:
    return f'{{"source":{json.dumps(name, ensure_ascii=False)},{result.model_dump_json()[1:]}\n'


def _listed(words: list[AnyWord], grammar: list[GrammarEntry]) -> dict[str, str]:
    lemmas = as_text("; ".join(entry.lemma for entry in words))
    return {"new_words": lemmas, "new_grammar": " ".join(entry.code for entry in grammar)}


class CsvRows:
    """A row for the document, then one for each sentence."""

    def __init__(self, feature_names: list[str]) -> None:
        # A count or formula that is also a feature has one column.
        self._columns = list(dict.fromkeys([*_COLUMNS, *feature_names]))

    def header(self) -> str:
        return self._written([{column: column for column in self._columns}])

    def __call__(self, name: str, result: Result) -> str:
        summary = result.summary
        document = summary.model_dump(include={"words", "syllables", "level", "p_adult", "fits"})
        if summary.score and summary.formulas:
            document |= {"score": summary.score.mean, "p80": summary.score.p80, "max": summary.score.max}
            document |= summary.formulas.model_dump() | (summary.features or {})
        new = NewThings(result)
        rows = [document | {"unit": "document"} | _listed(new.words, new.grammar)]
        for number, sentence in enumerate(result.sentences, 1):
            row = sentence.model_dump(
                include={"start", "end", "words", "syllables", "score", "level", "barrier"}
            )
            row |= _listed(new.words_in(sentence), new.grammar_in(sentence))
            row |= {"unit": "sentence", "number": number, "text": as_text(sentence.text)}
            row |= {"low": sentence.interval[0], "high": sentence.interval[1]}
            row["reasons"] = " ".join(reason.code for reason in sentence.reasons)
            rows.append(sentence.formulas.model_dump() | (sentence.features or {}) | row)
        return self._written([row | {"source": as_text(name)} for row in rows])

    def _written(self, rows: list[dict[str, Any]]) -> str:
        text = io.StringIO()
        csv.DictWriter(text, self._columns, lineterminator="\n").writerows(rows)
        return text.getvalue()
