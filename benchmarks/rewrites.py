"""What rewrites cost, and a sample of them to read."""

import json
import random
import time
from pathlib import Path
from typing import Any
from unittest.mock import patch

import click

from benchmarks import texts
from lesbar.corpora import data_option
from lesbar.threads import use_one_thread
from shared.settings import Settings
from worker.extract.blocks import Source
from worker.segment.sentences import split_sentences

_PASSAGES = Path(__file__).parent.parent / "worker" / "training" / "passages"


@click.group()
def main() -> None:
    use_one_thread()


@main.command()
@data_option
def cost(data: Path) -> None:
    """The time for rewrites, as a share of the rest of the same analyses."""
    from worker.analysis import Analyzer
    from worker.group import Group

    analyzer, spent = Analyzer(Settings()), []
    rewrite = Group._rewrite

    def timed(*arguments: Any) -> None:
        start = time.process_time()
        rewrite(*arguments)
        spent.append(time.process_time() - start)

    for name, sources in (("Page", texts.pages(data, 200)), ("Book", [texts.long_text(data, 500_000)])):
        spent.clear()
        start = time.process_time()
        with patch.object(Group, "_rewrite", timed):
            offered = sum(
                bool(each.rewrites) for text in sources for each in analyzer.analyze(Source(text)).sentences
            )
        share = sum(spent) / (time.process_time() - start - sum(spent))
        click.echo(
            f"{name}: {share:.1%} more, {sum(spent) / len(sources) * 1000:.0f} ms; "
            f"{offered / len(sources):.1f} sentences with offers"
        )


def _sentences(paragraphs: list[str]) -> list[str]:
    lines = (line for paragraph in paragraphs for line in paragraph.splitlines())
    return [line[start:end] for line in lines for start, end in split_sentences(line)]


def _passages(kind: str) -> list[str]:
    return [
        json.loads(line)["text"] for line in (_PASSAGES / f"{kind}.jsonl").read_text("utf-8").splitlines()
    ]


@main.command()
@data_option
@click.option("--seed", default=1)
@click.option("--without", multiple=True, type=Path, help="An earlier sample, whose sentences are left out.")
def sample(data: Path, seed: int, without: tuple[Path, ...]) -> None:
    """200 random barriers with their offers. Each sentence is analysed alone, for A2 and B1 in turns."""
    from worker.analysis import Analyzer

    treebank = (data / "ud-gsd" / "de_gsd-ud-dev.conllu").read_text("utf-8").splitlines()
    articles = json.loads((data / "lexica" / "wiki_corpus.txt").read_text("utf-8"))["wiki"]
    sources = {
        "news": _sentences(_passages("news")),
        "official": _sentences(_passages("official")),
        "gsd": [line.removeprefix("# text = ") for line in treebank if line.startswith("# text = ")],
        "wikipedia": _sentences([article["text"].replace("<eop>", "\n") for article in articles]),
    }
    analyzer, chance = Analyzer(Settings()), random.Random(seed)
    seen = {json.loads(line)[3] for file in without for line in file.read_text("utf-8").splitlines()}
    for name, sentences in sources.items():
        chance.shuffle(sentences)
        barriers = 0
        while barriers < 50:
            result = analyzer.analyze(Source(sentences.pop()), target_level="B1" if barriers % 2 else "A2")
            if (
                len(result.sentences) == 1
                and (sentence := result.sentences[0]).barrier
                and sentence.text not in seen
            ):
                barriers += 1
                offers = [[each.code, each.level, each.text] for each in sentence.rewrites]
                row = [name, result.summary.target_level, sentence.level, sentence.text, offers]
                click.echo(json.dumps(row, ensure_ascii=False))


if __name__ == "__main__":
    main()
