"""What is to be packed on what, and which of two layouts is the better."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from fabrication.nesting.packing.effort import Effort
from fabrication.nesting.packing.kinds import Kind
from fabrication.nesting.packing.load import Load
from fabrication.nesting.packing.supply import Supply


class Score(NamedTuple):
    """Lower is better, and the first field counts most."""

    unplaced: int
    overdrawn: int
    over_limits: int
    cost: float
    bought: int

    @property
    def fits(self) -> bool:
        return not (self.unplaced or self.overdrawn or self.over_limits)


@dataclass(frozen=True)
class Job:
    """`fewest` is a proved bound on the number of sheets, at which every search stops."""

    kinds: Sequence[Kind]
    supplies: Sequence[Supply]
    limits: Mapping[str, int]
    effort: Effort
    fewest: int = 0

    @cached_property
    def narrowest(self) -> int:
        return min((kind.sides[0] for kind in self.kinds), default=1)

    @cached_property
    def count(self) -> int:
        return sum(len(kind.cuts) for kind in self.kinds)

    def leftovers(self) -> list[Load]:
        """An empty load for each opened sheet and offcut. They cost nothing, so they are filled first."""
        free = (supply for supply in self.supplies if not supply.cost)
        return [
            Load.of(each, self.narrowest) for each in free for _ in range(int(min(each.count, self.count)))
        ]

    def score(self, loads: Sequence[Load]) -> Score:
        used = Counter(load.supply for load in loads if load.spots)
        return Score(
            self.count - sum(len(load.spots) for load in loads),
            sum(int(count - supply.count) for supply, count in used.items() if count > supply.count),
            sum(max(0, spread(loads, name) - most) for name, most in self.limits.items()),
            round(sum(supply.cost * count for supply, count in used.items()), 6),
            sum(count for supply, count in used.items() if supply.cost),
        )


def spread(loads: Sequence[Load], component: str) -> int:
    return sum(load.holds(component) for load in loads)


def to_empty(loads: Sequence[Load]) -> Load | None:
    """The sheet that it would be best to do without: one that is not in hand, or else the emptiest."""
    used = Counter(load.supply for load in loads)
    return min(
        (load for load in loads if load.supply.cost or used[load.supply] > load.supply.count),
        key=lambda load: (used[load.supply] <= load.supply.count, load.area),
        default=None,
    )
