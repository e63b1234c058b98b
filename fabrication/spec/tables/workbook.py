"""Picks the sheet of an xlsx or ods workbook.

The libraries for these give a cell's stored value (0.5, 7) where a card needs what the designer sees
(50%, 007), and lay out a sparse sheet in full before its size can be checked. So both are streamed here.
"""

from fabrication import limits
from fabrication.problems import BadInput, Problem, quoted, suggest
from fabrication.spec.tables.grid import Grid, Worksheet
from fabrication.spec.tables.ods import ods_sheets
from fabrication.spec.tables.package import SAVE_AGAIN, Package
from fabrication.spec.tables.xlsx import xlsx_sheets


def read_workbook(data: bytes, source: str, wanted: str | None, where: str) -> Grid:
    """The sheet of that name or number, or else the first visible one that holds anything."""
    package = Package(data, source)
    if "content.xml" not in package and "xl/workbook.xml" not in package:
        raise BadInput(Problem(source, "This zip file is no xlsx or ods workbook.", SAVE_AGAIN))
    try:
        sheets = ods_sheets(package) if "content.xml" in package else xlsx_sheets(package)
        if wanted is None:
            choices = sorted(sheets, key=lambda sheet: sheet.hidden)
        else:
            choices = [_named(sheets, wanted, source, where)]
        for sheet in choices:
            lines, problems = sheet.read()
            if sum(len(cell) for line in lines for cell in line.cells) > limits.TABLE_BYTES:
                cause = f"The sheet holds more than the limit of {limits.TABLE_BYTES // 10**6} MB of text."
                raise BadInput(Problem(source, cause, "Copy the table into a new workbook."))
            if lines:
                among = f" of {len(sheets)}" if len(sheets) > 1 else ""
                return Grid(lines, f"sheet {quoted(sheet.name)}{among}", tuple(problems))
    except (ValueError, LookupError, ArithmeticError) as error:
        raise package.damaged(error) from None
    return Grid([], "")


def _named(sheets: list[Worksheet], wanted: str, source: str, where: str) -> Worksheet:
    numbered = {str(number): sheet for number, sheet in enumerate(sheets, 1)}
    known = numbered | {sheet.name.strip().lower(): sheet for sheet in sheets}
    if wanted.strip().lower() not in known:
        cause = f"{source} has no sheet {quoted(wanted)}."
        raise BadInput(Problem(where, cause, suggest(wanted, [sheet.name for sheet in sheets])))
    return known[wanted.strip().lower()]
