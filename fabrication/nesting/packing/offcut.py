"""Gathers the waste of a sheet into one rectangle that is worth keeping."""

from collections import Counter
from collections.abc import Sequence

from fabrication.geometry import Bounds
from fabrication.nesting.packing.fill import refill
from fabrication.nesting.packing.load import Load
from fabrication.nesting.packing.rectangles import STEPS_PER_MM, Rectangle, area_of, steps_up, without

SMALLEST_OFFCUT = 30.0  # mm across; a narrower strip will not lie flat and still on the bed
_HALVINGS = 6
_MOST_PARTS = 600  # laid out again, over all sheets; the emptiest sheets come first


def offcut_of(load: Load) -> Bounds | None:
    """The largest whole rectangle, one gap from any cut. It runs out to the sheet's edge where it can."""
    space, supply = largest_space(load), load.supply
    if space is None:
        return None
    (width, height), usable = supply.blank.size, supply.usable
    left, bottom, right, top = (steps / STEPS_PER_MM for steps in space)
    inner = Bounds(
        usable.left + left,
        usable.bottom + bottom,
        usable.left + right - supply.gap,
        usable.bottom + top - supply.gap,
    )
    outer = Bounds(
        inner.left if space[0] else 0.0,
        inner.bottom if space[1] else 0.0,
        inner.right if space[2] < supply.width else width,
        inner.top if space[3] < supply.height else height,
    )
    in_the_way = any(
        x0 < outer.right and y0 < outer.top and x1 > outer.left and y1 > outer.bottom
        for x0, y0, x1, y1 in (area.bounds for area in supply.blank.keep_out)
    )
    return inner if in_the_way else outer


def largest_space(load: Load) -> Rectangle | None:
    """Holes do not count: what lies in them drops out."""
    narrowest = steps_up(SMALLEST_OFFCUT + load.supply.gap)
    free = [s for s in load.supply.free if min(s[2] - s[0], s[3] - s[1]) >= narrowest]
    for _, pose, x, y in load.spots:
        free = without(free, (x, y, x + pose.width, y + pose.height), narrowest)
    return max(free, key=area_of, default=None)


def offcut_area(load: Load) -> int:
    return area_of(largest_space(load) or (0, 0, 0, 0))


def gathered(loads: Sequence[Load]) -> list[Load]:
    """The same parts on the same sheets, laid out afresh wherever that leaves no smaller an offcut."""
    result, budget = list(loads), _MOST_PARTS
    spare = [load.supply.width * load.supply.height - load.area for load in loads]
    for index in sorted(range(len(loads)), key=lambda index: -spare[index]):
        if budget > 0 and len(loads[index].spots) > 1:
            budget -= len(loads[index].spots)
            result[index] = _squeezed(loads[index])
    return result


def _squeezed(load: Load) -> Load:
    demand, supply = Counter(load.kinds()), load.supply
    empty = Load.of(supply, min(kind.sides[0] for kind in demand))
    narrowest = steps_up(SMALLEST_OFFCUT + supply.gap)
    parts_area = sum(kind.shape.area * count for kind, count in demand.items()) * STEPS_PER_MM**2
    options = [refill(empty, demand), load]
    for axis, (length, breadth) in enumerate([(supply.height, supply.width), (supply.width, supply.height)]):
        low, high = int(parts_area / breadth), length - narrowest
        limit = high
        for _ in range(_HALVINGS + 1):
            if low >= high:
                break
            fenced = empty.copy()
            fenced.free = without(empty.free, (limit * axis, limit * (1 - axis), supply.width, supply.height))
            if found := refill(fenced, demand):
                options.append(found)
                high = max(x + pose.width if axis else y + pose.height for _, pose, x, y in found.spots)
            else:
                low = limit
            limit = (low + high) // 2
    best = max((option for option in options if option), key=offcut_area)
    return load if best is load else Load.of(supply, load.narrowest, best.spots)
