"""`lesbar keys`: API keys."""

import click

MAX_TENANT_NAME = 200


@click.group("keys")
def command() -> None:
    """Create, list and revoke API keys."""


@command.command()
@click.argument("tenant")
def create(tenant: str) -> None:
    """Print a new key for TENANT, which is made if it is new. The key cannot be shown again."""
    from shared.settings import Settings
    from shared.storage.schema import open_database
    from shared.storage.tenants import create_key

    if not tenant.strip() or not tenant.isprintable() or len(tenant) > MAX_TENANT_NAME:
        raise click.BadParameter(f"give 1 to {MAX_TENANT_NAME} printable characters", param_hint="TENANT")
    with open_database(Settings()) as database:
        click.echo(database.write(create_key, tenant))


@command.command("list")
@click.argument("tenant", required=False)
def list_(tenant: str | None) -> None:
    """List each key's id, tenant, date and state, separated by tabs."""
    from shared.settings import Settings
    from shared.storage.schema import open_database
    from shared.storage.tenants import list_keys

    with open_database(Settings()) as database, database.read() as connection:
        for key in list_keys(connection, tenant):
            state = "revoked" if key.revoked_at else "active"
            click.echo(f"{key.id}\t{key.tenant}\t{key.created_at:%Y-%m-%d}\t{state}")


@command.command()
@click.argument("key")
def revoke(key: str) -> None:
    """Revoke KEY, given by its id or in full. It stops working at once."""
    from shared.settings import Settings
    from shared.storage.schema import open_database
    from shared.storage.tenants import revoke_key

    with open_database(Settings()) as database:
        if not database.write(revoke_key, key):
            raise click.ClickException("There is no such key. `lesbar keys list` shows the ids.")
    click.echo("Revoked.", err=True)
