"""`lesbar backup`: everything that the service has stored, in one file."""

import os
import sys
import tempfile
from pathlib import Path

import click


@click.command("backup")
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path))
def command(file: Path) -> None:
    """Write the database to a new FILE, or with - to standard output. The service may keep running."""
    from lesbar.backups import write_backup
    from shared.settings import Settings

    settings = Settings()
    if str(file) == "-":
        if sys.stdout.isatty():
            raise click.UsageError("A backup is binary. Name a file, or redirect the output.")
        rows = write_backup(settings, sys.stdout.buffer)
    elif file.exists():
        raise click.ClickException(f"{file} exists, and a backup overwrites nothing. Choose a new name.")
    else:
        try:
            # The file gets its name only once it is whole, and only this user may read it.
            with tempfile.TemporaryDirectory(dir=file.parent, prefix=".lesbar-backup-") as folder:
                partial = Path(folder, file.name)
                partial.touch(mode=0o600)
                with partial.open("wb") as output:
                    rows = write_backup(settings, output)
                    output.flush()
                    os.fsync(output.fileno())
                partial.rename(file)
        except OSError as error:
            raise click.ClickException(f"Cannot write {file}: {error.strerror}") from error
    click.echo(f"Backed up {rows:,} rows.", err=True)
