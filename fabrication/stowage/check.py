"""Checks a stowage from its blocks alone. It shares no logic with the search that made them."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from fabrication.problems import Problem, millimetres
from fabrication.stowage.contents import Content
from fabrication.stowage.layout import Stowage
from fabrication.stowage.naming import described
from fabrication.stowage.place import FINGER, PLAY, Block, Place, X
from fabrication.stowage.tray import Pocket

TOLERANCE = 1e-4  # mm
REMEDY = "This is a fault in gamefab. Please report it; another size or other dividers may avoid it."


def check_stowage(
    stowage: Stowage, contents: Sequence[Content], where: str, *, is_tipped: bool = False
) -> list[Problem]:
    """Each piece is placed once, lies clear of walls and of the others, and can be lifted out.

    What lies on top needs no finger gap if the box `is_tipped` to get it out.
    """
    faults = [*_miscounted(stowage.places, contents), *_undersized(stowage.places)]
    faults += [*_badly_placed(stowage, is_tipped), *_unsupported(stowage)]
    return [Problem(where, fault, REMEDY) for fault in dict.fromkeys(faults)]


def _miscounted(places: Sequence[Place], contents: Sequence[Content]) -> Iterator[str]:
    wanted: Counter[Content] = Counter()
    placed: Counter[Content] = Counter()
    for content in contents:
        wanted[content] += content.count
    for content, count in (share for place in places for share in place.shares):
        placed[content] += count
    for content in {**wanted, **placed}:
        if wanted[content] != placed[content]:
            yield f"The box has places for {placed[content]} of {content.name}, not {wanted[content]}."


def _undersized(places: Sequence[Place]) -> Iterator[str]:
    for place in places:
        sides = list(place.block.size)
        length = sides.pop(place.axis)
        stack = sum(
            each.thickness + (count - 1) * (each.pitch or each.thickness) for each, count in place.shares
        )
        covered = all(
            side <= room + TOLERANCE
            for each, _ in place.shares
            for side, room in zip(sorted(each.size), sorted(sides), strict=True)
        )
        if stack > length + TOLERANCE or not covered:
            yield f"The place for {described(place.shares)} is smaller than the pieces."


def _badly_placed(stowage: Stowage, is_tipped: bool) -> Iterator[str]:
    box = Block(0.0, 0.0, 0.0, *stowage.inside)
    pockets = {pocket.space: pocket for tray in stowage.trays for pocket in tray.pockets}
    spaces = [*stowage.compartments, *pockets] or [box]
    standing = [*stowage.compartments, *(t.block for t in stowage.trays), *(s.block for s in stowage.spacers)]
    groups: dict[Block, list[Place]] = {}
    on_the_floor = stowage.standing
    for place in stowage.places:
        room = _with_play(place.block)
        is_in_the_open = place.on_top or place in on_the_floor
        space = next((space for space in ([box] if is_in_the_open else spaces) if space.holds(room)), None)
        if (
            space is None
            or not box.holds(room)
            or (is_in_the_open and any(b.covers(room) and b.high[2] > room.z + TOLERANCE for b in standing))
            or (space in pockets and _meets_floor(place, pockets[space]))
        ):
            yield f"The place for {described(place.shares)} has less than {millimetres(PLAY)} of play."
        else:
            groups.setdefault(space, []).append(place)
    for space, places in groups.items():
        yield from _crowded(places)
        lifted = [place for place in places if not (place.on_top and is_tipped)]
        for place in _stuck(lifted, space, pockets.get(space)):
            yield f"There is no {millimetres(FINGER)} gap or notch to lift out {described(place.shares)}."


def _unsupported(stowage: Stowage) -> Iterator[str]:
    """A stack of the players' trays stands on a floor, or on a riser of its own size that does."""
    risers = {riser.block: riser for riser in stowage.risers}
    for place in stowage.places:
        if place.shares[0][0].is_tray and not place.on_top:
            stack, space = place.block, stowage.space_of(place.block)
            floor = space.z if space else 0.0
            under = stack._replace(z=floor, height=stack.z - floor)
            riser = next((block for block in risers if block.holds(under) and under.holds(block)), None)
            if riser and set(risers[riser].heights) == {riser.height}:
                del risers[riser]
            elif under.height > TOLERANCE:
                yield f"The place for {described(place.shares)} stands on nothing."
    for riser_left in risers.values():
        yield f"The {riser_left.name} carries nothing."


