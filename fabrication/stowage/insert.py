"""Finds a good set of lift-out trays for a box: few, light, easy to empty, and tight on a shelf.

Each way to part the floor is filled greedily, and the cheapest result that draws no warning is taken.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, product

from fabrication.stowage.bays import ways_to_part
from fabrication.stowage.cells import Strategy, cells_for, has_thin_deck
from fabrication.stowage.comfort import discomforts
from fabrication.stowage.cost import Wood
from fabrication.stowage.frame import Frame
from fabrication.stowage.furnishing import spacers_of, trays_of
from fabrication.stowage.layout import Stowage
from fabrication.stowage.load import Load
from fabrication.stowage.lots import Tightness
from fabrication.stowage.place import EXACT, FINGER, PLAY, Block, Place, Size
from fabrication.stowage.risers import with_risers
from fabrication.stowage.search import COST_FACTOR, Arrangement
from fabrication.stowage.stacks import WIDE_GAP, Filler, Gap, Pattern, Stack
from fabrication.stowage.standing import ways_to_stand

MOST_TIERS = 4
LOWEST_TIER = 20.0  # mm; a lower tray is mostly floor
_TRAY_GRAMS = 16.0  # of filament that it is worth to have one tray fewer
_TRAY_WOOD = 6000.0  # mm² of wood, likewise
_SPACER_SHARE = 0.75  # of those, for a spacer
_BANDS = (1.1, 1.25, 1.45, 1.7)  # depths to try, over that of a band with the cells' area
_PART_WOOD = 1500.0  # mm² of wood that it is worth to have one part fewer to glue
_JUDGED = 6  # of the cheapest inserts are looked at for what a maker would dislike
_WIDER = (0, 4, 10, 20)  # mm; the steps by which an estimated box grows
_HIGHER = (0, 3, 6, 10, 15, 22)


def find_insert(load: Load, inside: Size) -> Stowage | None:
    """Its pockets have no labels yet. None if the load does not fit."""
    faulted: list[tuple[int, Stowage]] = []
    levels = [(load, tightness) for tightness in Tightness]
    if has_thin_deck(load.loose):
        levels.insert(0, (replace(load, thin_decks_apart=True), Tightness.APART))
    for (way, tightness), bays in product(levels, ways_to_part(load, inside)):
        for insert in sorted(_inserts(way, inside, bays, tightness), key=cost_of)[:_JUDGED]:
            if not (faults := discomforts(insert)):
                return insert
            faulted.append((len(faults), insert))
    return min(faulted, key=lambda pair: pair[0])[1] if faulted else None


def has_insert(load: Load, inside: Size) -> bool:
    ways = product(reversed(Tightness), ways_to_part(load, inside))
    return any(any(_inserts(load, inside, bays, tightness)) for tightness, bays in ways)


def find_insert_near(load: Load, estimate: Arrangement, largest: Size, wood: Wood) -> Stowage | None:
    """In the least box of about this size. The estimate left out the spacers and the trays' outer walls."""
    width, depth, height = estimate.inside
    floors = [(width + more, depth + more) for more in _WIDER]
    if load.flats:
        floors = [(width, load.flats.least_side(width)), (load.flats.least_side(depth), depth), *floors]
    sizes = {(*map(math.ceil, floor), height + more) for floor in floors for more in _HIGHER}
    within = {(min(w, largest[0]), min(d, largest[1]), min(h, largest[2])) for w, d, h in sizes}

    def cost(way: tuple[Size, Tightness]) -> float:
        inside, tightness = way
        area = inside[0] * inside[1]
        walls = 2 * sum(inside[:2]) + math.sqrt(len(load.loose) * area)
        return COST_FACTOR[tightness] * (wood.area(inside) + area + walls * load.layer_in(inside))

    insides = [inside for inside in sorted(within) if load.flats.least_side(inside[0]) <= inside[1] + EXACT]
    levels = {estimate.tightness, max(estimate.tightness, Tightness.SHARED)}
    for inside, tightness in sorted(product(insides, sorted(levels)), key=cost):
        for bays in islice(ways_to_part(load, inside), 1):
            inserts = sorted(_inserts(load, inside, bays, tightness), key=cost_of)[:_JUDGED]
            if insert := next((each for each in inserts if not discomforts(each)), None):
                return insert
    return next(filter(None, (find_insert(load, inside) for inside in insides[:: len(_HIGHER)])), None)


