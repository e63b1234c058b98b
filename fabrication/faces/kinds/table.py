"""A table of text, for player aids. All its cells have one size."""

import re
from dataclasses import replace
from itertools import accumulate

from fabrication.faces.drawing import Figure, Item
from fabrication.faces.kinds.shapes import box_path, line_path
from fabrication.faces.kinds.text import fitted_text, overflowed, smallest_size, spans_of, typeface_of
from fabrication.faces.layout.element import Kind, Placed
from fabrication.faces.layout.keys import INK
from fabrication.faces.layout.scope import Fault, row_fields
from fabrication.faces.layout.values import Key
from fabrication.faces.surface import inset
from fabrication.faces.text import POINT, Style, set_text, text_width
from fabrication.geometry import Bounds
from fabrication.problems import counted

_PAD_ACROSS, _PAD_DOWN = 0.3, 0.06  # em, on each side of a cell
_LEADING = 1.1
_SIZE_STEP = 0.25 * POINT
_MOST_STEPS = 200
_RULE = 0.2  # mm
_MOST_CELLS = 5_000
_FIGURES = re.compile(r"[-+−–—$<>\d\s.,%/]*")


def _draw(placed: Placed) -> list[Item]:
    headers, body = _texts(placed)
    rows = [headers, *body] if headers else body
    count = max(map(len, rows), default=0)
    if count * len(rows) > _MOST_CELLS:
        raise Fault(f"A table has over {_MOST_CELLS:,} cells.", "Choose fewer rows, with keep.")
    if not count:
        return []
    rows = [row + ("",) * (count - len(row)) for row in rows]
    plain = Style(
        placed["size"],
        placed["colour"] or INK,
        leading=_LEADING,
        typeface=typeface_of(placed, placed["font"]),
    )
    heading = replace(plain, bold=True, colour=placed["header_colour"] or plain.colour)
    first = 1 if headers else 0  # of the body's rows
    styles = [heading] * first + [plain] * len(body)
    size, widths, heights, fits = _measure(placed, rows, styles)
    frame, aligns = placed.frame, _per_column(placed, "aligns", count)
    if not aligns:
        columns = zip(*rows[first:] or rows, strict=True)
        aligns = tuple("centre" if all(map(_FIGURES.fullmatch, column)) else "left" for column in columns)
    spare = max(0.0, frame.height - sum(heights)) / len(rows)
    tops = [frame.top - drop for drop in accumulate((height + spare for height in heights), initial=0.0)]
    lefts = list(accumulate(widths, initial=frame.left))
    if not fits:
        cause = f"The table of {counted(len(rows), 'row')} and {counted(count, 'column')} does not fit"
        return overflowed(placed, [], frame, cause, size)
    under, over = [], []
    for index, (row, style) in enumerate(zip(rows, styles, strict=True)):
        band = Bounds(frame.left, tops[index + 1], frame.right, tops[index])
        stripe = placed["stripe"] if (index - first) % 2 else None
        fill = placed["header_fill"] if style is heading else stripe
        if fill:
            under.append(Figure(box_path(band), fill))
        if index and placed["rule"]:
            over.append(
                Figure(line_path((band.left, band.top), (band.right, band.top)), None, placed["rule"], _RULE)
            )
        for column, text in enumerate(row):
            cell = inset(
                band._replace(left=lefts[column], right=lefts[column + 1]), 0, _PAD_ACROSS * size - 1e-4
            )
            over += fitted_text(placed, text, cell, replace(style, size=size, align=aligns[column]))  # type: ignore[arg-type]
    return [*under, *over]


