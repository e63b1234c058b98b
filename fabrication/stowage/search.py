"""Finds an arrangement: in a box of a given size, or in the least box that is handy to use."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from fabrication.stowage.cells import Floor, Strategy, cells_for
from fabrication.stowage.contents import Content
from fabrication.stowage.cost import Wood
from fabrication.stowage.frame import Frame
from fabrication.stowage.load import Load
from fabrication.stowage.lots import Lot, Tightness, fit_within
from fabrication.stowage.place import EXACT, PLAY, REACH, Size, Z
from fabrication.stowage.rows import Row, RowPacker, extent
from fabrication.stowage.shelter import as_built, strips_in

MOST_TIERS = 4
LOWEST_TIER = 24.0  # mm; a lower tray is mostly floor
SMALLEST_INSIDE = (40.0, 40.0, 20.0)  # mm; room for a hand, and for the joints

# A box may take this much more wood before convenience is given up for it.
COST_FACTOR = {Tightness.APART: 1.0, Tightness.SHARED: 1.12, Tightness.TIGHT: 1.7}
_LEAK_COST = 1.6  # for a box in which pieces mix when it stands on its side
_LONGEST = 1.65  # times its width, for a game box
_FLATTEST = 8.0  # a game box is at most so many times as long as it is high
_ODD_COST = 1.5  # of the whole, for being twice as long or as flat as that
_DEEP_COST = 0.004  # of the whole, for each millimetre beyond the fingers' reach
_PILED_CHIPS = 1.25  # piles of chips topple once a few are taken, and rows on edge do not
_RISER_COST = 0.03  # of the whole, for each
_DIVIDER_COST = 2000.0  # mm² of wood that it is worth to have one part fewer to fit and glue
_PLASTIC_COST = 0.5  # of a tray's walls and floor, beside the same area of wood
_SHEET_COST = 0.25  # of a sheet's area, for starting on it
_LAYER_STEP = 1.3  # the ratio between layer heights that are tried
_ROW_LENGTHS = (0.7, 0.45)  # shares of the box's side, at which long rows are also tried in portions
_ASPECTS = (1.05, 1.2, 1.45)  # widths to try, over the side of a square of the cells' area
_FINALISTS = 12  # of the cheapest arrangements have their sheets counted
_BRANCHES = 3  # first rows that are followed up, in a box of a given size


@dataclass(frozen=True)
class Arrangement:
    """The rows are as small as they can be. `layer` is the height of the dividers or trays."""

    inside: Size
    layer: float
    rows: Sequence[Row]
    tightness: Tightness = Tightness.APART


def arrange(load: Load, inside: Size) -> Arrangement | None:
    """The handiest arrangement that fits, and if possible one in which every piece stays put."""
    layer, first = load.layer_in(inside), None
    if load.flats.least_side(inside[0]) > inside[1] + EXACT or layer < (load.layer or 0.0) - EXACT:
        return None
    widths = [inside[0]]
    if load.frame.handy and load.flats and (narrower := inside[0] - 2 * strips_in(load, inside)[0].width) > 0:
        widths.append(narrower)
    for width in widths:
        for rows in packings(load, (width, inside[1]), layer, width * inside[1]):
            if extent(rows, load.frame)[1] <= inside[1] + EXACT:
                first = first or Arrangement(inside, layer, rows)
                if not rows or as_built(load, rows, inside)[1]:
                    return Arrangement(inside, layer, rows)
        if first is None:
            break
    return first


def packings(load: Load, floor: Floor, layer: float, most_area: float) -> Iterator[list[Row]]:
    """Rows of the floor's width, however deep they come to, the handiest first."""
    for tightness in Tightness:
        for tiers in _tier_counts(load.frame, layer):
            strategy = Strategy(load.frame, floor, layer, tightness, tiers=tiers)
            for packer in _packers(load, strategy, most_area):
                if (rows := packer.pack(floor[0], _BRANCHES)) is not None:
                    yield rows