def _with_play(block: Block) -> Block:
    x, y, z, width, depth, height = block
    return Block(x - PLAY / 2, y - PLAY / 2, z, width + PLAY, depth + PLAY, height + PLAY)


def _meets_floor(place: Place, pocket: Pocket) -> bool:
    """Whether the stack stands on the scoop, or is not round and small enough for the trough."""
    if place.block.high[pocket.axis] > pocket.space.high[pocket.axis] - pocket.scoop + TOLERANCE:
        return True
    if not pocket.bevel:
        return False
    across = 1 - pocket.axis
    radius = place.block.size[across] / 2
    aside = min(
        place.block.low[across] - pocket.space.low[across],
        pocket.space.high[across] - place.block.high[across],
    )
    to_slope = (2 * radius + aside + place.block.z - pocket.space.z - pocket.bevel) / 2**0.5
    rolls = place.axis == pocket.axis and all(content.round for content, _ in place.shares)
    return not rolls or to_slope <= radius


def _corners(places: Sequence[Place]) -> tuple[np.ndarray, np.ndarray]:
    return np.array([place.block.low for place in places]), np.array([place.block.high for place in places])


def _crowded(places: Sequence[Place]) -> Iterator[str]:
    lows, highs = _corners(places)
    for at, place in enumerate(places[:-1]):
        meets = ((lows[at + 1 :] < highs[at] - TOLERANCE) & (highs[at + 1 :] > lows[at] + TOLERANCE)).all(
            axis=1
        )
        if meets.any():
            other = places[at + 1 + int(meets.argmax())]
            yield f"The places for {described(place.shares)} and for {described(other.shares)} overlap."


def _stuck(places: Sequence[Place], space: Block, pocket: Pocket | None) -> list[Place]:
    """Takes out every stack that a finger can reach, until none is left or none can be."""
    lows, highs = _corners(places)
    waiting = np.ones(len(places), dtype=bool)

    def is_clear(low: tuple[float, float, float], right: float, back: float) -> bool:
        """Whether no stack that is still in the box stands between this corner and the rim."""
        meets = (lows < (right - TOLERANCE, back - TOLERANCE, np.inf)) & (highs - TOLERANCE > low)
        return not (meets.all(axis=1) & waiting).any()

    def can_lift(place: Place) -> bool:
        block, content = place.block, place.shares[0][0]
        if not is_clear((block.x, block.y, block.high[2]), *block.high[:2]):
            return False
        if content.is_tray and not content.has_lid:
            return True  # by its walls, from inside
        notch = pocket.cut_out if pocket else None
        if (
            notch
            and min(notch.right, block.high[0]) - max(notch.left, block.x) >= FINGER
            and notch.top > block.y
            and notch.bottom < block.high[1]
        ):
            return True
        return any(is_clear((x, y, block.z), x + FINGER, y + FINGER) for x, y in _beside(block, space))

    order = sorted(range(len(places)), key=lambda at: (-lows[at][2], -lows[at][0] - lows[at][1]))
    before = None
    while order and len(order) != before:
        before = len(order)
        for at in order:
            waiting[at] = not can_lift(places[at])
        order = [at for at in order if waiting[at]]
    return [places[at] for at in order]


def _beside(block: Block, space: Block) -> Iterator[tuple[float, float]]:
    """The front left corners of fingertips that touch a side of the block, within the space."""
    for axis in (0, 1):
        other = 1 - axis
        first, last = space.low[other], space.high[other] - FINGER
        for at in (block.high[axis], block.low[axis] - FINGER):
            inside = space.low[axis] - TOLERANCE <= at <= space.high[axis] - FINGER + TOLERANCE
            if inside and first <= last + TOLERANCE:
                for start in (block.low[other], block.high[other] - FINGER):
                    along = min(max(start, first), last)
                    yield (at, along) if axis == X else (along, at)
