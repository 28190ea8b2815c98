"""`lesbar rescore`: apply the installed model to stored texts."""

from contextlib import closing

import click


@click.command("rescore")
@click.option("--tenant", help="Only this tenant's documents.")
@click.option("--course", help="Only this course's documents.")
@click.option("--current-only", is_flag=True, help="Leave out earlier versions.")
def command(tenant: str | None, course: str | None, current_only: bool) -> None:
    """Queue each stored version that the installed model has not scored. Old results are kept."""
    from shared.queue import QueueClient
    from shared.settings import Settings
    from shared.storage.rescoring import rescore
    from shared.storage.results import current_analyzer
    from shared.storage.schema import open_database
    from shared.storage.tenants import require_tenant

    settings = Settings()
    analyzer = current_analyzer(settings)
    queued = sent = 0
    with open_database(settings) as database, closing(QueueClient(settings)) as queue:
        with database.read() as connection:
            tenant_id = None if tenant is None else require_tenant(connection, tenant)
        for messages in rescore(
            database, analyzer, tenant_id=tenant_id, course_id=course, current_only=current_only
        ):
            queued += len(messages)
            sent += queue.send(messages, behind=sent)
    click.echo(f"Queued {queued} version{'' if queued == 1 else 's'} for {analyzer}.")
    if sent < queued:
        click.echo("Redis did not answer. The jobs are stored, and start once the service runs.", err=True)
