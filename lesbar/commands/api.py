"""`lesbar api`: the HTTP API and the web pages."""

import click

from lesbar import parts


@click.command("api")
@parts.host_option
@parts.port_option
@click.option("--fd", type=int, hidden=True, help="A socket that already listens, in place of host and port.")
def command(host: str, port: int, fd: int | None) -> None:
    """Run the HTTP API alone."""
    from lesbar.http_server import HttpServer
    from shared.settings import Settings

    settings = Settings()
    parts.prepare_part(settings)
    HttpServer(settings, parts.listen(host, port).detach() if fd is None else fd).run()
