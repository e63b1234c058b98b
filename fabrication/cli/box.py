"""`gamefab box`."""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from fabrication.cli import options
from fabrication.cli.report_command import ReportCommand
from fabrication.problems import BadInput, Problem, millimetres

if TYPE_CHECKING:
    from fabrication.box.partition import Partition
    from fabrication.spec.kit import Kit

_THICKNESS = "3 mm"
_USUAL_SHEETS = (
    "12 x 12 in",
    "20 x 12 in",
    "24 x 12 in",
    "24 x 18 in",
    "36 x 24 in",
    "48 x 36 in",
    "96 x 48 in",
)

# The key of the spec that each option sets. Any other option sets the key of its own name in [box].
_KEYS = {
    "thickness": "stock.plywood.thickness",
    "divider_thickness": "stock.dividers.thickness",
    "sheet": "stock.plywood.size",
    "sheets": "stock.plywood.sheets",
    "margin": "stock.plywood.margin",
    "gap": "stock.plywood.gap",
    "kerf": "laser.kerf",
    "profile": "laser.profile",
    "paper": "print.paper",
    "units": "units",
}


@click.command(cls=ReportCommand, usual_name=lambda params: "box")
@click.option("--inside", metavar="SIZE", help="Clear width, depth and height, as in 200x150x60mm.")
@click.option("--outside", metavar="SIZE", help="Or: width, depth and height over all, with the lid on.")
@click.option(
    "--height", metavar="LENGTH", help="Or: the clear height, if every compartment's size is listed."
)
@click.option("--lid", metavar="KIND", help="lift-off (the default), slide, hinged, telescope or none.")
@click.option("--title", metavar="TEXT", help="Words to engrave on the lid, or else on the front.")
@click.option("--finger-holds", is_flag=True, help="Cut notches, hand holes or a hole in the lid, to grip.")
@click.option(
    "--columns",
    metavar="N|SIZES",
    help="Compartments from the left: a count, or clear widths as in '40,*,60mm'. A * takes the rest.",
)
@click.option("--rows", metavar="N|SIZES", help="Compartments from front to back, written like --columns.")
@click.option(
    "--row",
    metavar="[DEPTH:]COLUMNS",
    multiple=True,
    help="One row, divided in its own way, as in 3 or '50mm:40mm,*'. Repeat it for each row, from the front.",
)
@click.option("--divider-height", metavar="LENGTH", help="From the floor. By default, the inside height.")
@click.option("--removable", is_flag=True, help="The dividers lift out of the finished box.")
@click.option("--notches", is_flag=True, help="Cut finger notches into the dividers.")
@click.option("--thickness", metavar="LENGTH", help=f"Of the stock, as measured. By default {_THICKNESS}.")
@click.option(
    "--divider-thickness", metavar="LENGTH", help="Of other stock for the dividers, on sheets as large."
)
@click.option("--kerf", metavar="LENGTH", help="The full width that the beam removes. By default 0.2 mm.")
@click.option("--fit", metavar="FIT", help="press, glue, loose, or how much wider a slot is than its tab.")
@click.option("--finger", metavar="LENGTH", help="The width to aim at for fingers. By default it adapts.")
@click.option("--clearance", metavar="LENGTH", help="The lid's play on each side. By default 0.3 mm.")
@click.option(
    "--sheet", metavar="SIZE", help="By default 12x12in, or the next usual size that takes the box."
)
@click.option("--sheets", type=int, metavar="N", help="How many you have. By default, as many as it takes.")
@click.option("--margin", metavar="LENGTH", help="From the sheet's edge to any cut. By default 1/8 in.")
@click.option("--gap", metavar="LENGTH", help="Between the cuts of two parts. By default 1.5 mm.")
@click.option("--profile", metavar="NAME", help="The laser's profile, as in a spec. By default generic.")
@click.option("--paper", metavar="NAME", help="For the instructions: letter (the default), a4 or a size.")
@click.option("--units", metavar="UNIT", help="mm, cm or in: the unit of every length that is a bare number.")
@options.output_option
@options.only_option
@options.json_option
def box(output: Path | None, only: tuple[str, ...], as_json: bool, **chosen: Any) -> None:
    """Make one finger-jointed box, with no spec.

    It is put together and checked first. Then its laser files, instructions and 3D model go to output/box/.
    """
    from fabrication.cli.results import finish
    from fabrication.planning.plan import plan

    given = {name: value for name, value in chosen.items() if value is not None and value is not False}
    if given.keys().isdisjoint({"inside", "outside", "height"}):
        remedy = "Give --inside or --outside, as in: gamefab box --inside 200x150x60mm"
        raise BadInput(Problem("--inside", "The box has no size.", remedy))
    idle = sorted(given.keys() & {"divider_height", "divider_thickness", "removable", "notches"})
    if idle and not any(given.get(name) for name in ("columns", "rows", "row")):
        raise BadInput(
            Problem(_option(idle[0]), "The box has no dividers.", "Add --columns, --rows or --row.")
        )
    sheets = [given["sheet"]] if "sheet" in given else _USUAL_SHEETS
    kits = {sheet: _kit({"thickness": _THICKNESS, "sheet": sheet} | given) for sheet in sheets}
    sheet = max(kits, key=lambda sheet: _volume_that_fits(kits[sheet]))
    kit = kits[sheet]
    design = plan(kit)
    made = design.storage.box
    sizes = [_compartments(made.partition)] if made and made.partition else []
    assumed = _assumed(kit, given, sheet)
    if as_json:
        from fabrication.cli.console import err

        for line in assumed:
            err.print(line)
    finish(replace(design, notes=(*sizes, *design.notes, *assumed)), output, only, as_json)


