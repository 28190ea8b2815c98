"""`lesbar worker`: the processes that analyse texts."""

from typing import Literal

import click

from lesbar import parts
from lesbar.supervisor import Supervisor
from lesbar.threads import use_one_thread


@click.command("worker")
@parts.concurrency_option
@click.option(
    "--queue",
    type=click.Choice(["interactive", "bulk"]),
    help="Run only this queue's pool, with --concurrency processes and no beat.",
)
@click.option("--no-beat", is_flag=True, help="Leave the periodic work to a separate `lesbar beat`.")
def command(concurrency: int, queue: Literal["interactive", "bulk"] | None, no_beat: bool) -> None:
    """Run the workers and beat, without the API."""
    use_one_thread()
    from shared.settings import Settings

    settings = Settings()
    parts.prepare_parser(settings)
    parts.prepare_part(settings)
    if queue is None:
        with Supervisor() as supervisor:
            supervisor.start(parts.worker_parts(concurrency, beat=not no_beat))
            supervisor.keep_running()
    else:
        from lesbar.pool import run_pool

        run_pool(queue, concurrency)
