"""The `lesbar` program: gathers the commands."""

import importlib
import pkgutil

import click

from lesbar import commands


class Commands(click.Group):
    """Each module of `lesbar.commands` holds the `command` of its name."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{commands.__name__}.{cmd_name}").command
        return command


@click.group(cls=Commands)
@click.version_option(package_name="lesbar")
def main() -> None:
    """How hard a German text is for a learner, which sentences make it so, and why."""