def size_box(load: Load, largest: Size, wood: Wood, most_sheets: int | None) -> Arrangement | None:
    """The arrangement that costs least, of those within `most_sheets` if there are any."""
    flats = load.flats
    if flats.least_side(largest[0]) > largest[1] + EXACT:
        return None
    found: list[tuple[float, Arrangement]] = []
    best = math.inf
    areas = (math.prod(flats.floors_for(flat)[1]) for flat in flats.contents)
    least_area = max(areas, default=2 * EXACT) - EXACT

    def judged(cost: float, each: Arrangement) -> tuple[int, float, int]:
        """The sheets over the limit, the cost with that of any leak, and all the sheets."""
        has_dividers = each.rows and load.frame.dividers == "wood"
        rows, is_sheltered = as_built(load, each.rows, each.inside) if has_dividers else ([], True)
        sheets = wood.sheets(each.inside, _dividers(replace(each, rows=rows), load.frame))
        return max(0, sheets - (most_sheets or sheets)), cost if is_sheltered else cost * _LEAK_COST, sheets

    leader: list[tuple[float, Arrangement]] = []
    for tightness in Tightness:
        for height in [load.layer] if load.layer else _layer_heights(load, largest):
            factor = COST_FACTOR[tightness] * _awkwardness(load, height)
            most_area = min(largest[0] * largest[1], _area_for(best / factor, height, wood))
            for tiers in _tier_counts(load.frame, height) if most_area > least_area else ():
                strategy = Strategy(load.frame, largest[:2], height, tightness, tiers=tiers)
                for packer in _packers(load, strategy, most_area):
                    for each in _boxes_around(load, packer, strategy, largest):
                        found.append((cost := factor * _cost(each, load.frame, wood), each))
                        if cost < best:
                            over, whole_cost, _ = judged(cost, each)
                            if not over and whole_cost < best:
                                best, leader = whole_cost, found[-1:]
    found.sort(key=lambda pair: pair[0])

    def rank(pair: tuple[float, Arrangement]) -> tuple[int, float]:
        over, cost, sheets = judged(*pair)
        return over, cost + _SHEET_COST * wood.sheet_area * sheets

    return min(found[:_FINALISTS] + leader, key=rank)[1] if found else None


def _awkwardness(load: Load, layer: float) -> float:
    """A factor on the cost: for a layer too deep to reach into, too low for chips on edge, or with risers."""
    clear = load.frame.clear_height(layer, 1) - PLAY + EXACT
    chips = [content for content in load.loose if content.kind == "chip"]
    piled = any(clear < min(chip.size) < chip.stack(chip.count) for chip in chips)
    piling = _PILED_CHIPS * (_LEAK_COST if load.frame.handy else 1.0)
    risers = sum(_risers(tray, clear) for tray in load.loose if tray.spills and tray.thickness <= clear)
    return (1 + _DEEP_COST * max(0.0, layer - REACH) + _RISER_COST * risers) * (piling if piled else 1.0)


