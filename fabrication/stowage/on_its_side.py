"""What can move when the box stands on its side. Like the check, it reads a stowage's blocks alone."""

import math
from collections.abc import Sequence

from fabrication.stowage.check import TOLERANCE
from fabrication.stowage.contents import Content
from fabrication.stowage.layout import Stowage
from fabrication.stowage.place import PLAY, Block, X, Y, Z


def way_out(stowage: Stowage, space: Block, rim: float, piece: Content, hollow: float) -> float:
    """The height of a gap through which the piece can leave its space, or else 0.

    The lid and the flat things need their play, so a gap of that much never counts, even beside paper.
    """
    lid, harmless = stowage.inside[Z], max(piece.thickness, PLAY) + TOLERANCE
    if over := [t.block.z for t in stowage.trays if t.block.z > space.z and t.block.covers(space)]:
        return min(over) - rim if min(over) - rim > harmless else 0.0
    flats = [place.block for place in stowage.places if place.on_top and place.block.z >= rim - TOLERANCE]
    open_gap = lid - rim + (hollow if stowage.widest_hollow else 0.0)
    if open_gap <= harmless or not flats:
        return open_gap if open_gap > harmless else 0.0
    lowest = [flat for flat in flats if flat.z <= min(each.z for each in flats) + TOLERANCE]
    tops = [max(flat.high[Z] for flat in flats if flat.covers(pile)) for pile in lowest]
    # A flat thing that fits between the lid's strips rises into the hollow there.
    rising = sum(flat.height for flat in flats if flat.depth < stowage.widest_hollow)
    if (slack := lid - min(tops) + lowest[0].z - rim + min(hollow, rising)) > harmless:
        return slack
    for axis in (X, Y):
        wall = _end_of_well(stowage, lowest, axis)
        free = wall - max(f.high[axis] for f in lowest) + min(f.low[axis] for f in lowest)
        has_seam = len({flat.low[axis] for flat in lowest}) > 1
        uncovered = free if has_seam else max(free - space.low[axis], free - (wall - space.high[axis]))
        passes = min(piece.size) < math.hypot(max(free, uncovered), lid - rim)
        if uncovered > harmless and passes and lid - rim > harmless:
            return open_gap
    return 0.0


def _end_of_well(stowage: Stowage, flats: Sequence[Block], axis: int) -> float:
    """How far the flat things can slide: to the wall, or to a tray or a spacer that rises beside them."""
    end, other = max(flat.high[axis] for flat in flats), 1 - axis
    stops = [
        block.low[axis]
        for block in stowage.fillers
        if block.high[Z] > flats[0].z + PLAY / 2
        and block.low[axis] >= end
        and block.low[other] < max(flat.high[other] for flat in flats)
    ]
    return min(stops, default=stowage.inside[axis])


def slide_of(stowage: Stowage, top: Block, axis: int) -> float:
    """How far the top tray of a stack can slide, pushing the stacks beside it, between two walls."""
    space = stowage.space_of(top) or Block(0.0, 0.0, 0.0, *stowage.inside)
    lane = (
        top._replace(x=space.x, width=space.width)
        if axis == X
        else top._replace(y=space.y, depth=space.depth)
    )

    def is_in_the_way(block: Block) -> bool:
        return block.covers(lane) and block.high[Z] > top.z + PLAY

    walls = [wall for spacer in stowage.spacers for wall in spacer.walls]
    walls += [tray.block for tray in stowage.trays if not tray.block.covers(top)]
    walls = list(filter(is_in_the_way, walls))
    start = max((wall.high[axis] for wall in walls if wall.low[axis] < top.low[axis]), default=lane.low[axis])
    end = min((wall.low[axis] for wall in walls if wall.low[axis] > top.low[axis]), default=lane.high[axis])
    stacks = (each.block for each in stowage.places if space.holds(each.block) and not each.on_top)
    # Of stacks that stand abreast, one counts.
    lengths = {
        stack.low[axis]: stack.size[axis]
        for stack in stacks
        if is_in_the_way(stack) and start <= stack.low[axis] < end
    }
    return end - start - sum(lengths.values())
