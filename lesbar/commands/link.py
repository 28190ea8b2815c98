"""`lesbar link`: a link that signs a teacher in to the workbench."""

from datetime import timedelta

import click

LOCAL_URL = "http://127.0.0.1:8000"


@click.command("link")
@click.argument("tenant", default="default")
@click.option("--course", metavar="ID", help="The link sees only this course.")
@click.option("--read-only", is_flag=True, help="It can read and check drafts, but change nothing.")
@click.option("--days", type=click.IntRange(1, 366), default=7, show_default=True, help="How long it works.")
@click.option("--url", help=f"Lesbar's address.  [default: LESBAR_PUBLIC_URL, or {LOCAL_URL}]")
@click.option("--revoke", is_flag=True, help="End all the tenant's links and sign-ins instead.")
def command(
    tenant: str, course: str | None, read_only: bool, days: int, url: str | None, revoke: bool
) -> None:
    """Print a link that signs in to the workbench as TENANT."""
    from api.web.sessions import close_tenant_sessions, sign_in_link
    from shared.settings import Settings
    from shared.storage.schema import open_database

    if course == "":
        raise click.BadParameter("It is empty.", param_hint="--course")
    settings = Settings()
    if revoke:
        with open_database(settings) as database:
            click.echo(f"Sign-ins ended: {database.write(close_tenant_sessions, tenant)}", err=True)
    else:
        base_url = url or settings.public_url or LOCAL_URL
        click.echo(
            sign_in_link(settings, tenant, base_url, course, timedelta(days=days), read_only=read_only)
        )
