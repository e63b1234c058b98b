"""Prints the tables of `odds` and `playtest`."""

import re
from collections.abc import Iterable

from rich import box
from rich.table import Table
from rich.text import Text

from fabrication.cli.console import out
from fabrication.problems import escaped
from fabrication.rules.odds import OddsTable

_FIGURE = re.compile(r"[-+$]?[0-9]|-?$|never")


def show_tables(tables: Iterable[OddsTable]) -> None:
    """A cell that is too wide for the terminal is folded, and never cut."""
    for table in tables:
        grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, show_header=any(table.headers))
        for at, header in enumerate(table.headers):
            figures = at > 0 and all(_FIGURE.match(row[at]) for row in table.rows)
            grid.add_column(Text(escaped(header)), justify="right" if figures else "left", overflow="fold")
        for row in table.rows:
            grid.add_row(*(Text(escaped(cell)) for cell in row))
        out.print(Text(escaped(table.title), style="bold"))
        out.print(grid, soft_wrap=False)
        if table.note:
            out.print(escaped(table.note))
        out.print()
