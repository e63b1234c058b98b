"""Names what does not fit, and the millimetres that it lacks."""

import math
from collections.abc import Iterable, Sequence

from fabrication.parts.stowage.contents import Content
from fabrication.parts.stowage.flats import floors_for
from fabrication.parts.stowage.lots import Fit, Lot, Thrift, fits_of
from fabrication.parts.stowage.naming import described, listing
from fabrication.parts.stowage.place import EXACT, FINGER, PLAY, Share, Size
from fabrication.parts.stowage.rows import extent
from fabrication.parts.stowage.search import Load, arrange, packings
from fabrication.problems import Problem, millimetres
from fabrication.spec.kit import Kit

ROOM = f"with {millimetres(PLAY)} of play and room for a finger ({millimetres(FINGER)})"
_MOST_OVER = 8  # times the floor's area; beyond it a depth in millimetres helps nobody
_TRIES = 6


def lack(needs: Iterable[Size], room: Size) -> Size:
    """The least that the room is short of any of these sizes, each way."""
    lacks = (
        (max(0.0, need[0] - room[0]), max(0.0, need[1] - room[1]), max(0.0, need[2] - room[2]))
        for need in needs
    )
    width, depth, height = (math.ceil(side * 10 - 100 * EXACT) / 10 for side in min(lacks, key=sum))
    return width, depth, height


def lack_text(lacking: Size) -> str:
    sides = zip(lacking, ("width", "depth", "height"), strict=True)
    return listing([f"{millimetres(length)} of {side}" for length, side in sides if length])


def tightest_fits(lot: Lot, height: float, printed: bool) -> list[Fit]:
    """Those within the height, and those that would need more."""
    return [fit for most in (height, 1e9) for fit in fits_of(lot, most, Thrift.TIGHT, printed)]


def flats_shortfall(kit: Kit, load: Load, inside: Size, given: bool, lying_at: float = 0.0) -> list[Problem]:
    problems = []
    for flat in load.flats:
        lacking = lack([(*floor, 0.0) for floor in floors_for(flat)], inside)
        if any(lacking):
            problems.append(_lacks(kit, [(flat, flat.count)], lacking, inside, given))
    if not problems and load.flats:
        lacking = lack([(0.0, 0.0, lying_at + load.above(*inside[:2]))], inside)
        if any(lacking):
            problems.append(_lacks(kit, [(flat, flat.count) for flat in load.flats], lacking, inside, given))
    return problems


def shortfall(kit: Kit, load: Load, inside: Size, layer: float, given: bool) -> list[Problem]:
    """Why the loose contents have no arrangement: pieces that are too large, or else too many."""
    problems = [
        problem for each in load.loose for problem in _too_large(kit, load, each, inside, layer, given)
    ]
    return problems or [_too_many(kit, load, inside, layer, given)]


def _too_large(
    kit: Kit, load: Load, piece: Content, inside: Size, layer: float, given: bool
) -> list[Problem]:
    frame = load.frame
    floor = frame.printed * frame.printer.floor
    needs = [
        (
            max(fit.width + frame.around, frame.smallest),
            max(fit.depth + frame.around, frame.smallest),
            fit.height + floor,
        )
        for fit in tightest_fits(Lot(((piece, 1),)), layer, frame.printed)
    ]
    if frame.printed:
        bed, spare = frame.printer.bed, 2 * frame.printer.clearance
        lacking = lack(needs, (bed[0] + spare, bed[1] + spare, bed[2]))
        if any(lacking):
            cause = (
                f"A tray for {described([(piece, piece.count)])} does not fit the printer's bed of "
                f"{millimetres(*bed)}, which lacks {lack_text(lacking)}."
            )
            remedy = 'Set trays.bed to that of a larger printer, or set box.dividers = "wood".'
            return [Problem(kit.where(piece.component), cause, remedy)]
    lacking = lack(needs, (inside[0], inside[1], layer))
    return [_lacks(kit, [(piece, piece.count)], lacking, inside, given, load)] if any(lacking) else []


def _too_many(kit: Kit, load: Load, inside: Size, layer: float, given: bool) -> Problem:
    (width, depth, height), frame = inside, load.frame
    tried = packings(load, (width, depth), layer, _MOST_OVER * width * depth)
    if rows := min(tried, key=lambda rows: extent(rows, frame)[1], default=None):
        first = next(at for at in range(len(rows)) if extent(rows[: at + 1], frame)[1] > depth + EXACT)
        lots = [lot for row in rows[first:] for cell in row.cells if cell for lot in cell.lots]
        more = lack([(0.0, extent(rows, frame)[1], 0.0)], inside)[1]
        for _ in range(_TRIES):
            # A deeper box is packed afresh, so the figure is given only once it has been seen to work.
            if arrange(load, (width, depth + more, height), layer):
                shares = [share for lot in lots for share in lot.shares]
                return _lacks(kit, shares, (0.0, more, 0.0), inside, given, load)
            more = math.ceil(more + depth / 20)
    shares = [(content, content.count) for content in load.loose]
    volume = sum(math.prod(content.size) * content.stack(count) for content, count in shares)
    cause = (
        f"There is far too little room for {described(shares)}: packed solid, they stand "
        f"{millimetres(math.ceil(volume / width / depth))} high on a floor of {millimetres(width, depth)}, "
        f"and have {millimetres(layer)}."
    )
    return Problem(_where(kit, shares, given), cause, "Check the counts and sizes, or use a much larger box.")


def _lacks(
    kit: Kit, shares: Sequence[Share], lacking: Size, inside: Size, given: bool, load: Load | None = None
) -> Problem:
    box = "The box" if given else "The largest box that the sheets allow"
    under = f" under {listing([flat.name for flat in load.flats])}," if load and load.flats else ""
    cause = (
        f"{box}, {millimetres(*inside)} inside, lacks {lack_text(lacking)} for {described(shares)},"
        f"{under} {ROOM}."
    )
    enough = millimetres(*(side + more for side, more in zip(inside, lacking, strict=True)))
    remedy = f"Make the inside at least {enough}" if given else "Use larger sheets or a bought box"
    if lacking[2] and load and load.frame.dividers == "wood" and kit.spec.box and kit.spec.box.divider_height:
        remedy = f"Raise box.divider_height by {millimetres(lacking[2])}"
    return Problem(_where(kit, shares, given), cause, f"{remedy}, or have fewer or smaller pieces.")


def _where(kit: Kit, shares: Sequence[Share], given: bool) -> str:
    if given and kit.spec.box:
        return kit.where("box.outside" if kit.spec.box.outside else "box.inside")
    return kit.where(shares[0][0].component)
