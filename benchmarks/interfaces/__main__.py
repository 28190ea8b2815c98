"""python -m benchmarks.interfaces --data DIR [PART]..."""

import tempfile
from pathlib import Path

import click

from benchmarks.interfaces.command_line import command_line
from benchmarks.interfaces.meter import HEADER
from benchmarks.interfaces.service import Interfaces
from benchmarks.interfaces.supply import Supply
from lesbar.corpora import data_option
from tests.support.service import Service

COMMAND_LINE = "cli"
SERVICE_PARTS = [name for name in vars(Interfaces) if not name.startswith("_")]


@click.command()
@data_option
@click.argument("parts", nargs=-1, type=click.Choice([COMMAND_LINE, *SERVICE_PARTS]))
def main(data: Path, parts: tuple[str, ...]) -> None:
    """Times each interface on a small input and one ten times as large; all parts unless some are named.

    Times are CPU time, summed over `lesbar serve` with SQLite, its Redis and one worker process a queue.
    Memory is the largest process's peak on the large input. A line that misses a goal ends in "over".
    """
    supply = Supply(data)
    click.echo(HEADER)
    if not parts or COMMAND_LINE in parts:
        click.echo(COMMAND_LINE)
        with tempfile.TemporaryDirectory() as bytecode:
            command_line(supply, bytecode)
    if chosen := [name for name in SERVICE_PARTS if not parts or name in parts]:
        with (
            tempfile.TemporaryDirectory() as home,
            Service(Path(home)) as service,
            service.client() as client,
        ):
            interfaces = Interfaces(service, client, supply)
            for name in chosen:
                click.echo(name)
                getattr(interfaces, name)()


if __name__ == "__main__":
    main()
