"""Prints the sheet budget as tables."""

from collections import Counter

from rich.table import Table
from rich.text import Text

from fabrication.cli.console import out
from fabrication.cli.tables import table_of
from fabrication.planning.result import Plan
from fabrication.problems import counted, on_one_line
from fabrication.report.budget import (
    box_size,
    component_uses,
    headline,
    over_budget,
    paper_for,
    sheet_contents,
    stock_size,
    stock_use,
    stocks_in_use,
)

_BAR_CELLS = 10


def show_budget(plan: Plan) -> None:
    verdict = Text(headline(plan) + ".", "bold green" if plan.ok else "bold red")
    out.print(Text.assemble((on_one_line(plan.kit.spec.name) + ": ", "bold"), verdict))
    for nest in stocks_in_use(plan):
        style = "green" if nest.verdict == "fits" else "red"
        size = stock_size(plan, nest)
        out.print(
            Text.assemble(f"{nest.stock} ({size}): ", (nest.verdict, style), f", {stock_use(plan, nest)}")
        )
    if plan.sheets:
        for table in (_components(plan), _sheets(plan)):
            out.print()
            out.print(table, soft_wrap=False)
    if lines := [*_others(plan), *plan.notes]:
        out.print("\n" + "\n".join(map(on_one_line, lines)))
    if plan.sheets and plan.is_timed:
        from fabrication.cli.laser_time import show_laser_time  # a plain check needs no toolpath

        show_laser_time(plan)


def _components(plan: Plan) -> Table:
    table = table_of("Component", ">Parts", ">On sheets", ">Area in sheets", ">Room for")
    for use in component_uses(plan):
        room = "" if use.room is None else f"{use.room} more"
        table.add_row(use.label, str(use.parts), use.sheet_count, f"{use.share:.2f}", room)
    return table


def _sheets(plan: Plan) -> Table:
    headers, figures = _estimates(plan) if plan.is_timed else ([], {})
    table, over = table_of("Sheet", "Used", *headers, "Parts"), over_budget(plan)
    table.columns[0].no_wrap = table.columns[1].no_wrap = True
    full, empty = "#." if out.options.ascii_only else "█░"
    for sheet in plan.sheets:
        cells = round(sheet.share_used * _BAR_CELLS)
        bar = "" if figures else f"{full * cells}{empty * (_BAR_CELLS - cells)} "
        remark = "over the budget" if sheet.name in over else on_one_line(sheet.blank.label)
        contents = sheet_contents(sheet) + (f" ({remark})" if remark else "")
        row = [sheet.name, f"{bar}{sheet.share_used:4.0%}", *figures.get(sheet.name, ()), contents]
        table.add_row(*row, style="red" if sheet.name in over else None)
    return table


def _estimates(plan: Plan) -> tuple[list[str], dict[str, list[str]]]:
    """The headers of more columns, and each sheet's cells."""
    from fabrication.planning.clock import clock_of  # a plain check needs no toolpath

    sheets = clock_of(plan).sheets
    headers = [">Cut m", ">Engraved cm²", ">Minutes"]
    cells = {
        name: [f"{work.cut_length / 1000:.1f}", f"{work.engraved_area / 100:.0f}", f"{work.minutes:.1f}"]
        for name, work in sheets.items()
    }
    if any(work.cost is not None for work in sheets.values()):
        headers.append(">Cost")
        for name, work in sheets.items():
            cells[name].append("" if work.cost is None else f"{work.cost:.2f}")
    return headers, cells


def _others(plan: Plan) -> list[str]:
    lines = [f"Box: {size}."] if (size := box_size(plan)) else []
    lines += [
        f"Print {each.deck.component}: {paper_for(plan, each)}" for each in plan.impositions if each.pages
    ]
    lines += [
        f"Print the {each.title.lower()}: {counted(len(each.pages), 'page')}." for each in plan.documents
    ]
    solids = Counter(solid.counted_as for solid in plan.solids for _ in solid.ids)
    lines += [f"3D print {counted(count, noun)}." for noun, count in solids.items()]
    if plan.copies > 1:
        lines.append(f"The sheets hold {plan.copies} kits. Print everything else once for each.")
    return lines
