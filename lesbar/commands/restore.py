"""`lesbar restore`: load a backup."""

from typing import IO

import click


@click.command("restore")
@click.argument("file", type=click.File("rb"))
def command(file: IO[bytes]) -> None:
    """Load a backup, or with - standard input, into an empty SQLite or PostgreSQL database."""
    from lesbar.backups import restore_backup
    from shared.settings import Settings

    click.echo(f"Restored {restore_backup(Settings(), file):,} rows.", err=True)
