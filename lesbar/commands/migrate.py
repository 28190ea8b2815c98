"""`lesbar migrate`: create or update the tables."""

import click


@click.command("migrate")
def command() -> None:
    """Create the database's tables, or bring them up to date."""
    from shared.settings import Settings
    from shared.storage.schema import migrate

    migrate(Settings())
    click.echo("The database is up to date.", err=True)
