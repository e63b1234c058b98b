"""A spacer keeps trays and boards from sliding. It is a spine with ribs across it, and has no floor."""

import math
from dataclasses import dataclass, replace

from fabrication.spec.storage import TraysSpec
from fabrication.stowage.filament import NO_FILAMENT, Filament, filament_for
from fabrication.stowage.place import Block, Size, X

RIB_PITCH = 110.0  # mm at most, so that every tray beside it meets a rib
RIB_INSET = 15.0  # mm from each end of the spine
SHORTEST_WITH_TWO_RIBS = 50.0  # mm of spine


@dataclass(frozen=True)
class Spacer:
    """Its ribs run along `axis`, and its spine crosses them `spine` from their start.

    Its walls are `wall` thick. `heights` are those of the spine and of the ribs.
    A wooden one has no filament.
    """

    name: str
    block: Block
    axis: int
    wall: float
    spine: float
    heights: tuple[float, float]
    filament: Filament = NO_FILAMENT

    @property
    def size(self) -> Size:
        return self.block.size

    @property
    def walls(self) -> list[Block]:
        """The spine, and then each rib. They overlap where they cross."""
        other = 1 - self.axis
        length, ribs = self.size[other], [self.size[other] / 2]
        if length >= SHORTEST_WITH_TWO_RIBS:
            inset = min(max(RIB_INSET, 3 * self.wall), length / 3)
            bays = math.ceil((length - 2 * inset) / RIB_PITCH)
            ribs = [inset + at * (length - 2 * inset) / bays for at in range(bays + 1)]
        spine = self._wall(self.axis, self.spine, self.heights[0])
        return [spine, *(self._wall(other, middle - self.wall / 2, self.heights[1]) for middle in ribs)]

    @property
    def profile(self) -> tuple[object, ...]:
        """All that its shape depends on, wherever it stands."""
        return self.size, self.axis, self.wall, self.spine, self.heights

    def _wall(self, thin_axis: int, start: float, height: float) -> Block:
        if thin_axis == X:
            return self.block._replace(x=self.block.x + start, width=self.wall, height=height)
        return self.block._replace(y=self.block.y + start, depth=self.wall, height=height)


def weighed(spacer: Spacer, printer: TraysSpec) -> Spacer:
    """With the filament that it takes to print."""
    volume = sum(math.prod(wall.size) for wall in spacer.walls)
    return replace(spacer, filament=filament_for(volume, 2 * volume / spacer.wall, printer))