def _risers(tray: Content, clear: float) -> int:
    """How many stacks of the players' trays would end too far below this height."""
    stacks = Lot(((tray, tray.count),)).divided(math.ceil(tray.count / (clear // tray.thickness)))
    return sum(1 for stack in stacks if clear - stack.length > tray.loosest.thickness)


def _tier_counts(frame: Frame, layer: float) -> list[int]:
    """How many trays may stand on one another: first as many as make them handy, then more, then fewer."""
    may_stack = frame.printer.stacking is not False if frame.handy else frame.printer.stacking
    most = min(MOST_TIERS, int(layer // LOWEST_TIER)) if frame.printed and may_stack else 1
    handy = max(1, min(most, math.ceil(layer / REACH)))
    if frame.wall:  # this only estimates the box, and the search for its trays tries every count
        return [handy]
    return [*range(handy, most + 1), *range(handy - 1, 0, -1)] or [1]


def _packers(load: Load, strategy: Strategy, most_area: float) -> Iterator[RowPacker]:
    """With rows on edge as long as they can be, and then in shorter portions, which pack in more ways."""
    side = min(max(strategy.limit), strategy.frame.longest_side(0.0))
    longest = math.inf
    for limit in (math.inf, *(share * side for share in _ROW_LENGTHS)):
        if limit < longest or limit == math.inf:
            cells = cells_for(load.loose, replace(strategy, longest=limit), piled=load.piled)
            if cells is None or sum(cell.area for cell in cells) > most_area + EXACT:
                return
            yield RowPacker(cells, strategy.frame)
            lots = [pair for cell in cells for pair in zip(cell.lots, cell.fits, strict=True)]
            longest = max((lot.length for lot, fits in lots if fits[0].axis != Z), default=0.0)


def _layer_heights(load: Load, largest: Size) -> list[float]:
    """To try, the likeliest first: a geometric series, and those of chips on edge and of stacked trays."""
    if not load.loose:
        return [0.0]
    floor = load.frame.floor_thickness + PLAY
    most = largest[2] - load.above(*largest[:2])
    least = max(load.frame.lowest, floor + max(content.thickness for content in load.loose))
    heights = {floor + min(content.size) for content in load.loose if content.kind == "chip"}
    trays = (each for each in load.loose if each.spills and load.frame.handy)
    heights |= {floor + tray.stack(count) for tray in trays for count in range(1, MOST_TIERS + 1)}
    height = least
    while height < most:
        if all(not tried / 1.1 < height < tried * 1.1 for tried in heights):
            heights.add(height)
        height *= _LAYER_STEP
    usable = {min(most, math.ceil(tried)) for tried in (*heights, most) if least <= tried <= most}
    return sorted(usable, key=lambda tried: abs(tried - 0.8 * REACH))


def _area_for(cost: float, height: float, wood: Wood) -> float:
    """The floor of a square box of this height that takes so much wood."""
    none, one, two = (wood.area((side, side, height / _LAYER_STEP)) for side in (0.0, 1.0, 2.0))
    square = (two - 2 * one + none) / 2
    linear = one - none - square
    return ((math.sqrt(linear**2 + 4 * square * max(0.0, cost - none)) - linear) / 2 / square) ** 2


def _boxes_around(load: Load, packer: RowPacker, strategy: Strategy, largest: Size) -> Iterator[Arrangement]:
    frame, fixed = load.frame, bool(load.layer)
    narrowest = load.flats.least_side(largest[1])
    wanted = [aspect * math.sqrt(packer.area) for aspect in _ASPECTS]
    if load.flats:
        longest = max(load.flats.contents, key=lambda flat: max(flat.size))
        wanted += [width for width, _ in load.flats.floors_for(longest)[:2]]
    widths = {min(largest[0], math.ceil(max(width, narrowest))) for width in wanted}
    for width in sorted({*widths, min(largest[0], 2 * max(widths))}, reverse=True):
        rows = packer.pack(width)
        if rows is None:
            return
        across, depth = extent(rows, frame)
        depth = max(depth, load.flats.least_side(width), SMALLEST_INSIDE[1])
        if depth > largest[1] + EXACT:
            continue
        across = max(across, load.flats.least_side(depth), SMALLEST_INSIDE[0])
        floor = min(largest[0], math.ceil(across - EXACT)), min(largest[1], math.ceil(depth - EXACT))
        layer = strategy.layer
        above = load.above(*floor)
        if not fixed and strategy.tiers == 1:
            for_looks = _proper_height(floor) - above if frame.handy else 0.0
            layer = min(layer, max(_least_layer(rows, frame), for_looks))
        if layer + above <= largest[2] + EXACT:
            height = min(largest[2], math.ceil(max(layer + above, SMALLEST_INSIDE[2]) - EXACT))
            layer = layer if fixed or not rows else height - above
            yield Arrangement((*floor, height), layer, rows, strategy.tightness)


def _proper_height(floor: Floor) -> float:
    """The least at which it looks like a game box. However long that is, fingers must reach its floor."""
    return min(max(floor) / _FLATTEST, REACH)


def _least_layer(rows: Sequence[Row], frame: Frame) -> float:
    fits = (
        fit_within(cell.fits[0], width - frame.around, row.depth - frame.around)
        for row in rows
        for width, cell in zip(row.widths, row.cells, strict=True)
        if cell
    )
    heights = [fit.height + frame.floor_thickness for fit in fits if fit]
    return max(frame.lowest, *heights) if heights else 0.0


def _walls(arrangement: Arrangement) -> list[Floor]:
    """The length and height of what stands between the cells."""
    rows, (width, depth, _), layer = arrangement.rows, arrangement.inside, arrangement.layer
    leaves_spare_row = sum(row.depth for row in rows) < 0.8 * depth
    across = [(width, layer) for _ in (rows if leaves_spare_row else rows[1:])]
    return across + [(row.depth, layer) for row in rows for _ in row.widths[1:]]


def _dividers(arrangement: Arrangement, frame: Frame) -> list[Floor]:
    return _walls(arrangement) if frame.dividers == "wood" else []


def _cost(arrangement: Arrangement, frame: Frame, wood: Wood) -> float:
    inside, dividers = arrangement.inside, _dividers(arrangement, frame)
    cost = wood.area(inside, dividers) + _DIVIDER_COST * len(dividers)
    if frame.printed:
        cost += _PLASTIC_COST * (inside[0] * inside[1] + sum(math.prod(wall) for wall in _walls(arrangement)))
    short, long = sorted(inside[:2])
    excess = max(long / short / _LONGEST, _proper_height((short, long)) / inside[2], 1.0) - 1
    return cost * (1 + _ODD_COST * excess) if frame.handy else cost
