"""The `lesbar` program: gathers the commands, and words the errors that they share."""

import importlib
import pkgutil
from typing import Any

import click
from pydantic import ValidationError

from lesbar import commands
from shared.errors import InputError, SetupError


class Commands(click.Group):
    """Each module of `lesbar.commands` holds the `command` of its name, and is imported when that is run."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{commands.__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (InputError, SetupError) as error:
            raise click.ClickException(str(error)) from error
        except ValidationError as error:
            if not error.title.endswith("Settings"):
                raise
            # Without the value, which may hold a password.
            faults = (
                f"LESBAR_{'_'.join(map(str, fault['loc'])).upper()}: {fault['msg']}"
                for fault in error.errors()
            )
            raise click.ClickException("; ".join(faults)) from None


@click.group(cls=Commands)
@click.version_option(package_name="lesbar")
def main() -> None:
    """How hard a German text is for a learner, which sentences make it so, and why."""
