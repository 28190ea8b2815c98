"""The progress bar over a command line's files."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from lesbar.analyzing.inputs import Input, files_in, inputs_in


@contextmanager
def inputs_with_progress(paths: Sequence[Path]) -> Iterator[Iterator[Input]]:
    files = files_in(paths)
    # Results that scroll by in the terminal show the progress themselves, and would tear the bar.
    if not sys.stderr.isatty() or sys.stdout.isatty():
        yield (item for file in files for item in inputs_in(file))
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        yield (item for file in progress.track(files, description="Analysing") for item in inputs_in(file))
