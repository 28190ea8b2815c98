"""How often German is skipped as another language, and another language scored as German.

python -m benchmarks.language --data DIR
"""

import csv
import importlib
import json
from collections.abc import Iterable
from pathlib import Path

import click

from lesbar.corpora import data_option
from worker.segment.language import Language, identify
from worker.segment.sentences import split_sentences

# spaCy ships a few example sentences for each.
LANGUAGES = "en fr es it pt nl pl tr ro sq hr sr cs sk hu sv da fi id vi ru uk bg el ar fa he hi ti zh ja ko"


def _german(data: Path) -> dict[str, list[str]]:
    with (data / "cefr-reading" / "texts.jsonl").open(encoding="utf-8") as lines:
        graded = [line for row in lines for line in json.loads(row)["text"].splitlines()]
    with (data / "textcomplexityde" / "ratings.csv").open(encoding="cp1252", newline="") as table:
        rated = [row["Sentence"] for row in csv.DictReader(table)]
    articles = sorted((data / "klexikon" / "validation" / "klexikon").glob("*.txt"))
    lines_for_children = [line for path in articles for line in path.read_text(encoding="utf-8").splitlines()]
    return {
        "TextComplexityDE": rated,
        "cefr-reading": [text[start:end] for text in graded for start, end in split_sentences(text)],
        "Klexikon validation": [line for line in lines_for_children if line.endswith((".", "!", "?"))],
    }


def _foreign() -> dict[str, list[str]]:
    examples = (importlib.import_module(f"spacy.lang.{code}.examples") for code in LANGUAGES.split())
    rows = (Path(__file__).parent / "foreign_sentences.txt").read_text(encoding="utf-8").splitlines()
    return {
        "spaCy's examples": [sentence for module in examples for sentence in module.sentences],
        "Short classroom sentences": [row for row in rows if not row.startswith("#")],
    }


def _report(name: str, sentences: Iterable[str], *, german: bool, show: bool) -> None:
    verdicts = [(sentence, (identify(sentence) is Language.OTHER) == german) for sentence in sentences]
    wrong = [sentence for sentence, is_wrong in verdicts if is_wrong]
    fault = "skipped" if german else "taken for German"
    print(f"{name}: {len(wrong)} of {len(verdicts):,} {fault} ({len(wrong) / len(verdicts):.2%})")
    for sentence in wrong if show else ():
        print("   ", sentence)


@click.command()
@data_option
@click.option("--show", is_flag=True, help="List the mistakes.")
def main(data: Path, show: bool) -> None:
    for name, sentences in _german(data).items():
        _report(name, sentences, german=True, show=show)
    for name, sentences in _foreign().items():
        _report(name, sentences, german=False, show=show)


if __name__ == "__main__":
    main()
