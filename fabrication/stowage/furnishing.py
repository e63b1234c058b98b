"""Turns stacks into trays with their pockets, and gaps into spacers."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from fabrication.box import partition as wooden
from fabrication.stowage.cells import Cell
from fabrication.stowage.filament import NO_FILAMENT
from fabrication.stowage.frame import Frame
from fabrication.stowage.lots import fit_within, places_of
from fabrication.stowage.naming import names_of
from fabrication.stowage.place import EXACT, Block, Place, X, Z
from fabrication.stowage.pockets import LEAST_SPARE_POCKET, pockets_for
from fabrication.stowage.rows import Row
from fabrication.stowage.spacer import Spacer, weighed
from fabrication.stowage.stacks import Gap, Stack
from fabrication.stowage.tray import Pocket, Tray, foot_for
from fabrication.stowage.trays import filament_of, tray_name

LEAST_PRINTED_SPACER = 4.0  # mm across; trays that slide by less do no harm
WOODEN_SPACER_IN_THICKNESSES = 4  # the spine, and enough of each rib to both sides to hold
LINES_IN_A_SPACER = 3
LOW_WALL = 14.0  # mm; enough to be stiff
_NAMED = 2  # things, in the name of a tray
_LONGEST_FREE_RIB = 40.0  # mm; longer ribs are held at their middle


def trays_of(stacks: Sequence[Stack], frame: Frame) -> tuple[list[Tray], list[Place]]:
    trays: list[Tray] = []
    places: list[Place] = []
    gap, foot = frame.printer.clearance, foot_for(frame.printer)
    for space, tiers in stacks:
        pitch = frame.pitch(space.height, len(tiers))
        # A cut-out goes through the floor, so a tray that has one would not cover the pockets below.
        for tier, rows in enumerate(sorted(tiers, key=lambda rows: not any(map(_is_notched, rows)))):
            recess = foot.seat if frame.printed and tier < len(tiers) - 1 else 0.0
            size = (space.width - 2 * gap, space.depth - 2 * gap, pitch + recess)
            block = Block(space.x + gap, space.y + gap, tier * pitch, *size)
            has_foot = frame.printed and tier > 0
            floor, wall = foot.floor if has_foot else frame.floor_thickness, frame.wall
            inside = (block.width - 2 * wall, block.depth - 2 * wall, pitch - floor)
            partition, pockets = _divided(
                rows, Block(block.x + wall, block.y + wall, block.z + floor, *inside), frame, places
            )
            name = tray_name(len(trays) + 1, _chief_names(rows))
            tray = Tray(name, block, wall, tuple(pockets), NO_FILAMENT, recess=recess)
            if frame.printed:
                tray = replace(tray, filament=filament_of(tray, frame.printer), foot=foot if tier else None)
            trays.append(tray if frame.printed else replace(tray, partition=partition))
    return trays, places


def _divided(
    rows: Sequence[Row], inside: Block, frame: Frame, places: list[Place]
) -> tuple[wooden.Partition, list[Pocket]]:
    """Adds to the places."""
    rows = _grown(rows, inside, frame)
    partition = wooden.Partition(tuple(wooden.Row(*row[:2]) for row in rows), frame.wall, inside.height)
    cells = [(cell, at > 0) for at, row in enumerate(rows) for cell in row.cells]
    pockets = []
    for (cell, is_behind), bounds in zip(cells, partition.compartments, strict=True):
        x, y = inside.x + bounds.left, inside.y + bounds.bottom
        room = inside._replace(x=x, y=y, width=bounds.width, depth=bounds.height)
        if cell is None:
            pockets.append(Pocket("spare", room))
            continue
        lot, fit = cell.lots[0], fit_within(cell.fits[0], room.width, room.depth)
        assert fit, "a cell is never smaller than the fit that it was made for"
        own = pockets_for(lot, fit, room, frame, opens_back=is_behind) if frame.printed else []
        own = own or [Pocket("pocket", room)]
        places += places_of(lot, fit, own[0].space)
        pockets += own
    return partition, pockets


def _chief_names(rows: Sequence[Row]) -> list[str]:
    """Those of the things that take most room."""
    cells = sorted((cell for row in rows for cell in row.cells if cell), key=lambda cell: -cell.area)
    names = (name.removesuffix(" etc.") for cell in cells for name in names_of(cell.lots[0].shares))
    return list(dict.fromkeys(names))[:_NAMED]


def _is_notched(row: Row) -> bool:
    return any(cell and cell.has_cut_out for cell in row.cells)


def _is_bin(cell: Cell | None) -> bool:
    """Whether it is the better for more room, as a card well, a row on edge or a container is not."""
    if cell is None:
        return True
    if cell.lots[0].first.kind in ("card", "container"):
        return False
    return all(f.axis == Z and f.gap is not None for f in cell.fits[0])


def _grown(rows: Sequence[Row], inside: Block, frame: Frame) -> list[Row]:
    """The rows at their clear sizes, filling the tray. Those with cut-outs are the first and the last."""
    depths = [row.depth - frame.around for row in rows]
    depths = _shared(depths, [all(map(_is_bin, row.cells)) for row in rows], inside.depth, frame)
    grown = [Row(depth, (inside.width,), (None,)) for depth in depths]
    for at, row in enumerate(rows):
        widths = [width - frame.around for width in row.widths]
        widths = _shared(widths, list(map(_is_bin, row.cells)), inside.width, frame)
        grown[at] = Row(depths[at], tuple(widths), row.cells + (None,) * (len(widths) - len(row.cells)))
    notched = list(filter(_is_notched, grown))
    return [*notched[:1], *(row for row in grown if not _is_notched(row)), *notched[1:]]


def _shared(sizes: Sequence[float], are_bins: Sequence[bool], total: float, frame: Frame) -> list[float]:
    """What is left goes to the bins. With none, it is one more size if it is large, or else goes to all."""
    left = total - wooden.extent(sizes, frame.wall)
    if not any(are_bins):
        if left - frame.wall >= max(LEAST_SPARE_POCKET, 4 * frame.wall):
            return [*sizes, left - frame.wall]
        are_bins = [True] * len(sizes)
    more = left / are_bins.count(True)
    return [size + more if is_bin else size for size, is_bin in zip(sizes, are_bins, strict=True)]


def least_spacer(frame: Frame) -> float:
    """The narrowest gap that gets one."""
    least = LEAST_PRINTED_SPACER if frame.printed else WOODEN_SPACER_IN_THICKNESSES * frame.wall
    return least + 2 * frame.printer.clearance


def spacers_of(gaps: Sequence[Gap], frame: Frame, layer: Block, *, has_loose_tiers: bool) -> list[Spacer]:
    """The spine of each rises to the top of the layer, to carry what lies there, and its ribs stay low.

    The ribs rise instead in a gap beside the flat things, or beside trays that merely rest on others.
    Beside the players' trays, the spine stands against those.
    """
    printer = frame.printer
    spacers: list[Spacer] = []
    for space, axis, follows_stacks in gaps:
        if min(space.size[:2]) < least_spacer(frame) - EXACT:
            continue
        tall = frame.pitch(space.height, 1)
        low = min(tall, max(LOW_WALL, frame.lowest))
        are_ribs_tall = (space.height > layer.height + EXACT or has_loose_tiers) and not follows_stacks
        heights = (low, tall) if are_ribs_tall else (tall, low)
        for block in _portions(space._replace(height=tall), frame):
            across, wall, spine = block.size[axis], frame.wall, (block.size[axis] - frame.wall) / 2
            if follows_stacks:
                spine = 0.0 if frame.printed else 1.5 * wall
            elif frame.printed and across <= _LONGEST_FREE_RIB:
                wall = min(wall, LINES_IN_A_SPACER * printer.nozzle)
                spine = across - wall
            elif block.high[axis] < layer.high[axis] - 2 * printer.clearance - EXACT:
                # The ribs of the next spacer bear on it. A wooden rib goes on, or its slot would not hold.
                spine = across - wall if frame.printed else max(spine, across - 2.5 * wall)
            spacer = Spacer(f"spacer-{len(spacers) + 1}", block, axis, wall, spine, heights)
            spacers.append(weighed(spacer, printer) if frame.printed else spacer)
    return spacers


def _portions(space: Block, frame: Frame) -> Iterator[Block]:
    """The fewest equal ones that fit the bed or the sheet, less their clearance."""
    gap, longest = frame.printer.clearance, frame.longest_side
    columns = max(1, math.ceil(space.size[X] / longest(0.0) - EXACT))
    width = space.width / columns
    rows = max(1, math.ceil(space.depth / longest(width) - EXACT))
    depth = space.depth / rows
    for at in range(columns * rows):
        x, y = space.x + at % columns * width, space.y + at // columns * depth
        yield Block(x + gap, y + gap, 0.0, width - 2 * gap, depth - 2 * gap, space.height)
