"""The `gamefab` command. A subcommand's module is imported only when it is needed."""

from importlib import import_module

import click

COMMANDS = (
    "new",
    "check",
    "build",
    "preview",
    "made",
    "box",
    "cards",
    "nest",
    "calibrate",
    "odds",
    "playtest",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        return getattr(import_module(f"fabrication.cli.{cmd_name}"), cmd_name)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="gamefab", message="gamefab %(version)s")
def main() -> None:
    """Turn one description of a board game into laser files, print sheets and 3D trays."""
