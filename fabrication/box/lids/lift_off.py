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
from fabrication.problems import millimetres

STRIP_WIDTH = 10.0  # mm: enough face for glue, and narrow enough to come from the waste of a sheet
_PLAYING_CARD = 0.3  # mm thick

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
        joints = Glued(ids, self._gluing(len(between), broad)), Slides("The lid", ids, UPWARDS, held=LEVEL)
        return replace(open_shell(self.options, inside, height + t), top=tuple(top), joints=joints)

    def _gluing(self, between: int, broad: float) -> Instruction:
        """`between` is the number of strips besides those at the front and the back, which are `broad`."""
        play = self.options.spec.clearance
        inset, cards = millimetres(round(self.options.thickness + play, 1)), round(play / _PLAYING_CARD)
        gauge = "a scrap of the lid's wood"
        if cards:
            gauge += " and a playing card" if cards == 1 else f" and {cards} playing cards"
        sentences = [
            f"Lay the lid face down. Glue a strip along its front and one along its back, {inset} in from "
            f"every edge. For a gauge, stand {gauge} on edge, flush with the rim."
        ]
        if between > 1:
            sentences.append(f"Space the other {between} evenly between them, to keep the pieces down.")
        elif between:
            which = "wide one" if self.options.widest_hollow < broad else "third midway"
            sentences.append(f"Glue the {which} between them, to keep the pieces down.")
        sentences.append("Try it on the box before the glue sets, then take it off to dry.")
        return Instruction("Glue the strips", " ".join(sentences))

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