def _kit(given: dict[str, Any]) -> Kit:
    from fabrication.spec.load import make_kit

    data: dict[str, Any] = {"name": given.get("title", "").strip() or "Box", "box": {}}
    places = {"box": "gamefab box", "stock": "--sheet"}
    for name, value in given.items():
        key = _KEYS.get(name, f"box.{name}")
        *tables, last = key.split(".")
        table = data
        for word in tables:
            table = table.setdefault(word, {})
        table[last] = [_row(text) for text in value] if name == "row" else value
        places[key] = _option(name)
    if "divider_thickness" in given:
        plywood, dividers = data["stock"]["plywood"], data["stock"]["dividers"]
        dividers |= {key: plywood[key] for key in ("size", "margin", "gap") if key in plywood}
        data["box"] |= {"stock": "plywood", "divider_stock": "dividers"}
    return make_kit(data, places, "box")


def _option(name: str) -> str:
    return "--" + name.replace("_", "-")


def _row(text: str) -> dict[str, str]:
    depth, colon, columns = text.rpartition(":")
    return {"depth": depth, "columns": columns} if colon else {"columns": columns}


def _volume_that_fits(kit: Kit) -> float:
    from fabrication.box.options import box_options
    from fabrication.box.sizes import given_inside, nearest_inside
    from fabrication.components.sheet_sizes import usable_sheet

    inside = given_inside(box_options(kit))
    assert inside is not None
    return round(math.prod(nearest_inside(box_options(kit), inside, usable_sheet(kit, "plywood"))), 3)


def _compartments(partition: Partition) -> str:
    sizes = [millimetres(width, row.depth) for row in partition.rows for width in row.widths]
    return f"Compartments: {', '.join(f'{count} of {size}' for size, count in Counter(sizes).items())}."


def _assumed(kit: Kit, given: dict[str, Any], sheet: str) -> list[str]:
    lines = {
        "thickness": f"Assumed: stock of {_THICKNESS}. Measure yours, and give --thickness.",
        "kerf": f"Assumed: a kerf of {millimetres(kit.spec.laser.kerf)}. Find yours with gamefab calibrate.",
        "sheet": f"Assumed: sheets of {sheet}. Give --sheet for another size.",
    }
    return [line for name, line in lines.items() if name not in given]
