"""Fills sheets with true shapes: each part drops to the lowest place that it can have, in its best turn."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from fabrication.nesting.packing.effort import Report
from fabrication.nesting.packing.fill import in_turn
from fabrication.nesting.packing.job import Job, spread, to_empty
from fabrication.nesting.packing.kinds import Kind
from fabrication.nesting.packing.load import Load, Spot
from fabrication.nesting.packing.raster import Canvas, Grid, Stamp
from fabrication.nesting.packing.rectangles import STEPS_PER_MM

_MANY_PARTS = 300  # with more, fewer orders and angles are tried
_MOST_MISSES = 12  # on one sheet; after that only much smaller parts are tried
_MUCH_SMALLER = 0.8
_MOST_SHEETS = 16  # whose gaps are searched for the parts of the last sheet
_LARGE_FIRST = 1.2  # a sheet's worth is the sum of its parts' areas to this power
_ORDER_NOISE = 0.8
_LEFTWARD = 0.05  # rows that a column to the left is worth


def grown_area(kind: Kind) -> float:
    return (kind.shape.area + kind.shape.outline.length * kind.gap / 2) * STEPS_PER_MM**2


def worth(spots: Sequence[Spot]) -> float:
    return round(math.fsum(kind.shape.area**_LARGE_FIRST for kind, _, _, _ in spots), 3)


@dataclass(frozen=True)
class Pourer:
    job: Job
    grid: Grid
    random: Random

    @property
    def tries(self) -> int:
        return max(1, round(self.job.effort.tries * min(1, _MANY_PARTS / self.job.count)))

    @property
    def angles(self) -> int:
        return self.job.effort.angles if self.job.count <= _MANY_PARTS * self.job.effort.tries else 4

    def poured(self, start: Sequence[Load], kinds: Sequence[Kind], report: Report) -> list[Load]:
        """Fills the sheets in `start`, and then new ones, one after another."""
        waiting = Counter({kind: len(kind.cuts) for kind in kinds})
        loads, total = list(start), waiting.total()
        for index in range(len(loads)):
            self._top_up(loads, index, waiting, self.tries)
        used = Counter(load.supply for load in loads)
        while waiting:
            for supply in in_turn(self.job.supplies, used):
                load = self.filled(Load.of(supply, self.job.narrowest), waiting, self.tries)
                if load.spots:
                    break
            else:
                break
            loads.append(load)
            used[supply] += 1
            waiting -= Counter(load.kinds())
            report(1 - waiting.total() / total)
        return loads

    def drained(self, loads: Sequence[Load]) -> list[Load] | None:
        """Without the emptiest sheet, if its parts all go between the true shapes on the others."""
        last = to_empty(loads)
        if last is None:
            return None
        waiting, others = Counter(last.kinds()), [load for load in loads if load is not last]
        spare = [
            load.supply.width * load.supply.height - sum(map(grown_area, load.kinds())) for load in others
        ]
        roomiest = sorted(range(len(others)), key=lambda index: -spare[index])[:_MOST_SHEETS]
        needed = sum(map(grown_area, last.kinds()))
        if sum(spare[index] for index in roomiest) < needed:
            return None
        for index in roomiest:
            self._top_up(others, index, waiting, 1)
        return None if waiting else others

    def allowed(self, loads: Sequence[Load], load: Load, waiting: Counter[Kind]) -> Counter[Kind]:
        """The parts that one of the loads may take, without their component lying on too many sheets."""
        barred = [
            name
            for name, most in self.job.limits.items()
            if not load.holds(name) and spread(loads, name) >= most
        ]
        return Counter({kind: count for kind, count in waiting.items() if kind.limited not in barred})

    def _top_up(self, loads: list[Load], index: int, waiting: Counter[Kind], tries: int) -> None:
        load = loads[index]
        if allowed := self.allowed(loads, load, waiting):
            loads[index] = self.filled(load, allowed, tries)
            waiting -= Counter(loads[index].kinds()[len(load.spots) :])

    def filled(self, load: Load, waiting: Counter[Kind], tries: int, *, plain_first: bool = True) -> Load:
        """The sheet with the most on it, or the lowest pile, of several orders.

        The largest parts go first, give or take some chance. `plain_first` leaves that out of the first try.
        """
        taken, options = self.grid.taken(load), []
        for attempt in range(tries if len(waiting) > 1 else 1):
            noise = _ORDER_NOISE * bool(attempt or not plain_first)
            # Copies go in two lots, so that they are not always used up together.
            lots = [
                (kind, lot) for kind, count in waiting.items() for lot in (count - count // 2, count // 2)
            ]
            lots.sort(
                key=lambda lot: (not lot[0].limited, -lot[0].box_area * (1 + noise * self.random.random()))
            )
            options.append(self._dropped(Canvas(self.grid, load.supply, taken), lots))
        spots = max(
            options,
            key=lambda spots: (
                worth(spots),
                -max((y + pose.height for _, pose, _, y in spots), default=0),
            ),
        )
        # No box is added to a sheet of true shapes, so it offers no free space.
        area = load.area + sum(spot[0].box_area for spot in spots)
        return Load(load.supply, load.narrowest, load.spots + spots, [], area) if spots else load

    def _dropped(self, canvas: Canvas, lots: list[tuple[Kind, int]]) -> list[Spot]:
        spots, missed, largest = [], set(), math.inf
        floors: dict[tuple[Kind, float], int] = {}
        for kind, count in lots:
            if kind in missed or kind.box_area > largest:
                continue
            for _ in range(count):
                found = self._lowest(canvas, kind, floors)
                if found is None:
                    missed.add(kind)
                    if len(missed) >= _MOST_MISSES:
                        largest = kind.box_area * _MUCH_SMALLER
                    break
                canvas.add(*found)
                spots.append(self.grid.spot(kind, *found))
        return spots

    def _lowest(
        self, canvas: Canvas, kind: Kind, floors: dict[tuple[Kind, float], int]
    ) -> tuple[Stamp, int] | None:
        """`floors` remembers the row below which a turn found no place: a sheet only gets fuller."""
        best, least = None, 1e9
        for stamp in self.grid.stamps(kind, self.angles):
            lift = (stamp.centre[1] + stamp.pose.height / self.grid.cell / 2) / 2
            floor, ceiling = floors.get((kind, stamp.pose.angle), 0), math.ceil(least - lift)
            place = canvas.lowest(stamp, floor, ceiling) if floor < ceiling else None
            row, column = (max(floor, ceiling), 0) if place is None else divmod(place, self.grid.stride)
            floors[kind, stamp.pose.angle] = row
            height = row + lift + _LEFTWARD * (column + stamp.centre[0])
            if place is not None and height < least:
                best, least = (stamp, place), height
        return best
