"""Raises a stack of the players' trays until the board or the lid shuts the top one."""

import math
from dataclasses import replace

from fabrication.stowage.frame import Frame
from fabrication.stowage.layout import Stowage
from fabrication.stowage.place import EXACT, PLAY, Block, Place, X, Y, Z
from fabrication.stowage.spacer import Spacer, weighed

LOWEST_WOODEN = 4.0  # mm; the slot that joins two strips takes half of their height
LOWEST_PRINTED = 0.8  # mm; four layers


def with_risers(stowage: Stowage, frame: Frame) -> Stowage:
    """Only a stack that would spill gets one. A bare box has nothing to make one of."""
    if frame.dividers == "none" or not frame.handy:
        return stowage
    places, risers = list(stowage.places), list(stowage.risers)
    lowest = LOWEST_PRINTED if frame.printed else LOWEST_WOODEN
    for at, place in enumerate(places):
        piece, block = place.shares[-1][0].spills, place.block
        if piece is None or place.on_top:
            continue
        # Whole tenths, so that risers which look alike are alike.
        height = math.floor(10 * (_ceiling(stowage, block) - block.high[Z]) + EXACT) / 10
        if height >= lowest and height + 2 * PLAY > piece.thickness:
            risers.append(_riser(f"riser-{len(risers) + 1}", block._replace(height=height), frame))
            places[at] = Place(place.shares, block._replace(z=block.z + height))
    return replace(stowage, places=tuple(places), risers=tuple(risers))


def _ceiling(stowage: Stowage, stack: Block) -> float:
    if space := stowage.space_of(stack):
        return space.high[Z] - PLAY
    flats = (place.block.z for place in stowage.places if place.on_top and place.block.covers(stack))
    return min(flats, default=stowage.inside[Z] - PLAY)


def _riser(name: str, block: Block, frame: Frame) -> Spacer:
    """Its spine runs the long way, along the middle of the stack."""
    wall, axis = frame.wall or frame.between, X if block.width < block.depth else Y
    riser = Spacer(name, block, axis, wall, (block.size[axis] - wall) / 2, (block.height, block.height))
    return weighed(riser, frame.printer) if frame.printed else riser
