"""The arguments and options that commands share."""

from pathlib import Path

import click
from click.shell_completion import CompletionItem

from fabrication.problems import BadInput, Problem, quoted, suggest
from fabrication.spec.starters import starter_kits

KINDS = ("laser", "print", "3d")


def _complete_kit(ctx: click.Context, param: click.Parameter, incomplete: str) -> list[CompletionItem]:
    starters = [CompletionItem(name) for name in starter_kits() if incomplete and name.startswith(incomplete)]
    return starters or [CompletionItem(incomplete, type="file")]


def _parse_kinds(ctx: click.Context, param: click.Parameter, values: tuple[str, ...]) -> tuple[str, ...]:
    kinds = [kind.strip().lower() for value in values for kind in value.split(",")]
    if unknown := [kind for kind in kinds if kind not in KINDS]:
        raise BadInput(
            *(
                Problem("--only", f"{quoted(kind)} is not a kind of file.", suggest(kind, KINDS))
                for kind in unknown
            )
        )
    return tuple(kind for kind in KINDS if kind in kinds or not kinds)


def _note_json(ctx: click.Context, param: click.Parameter, value: bool) -> bool:
    ctx.meta["json"] = value
    return value


kit_argument = click.argument("kit", default=".", shell_complete=_complete_kit)
set_option = click.option(
    "--set",
    "overrides",
    metavar="KEY=VALUE",
    multiple=True,
    help="Change a key of the spec for this run, as in stock.plywood.sheets=6. No value removes the key.",
)
json_option = click.option(
    "--json",
    "as_json",
    is_flag=True,
    is_eager=True,
    callback=_note_json,
    help="Print one JSON object, and nothing else, on standard output.",
)
output_option = click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The folder for the results. By default it is a folder in output/.",
)
only_option = click.option(
    "--only",
    metavar="KINDS",
    multiple=True,
    callback=_parse_kinds,
    help="Write only these kinds of file: laser, print or 3d, joined by commas.",
)
copies_option = click.option(
    "--copies",
    type=click.IntRange(min=1),
    default=1,
    metavar="N",
    help="Nest this many kits together, for a class.",
)
changed_option = click.option(
    "--changed", is_flag=True, help="Plan only what differs from the record that `gamefab made` keeps."
)
draft_option = click.option(
    "--draft", is_flag=True, help="Print cards whose text overflows all the same, with the overflow marked."
)
effort_option = click.option(
    "--effort",
    type=click.IntRange(0, 5),
    metavar="0-5",
    help="How long to search for a layout on fewer sheets. The usual effort is 2.",
)
