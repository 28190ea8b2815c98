"""`lesbar beat`: the periodic work."""

from functools import partial
from typing import Any

import click

from lesbar import parts


@click.command("beat")
def command() -> None:
    """Run the periodic work alone: lost jobs, webhooks and retention."""
    from celery import signals

    from shared.pulse import PULSE_SECONDS, pulse
    from shared.settings import Settings
    from worker.service.beat import run_beat

    settings = Settings()
    parts.prepare_part(settings)

    def schedule_pulse(sender: Any, **_: object) -> None:
        pulse(settings, "beat")
        chore = partial(pulse, settings, "beat")
        sender.scheduler.add(name="pulse", task="pulse", schedule=PULSE_SECONDS, args=[chore])

    signals.beat_init.connect(schedule_pulse)
    run_beat(settings)
