"""How well syllables and compounds are counted: python -m benchmarks.word_counts --data DIR

Rules and settings were chosen on the odd lines of each list, so the even lines are the fair figure.
"""

import csv
from pathlib import Path

import click

from lesbar.corpora import data_option
from worker.german.syllables import count_syllables
from worker.german.word_table import word_table
from worker.training.compounds import measure_splits

_HALVES = {"odd lines": slice(0, None, 2), "even lines": slice(1, None, 2)}


@click.command()
@data_option
def main(data: Path) -> None:
    words = list(csv.reader((data / "syllables" / "_full_list.csv").read_text("utf-8").splitlines()))
    for name, lines in _HALVES.items():
        matches = [count_syllables(word) == divided.count("|") + 1 for word, divided in words[lines]]
        splits = measure_splits(data, word_table().parts, lines)
        click.echo(
            f"{name}\n"
            f"  syllables right: {sum(matches) / len(matches):.1%} of {len(matches):,} words\n"
            f"  split: {splits.found:.1%} of {splits.compounds:,} compounds\n"
            f"  cut at the head: {splits.head_cut:.1%} of them\n"
            f"  not cut at the affix: {splits.affix_kept:.1%} of {splits.derivations:,} derived nouns"
        )


if __name__ == "__main__":
    main()
