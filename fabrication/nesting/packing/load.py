"""One sheet while it is being filled."""

from collections.abc import Iterable
from dataclasses import dataclass

from fabrication.nesting.packing.kinds import Kind, Pose
from fabrication.nesting.packing.rectangles import Rectangle, without
from fabrication.nesting.packing.supply import Supply

Spot = tuple[Kind, Pose, int, int]


@dataclass(eq=False, slots=True)
class Load:
    """`free` is clear of every box. The boxes may overlap each other, where true shapes were nested.

    A part comes before those that lie in its holes. Space narrower than `narrowest` is forgotten.
    """

    supply: Supply
    narrowest: int
    spots: list[Spot]
    free: list[Rectangle]
    area: int = 0

    @staticmethod
    def of(supply: Supply, narrowest: int, spots: Iterable[Spot] = ()) -> "Load":
        load = Load(supply, narrowest, [], supply.free)
        for spot in spots:
            load.add(spot)
        return load

    def copy(self) -> "Load":
        return Load(self.supply, self.narrowest, self.spots[:], self.free, self.area)

    def add(self, spot: Spot) -> None:
        kind, (_, width, height, windows), x, y = spot
        self.free = without(self.free, (x, y, x + width, y + height), self.narrowest)
        if windows:
            self.free += [(x + x0, y + y0, x + x1, y + y1) for x0, y0, x1, y1 in windows]
        self.spots.append(spot)
        self.area += kind.box_area

    def snuggest(self, kind: Kind) -> Spot | None:
        """The corner of the space that leaves the narrowest strip beside the part."""
        best, least = None, None
        for pose in kind.poses:
            _, width, height, _ = pose
            for x0, y0, x1, y1 in self.free:
                across, up = x1 - x0 - width, y1 - y0 - height
                if across >= 0 and up >= 0:
                    left_over = (across, up, y0, x0) if across < up else (up, across, y0, x0)
                    if least is None or left_over < least:
                        best, least = (kind, pose, x0, y0), left_over
        return best

    def kinds(self) -> list[Kind]:
        return [spot[0] for spot in self.spots]

    def holds(self, component: str) -> bool:
        return any(spot[0].limited == component for spot in self.spots)
