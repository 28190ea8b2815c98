"""`lesbar lti`: the learning platforms that may open the workbench."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click
from pydantic import ValidationError

if TYPE_CHECKING:
    from api.lti.tool import ToolAddresses
    from shared.storage.database import Database

NOBODY = "nobody"

url_option = click.option(
    "--url", envvar="LESBAR_PUBLIC_URL", show_envvar=True, required=True, help="Lesbar's address."
)


@click.group("lti")
def command() -> None:
    """Register learning platforms for LTI 1.3."""


@command.command()
@click.argument("tenant")
@click.argument("platform_url")
@click.option(
    "--also", metavar="URL", multiple=True, help="Another host of its issuer or endpoints; may be repeated."
)
@url_option
def invite(tenant: str, platform_url: str, also: tuple[str, ...], url: str) -> None:
    """Print an address with which the platform at PLATFORM_URL can register itself for TENANT, once."""
    from api.lti import registration

    tool, origin = _tool(url), _origin(platform_url, "PLATFORM_URL")
    others = [_origin(address, "--also") for address in also]
    with _database() as database:
        token = database.write(registration.invite, tenant, origin, others)
    click.echo(f"{tool.register}?invitation={token}")


@command.command()
@url_option
def urls(url: str) -> None:
    """Print what a platform asks for when Lesbar is added by hand."""
    tool = _tool(url)
    click.echo(f"Tool URL:            {tool.launch}")
    click.echo(f"Initiate login URL:  {tool.login}")
    click.echo(f"Redirection URI:     {tool.launch}")
    click.echo(f"Public keyset:       {tool.jwks}")


@command.command()
@click.argument("tenant")
@click.option("--issuer", required=True, help="The platform's id, exactly as it shows it.")
@click.option("--client-id", required=True)
@click.option("--deployment-id", "deployment_ids", required=True, multiple=True, help="May be repeated.")
@click.option("--auth-url", required=True, help="Its authentication request URL.")
@click.option("--jwks-url", required=True, help="Its public keyset URL.")
@click.option(
    "--origin",
    "origins",
    multiple=True,
    help="A site that may frame Lesbar; may be repeated.  [default: the issuer]",
)
def register(tenant: str, origins: tuple[str, ...], **details: str) -> None:
    """Register a platform for TENANT, or change its details, and print its id."""
    from api.lti.platforms import register_by_hand

    with _database() as database:
        click.echo(
            database.write(register_by_hand, tenant, {**details, "origins": origins or [details["issuer"]]})
        )


@command.command()
@click.argument("platform_id")
@click.argument("deployment_id")
@click.option("--tenant", help="The school that the deployment belongs to.  [default: the platform's]")
@click.option("--origin", "origins", multiple=True, help="That school's site; may be repeated.")
def allow(platform_id: str, deployment_id: str, tenant: str | None, origins: tuple[str, ...]) -> None:
    """Accept launches from another deployment, and print the id of the platform that takes them."""
    from api.lti.platforms import allow_deployment

    sites = [_origin(address, "--origin") for address in origins]
    with _database() as database:
        click.echo(database.write(allow_deployment, platform_id, deployment_id, tenant, sites))


@command.command("may-erase")
@click.argument("platform_id")
@click.argument("roles", nargs=-1, required=True)
def may_erase(platform_id: str, roles: tuple[str, ...]) -> None:
    """Set the roles whose launch may delete a course's texts for good.

    ROLES are Administrator, Instructor, ContentDeveloper and TeachingAssistant, or nobody, as at first.
    Moodle sends Instructor for non-editing teachers too.
    """
    from api.lti.platforms import set_erasing_roles
    from api.lti.roles import ROLES

    roles = () if roles == (NOBODY,) else roles
    if not set(roles) <= set(ROLES):
        raise click.BadParameter(f"Name some of {', '.join(ROLES)}, or {NOBODY} alone.", param_hint="ROLES")
    with _database() as database:
        database.write(set_erasing_roles, platform_id, roles)


@command.command("list")
def list_() -> None:
    """Print each platform's id, tenant, issuer, client id, deployment ids and the roles that may erase."""
    from api.lti.platforms import list_platforms

    with _database() as database, database.read() as connection:
        for tenant, platform in list_platforms(connection):
            lists = ",".join(platform.deployment_ids), ",".join(platform.erasing_roles) or NOBODY
            click.echo("\t".join((platform.id, tenant, platform.issuer, platform.client_id, *lists)))


@command.command()
@click.argument("platform_id")
def remove(platform_id: str) -> None:
    """Remove a platform and end its teachers' sign-ins. Its tenant's texts stay."""
    from api.lti.platforms import remove_platform

    with _database() as database:
        database.write(remove_platform, platform_id)


@contextmanager
def _database() -> Iterator["Database"]:
    from shared.settings import Settings
    from shared.storage.schema import open_database

    with open_database(Settings()) as database:
        try:
            yield database
        except ValidationError as error:
            fault = error.errors()[0]
            option = str(fault["loc"][0]).removesuffix("s").replace("_", "-")
            raise click.BadParameter(fault["msg"].removeprefix("Value error, "), param_hint=option) from None


def _origin(address: str, name: str) -> str:
    from api.lti.addresses import origin_of

    try:
        return origin_of(address)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint=name) from None


def _tool(url: str) -> "ToolAddresses":
    from api.lti.tool import ToolAddresses

    _origin(url, "--url")
    return ToolAddresses.under(url)
