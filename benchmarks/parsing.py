"""The parse stage alone against stock spaCy, on one core, with cold caches and no text repeated."""

import gc
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import click

from benchmarks import texts
from lesbar.corpora import data_option
from lesbar.threads import use_one_thread
from shared.downloads import parser_model
from shared.settings import Settings
from worker.parse.parsers import load_parser
from worker.segment.sentences import split_sentences

_PAGES_A_TURN = 10


def _seconds(work: Callable[[Sequence[str]], object], pages: Sequence[str]) -> float:
    start = time.process_time()
    work(pages)
    return time.process_time() - start


@click.command()
@data_option
@click.option("--pages", "count", default=200, help="Pages of 300 words.")
def main(data: Path, count: int) -> None:
    use_one_thread()
    start = time.process_time()
    parser = load_parser(Settings())
    click.echo(f"Start-up: {time.process_time() - start:.1f} s")
    import spacy

    stock = spacy.load(parser_model(Settings()), exclude=["ner"])

    def page_by_page(pages: Sequence[str]) -> None:
        for page in pages:
            parser.parse([page[start:end] for start, end in split_sentences(page)])

    pages = texts.pages(data, count)
    # As in a worker. Else whoever sets off the collector pays for walking both models.
    gc.freeze()
    ours = theirs = 0.0
    # In turns, so that other load on the machine slows both alike.
    for first in range(0, count, _PAGES_A_TURN):
        turn = pages[first : first + _PAGES_A_TURN]
        ours += _seconds(page_by_page, turn)
        theirs += _seconds(lambda some: list(stock.pipe(some)), turn)
    words = sum(len(page.split()) for page in pages)
    click.echo(f"Lesbar, a page a call: {words / ours:,.0f} words a second")
    click.echo(f"Stock spaCy, {_PAGES_A_TURN} pages a call: {words / theirs:,.0f} words a second")
    click.echo(f"Ratio: {theirs / ours:.2f}")


if __name__ == "__main__":
    main()
