"""Excel workbooks. A formula gives the result that was saved with it; none is ever worked out here."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from fabrication.problems import BadInput, Problem
from fabrication.spec.tables.grid import (
    Line,
    Worksheet,
    check_cell_count,
    column_letters,
    failed_formula,
    line_of,
)
from fabrication.spec.tables.number_formats import BUILT_IN, shown
from fabrication.spec.tables.package import Event, Package


@dataclass(frozen=True)
class _Book:
    package: Package
    strings: list[str]
    formats: list[str]
    from_1904: bool


def xlsx_sheets(package: Package) -> list[Worksheet]:
    targets, by_type = {}, {}
    for link in package.starts("xl/_rels/workbook.xml.rels", "Relationship"):
        target = posixpath.normpath(posixpath.join("/xl", link["Target"])).lstrip("/")
        targets[link["Id"]] = by_type[link["Type"].rpartition("/")[2]] = target
    book = _Book(
        package,
        _strings(package, by_type.get("sharedStrings", "")),
        _formats(package, by_type.get("styles", "")),
        any(
            given.get("date1904") in ("1", "true")
            for given in package.starts("xl/workbook.xml", "workbookPr")
        ),
    )
    return [
        Worksheet(
            sheet["name"],
            sheet.get("state", "visible") != "visible",
            partial(_read, book, targets[sheet["id"]]),
        )
        for sheet in package.starts("xl/workbook.xml", "sheet")
    ]


def _strings(package: Package, member: str) -> list[str]:
    if member not in package:
        return []
    events = package.events(member)
    return [_content(events, "si")[0] or "" for kind, name, _ in events if (kind, name) == ("start", "si")]


def _formats(package: Package, member: str) -> list[str]:
    """The number format of each cell style."""
    codes, formats, listing = dict(BUILT_IN), [], False
    for kind, name, given in package.events(member) if member in package else ():
        if kind != "text" and name == "cellXfs":
            listing = kind == "start"
        elif (kind, name) == ("start", "numFmt"):
            codes[int(given["numFmtId"])] = given.get("formatCode", "")
        elif (kind, name) == ("start", "xf") and listing:
            formats.append(codes.get(int(given.get("numFmtId", 0)), ""))
    return formats


def _content(events: Iterator[Event], element: str) -> tuple[str | None, bool]:
    """The text up to the element's end, or None if it has none; and whether it has a formula."""
    pieces, inside, phonetic, formula = [], False, False, False
    for kind, name, _ in events:
        if kind == "text":
            pieces += [name] if inside and not phonetic else []
        elif name == element:
            break
        elif name == "rPh":
            phonetic = kind == "start"
        else:
            inside = kind == "start" and name in ("t", "v")
            formula |= name == "f"
    text = re.sub(r"_x([0-9A-Ca-cEeFf][0-9A-Fa-f]{3})_", lambda code: chr(int(code[1], 16)), "".join(pieces))
    return re.sub(r"\r\n?", "\n", text) if pieces else None, formula


def _read(book: _Book, member: str) -> tuple[list[Line], list[Problem]]:
    source = book.package.source
    lines, problems, unsaved = [], [], []
    cells: list[str] = []
    number, column, count = 0, -1, 0
    events = book.package.events(member)
    for kind, name, given in events:
        if (kind, name) == ("start", "row"):
            cells, column, number = [], -1, int(given.get("r", number + 1))
        elif (kind, name) == ("start", "c"):
            column = _column(given["r"]) if "r" in given else column + 1
            value, formula = _content(events, "c")
            if value is None:
                unsaved += [(number, column)] if formula and given.get("t") != "str" else []
                continue
            if given.get("t") == "e":
                problems.append(failed_formula(source, number, column, value))
            check_cell_count(count + column, source)
            cells += [""] * (column + 1 - len(cells))
            cells[column] = _cell(book, value, given)
        elif (kind, name) == ("end", "row") and (line := line_of(number, cells)).cells:
            lines.append(line)
            count += len(cells)
    if unsaved:
        row, column = unsaved[0]
        more = f" and {len(unsaved) - 1} more" if len(unsaved) > 1 else ""
        cause = f"The workbook lacks the result of the formula in {column_letters(column)}{row}{more}."
        raise BadInput(Problem(f"{source}:{row}", cause, "Open it in a spreadsheet program, and save it."))
    return lines, problems


def _column(reference: str) -> int:
    index = 0
    for letter in reference.rstrip("0123456789").upper()[:8]:
        index = index * 26 + ord(letter) - ord("A") + 1
    return index - 1


def _cell(book: _Book, value: str, given: dict[str, str]) -> str:
    match given.get("t", "n"):
        case "s":
            return book.strings[int(value)]
        case "b":
            return "TRUE" if value.strip() in ("1", "true") else "FALSE"
        case "n" if value.strip():
            style = int(given.get("s", 0))
            return shown(
                float(value), book.formats[style] if style < len(book.formats) else "", book.from_1904
            )
    return value
