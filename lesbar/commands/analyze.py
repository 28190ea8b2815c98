"""`lesbar analyze`: the analysis without the service."""

import sys
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from lesbar.threads import use_one_thread
from shared.report.phrases import Language
from shared.result import LEVELS, Level, Result
from shared.target import Target, set_target

if TYPE_CHECKING:
    from lesbar.analyzing.running import Failure

Rendered = TypeVar("Rendered")


@click.command("analyze")
@click.argument(
    "paths", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path, allow_dash=True)
)
@click.option(
    "--format",
    "output",
    type=click.Choice(["table", "json", "csv", "html", "docx", "words"]),
    default="table",
)
@click.option("--features", is_flag=True, help="Add every feature of the catalogue (json and csv).")
@click.option("--target-level", type=click.Choice(LEVELS, case_sensitive=False), help="Mark the barriers.")
@click.option(
    "--profile",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="What the class knows: a profile as JSON, or a word list with --target-level.",
)
@click.option("--gaps", metavar="CODE", help="docx: add a gap exercise for this pattern.")
@click.option(
    "--language",
    type=click.Choice(["de", "en"]),
    default="de",
    help="Of the report, the handout and the word list.",
)
@click.option("--jobs", type=click.IntRange(min=1), default=1, help="Processes to use.")
def command(
    paths: tuple[Path, ...],
    output: str,
    features: bool,
    target_level: Level | None,
    profile: Path | None,
    gaps: str | None,
    language: Language,
    jobs: int,
) -> None:
    """Score documents, folders and course archives; - reads standard input.

    A file that cannot be read is listed at the end, and the exit status is then 1.
    """
    if features and output not in ("json", "csv"):
        raise click.UsageError("--features needs --format json or --format csv.")
    if gaps and output != "docx":
        raise click.UsageError("--gaps needs --format docx.")
    if output == "docx" and sys.stdout.isatty():
        raise click.UsageError("A handout is a Word file. Add `> handout.docx` to save it.")
    use_one_thread()
    from lesbar.analyzing import records
    from lesbar.analyzing.progress import inputs_with_progress
    from lesbar.analyzing.running import Analysis, Failure, run

    target = Target(target_level) if target_level else None
    if profile is not None:
        from lesbar.analyzing.profiles import read_profile

        target = read_profile(profile, target_level)
    failures: list[Failure] = []

    def results(render: Callable[[str, Result], Rendered]) -> Iterator[Rendered]:
        with inputs_with_progress(paths) as inputs:
            for outcome in run(Analysis(render, target, features), inputs, jobs):
                if isinstance(outcome, Failure):
                    failures.append(outcome)
                else:
                    yield outcome

    if output == "json":
        for line in results(records.json_line):
            _write(line)
    elif output == "csv":
        rows = records.CsvRows(_feature_names() if features else [])
        _write(rows.header())
        for lines in results(rows):
            _write(lines)
    elif output == "html":
        from shared.report.render import render_report

        if named := list(results(_named)):
            for piece in render_report(named, language):
                _write(piece)
    elif output in ("docx", "words"):
        from shared.handout.glossary import default_level, word_list_csv
        from shared.handout.worksheet import worksheet

        if len(named := list(islice(results(_named), 2))) > 1:
            raise click.UsageError(f"--format {output} takes one text.")
        for _, result in named:
            if target is None:
                set_target(result, default_level(result.summary))
            file = worksheet(result, gaps, language) if output == "docx" else word_list_csv(result, language)
            click.echo(file, nl=False)
    else:
        from rich.console import Console

        from lesbar.analyzing.terminal import describe

        for name, result in results(_named):
            Console().print(describe(name, result))
    _report(failures)


def _named(name: str, result: Result) -> tuple[str, Result]:
    return name, result


def _feature_names() -> list[str]:
    from worker.features.catalogue import BY_NAME

    return list(BY_NAME)


def _write(text: str) -> None:
    """As UTF-8, whatever the locale."""
    click.echo(text.encode(), nl=False)


def _report(failures: "list[Failure]") -> None:
    if failures:
        click.echo(f"{len(failures)} not analysed:", err=True)
        for failure in failures:
            click.echo(f"  {failure.name}: {failure.error.message} [{failure.error.code}]", err=True)
        sys.exit(1)
