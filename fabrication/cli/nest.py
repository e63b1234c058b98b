"""`gamefab nest`: anybody's parts on the fewest sheets, with no spec."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, get_args

import click

from fabrication.cli.options import copies_option, json_option, output_option
from fabrication.cli.report_command import ReportCommand
from fabrication.drawings.artwork import Unit

_STOCK = "sheet"
_LONGEST_NAME = 50
# The options that are keys of a spec, by the table that they would stand in.
_STOCK_KEYS = {"sheet": "size", "offcut": "offcuts"} | {
    name: name for name in ("sheets", "thickness", "gap", "margin", "price", "keep_out")
}
_LASER_KEYS = {name: name for name in ("kerf", "profile", "reach", "dxf", "shared_cuts")}
_PART_KEYS = {"cut_colour": "cut_colours", "cut_layer": "cut_layers"} | {
    name: name
    for name in (
        *("units", "force_units", "grain", "leave_out", "skip_text", "skip_frame"),
        *("unpack_holes", "keep_scrap", "keep_groups", "close_gaps"),
    )
}
_USUAL_THICKNESS = "1/8in"


@click.command(cls=ReportCommand, usual_name=lambda params: "nest")
@click.argument("files", metavar="FILE[:COUNT]...", nargs=-1, required=True, type=click.Path(readable=False))
@click.option(
    "--sheet", metavar="SIZE", required=True, help="The size of a sheet, as in 12x12in or 600x300mm."
)
@click.option("--sheets", type=int, metavar="N", help="How many you have. By default, as many as it takes.")
@click.option("--gap", metavar="LENGTH", help="Between the cut paths of two parts.  [default: 1.5mm]")
@click.option("--margin", metavar="LENGTH", help="From the sheet's edge to any cut path.  [default: 1/8in]")
@click.option(
    "--kerf",
    metavar="LENGTH",
    help="The width that the beam removes. Give 0 for files that allow for it already.  [default: 0.2mm]",
)
@click.option(
    "--thickness", metavar="LENGTH", help="Of the sheets, unless a cut list says.  [default: 1/8in]"
)
@click.option(
    "--units",
    type=click.Choice(get_args(Unit), case_sensitive=False),
    help="The unit of files that state none, and of bare numbers. "
    "px is 1/96 in, px90 1/90 in, and pt 1/72 in.",
)
@click.option("--force-units", is_flag=True, help="Take --units even for a drawing that states another.")
@click.option(
    "--cut-colour",
    "--cut-color",
    metavar="RRGGBB",
    multiple=True,
    help="Cut the lines of this colour, and mark all others. Repeatable.",
)
@click.option("--cut-layer", metavar="NAME", multiple=True, help="The same for a layer. Repeatable.")
@click.option(
    "--leave-out",
    metavar="RRGGBB|LAYER",
    multiple=True,
    help="Use nothing of this colour or layer. Repeatable.",
)
@click.option("--skip-text", is_flag=True, help="Leave out live text, which is otherwise engraved.")
@click.option(
    "--skip-frame/--keep-frame",
    default=None,
    help="Whether a rectangle round the parts stands for the sheet.",
)
@click.option(
    "--unpack-holes/--keep-holes",
    default=None,
    help="Whether outlines in a hole are parts of their own, or stay as they are drawn.",
)
@click.option(
    "--keep-scrap", is_flag=True, help="Take small pieces that are cut out of a part's edge as parts."
)
@click.option(
    "--keep-groups", is_flag=True, help="Keep each group or block, or a file with none, as it is drawn."
)
@click.option(
    "--close-gaps",
    metavar="LENGTH",
    help="Close gaps in cut lines up to this.  [default: 0.25mm, and 2mm in a part's outline]",
)
@click.option(
    "--grain",
    type=click.Choice(["any", "along", "across"]),
    help="How the grain, which runs along a sheet's width, must lie to each part's width.",
)
@click.option(
    "--keep-out",
    metavar="SIZE@CENTRE[@SHEET]",
    multiple=True,
    help="A knot to avoid: 20mm@40x120mm@1 is 20 mm across, 40 mm from the left and 120 mm up on sheet 1. "
    "Without a number it is on every sheet. Repeatable.",
)
@click.option("--offcut", metavar="SIZE", multiple=True, help="A leftover to fill first. Repeatable.")
@click.option("--price", type=float, metavar="AMOUNT", help="Of one sheet, in any currency.")
@click.option("--effort", type=int, metavar="0-5", help="How long to search for fewer sheets.  [default: 2]")
@copies_option
@click.option("--profile", metavar="NAME", help="The laser's profile, or a profile file.  [default: generic]")
@click.option("--reach", metavar="SIZE", help="What the laser's head covers, if not the profile's.")
@click.option("--dxf", metavar="VERSION", help="Of the DXF files, such as R12, if not the profile's.")
@click.option("--shared-cuts", is_flag=True, help="Lay parts one kerf apart, and cut a common edge once.")
@output_option
@json_option
def nest(files: tuple[str, ...], copies: int, output: Path | None, as_json: bool, **options: Any) -> None:
    """Lay out the parts in SVG and DXF files and cut lists on the fewest sheets.

    A cut list is a table with the columns name, width, height and quantity. Parts are taken at their
    finished size. Put a count after a file for copies of all that it holds:

    \b
      gamefab nest meeple.svg:12 panels.dxf list.csv --sheet 12x12in
    """
    from fabrication.cli.console import interim_lines, progress_bar
    from fabrication.cli.results import finish
    from fabrication.planning.plan import plan
    from fabrication.spec.load import make_kit

    if options["force_units"] and not options["units"]:
        raise click.UsageError("--force-units needs --units, to say which unit.")
    options["keep_out"] = [_keep_out(area) for area in options["keep_out"]]
    options["offcut"] = [{"size": size} for size in options["offcut"]]
    options["dxf"] = options["dxf"] and options["dxf"].upper()
    places = {"nesting.effort": "--effort"}

    def table(name: str, keys: dict[str, str]) -> dict[str, Any]:
        places.update({f"{name}.{key}": "--" + option.replace("_", "-") for option, key in keys.items()})
        return {key: options[option] for option, key in keys.items() if options[option] is not None}

    sources = [_with_count(file) for file in files]
    parts = {}
    for name, (file, count) in zip(_names(file for file, _ in sources), sources, strict=True):
        parts[name] = {"file": file, "count": count, **table(f"parts.{name}", _PART_KEYS)}
        places[f"parts.{name}"] = Path(file).name or file
    stocks = {}
    for name, thickness in _stocks([Path(file) for file, _ in sources], options).items():
        options["thickness"] = thickness
        stocks[name] = table(f"stock.{name}", _STOCK_KEYS)
        options.update(offcut=[], keep_out=[])  # they describe real pieces of wood, which are of one stock
        places[f"stock.{name}"] = "--sheet"
        if options["sheets"] is None:
            places[f"stock.{name}.sheets"] = "--sheet"
    data = {
        "name": "Nested parts",
        "units": options["units"] if options["units"] in ("mm", "cm", "in") else None,
        "laser": table("laser", _LASER_KEYS),
        "stock": stocks,
        "nesting": {} if options["effort"] is None else {"effort": options["effort"]},
        "parts": {name: {**keys, "stock": next(iter(stocks))} for name, keys in parts.items()},
    }
    kit = make_kit(data, places, "nest")
    with progress_bar("Nesting") as progress, interim_lines() as notify:
        design = plan(kit, progress=progress, notify=notify, copies=copies)
    finish(design, output, ("laser",), as_json)


def _stocks(files: Sequence[Path], options: Mapping[str, Any]) -> dict[str, str]:
    """The name and the thickness of a stock for each material of the cut lists, or of the only one."""
    from fabrication.components.imported.stocks import materials_in, stock_name

    materials = materials_in(files, options["units"])
    given = options["thickness"]
    own = {stock_name(each): each.thickness and f"{each.thickness:g}mm" for each in materials}
    if len(own) == 1:
        return {_STOCK: given or next(iter(own.values())) or _USUAL_THICKNESS}
    return {name or _STOCK: own[name] or given or _USUAL_THICKNESS for name in sorted(own, key=bool)}


def _with_count(argument: str) -> tuple[str, int]:
    match = re.fullmatch(r"(.+):([0-9]{1,9})", argument)
    return (match[1], int(match[2])) if match else (argument, 1)


def _names(files: Iterable[str]) -> Sequence[str]:
    """A name of its own for each file, such as a spec's table may have."""
    names: dict[str, str] = {}
    for file in files:
        stem = name = "-".join(re.findall(r"\w+", Path(file).stem))[:_LONGEST_NAME].strip("-") or "part"
        if re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", stem, re.IGNORECASE):
            stem = name = f"{stem}-part"
        number = 1
        while name.casefold() in names:
            number += 1
            name = f"{stem}-{number}"
        names[name.casefold()] = name
    return list(names.values())


def _keep_out(text: str) -> dict[str, Any]:
    match = re.fullmatch(r"([^@]+)@([^@]+)(?:@\s*([0-9]{1,6}))?", text)
    if match is None:
        raise click.BadParameter("write a size and a centre, as in 20mm@40x120mm.", param_hint="--keep-out")
    return {"size": match[1], "at": match[2], "sheet": int(match[3]) if match[3] else None}
