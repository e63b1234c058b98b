"""An open box."""

from collections.abc import Sequence

from fabrication.assembly.space import Cuboid, Vector
from fabrication.box.holds import Hold, best_bay, clear_bays, hand_hole, thumb_notch
from fabrication.box.lids.lid import Lid
from fabrication.box.partition import Partition
from fabrication.box.shell import Shell, open_shell
from fabrication.box.slab import Cut, Slab


class NoLid(Lid):
    closes = False

    def allowance(self) -> Vector:
        t = self.options.thickness
        return 2 * t, 2 * t, t

    def rise(self) -> float:
        return 0.0

    def shell(self, inside: Vector, partition: Partition | None) -> Shell:
        return open_shell(self.options, inside, inside[2])

    def holds(self, shell: Shell, inside: Vector, cuts: Sequence[Cut]) -> list[Hold]:
        t, (left, right, _, _) = self.options.thickness, shell.sides
        # Of two equal bays the walls take opposite ones, so that the box hangs level between the hands.
        holds = (
            hand_hole(wall, inside, t, cuts, from_back=wall is right) or thumb_notch(wall, inside, t, cuts)
            for wall in (left, right)
        )
        return list(filter(None, holds))

    def face(
        self, shell: Shell, inside: Vector, cuts: Sequence[Cut], holds: Sequence[Hold]
    ) -> tuple[Slab, Cuboid]:
        front, (width, _, height) = shell.sides[2], inside
        start, end = best_bay(clear_bays(front, (0.0, width), (0.0, height), cuts), width)
        return front, Cuboid((start, 0.0, 0.0), (end, 0.0, height))
