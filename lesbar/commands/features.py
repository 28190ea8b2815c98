"""`lesbar features`: the catalogue."""

import click


@click.command()
@click.option(
    "--format", "style", type=click.Choice(["markdown", "json"]), default="markdown", show_default=True
)
def command(style: str) -> None:
    """List every feature with its domain, definition and source."""
    from worker.features.catalogue import FEATURES
    from worker.features.listing import as_json, as_markdown

    click.echo(as_json(FEATURES) if style == "json" else as_markdown(FEATURES))
