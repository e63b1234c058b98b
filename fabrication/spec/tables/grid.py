"""What every kind of file is read into, before any row has a meaning."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from fabrication import limits
from fabrication.problems import BadInput, Problem


class Line(NamedTuple):
    """A row that holds something. `number` counts from 1; `cells` has no empty cell at its end."""

    number: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")


@dataclass(frozen=True)
class Grid:
    lines: list[Line]
    read_as: str
    problems: tuple[Problem, ...] = ()


@dataclass(frozen=True)
class Worksheet:
    name: str
    hidden: bool
    read: Callable[[], tuple[list[Line], list[Problem]]]


def line_of(number: int, cells: list[str]) -> Line:
    """The cells without the space around them, which nobody sees in a spreadsheet."""
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return Line(number, cells)


def column_letters(index: int) -> str:
    """A spreadsheet's name for the column: 0 is A, 26 is AA."""
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def check_cell_count(count: int, source: str) -> None:
    if count > limits.TABLE_CELLS:
        cause = f"The table spans more than the limit of {limits.TABLE_CELLS:,} cells."
        raise BadInput(Problem(source, cause, "Clear the rows and columns that are not part of it."))


def failed_formula(source: str, row: int, column: int, shown: str) -> Problem:
    cause = (
        f"The formula in {column_letters(column)}{row} gives {shown[:20]}, and the table holds that as text."
    )
    return Problem(f"{source}:{row}", cause, "Mend the formula.", "warning")
