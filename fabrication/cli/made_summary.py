"""Prints what `gamefab made` did, and what is on the record."""

from collections.abc import Sequence

from fabrication.cli.console import out, print_json, show_problems
from fabrication.planning.holders import called
from fabrication.planning.keeping import in_short
from fabrication.problems import Problem, counted, millimetres, on_one_line
from fabrication.record.made import OpenedSheet
from fabrication.workshop.logbook.files import Change, Logbook
from fabrication.workshop.logbook.replay import made_from
from fabrication.workshop.logbook.stored import Entry, Record, StoredSheet


def show_record(logbook: Logbook, *, as_json: bool) -> None:
    lines = [f"{entry.date}  {line}" for entry in logbook.record.entries for line in _described(entry)]
    lines += [f"{_wood(sheet)}, {counted(len(sheet.holes), 'hole')}." for sheet in logbook.made.sheets]
    _show(logbook.record, lines, logbook.warnings, changed=False, as_json=as_json)


def show_change(change: Change, remarks: Sequence[str], *, as_json: bool) -> None:
    before, after = change.before.entries, change.after.entries
    if len(after) < len(before):
        lines = [f"Undone: {line}" for line in _described(before[-1])]
    elif after == before:
        lines = ["That is on record already."]
    else:
        lines = _described(after[-1])
        if any(not cut.put_back for cut in after[-1].cuts):
            lines.append(
                "Keep each sheet, with its name on it and a mark on the corner that lay at the lower left."
            )
    _show(change.after, [*lines, *remarks], change.warnings, changed=after != before, as_json=as_json)


def _show(
    record: Record, lines: Sequence[str], warnings: Sequence[Problem], *, changed: bool, as_json: bool
) -> None:
    made = made_from(record)
    if as_json:
        print_json(
            {
                "format": 1,
                "ok": True,
                "changed": changed,
                "sheets": [sheet.name for sheet in made.sheets],
                "pieces": [each.piece.id for each in made.pieces],
                "problems": [warning.as_json() for warning in warnings],
            }
        )
    else:
        totals = f"On record: {counted(len(made.pieces), 'piece')}, {counted(len(made.sheets), 'sheet')}."
        out.print("\n".join(map(on_one_line, [*lines, totals])))
    show_problems(warnings)


def _described(entry: Entry) -> list[str]:
    return [
        *(f"Cut {cut.name}: {counted(len(cut.pieces), 'part')}." for cut in entry.cuts),
        *(f"Printed {one.name}: {counted(len(one.pieces), 'piece')}." for one in entry.prints),
        *(f"Spoiled {words}." for words in in_short(piece.id for piece in entry.spoiled)),
        *(f"Kept {each.component} at the size that was made." for each in entry.sizings if not entry.jobs),
        *(f"Kept {words} as made." for words in in_short(kept.design.id for kept in entry.kept)),
        *(f"Packed {called(each.component)} by the new plan." for each in entry.packings if not entry.jobs),
        *(f"{_wood(sheet)}." for sheet in entry.sheets),
    ]


def _wood(sheet: OpenedSheet | StoredSheet) -> str:
    if sheet.set_aside:
        return f"{sheet.name} is set aside"
    size = millimetres(*sheet.size, *filter(None, [sheet.thickness]))
    label = f' "{sheet.label}"' if sheet.label else ""
    knots = f", {counted(len(sheet.knots), 'area')} to keep out of" if sheet.knots else ""
    return f"{sheet.name} is {sheet.stock}{label}, {size}{knots}"
