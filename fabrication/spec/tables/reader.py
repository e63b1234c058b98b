"""From a file to a Table: header, roles, rows and quantities."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from fabrication import limits
from fabrication.problems import BadInput, BadValue, Problem, quoted
from fabrication.spec.table import Row, Table
from fabrication.spec.tables.delimited import read_delimited
from fabrication.spec.tables.grid import Grid, Line, check_cell_count, column_letters
from fabrication.spec.tables.headers import (
    USUAL_NAMES,
    column_key,
    find_header,
    find_roles,
    likely_name,
    name_columns,
    unique_keys,
)
from fabrication.spec.tables.quantities import parse_quantity

_TOTALS = ("", "total", "totals", "grand_total", "total_cards", "sum", "summe", "gesamt", "totale", "totaal")
_MOST_REPORTED = 100


def read_table(
    path: Path,
    *,
    columns: Mapping[str, str] | None = None,
    sheet: str | None = None,
    where: str | None = None,
    pieces: bool = True,
) -> Table:
    """Raises BadInput with every problem. `where` is the place that names the file.

    `columns` maps a role to its header, or to "none". With `pieces` false the rows are only data:
    there may be none, and a column called `count` that holds no counts is a column like any other.
    """
    source, named = path.name, columns or {}
    data = limits.read_bytes(path, limits.TABLE_BYTES, where)
    grid = _read_grid(data, source, sheet, where or source, named.values())
    if not grid.lines:
        raise BadInput(Problem(source, "The table is empty.", "Write a row of headers, and rows under it."))
    start = find_header(grid.lines, named.values())
    header, *body = grid.lines[start:]
    headers = name_columns(header, body)
    check_cell_count(len(headers) * len(body), source)
    if pieces and not body:
        cause = "There are no rows under this header."
        raise BadInput(Problem(f"{source}:{header.number}", cause, "Write one row for each kind of piece."))

    roles, errors = find_roles(headers, named, source, where or source)
    if "name" not in {*roles, *named} and (name := likely_name(headers, body, roles.values())) is not None:
        roles["name"] = name
    body, skipped = _without_summaries(header, body, roles, source)
    rows = _rows(body, unique_keys(headers, roles), roles, source)
    if "quantity" in roles:
        rows, bad = _with_quantities(rows, headers[roles["quantity"]], source)
        if pieces or "quantity" in named:
            errors += bad
        elif bad:
            del roles["quantity"]
            rows = _rows(body, unique_keys(headers, roles), roles, source)
    elif pieces:
        errors += _too_many(len(rows), source)
    if errors:
        raise BadInput(*errors)

    keys = unique_keys(headers, roles)
    return Table(
        source,
        {keys[index]: text for index, text in headers.items()},
        tuple(rows),
        {role: keys[roles[role]] for role in USUAL_NAMES if role in roles},
        grid.read_as + (f", header in row {header.number}" if start else ""),
        (*grid.problems, *skipped, *_headless(header, body, source)),
    )


def _read_grid(data: bytes, source: str, sheet: str | None, where: str, named: Collection[str]) -> Grid:
    """By its content, since a file's ending is often wrong."""
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        from fabrication.spec.tables.workbook import read_workbook

        return read_workbook(data, source, sheet, where)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        cause = "This is an Excel 97 workbook, or one with a password."
        raise BadInput(Problem(source, cause, "Save it as xlsx, with no password."))
    if data[:100].lstrip().lower().startswith((b"%pdf", b"<!doctype", b"<html", b"<?xml", b"{\\rtf")):
        cause = "This is a web page or a document, and not a table."
        raise BadInput(Problem(source, cause, "Export the table as CSV, xlsx or ods."))
    if sheet is not None:
        cause = f"{source} is a text file, so it has no sheet {quoted(sheet)}."
        raise BadInput(Problem(where, cause, "Name a sheet only for an xlsx or ods workbook."))
    return read_delimited(data, source, named)


def _rows(body: Sequence[Line], keys: Mapping[int, str], roles: Mapping[str, int], source: str) -> list[Row]:
    indexes = {key: index for index, key in keys.items()} | dict(roles)
    return [
        Row({key: _cell(line, index) for key, index in indexes.items()}, f"{source}:{line.number}")
        for line in body
    ]


def _cell(line: Line, index: int | None) -> str:
    return line.cells[index] if index is not None and index < len(line.cells) else ""


def _with_quantities(rows: Sequence[Row], header: str, source: str) -> tuple[list[Row], list[Problem]]:
    counted, problems = [], []
    for row in rows:
        try:
            counted.append(replace(row, quantity=parse_quantity(row.get("quantity"))))
        except BadValue as fault:
            subject = f"Column {quoted(header)}" + (f" of {quoted(row.name)}" if row.name else "")
            problems.append(fault.at(row.where, subject, row.get("quantity")))
    if (more := len(problems) - _MOST_REPORTED) > 0:
        cause = f"{more:,} more rows have no valid quantity in {quoted(header)}."
        problems[_MOST_REPORTED:] = [Problem(source, cause, "Check that it is the quantity column.")]
    return counted, problems + _too_many(sum(row.quantity for row in counted), source)


def _too_many(count: int, source: str) -> list[Problem]:
    cause = f"The table makes {count:,} pieces; the limit is {limits.CARDS:,}."
    return [Problem(source, cause, "Check the quantities, or split it.")] if count > limits.CARDS else []


def _without_summaries(
    header: Line, body: Sequence[Line], roles: Mapping[str, int], source: str
) -> tuple[list[Line], list[Problem]]:
    """A repeated header, or a sum under the quantities, would make cards that nobody asked for."""
    reasons = {line.number: "repeats the header" for line in body if line.cells == header.cells}
    kept = [line for line in body if line.number not in reasons]
    if "quantity" in roles and len(kept) > 1 and _is_total(kept, roles):
        reasons[kept.pop().number] = "adds up the quantities above it"
    return kept, [
        Problem(f"{source}:{number}", f"This row {reason}, and is left out.", "Delete it.", "warning")
        for number, reason in reasons.items()
    ]


def _is_total(body: Sequence[Line], roles: Mapping[str, int]) -> bool:
    *above, last = body
    label = column_key(_cell(last, roles.get("name"))).rstrip(":")
    if label not in _TOTALS or (not label and last.filled > 1):
        return False
    try:
        total = parse_quantity(_cell(last, roles["quantity"]))
        cells = [_cell(line, roles["quantity"]) for line in above]
        return total > 1 and total == sum(parse_quantity(cell) for cell in cells if cell)
    except BadValue:
        return False


def _headless(header: Line, body: Sequence[Line], source: str) -> Iterator[Problem]:
    """Cells past the last header are most often the rest of a text whose comma was not quoted."""
    if wide := [line for line in body if len(line.cells) > len(header.cells)]:
        index = len(wide[0].cells) - 1
        more = f", as do cells of {len(wide) - 1} more rows" if len(wide) > 1 else ""
        cause = (
            f"{quoted(wide[0].cells[index])} stands in column {column_letters(index)}, past the last header"
        )
        remedy = "Give the column a header, or put quotes around a cell that holds the separator."
        yield Problem(f"{source}:{wide[0].number}", f"{cause}{more}.", remedy, "warning")
