"""`gamefab made`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from fabrication.cli import options
from fabrication.problems import BadInput, Problem, counted, on_one_line
from fabrication.spec.starters import SPEC_NAME, find_spec, is_starter, starter_kits

if TYPE_CHECKING:
    from fabrication.workshop.stored import Entry, Record


@click.command()
@click.argument("words", nargs=-1, metavar="[KIT] [SHEET_OR_DECK]...")
@click.option(
    "--spoiled",
    multiple=True,
    metavar="PIECE",
    help="Have a piece made again: its id, as in box/floor, or its name. Or a whole sheet or deck.",
)
@click.option("--undo", is_flag=True, help="Take back the last change to the record.")
@click.option("--list", "only_list", is_flag=True, help="Show the record, and change nothing.")
@options.set_option
@options.json_option
def made(
    words: tuple[str, ...],
    spoiled: tuple[str, ...],
    undo: bool,
    only_list: bool,
    overrides: tuple[str, ...],
    as_json: bool,
) -> None:
    """Record what was really cut or printed.

    It records the named sheets, decks and trays of the kit's last build, or all of them, in made.json.
    `gamefab build --changed` then makes only what is not on that record.
    """
    from fabrication.cli.console import out, print_json
    from fabrication.workshop.entries import with_made, with_spoiled, without_last
    from fabrication.workshop.last_build import read_last_build
    from fabrication.workshop.record import change_record, read_record

    spec, names = _spec_and_names(words)
    if sum(map(bool, (names, spoiled, undo, only_list))) > 1:
        raise click.UsageError("Give only one of these: sheets and decks, --spoiled, --undo or --list.")
    if only_list:
        before = after = read_record(spec)
    elif undo:
        before, after = change_record(spec, without_last)
    elif spoiled:
        before, after = change_record(spec, lambda record: with_spoiled(record, spoiled))
    else:
        before, after = change_record(spec, lambda record: with_made(record, read_last_build(spec), names))
    if as_json:
        print_json({"format": 1, "ok": True, "changed": before != after, **_totals(after), "problems": []})
        return
    if only_list:
        lines = [f"{entry.date}  {line}" for entry in after.entries for line in _described(entry)]
    elif undo:
        lines = [f"Undone: {line}" for line in _described(before.entries[-1])]
    elif before == after:
        lines = ["That is on record already."]
    else:
        lines = _described(after.entries[-1])
        fresh = [sheet.name for sheet in after.entries[-1].sheets if not sheet.put_back]
        lines += [
            "Write each sheet's name on it, at the lower left as it lay in the laser, and keep it."
        ] * bool(fresh)
    lines += ["--set changes nothing here: what is recorded is the last build."] * bool(overrides)
    totals = _totals(after)
    lines.append(
        f"On record: {counted(len(totals['pieces']), 'piece')}, {counted(len(totals['sheets']), 'sheet')}."
    )
    out.print("\n".join(map(on_one_line, lines)))


def _spec_and_names(words: tuple[str, ...]) -> tuple[Path, tuple[str, ...]]:
    """In a kit's folder, the first word is a sheet or a deck unless it names a kit."""
    first = Path(words[0] if words else ".")
    is_kit = first.suffix == ".toml" or (first / SPEC_NAME).is_file() or str(first) in starter_kits()
    if words and not is_kit and Path(SPEC_NAME).is_file():
        words = (".", *words)
    spec = find_spec(words[0] if words else ".")
    if is_starter(spec):
        name = spec.parent.name
        remedy = f"Make a copy of your own with `gamefab new {name} my-{name}`, and build that."
        raise BadInput(Problem(name, "A starter kit keeps no record of what was made.", remedy))
    return spec, words[1:]


def _described(entry: Entry) -> list[str]:
    return [
        *(f"Cut {sheet.name}: {counted(len(sheet.pieces), 'part')}." for sheet in entry.sheets),
        *(f"Printed {one.name}: {counted(len(one.pieces), 'piece')}." for one in entry.prints),
        *(f"Spoiled {piece.id}." for piece in entry.spoiled),
    ]


def _totals(record: Record) -> dict[str, list[str]]:
    from fabrication.workshop.record import good_pieces

    sheets = dict.fromkeys(sheet.name for entry in record.entries for sheet in entry.sheets)
    return {"sheets": list(sheets), "pieces": [piece.id for piece in good_pieces(record)]}
