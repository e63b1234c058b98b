"""Nests true shapes: each part drops to the lowest place that it can have, in its best turn."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from fabrication.nesting.packing.boxes import first_layout
from fabrication.nesting.packing.effort import Report
from fabrication.nesting.packing.fill import in_turn
from fabrication.nesting.packing.job import Job, Score, spread, to_empty
from fabrication.nesting.packing.kinds import Kind
from fabrication.nesting.packing.load import Load, Spot
from fabrication.nesting.packing.offcut import offcut_area
from fabrication.nesting.packing.raster import Canvas, Grid, Stamp
from fabrication.nesting.packing.rectangles import STEPS_PER_MM

_WORTH_IT = 0.08  # of a sheet; less waste inside the boxes than this cannot repay the time
_MANY_PARTS = 300  # with more, fewer orders and angles are tried
_MOST_MISSES = 12  # on one sheet; after that only much smaller parts are tried
_MUCH_SMALLER = 0.8
_MOST_SHEETS = 16  # whose gaps are searched for the parts of the last sheet
_LARGE_FIRST = 1.2  # a sheet's worth is the sum of its parts' areas to this power
_ORDER_NOISE = 0.8
_LEFTWARD = 0.05  # rows that a column to the left is worth


def by_shapes(job: Job, boxed: list[Load], report: Report) -> list[Load]:
    """The layout by boxes, or a better one."""
    score, wasteful = job.score(boxed), _wasteful(job)
    hidden = any(not area.equals(area.envelope) for supply in job.supplies for area in supply.obstacles)
    if not (score.unplaced or (job.effort.tries and (wasteful or hidden or not score.fits))):
        return boxed
    if all(kind.is_rectangle for kind in job.kinds) and not hidden:
        return boxed
    pourer, best = _Pourer(job, Grid(job.kinds, job.supplies), Random(0)), boxed

    def merit(loads: list[Load]) -> tuple[Score, int]:
        last = to_empty(loads)
        return job.score(loads), -offcut_area(last) if last else 0

    def improvable() -> bool:
        return len(best) > job.fewest or not job.score(best).fits

    odd = [kind for kind in job.kinds if kind.irregular and not kind.in_lattice]
    mixed = len(job.kinds) > 1 and any(kind.irregular for kind in job.kinds)
    if improvable() and (score.unplaced or (wasteful and mixed)):
        best = min(best, pourer.poured(job.leftovers(), job.kinds, lambda done: report(done / 2)), key=merit)
    if improvable() and wasteful and 0 < len(odd) < len(job.kinds):
        rest = replace(job, kinds=[kind for kind in job.kinds if kind not in odd])
        start = first_layout(rest)
        best = min(best, pourer.poured(start, odd, lambda done: report((1 + done) / 2)), key=merit)
    while improvable() and (drained := pourer.drained(best)):
        best = drained
    last = to_empty(best)
    if last and last in boxed and wasteful and any(kind in odd for kind in last.kinds()):
        again = pourer.filled(Load.of(last.supply, job.narrowest), Counter(last.kinds()), pourer.tries)
        best = min(best, [again if load is last else load for load in best], key=merit)
    return best


def _wasteful(job: Job) -> bool:
    irregular = [kind for kind in job.kinds if kind.irregular]
    waste = sum((kind.box_area - _grown_area(kind)) * len(kind.cuts) for kind in irregular)
    return waste > _WORTH_IT * min(each.width * each.height for each in job.supplies if each.cost)


def _grown_area(kind: Kind) -> float:
    return (kind.shape.area + kind.shape.outline.length * kind.gap / 2) * STEPS_PER_MM**2


@dataclass(frozen=True)
class _Pourer:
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
            load.supply.width * load.supply.height - sum(map(_grown_area, load.kinds())) for load in others
        ]
        roomiest = sorted(range(len(others)), key=lambda index: -spare[index])[:_MOST_SHEETS]
        needed = sum(map(_grown_area, last.kinds()))
        if sum(spare[index] for index in roomiest) < needed:
            return None
        for index in roomiest:
            self._top_up(others, index, waiting, 1)
        return None if waiting else others

    def _top_up(self, loads: list[Load], index: int, waiting: Counter[Kind], tries: int) -> None:
        load = loads[index]
        barred = [
            name
            for name, most in self.job.limits.items()
            if not load.holds(name) and spread(loads, name) >= most
        ]
        allowed = Counter({kind: count for kind, count in waiting.items() if kind.limited not in barred})
        if allowed:
            loads[index] = self.filled(load, allowed, tries)
            waiting -= Counter(loads[index].kinds()[len(load.spots) :])

    def filled(self, load: Load, waiting: Counter[Kind], tries: int) -> Load:
        """The sheet with the most on it, or the lowest pile, of several orders. The largest go first."""
        taken, options = self.grid.taken(load), []
        for attempt in range(tries if len(waiting) > 1 else 1):
            noise = _ORDER_NOISE * bool(attempt)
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
                round(math.fsum(kind.shape.area**_LARGE_FIRST for kind, _, _, _ in spots), 3),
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
