"""The shares of new words and of barriers that are usual at each level, for `shared.target.USUAL`."""

from collections import defaultdict

import click
import numpy as np

from shared.result import LEVELS
from shared.settings import Settings
from shared.target import USUAL, set_target
from worker.analysis import Analyzer
from worker.extract.blocks import Source
from worker.training.levels import own_passages


@click.command()
def main() -> None:
    """Judges each of our own passages for the level that Lesbar gives it, and prints the upper quartiles."""
    analyzer, shares = Analyzer(Settings()), defaultdict(list)
    for passage in own_passages():
        result = analyzer.analyze(Source(passage.text))
        set_target(result, (summary := result.summary).level)
        if summary.known is not None:
            shares[summary.level].append((1 - summary.known, len(summary.barriers) / summary.sentences))
    for level in LEVELS[:-1]:
        words, barriers = np.quantile(shares[level], 0.75, axis=0)
        measured = f"new words {words:.3f}, barriers {barriers:.2f}"
        click.echo(f"{level}: {len(shares[level])} texts, {measured}; in use: {USUAL[level]}")


if __name__ == "__main__":
    main()
