"""Parts the floor of a box into bays for trays, so that no piece gets out beside the flat things."""

from collections.abc import Iterator

from fabrication.stowage.furnishing import least_spacer
from fabrication.stowage.load import Load
from fabrication.stowage.place import EXACT, PLAY, Block, Size, X, Y
from fabrication.stowage.shelter import strips_in
from fabrication.stowage.stacks import Gap


def ways_to_part(load: Load, inside: Size) -> Iterator[list[Gap]]:
    """The bays to fill, of which the first lies under the flat things. The ways that hold best come first."""
    if load.flats.least_side(inside[0]) > inside[1] + EXACT or load.layer_in(inside) < load.frame.lowest:
        return
    whole = Block(0.0, 0.0, 0.0, inside[0], inside[1], load.layer_in(inside))
    if load.flats:
        well, beside = _around_the_flats(load, inside, whole)
        yield [Gap(well, Y), *beside]
        middle, margins = _always_covered(load, inside, well)
        if margins:
            yield [Gap(middle, Y), *margins, *beside]
        if not beside:
            return
    yield [Gap(whole, Y)]


def _around_the_flats(load: Load, inside: Size, whole: Block) -> tuple[Block, list[Gap]]:
    """Where pieces could get out beside them, what stands there rises to the lid and holds them in place."""
    flats, well, beside = load.flats.laid(*inside[:2]), whole, []
    tall = inside[2] - load.frame.headroom
    for axis, strip in reversed(list(enumerate(strips_in(load, inside)))):
        end = max(place.block.high[axis] for place in flats) + PLAY / 2
        if inside[axis] - end >= least_spacer(load.frame) and any(map(strip.admits, load.loose)):
            beside.append(Gap(_stretch(well, axis, end, inside[axis])._replace(height=tall), axis))
            well = _stretch(well, axis, 0.0, end)
    return well, beside


def _always_covered(load: Load, inside: Size, well: Block) -> tuple[Block, list[Gap]]:
    """A board can still slide in a well that a longer rulebook needs. Spacers take what it may uncover."""
    middle, margins = well, []
    for axis, strip in zip((X, Y), strips_in(load, inside), strict=True):
        length = well.size[axis]
        left = strip._replace(width=strip.width - (inside[axis] - length))
        margin = max(left.width, least_spacer(load.frame))
        if not left.anywhere and 2 * margin < length and any(map(left.admits, load.loose)):
            margins += [Gap(_stretch(middle, axis, at, at + margin), axis) for at in (0.0, length - margin)]
            middle = _stretch(middle, axis, margin, length - margin)
    return middle, margins


def _stretch(block: Block, axis: int, start: float, end: float) -> Block:
    """The part of the block between two positions along the axis."""
    if axis == X:
        return block._replace(x=start, width=end - start)
    return block._replace(y=start, depth=end - start)