def _texts(placed: Placed) -> tuple[tuple[str, ...], list[tuple[str, ...]]]:
    source = list(placed["table"] or ())
    if len(source) != 1 or not isinstance(source[0], str):
        return _flat(placed["headers"] or ()), [
            _flat(row if isinstance(row, tuple) else (row,)) for row in source
        ]
    table = placed.table("table", source[0])
    copies = [(row, placed.having(row_fields("row", table, row))) for row in table.rows if row.quantity]
    kept = [(row, copy) for row, copy in copies if not placed.has("keep") or copy["keep"]]
    if placed.has("cells"):
        return _flat(placed["headers"] or ()), [_flat(copy["cells"] or ()) for _, copy in kept]
    headers = placed["headers"] if placed.has("headers") else tuple(table.headers.values())
    return _flat(headers or ()), [tuple(map(row.get, table.headers)) for row, _ in kept]


def _flat(cells: tuple[object, ...]) -> tuple[str, ...]:
    if not all(isinstance(cell, str) for cell in cells):
        raise Fault("A cell of its table is a list.", "Write each cell as text.")
    return tuple(map(str, cells))


def _per_column(placed: Placed, name: str, count: int) -> tuple:  # type: ignore[type-arg]
    values = placed[name] or ()
    if len(values) not in (0, 1, count) or (name == "widths" and min(values, default=1) <= 0):
        raise Fault(
            f"Its {name} do not suit its {counted(count, 'column')}.",
            "Give one for each column.",
            placed.where(name),
        )
    return values * count if len(values) == 1 else values


def _measure(
    placed: Placed, rows: list[tuple[str, ...]], styles: list[Style]
) -> tuple[float, list[float], list[float], bool]:
    """The largest size that fits, the columns' widths and the rows' heights at it, and whether any fits."""
    frame, typeface = placed.frame, styles[0].typeface
    smallest = smallest_size(placed, styles[0], placed["smallest"])
    spans = [[spans_of(placed, text) for text in row] for row in rows]
    lines = list(zip(spans, styles, strict=True))
    columns = range(len(rows[0]))
    whole = [
        max(text_width(row[at], 1, bold=s.bold, typeface=typeface) for row, s in lines) for at in columns
    ]
    word = [max(set_text(row[at], 0, replace(s, size=1)).width for row, s in lines) for at in columns]
    shares = _per_column(placed, "widths", len(columns))

    def at_size(size: float) -> tuple[float, list[float], list[float], bool]:
        pad = 2 * _PAD_ACROSS * size
        if shares:
            widths = [frame.width * share / sum(shares) for share in shares]
        else:
            widths = _shared(frame.width, [size * w + pad for w in word], [size * w + pad for w in whole])
        blocks = [
            [set_text(row[at], widths[at] - pad, replace(style, size=size)) for at in columns]
            for row, style in lines
        ]
        heights = [max(block.height for block in row) + 2 * _PAD_DOWN * size for row in blocks]
        narrow = all(size * word[at] + pad <= widths[at] + 1e-6 for at in columns)
        return size, widths, heights, narrow and sum(heights) <= frame.height + 1e-6

    largest = max(styles[0].size, smallest)
    step = max(_SIZE_STEP, (largest - smallest) / _MOST_STEPS)
    while not (found := at_size(largest))[3] and largest > smallest:
        largest = max(smallest, largest - step)
    return found


def _shared(room: float, least: list[float], most: list[float]) -> list[float]:
    """Each column gets its longest word, and then what it lacks for its longest cell, as far as that goes."""
    if not sum(least) < room < sum(most):
        widths = most if room >= sum(most) else least
        return [room * width / sum(widths) for width in widths]
    share = (room - sum(least)) / (sum(most) - sum(least))
    return [low + share * (high - low) for low, high in zip(least, most, strict=True)]


TABLE = Kind(
    "table",
    {
        "table": Key("text", form="list"),
        "cells": Key("text", form="list"),
        "keep": Key("condition"),
        "headers": Key("text", form="list"),
        "widths": Key("number", form="list"),
        "aligns": Key(("left", "centre", "right"), form="list"),
        "font": Key("text", "body"),
        "size": Key("points", "9"),
        "smallest": Key("points", "0"),
        "colour": Key("colour", INK),
        "header_fill": Key("colour", "none"),
        "stripe": Key("colour", "none"),
        "header_colour": Key("colour"),
        "rule": Key("colour", "none"),
    },
    _draw,
)