def cost_of(insert: Stowage) -> float:
    """In grams of filament or mm² of wood, and more for each thing to make or pile of a parted deck."""
    spacers = (*insert.spacers, *insert.risers)
    decks = [piece for place in insert.places for piece, _ in place.shares if piece.kind == "card"]
    things = len(insert.trays) + len(spacers) * _SPACER_SHARE + len(decks) - len(set(decks))
    if grams := sum(t.filament.grams for t in insert.trays) + sum(s.filament.grams for s in spacers):
        return grams + _TRAY_GRAMS * things
    parts = [(max(wall.size[:2]), wall.height) for spacer in spacers for wall in spacer.walls]
    for tray in insert.trays:
        width, depth, height = tray.size
        rows = tray.partition.rows if tray.partition else ()
        parts += [(width, depth), *[(width, height)] * (len(rows) + 1), *[(depth, height)] * 2]
        parts += [(row.depth, height) for row in rows for _ in row.widths[1:]]
    return sum(math.prod(part) + _PART_WOOD for part in parts) + _TRAY_WOOD * things


def _inserts(load: Load, inside: Size, bays: Sequence[Gap], tightness: Tightness) -> Iterator[Stowage]:
    """With the players' trays on the floor, and then with those in pockets like the rest."""
    if containers := [each for each in load.loose if each.is_tray]:
        rest = replace(load, loose=[each for each in load.loose if not each.is_tray])
        for standing, left in ways_to_stand(containers, bays, inside[2]):
            for stacks, gaps in _fillings(rest, inside, left, tightness):
                yield _furnished(load, inside, stacks, gaps, standing)
    for stacks, gaps in _fillings(load, inside, bays, tightness):
        yield _furnished(load, inside, stacks, gaps)


def _fillings(
    load: Load, inside: Size, bays: Sequence[Gap], tightness: Tightness
) -> Iterator[tuple[Sequence[Stack], Sequence[Gap]]]:
    if not load.loose:
        yield (), bays
    if not (load.loose and bays):
        return
    frame, layer = load.frame, load.layer_in(inside)
    limit = max((bay.space.size[:2] for bay in bays), key=math.prod)
    usable = (bay.space for bay in bays if min(bay.space.size[:2]) >= frame.around + FINGER + PLAY)
    floor = sum(space.width * space.depth for space in usable)
    for tiers in _tier_counts(frame, layer):
        strategy = Strategy(
            frame, limit, layer, tightness, tiers=tiers, thin_decks_apart=load.thin_decks_apart
        )
        for filler in _fillers(load, strategy):
            area = sum(cell.floor_area(frame) / (1 if cell.is_tall else tiers) for cell in filler.cells)
            seen = set()
            for pattern in _patterns(bays[0].space, area, frame) if area <= floor else ():
                if (filled := filler.fill(bays, pattern)) is None:
                    continue
                if (spaces := tuple((stack.space, len(stack.trays)) for stack in filled[0])) not in seen:
                    seen.add(spaces)
                    yield filled


def _fillers(load: Load, strategy: Strategy) -> Iterator[Filler]:
    """The second has each large deck in fewer piles, in a tall tray."""
    if (cells := cells_for(load.loose, strategy, stacked=False)) is None:
        return
    yield Filler(cells, strategy.frame, strategy.tiers)
    if strategy.tiers > 1 and any(each.kind == "card" for each in load.loose):
        taller = cells_for(load.loose, replace(strategy, tall_decks=True), stacked=False)
        if taller and len(taller) < len(cells):
            yield Filler(taller, strategy.frame, strategy.tiers, mixes=False)


def _furnished(
    load: Load, inside: Size, stacks: Sequence[Stack], gaps: Sequence[Gap], standing: Sequence[Place] = ()
) -> Stowage:
    frame, layer = load.frame, load.layer_in(inside)
    trays, places = trays_of(stacks, frame)
    has_loose_tiers = not frame.printed and any(len(stack.trays) > 1 for stack in stacks)
    spacers = spacers_of(
        gaps, frame, Block(0.0, 0.0, 0.0, *inside[:2], layer), has_loose_tiers=has_loose_tiers
    )
    places += [*standing, *load.flats.laid(*inside[:2], layer)]
    return with_risers(
        Stowage(inside, places=tuple(places), trays=tuple(trays), spacers=tuple(spacers)), frame
    )


def _tier_counts(frame: Frame, layer: float) -> range:
    most = min(MOST_TIERS, int(layer // max(LOWEST_TIER, frame.lowest)))
    return range(1, 2 if frame.printer.stacking is False else max(1, most) + 1)


def _patterns(bay: Block, area: float, frame: Frame) -> list[Pattern]:
    """Columns as wide as can be, and as few equal ones as can be, or one or two more.

    Where the cells leave much of the bay free, also a band along its front.
    """
    widest = min(bay.width, frame.longest_side(0.0))
    fewest = math.ceil(bay.width / widest - EXACT)
    equal = [bay.width / (fewest + more) for more in range(3)]
    widths = dict.fromkeys([widest, min(widest, frame.longest_side(widest)), *equal])
    bands = [band for share in _BANDS if (band := share * area / bay.width) <= bay.depth - WIDE_GAP]
    return [
        *(Pattern(width, even) for width in widths for even in (False, True)),
        *(Pattern(width, False, band) for width in dict.fromkeys([widest, equal[0]]) for band in bands),
    ]
