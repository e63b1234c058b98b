"""What is valid, and yet no maker would want. Like the check, it reads a stowage's blocks alone."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fabrication.problems import millimetres
from fabrication.stowage.check import TOLERANCE
from fabrication.stowage.contents import Content
from fabrication.stowage.layout import Stowage
from fabrication.stowage.naming import listing
from fabrication.stowage.on_its_side import slide_of, way_out
from fabrication.stowage.place import FINGER, Block, X, Y, Z

SMALL = 25.0  # mm; smaller pieces lie loose, and are scooped or pinched out
WIDTH_TO_DEPTH = 0.7  # two fingers reach the floor of a pocket that is this wide for its depth
HAND = 60.0  # mm; and that of any pocket this wide
SHELF = 330.0  # mm; a longer box sticks out of the usual shelf
LONGEST_BOX = 2.0  # times its width, if it is that long
MOST_SLIDE = 3 * FINGER  # mm; the gap to lift a tray by, and a strip too narrow to become a compartment
SLIVER = (8.0, 2.0)  # a tray is a sliver if it is so many times as long, and as high, as it is wide


class Discomfort(NamedTuple):
    """`component` is that of the pieces which suffer from it, if any do."""

    component: str | None
    cause: str
    remedy: str


def discomforts(stowage: Stowage, *, has_lid: bool = True, hollow: float = 0.0) -> list[Discomfort]:
    """`hollow` is how far the lid's underside rises over the inside height, between its strips."""
    found = list(_poor_trays(stowage))
    loose: dict[float, list[Content]] = {}
    for space, rim in _spaces(stowage):
        pieces = [
            piece
            for place in stowage.places
            if not place.on_top and space.holds(place.block)
            for piece, _ in place.shares
        ]
        found += _out_of_reach(space, pieces)
        for piece in pieces if has_lid else ():
            if gap := way_out(stowage, space, rim, piece, hollow):
                loose.setdefault(round(gap, 1), []).append(piece)
    walls = "trays" if stowage.trays else "dividers"
    for gap, pieces in loose.items():
        names = listing(list(dict.fromkeys(piece.name for piece in pieces)))
        cause = f"With the box on its side, {names} can pass a gap of {millimetres(gap)} over the {walls}."
        remedy = "Store the box flat, bag those pieces, or fill the gap with a sheet of card or foam."
        found.append(Discomfort(pieces[0].component, cause, remedy))
    found += _spilling_trays(stowage, hollow) if has_lid else ()
    return list(dict.fromkeys(found))


def odd_proportions(stowage: Stowage) -> list[Discomfort]:
    """For a box whose size was left to the search."""
    short, long = sorted(stowage.inside[:2])
    if long <= max(SHELF, LONGEST_BOX * short):
        return []
    longest = max((piece for place in stowage.places for piece, _ in place.shares), key=lambda p: max(p.size))
    cause = f"The box comes out {millimetres(*stowage.inside)} inside, which is long for a game box."
    remedy = (
        f"Its longest piece is {longest.name}, of {millimetres(*longest.size)}. "
        "A board can have more `panels`. Or give box.inside."
    )
    return [Discomfort(longest.component, cause, remedy)]


def _spaces(stowage: Stowage) -> Iterator[tuple[Block, float]]:
    """Each compartment and pocket, and the height of its rim."""
    for space in stowage.compartments:
        yield space, space.high[Z]
    for tray in stowage.trays:
        for pocket in tray.pockets:
            yield pocket.space, tray.block.high[Z]


def _out_of_reach(space: Block, pieces: Sequence[Content]) -> Iterator[Discomfort]:
    small = [piece for piece in pieces if max(piece.size) <= SMALL]
    width = min(space.width, space.depth)
    if small and width < min(WIDTH_TO_DEPTH * space.height, HAND) - TOLERANCE:
        cause = (
            f"The place for {listing(list(dict.fromkeys(piece.name for piece in small)))} is "
            f"{millimetres(round(width, 1))} wide and {millimetres(round(space.height, 1))} deep, "
            "which a finger cannot empty."
        )
        yield Discomfort(small[0].component, cause, "Give it more floor, or bag those pieces.")


def _spilling_trays(stowage: Stowage, hollow: float) -> Iterator[Discomfort]:
    """One for each table of containers, with the worst of its stacks."""
    worst: dict[Content, tuple[float, float]] = {}
    for place in stowage.places:
        tray, stack = place.shares[-1][0], place.block
        if tray.spills and not place.on_top:
            top = stack._replace(z=stack.high[Z] - tray.thickness, height=tray.thickness)
            gap = way_out(stowage, stowage.space_of(stack) or stack, stack.high[Z], tray.spills, hollow)
            slide = max(slide_of(stowage, top, axis) for axis in (X, Y))
            most_gap, most_slide = worst.get(tray, (0.0, 0.0))
            worst[tray] = max(gap, most_gap), max(slide, most_slide)
    for tray, (gap, slide) in worst.items():
        faults = [f"one can slide {millimetres(round(slide))}"] if slide > MOST_SLIDE else []
        if gap:
            faults.append(f"there is a gap of {millimetres(round(gap, 1))} over one")
        if faults:
            cause = f"With the box on its side, the trays of {tray.name} can spill: {', and '.join(faults)}."
            yield Discomfort(tray.component, cause, "Fill the gaps with foam, or store the box flat.")


def _poor_trays(stowage: Stowage) -> Iterator[Discomfort]:
    for tray in stowage.trays:
        short, long = sorted(tray.size[:2])
        if not any(tray.block.holds(place.block) for place in stowage.places):
            yield Discomfort(None, f"Tray {tray.name} holds nothing.", "A strip of foam can take its place.")
        elif long > SLIVER[0] * short and tray.size[2] > SLIVER[1] * short:
            cause = f"Tray {tray.name} is a sliver of {millimetres(*(round(side) for side in tray.size))}."
            yield Discomfort(None, cause, "A larger box would have room for a better one.")
