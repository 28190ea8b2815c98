"""`lesbar setup`: download what pip cannot install."""

import json

import click


@click.command("setup")
@click.option("--json", "as_json", is_flag=True, help="Print the paths as one JSON object.")
def command(as_json: bool) -> None:
    """Download the parser model and Redis, unless the settings name others. Prepare a quick start."""
    from shared import downloads
    from shared.settings import Settings
    from worker.features.language_model import language_models
    from worker.german.nouns import noun_table
    from worker.german.word_table import word_table
    from worker.parse.spacy.network.model import is_known_model
    from worker.parse.spacy.network.stored import StoredModel
    from worker.segment.common_words import common_words

    settings = Settings()
    model = downloads.parser_model(settings)
    if is_known_model(model):
        # Derived now, since the cache may be read-only later, as in a container.
        StoredModel(model)
        language_models()
        noun_table()
        word_table()
        common_words()
    paths = {
        "parser_model": str(model),
        "redis_server": None if settings.redis_url else str(downloads.redis_server()),
    }
    if as_json:
        click.echo(json.dumps(paths))
    else:
        click.echo(f"Parser model: {paths['parser_model']}")
        click.echo(f"Redis server: {paths['redis_server'] or 'the one at LESBAR_REDIS_URL'}")
