"""Keeps pieces in their compartments when the box stands on its side.

The flat things then slide, and uncover a strip along one wall or the other. Pieces that could get out
into that strip are given compartments that stay covered.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from fabrication.stowage.cells import Cell
from fabrication.stowage.contents import Content
from fabrication.stowage.frame import Frame
from fabrication.stowage.load import Load
from fabrication.stowage.place import EXACT, PLAY, Size, X, Y
from fabrication.stowage.rows import Row, filling_floor, sorted_by_kind, span, supporting_flats

_Order = list[tuple[int | None, float]]  # the index of each row or cell, or None for a spare, and its size


class Strip(NamedTuple):
    """The room beside the flat things along one axis. Between several piles, it can open `anywhere`."""

    width: float
    height: float
    anywhere: bool

    def admits(self, content: Content) -> bool:
        piece = content.loosest
        fits_edgeways = max(piece.thickness, PLAY) < min(self.width, self.height) - EXACT
        return fits_edgeways and min(piece.size) < math.hypot(self.width, self.height)

    def endangers(self, cell: Cell | None) -> bool:
        return cell is not None and any(self.admits(piece) for piece, _ in cell.lots[0].shares)


def strips_in(load: Load, inside: Size) -> list[Strip]:
    """Along x and along y. There must be flat things."""
    lowest = [place.block for place in load.flats.laid(*inside[:2]) if place.block.z == 0]
    height = inside[2] - load.layer_in(inside)
    return [
        Strip(
            inside[axis] - max(block.high[axis] for block in lowest) + PLAY / 2,
            height,
            anywhere=len({block.low[axis] for block in lowest}) > 1,
        )
        for axis in (X, Y)
    ]


def as_built(load: Load, rows: Sequence[Row], inside: Size) -> tuple[list[Row], bool]:
    """The rows sorted, with the rest of the floor shared out; and whether every piece then stays put."""
    frame, rows = load.frame, sorted_by_kind(rows)
    filled = filling_floor(rows, inside[0], inside[1], frame)
    if not (load.flats and frame.dividers == "wood"):
        return filled, True
    plain = supporting_flats(filled, frame)
    if not frame.handy or sum(len(row.cells) for row in plain) == 1:
        return plain, True
    across, along = strips_in(load, inside)
    if not any(strip.admits(piece) for strip in (across, along) for piece in load.loose):
        return plain, True
    sheltered = []
    for row, grown in zip(rows, filled, strict=False):
        if any(exposed := [across.endangers(cell) for cell in row.cells]):
            if (order := _inward(row.widths, exposed, inside[X], across, frame)) is None:
                return plain, False
            cells = tuple(None if at is None else row.cells[at] for at, _ in order)
            grown = Row(grown.depth, tuple(width for _, width in order), cells)
        sheltered.append(grown)
    if not any(exposed := [any(map(along.endangers, row.cells)) for row in rows]):
        whole = [*sheltered, *filled[len(rows) :]]
        return supporting_flats(whole, frame) if len(whole) > 1 else whole, True
    if (order := _inward([row.depth for row in rows], exposed, inside[Y], along, frame)) is None:
        return plain, False
    spare = Row(0.0, (inside[X],), (None,))
    return [(spare if at is None else sheltered[at])._replace(depth=depth) for at, depth in order], True


def _inward(
    sizes: Sequence[float], exposed: Sequence[bool], total: float, strip: Strip, frame: Frame
) -> _Order | None:
    """An order that fills the total, with a safe or a spare one at each end. None if there is no room."""
    if strip.anywhere:
        return None
    least = max(strip.width - frame.between, frame.smallest / 2, 2 * frame.between)
    left = total - span(sizes, frame)
    safe = [at for at, size in enumerate(sizes) if not exposed[at] and size >= least]
    # Much spare floor goes to both ends, so that the flat things have dividers to both sides of their middle.
    ends = [] if left > max(total / 3, 2 * (least + frame.between)) else safe[:2]
    middle: _Order = [(at, size) for at, size in enumerate(sizes) if at not in ends]
    outer: _Order = [(at, sizes[at]) for at in ends]
    if spares := 2 - len(ends):
        if (size := left / spares - frame.between) < least - EXACT:
            return None
        outer += [(None, size)] * spares
    elif left - frame.between >= frame.least_spare:
        middle.append((None, left - frame.between))
    else:
        middle = [(at, size + left / len(middle)) for at, size in middle]
    return [outer[0], *middle, outer[1]]
