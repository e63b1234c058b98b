"""A table as strips, with its columns as wide as their contents ask."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

from fabrication.faces.drawing import Item
from fabrication.faces.rulebook.blocks import Align, Tabular, Text, plain
from fabrication.faces.rulebook.look import INK, WHITE, Look, slab
from fabrication.faces.rulebook.strips import Strip
from fabrication.faces.text import POINT, Style, set_text
from fabrication.problems import Problem

_SMALLEST = 7 * POINT
_PADDING = (0.45, 0.26)  # em, beside and above a cell's text
_NUMBER = re.compile(r"[-+−–$×x]?[\d.,:/ –-]*[%+×x]?")
_KEPT_WHOLE = 0.35  # of the text's height


def table_strips(table: Tabular, look: Look, width: float, height: float) -> list[Strip]:
    """It is set smaller, down to 7 pt, until its longest words fit side by side. Its header repeats."""
    if not table.rows and not table.header:
        return []
    least, most = _column_ems(table, look)
    size = min(0.92 * look.size, width / sum(least))
    if size < _SMALLEST:
        cause = f"The table's {len(least)} columns do not fit across the page, even at 7 pt."
        look.problems.append(Problem(table.where, cause, "Leave out a column, or shorten its longest words."))
        return []
    widths = [size * ems for ems in _shares(least, most, width / size, table)]
    styles = [
        Style(size, INK, align=align or _usual_align(table, column), typeface=look.body)
        for column, align in enumerate(table.aligns)
    ]
    header = None
    if table.header:
        bold = [replace(style, colour=WHITE, bold=True) for style in styles]
        header = replace(_row(table.header, widths, bold, look.deep, look, table.where), holds=True)
    rows = [
        replace(_row(row, widths, styles, look.tint(0.09 * (index % 2)), look, table.where), header=header)
        for index, row in enumerate(table.rows, 0 if header else 1)
    ]
    if any(row.height + (header.height if header else 0) > height for row in rows):
        remedy = "Shorten its text, or write it as paragraphs."
        look.problems.append(Problem(table.where, "A row of this table is taller than a page.", remedy))
    is_short = sum(row.height for row in rows) < _KEPT_WHOLE * height
    rows = [
        replace(row, holds=is_short or at in (0, len(rows) - 2, len(rows) - 1)) for at, row in enumerate(rows)
    ]
    first, *rest = [header, *rows] if header else rows
    foot = Strip(0.4 * look.size, (slab(0, 0, width, 0.25, look.tint(0.6)),))
    return [replace(first, space=0.8 * look.size), *rest, foot]


def _column_ems(table: Tabular, look: Look) -> tuple[list[float], list[float]]:
    """The width of each column's longest word, and of its longest line."""
    least, most = [0.0] * len(table.aligns), [0.0] * len(table.aligns)
    for index, row in enumerate((table.header, *table.rows)):
        style = Style(1.0, bold=index == 0, typeface=look.body)
        for column, cell in enumerate(row):
            least[column] = max(least[column], set_text(cell, 0.0, style).width)
            most[column] = max(most[column], set_text(cell, math.inf, style).width)
    room = 2 * _PADDING[0] + 1e-3
    return [ems + room for ems in least], [ems + room for ems in most]


def _shares(least: Sequence[float], most: Sequence[float], width: float, table: Tabular) -> list[float]:
    if sum(most) <= width:
        weights = [
            ems * (align != "right" or column > 0)
            for column, (ems, align) in enumerate(zip(most, table.aligns, strict=True))
        ]
        weights = weights if any(weights) else list(most)
        return [
            ems + (width - sum(most)) * weight / sum(weights)
            for ems, weight in zip(most, weights, strict=True)
        ]
    # Spare room goes by the root of what is lacking, so that short cells such as names are the last to wrap.
    widths, wanting = list(least), set(range(len(least)))
    while wanting:
        roots = {column: math.sqrt(most[column] - least[column]) for column in sorted(wanting)}
        rate = (width - sum(widths)) / (sum(roots.values()) or 1.0)
        content = [column for column, root in roots.items() if root <= rate]
        for column in content or roots:
            widths[column] = min(most[column], least[column] + rate * roots[column])
        wanting -= set(content or roots)
    return widths


def _usual_align(table: Tabular, column: int) -> Align:
    return "centre" if all(_NUMBER.fullmatch(plain(row[column])) for row in table.rows) else "left"


def _row(
    cells: Sequence[Text],
    widths: Sequence[float],
    styles: Sequence[Style],
    ground: str,
    look: Look,
    where: str,
) -> Strip:
    beside, above = (styles[0].size * ems for ems in _PADDING)
    items: list[Item] = []
    left = tallest = 0.0
    for cell, width, style in zip(cells, widths, styles, strict=True):
        block = look.set(cell, width - 2 * beside, style, where)
        items += block.items(left + beside, -above, look.draw_icon)
        left, tallest = left + width, max(tallest, block.height + 2 * above)
    return Strip(tallest, tuple(items), () if ground == WHITE else (slab(0, 0, left, tallest, ground),))
