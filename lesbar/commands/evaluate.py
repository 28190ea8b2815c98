"""`lesbar evaluate`: the papers' experiments and our own."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from lesbar.corpora import data_option, training_errors

if TYPE_CHECKING:
    from worker.training.report import Report


@click.command("evaluate")
@click.argument(
    "experiment", type=click.Choice(["sentences", "documents", "profiles", "levels", "words", "components"])
)
@data_option
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON in place of the tables.")
@click.option("--learners", is_flag=True, help="sentences: compare the 2022 paper's six kinds of learner.")
@click.option(
    "--seeds", type=click.IntRange(min=1), default=5, help="sentences: how often to shuffle the folds."
)
@click.option(
    "--heatmap",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    default="profiles.png",
    show_default=True,
    help="profiles: where to write the picture.",
)
def command(experiment: str, data: Path, as_json: bool, learners: bool, seeds: int, heatmap: Path) -> None:
    """Rerun an experiment and print its tables beside the published values."""
    with training_errors():
        report = _run(experiment, data, learners, seeds, heatmap)
    if as_json:
        click.echo(json.dumps(report.figures, indent=1))
    else:
        click.echo("\n\n".join(table.markdown() for table in report.tables))
    if experiment == "profiles":
        click.echo(f"The heatmap is in {heatmap}.", err=True)


def _run(experiment: str, data: Path, compare_learners: bool, seeds: int, heatmap: Path) -> "Report":
    from shared.settings import Settings
    from worker.parse.parsers import load_parser
    from worker.training import (
        components,
        documents,
        learners,
        level_evaluation,
        profiles,
        sentences,
        word_evaluation,
    )

    if experiment == "components":
        return components.evaluate_components(data, Settings())
    parser = load_parser(Settings())
    if experiment == "documents":
        return documents.evaluate_documents(data, parser)
    if experiment == "profiles":
        return profiles.evaluate_profiles(data, parser, heatmap)
    if experiment == "levels":
        return level_evaluation.evaluate_levels(data, parser)
    if experiment == "words":
        return word_evaluation.evaluate_words(data, parser)
    if compare_learners:
        return learners.evaluate_learners(data, parser)
    return sentences.evaluate_sentences(data, parser, seeds)
