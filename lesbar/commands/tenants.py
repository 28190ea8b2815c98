"""`lesbar tenants`: listing, exporting and erasing them."""

from typing import BinaryIO

import click


@click.group("tenants")
def command() -> None:
    """List, export and erase tenants. `lesbar keys create` makes one."""


@command.command("list")
def list_() -> None:
    """List each tenant's id, name and date, separated by tabs. The log names tenants by id."""
    from shared.settings import Settings
    from shared.storage.schema import open_database
    from shared.storage.tenants import list_tenants

    with open_database(Settings()) as database, database.read() as connection:
        for tenant in list_tenants(connection):
            click.echo(f"{tenant.id}\t{tenant.name}\t{tenant.created_at:%Y-%m-%d}")


@command.command()
@click.argument("tenant")
@click.option(
    "--output", "-o", type=click.File("wb"), default="-", help="A file in place of standard output."
)
def export(tenant: str, output: BinaryIO) -> None:
    """Write all of TENANT's data as one JSON object a line."""
    from shared.settings import Settings
    from shared.storage.export import export_tenant
    from shared.storage.schema import open_database
    from shared.storage.scope import Scope
    from shared.storage.tenants import require_tenant

    with open_database(Settings()) as database:
        with database.read() as connection:
            scope = Scope(require_tenant(connection, tenant))
        for piece in export_tenant(database, scope):
            output.write(piece)


@command.command()
@click.argument("tenant")
@click.confirmation_option(prompt="Erase this tenant's keys, documents and results for good?")
def erase(tenant: str) -> None:
    """Erase TENANT and all of its data."""
    from shared.refusals import Refusal
    from shared.settings import Settings
    from shared.storage.erasure import erase_tenant
    from shared.storage.schema import open_database
    from shared.storage.scope import Scope
    from shared.storage.scrubbing import scrub
    from shared.storage.tenants import find_tenant

    with open_database(Settings()) as database:
        with database.read() as connection:
            tenant_id = find_tenant(connection, tenant)
        try:
            if tenant_id is not None:
                erase_tenant(database, Scope(tenant_id))
            scrub(database, whatever_the_size=True)
        except Refusal as refusal:
            raise click.ClickException(refusal.message) from None
    click.echo(
        "There is no such tenant, so nothing was erased." if tenant_id is None else "Erased.", err=True
    )
