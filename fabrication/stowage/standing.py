"""Finds floor for the players' trays among those of an insert. Being trays, they need none around them."""

import math
from collections.abc import Iterator, Sequence
from itertools import product

from fabrication.stowage.contents import Content
from fabrication.stowage.lots import Lot
from fabrication.stowage.place import EXACT, FINGER, PLAY, Block, Place, X, Y
from fabrication.stowage.stacks import Gap

Standing = tuple[tuple[Place, ...], tuple[Gap, ...]]  # the stacks, and the bays that are left


def ways_to_stand(containers: Sequence[Content], bays: Sequence[Gap], lid: float) -> Iterator[Standing]:
    """In lines along the front of a bay or along its left side, turned either way. `lid` is its height."""
    largest_first = sorted(containers, key=lambda each: -math.prod(each.size))
    found = (
        _stood(largest_first, bays, lid, along=along, is_turned=is_turned)
        for along, is_turned in product((X, Y), (False, True))
    )
    yield from dict.fromkeys(filter(None, found))


def _stood(
    containers: Sequence[Content], bays: Sequence[Gap], lid: float, *, along: int, is_turned: bool
) -> Standing | None:
    """What the first bay has no room for goes to the next that has some, and is turned if it must be."""
    places: list[Place] = []
    left = list(bays)
    for container in containers:
        waiting = Lot(((container, container.count),))
        turns = [is_turned]
        while waiting.count:
            ways = (
                (at, _in_bay(waiting, bay.space, lid, along=along, is_turned=turn))
                for turn in turns
                for at, bay in enumerate(left)
            )
            if (way := next(((at, found) for at, found in ways if found), None)) is None:
                return None
            at, (stacks, gaps) = way
            places += stacks
            left[at : at + 1] = gaps
            _, waiting = waiting.split(sum(stack.shares[0][1] for stack in stacks))
            turns = [is_turned, not is_turned]
    return tuple(places), tuple(left)


def _in_bay(lot: Lot, bay: Block, lid: float, *, along: int, is_turned: bool) -> Standing | None:
    """As many as fit, in the fewest stacks. The bays that are left are the largest first."""
    container = lot.first
    width, depth = container.size[::-1] if is_turned else container.size
    step, across = (width + PLAY, depth + PLAY), 1 - along
    in_a_stack = math.floor(min(bay.height, lid - PLAY) / container.thickness + EXACT)
    in_a_line, lines = (math.floor(bay.size[axis] / step[axis] + EXACT) for axis in (along, across))
    if not (count := min(lot.count, in_a_stack * in_a_line * lines)):
        return None
    stacks = lot.split(count)[0].divided(math.ceil(count / in_a_stack))
    in_a_line = min(in_a_line, len(stacks))
    lines = math.ceil(len(stacks) / in_a_line)
    length, band = in_a_line * step[along], lines * step[across]
    if container.has_lid and max(bay.size[along] - length, bay.size[across] - band) < FINGER:
        return None

    def part(start: tuple[float, float], end: tuple[float, float]) -> Block:
        """Of the bay, between two corners that are measured along the lines and across them."""
        (x, y), (right, back) = (start, end) if along == X else (start[::-1], end[::-1])
        return bay._replace(x=bay.x + x, y=bay.y + y, width=right - x, depth=back - y)

    places = []
    for at, stack in enumerate(stacks):
        line, position = divmod(at, in_a_line)
        corner = (position * step[along], line * step[across])
        spot = part(corner, corner)
        block = Block(spot.x + PLAY / 2, spot.y + PLAY / 2, 0.0, width, depth, stack.length)
        places.append(Place(stack.shares, block))
    last_line = (len(stacks) - (lines - 1) * in_a_line) * step[along]
    gaps = [
        Gap(part((0.0, band), (bay.size[along], bay.size[across])), across, follows_stacks=True),
        Gap(part((length, 0.0), (bay.size[along], band)), along, follows_stacks=True),
        Gap(part((last_line, band - step[across]), (length, band)), along, follows_stacks=True),
    ]
    left = (gap for gap in gaps if min(gap.space.size[:2]) > EXACT)
    return tuple(places), tuple(sorted(left, key=lambda gap: -gap.space.width * gap.space.depth))
