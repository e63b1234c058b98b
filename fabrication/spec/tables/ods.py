"""OpenDocument spreadsheets, whose cells carry their text as it is shown."""

from collections.abc import Iterator

from fabrication import limits
from fabrication.problems import Problem
from fabrication.spec.tables.grid import Line, Worksheet, check_cell_count, failed_formula, line_of
from fabrication.spec.tables.package import Event, Package

_CELLS = ("table-cell", "covered-table-cell")
_NOT_TEXT = ("annotation", "frame", "custom-shape")
_MOST_SPACES = 100
_STORED = ("string-value", "value", "date-value", "time-value", "boolean-value")


def ods_sheets(package: Package) -> list[Worksheet]:
    sheets = []
    hidden_styles, style = set(), ""
    spent = 0
    events = package.events("content.xml")
    for kind, name, given in events:
        if kind != "start":
            continue
        if name == "style":
            style = given.get("name", "")
        elif name == "table-properties" and given.get("display") == "false":
            hidden_styles.add(style)
        elif name == "table":
            lines, problems = _table(events, package.source, spent)
            spent += sum(len(line.cells) for line in lines)
            hidden = given.get("style-name") in hidden_styles
            sheets.append(_worksheet(given.get("name", ""), hidden, lines, problems))
    return sheets


def _worksheet(name: str, hidden: bool, lines: list[Line], problems: list[Problem]) -> Worksheet:
    return Worksheet(name, hidden, lambda: (lines, problems))


def _table(events: Iterator[Event], source: str, spent: int) -> tuple[list[Line], list[Problem]]:
    """Empty cells and rows are only counted: a sheet ends in a million of them."""
    lines: list[Line] = []
    problems = []
    cells: list[str] = []
    number, rows, column = 1, 1, 0
    for kind, name, given in events:
        if kind == "start" and name == "table-row":
            cells, column, rows = [], 0, max(1, int(given.get("number-rows-repeated", 1)))
        elif kind == "start" and name in _CELLS:
            repeats = max(1, int(given.get("number-columns-repeated", 1)))
            text = _text(events, name) or next((given[key] for key in _STORED if key in given), "")
            if given.get("value-type") == "error":
                problems.append(failed_formula(source, number, column, text))
            if text := text.strip():
                check_cell_count(spent + (column + repeats) * rows, source)
                cells += [""] * (column - len(cells)) + [text] * repeats
            column += repeats
        elif kind == "end" and name == "table-row":
            if cells:
                row = line_of(number, cells).cells
                lines += [Line(number + copy, row) for copy in range(rows)]
                spent += len(row) * rows
            number += rows
        elif kind == "end" and name == "table":
            break
    return lines, problems


def _text(events: Iterator[Event], cell: str) -> str:
    pieces = []
    aside = paragraph = 0
    for kind, name, given in events:
        if kind == "text":
            pieces.append(name if paragraph and not aside else "")
        elif name in _NOT_TEXT:
            aside += 1 if kind == "start" else -1
        elif aside:
            continue
        elif name == cell and kind == "end":
            break
        elif name in ("p", "h"):
            paragraph += 1 if kind == "start" else -1
            pieces.append("\n" if kind == "end" else "")
        elif kind == "start":
            spaces = " " * min(int(given.get("c", 1)), _MOST_SPACES) if name == "s" else ""
            pieces.append({"tab": "\t", "line-break": "\n"}.get(name, spaces))
    if sum(map(len, pieces)) > limits.TABLE_BYTES:
        raise ValueError("one cell is larger than a whole table may be")
    return "".join(pieces).strip()
