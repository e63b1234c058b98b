"""`gamefab new`."""

import tomllib
from pathlib import Path
from typing import Any

import click

from fabrication.problems import counted
from fabrication.spec.starters import starter_kits


def _complete_name(ctx: click.Context, param: click.Parameter, incomplete: str) -> list[str]:
    return [name for name in starter_kits() if name.startswith(incomplete)]


def _about(keys: dict[str, Any]) -> str:
    if keys.get("box", {}).get("bought"):
        return "for the box of a game that you own"
    return f"for {keys['players']} players" + ("" if "rules" in keys else ", to make your own")


@click.command()
@click.argument("name", required=False, shell_complete=_complete_name)
@click.argument("folder", metavar="[DIR]", required=False, type=click.Path(path_type=Path))
def new(name: str | None, folder: Path | None) -> None:
    """Copy a starter kit to edit, or list them.

    NAME is a starter kit, or blank. DIR is the folder for the copy; by default it has the kit's name.
    """
    from fabrication.cli.console import out
    from fabrication.workshop.new_kit import copy_starter

    if name is None:
        for starter, spec in starter_kits().items():
            keys = tomllib.loads(spec.read_text(encoding="utf-8"))
            out.print(f"{starter:15}{keys['name']}, {_about(keys)}")
        out.print("\nCopy one with: gamefab new NAME DIR")
        return
    folder = folder or Path(name)
    files = copy_starter(name, folder)
    shown = f'"{folder}"' if " " in str(folder) else folder
    out.print(
        f"Copied {counted(len(files), 'file')}. Edit {folder / 'game.toml'}, then run: gamefab check {shown}"
    )
