"""`lesbar beat`: the periodic work."""

import click

from lesbar import parts


@click.command("beat")
def command() -> None:
    """Run the periodic work alone: lost jobs, webhooks and retention."""
    from celery.signals import setup_logging

    from shared.logs import configure_logging
    from shared.settings import Settings

    settings = Settings()
    parts.prepare_part(settings)
    setup_logging.connect(lambda **_: configure_logging(settings.log_level), weak=False)

    from worker.beat import run_beat

    run_beat()
