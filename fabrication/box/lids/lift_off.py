"""A lid that lies on the walls. Two strips beneath it keep it from sliding off."""

import math
from collections.abc import Sequence
from dataclasses import replace

from fabrication.assembly.joints import Glued, Instruction, Slides
from fabrication.assembly.space import LEVEL, UP, UPWARDS, Cuboid, Vector
from fabrication.box.holds import Hold, thumb_notch
from fabrication.box.lids.lid import Lid
from fabrication.box.partition import Partition
from fabrication.box.shell import Shell, open_shell
from fabrication.box.slab import Cut, Slab, Span, cuboid
from fabrication.problems import counted, millimetres

STRIP_WIDTH = 10.0  # mm: enough face for glue, and narrow enough to come from the waste of a sheet

_PUT_ON = Instruction(
    "Put the lid on", "When all is dry, lower the lid, with the strips at the front and the back."
)


class LiftOffLid(Lid):
    def allowance(self) -> Vector:
        t = self.options.thickness
        return 2 * t, 2 * t, 3 * t  # the floor, the strips and the lid

    def above_walls(self) -> float:
        return self.options.thickness

    def hollow(self) -> float:
        return self.options.thickness

    def rise(self) -> float:
        return self.options.thickness

    def shell(self, inside: Vector, partition: Partition | None) -> Shell:
        """The strips have their long edges against the front and back, and their ends against the sides."""
        t, play, (width, depth, height) = self.options.thickness, self.options.spec.clearance, inside
        broad = min(STRIP_WIDTH, (depth - 2 * play) / 3)
        space = cuboid((-t, width + t), (-t, depth + t), (height + t, height + 2 * t))
        top = [Slab("lid", "lid", "lid", space, UP, _PUT_ON, apart=(0.0, 0.0, 0.7))]
        between = self._between((play + broad, depth - play - broad), broad)
        for number, span in enumerate(
            [(play, play + broad), (depth - play - broad, depth - play), *between], 1
        ):
            space = cuboid((play, width - play), span, (height, height + t))
            top.append(Slab(f"strip-{number}", "strip", "strip", space, UP, _PUT_ON))
        ids = tuple(self.options.part_id(slab.key) for slab in top)
        inset = millimetres(round(t + play, 1))
        more = ""
        if between:
            spaced = f"Space the other {counted(len(between), 'strip')} evenly between them"
            more = spaced if self.options.widest_hollow else "Glue the wide one between them"
            more += ", to keep the pieces down. "
        gluing = Instruction(
            "Glue the strips",
            f"Lay the lid face down. Glue the strips along its front and back, {inset} "
            f"in from every edge. {more}Try it on the box before the glue sets, then take it off to dry.",
        )
        joints = Glued(ids, gluing), Slides("The lid", ids, UPWARDS, held=LEVEL)
        return replace(open_shell(self.options, inside, height + t), top=tuple(top), joints=joints)

    def _between(self, hollow: Span, broad: float) -> list[Span]:
        """Further strips, evenly spaced; or one that fills the hollow."""
        start, end = hollow
        if (widest := self.options.widest_hollow) < broad:
            return [hollow]
        count = math.floor((end - start + broad) / (widest + broad))
        pitch = (end - start + broad) / (count + 1)
        return [(start + at * pitch - broad, start + at * pitch) for at in range(1, count + 1)]

    def holds(self, shell: Shell, inside: Vector, cuts: Sequence[Cut]) -> list[Hold]:
        notches = (thumb_notch(wall, inside, self.options.thickness, cuts) for wall in shell.sides[:2])
        return list(filter(None, notches))

    def face(
        self, shell: Shell, inside: Vector, cuts: Sequence[Cut], holds: Sequence[Hold]
    ) -> tuple[Slab, Cuboid]:
        return shell.top[0], shell.top[0].space
