"""A lid with sides of its own, which comes down over the box as that of a bought game does."""

from collections.abc import Sequence
from dataclasses import replace

from fabrication.assembly.joints import Glued, Instruction, Slides
from fabrication.assembly.space import BACK, FRONT, LEFT, LEVEL, RIGHT, UP, UPWARDS, Cuboid, Vector, Y, Z
from fabrication.box.holds import THUMB_DEPTH, Hold, notch
from fabrication.box.joints import corners
from fabrication.box.lids.lid import Lid
from fabrication.box.partition import Partition
from fabrication.box.shell import Shell, open_shell
from fabrication.box.slab import Cut, Slab, cuboid

_OVERLAP = 0.6  # of the inside height: the lid cannot tilt off, and the rest of the wall is left to grip
_SHORTEST_OVERLAP = 2  # thicknesses, for three fingers with the top's own

_GLUING = Instruction(
    "Make the lid",
    "Lay the lid face down. Glue the fingers of its four sides, and press them on, top side out. "
    "Square the corners, and tape them.",
)
_PUT_ON = Instruction("Put the lid on", "When all is dry, lower the lid over the box. Sand where it rubs.")


class TelescopeLid(Lid):
    widest_part = "lid"

    def allowance(self) -> Vector:
        t, play = self.options.thickness, self.options.spec.clearance
        return 4 * t + 2 * play, 4 * t + 2 * play, 2 * t

    def above_walls(self) -> float:
        return self.options.thickness

    def rise(self) -> float:
        return _SHORTEST_OVERLAP * self.options.thickness

    def shell(self, inside: Vector, partition: Partition | None) -> Shell:
        spec, t, (width, depth, height) = self.options.spec, self.options.thickness, inside
        near = t + spec.clearance
        across, along = (-near - t, width + near + t), (-near - t, depth + near + t)
        upright = (height - max(_OVERLAP * height, _SHORTEST_OVERLAP * t), height + t)
        top = Slab("lid", "lid", "lid", cuboid(across, along, (height, height + t)), UP, _PUT_ON)
        top = replace(top, apart=(0.0, 0.0, 1.0))
        front, back, left, right = (
            Slab(f"lid-{name}", f"lid {name}", "skirt", space, facing, _PUT_ON, apart=facing[2])
            for name, facing, space in (
                ("front", FRONT, cuboid(across, (along[0], -near), upright)),
                ("back", BACK, cuboid(across, (depth + near, along[1]), upright)),
                ("left", LEFT, cuboid((across[0], -near), along, upright)),
                ("right", RIGHT, cuboid((width + near, across[1]), along, upright)),
            )
        )
        slabs = (top, left, right, front, back)
        ids = tuple(self.options.part_id(slab.key) for slab in slabs)
        body = open_shell(self.options, inside, height)
        return replace(
            body,
            cuts=(*body.cuts, *corners(top, (front, back), (left, right), spec.finger, spec.fit)),
            top=slabs,
            joints=(Glued(ids, _GLUING), Slides("The lid", ids, UPWARDS, held=LEVEL)),
        )

    def holds(self, shell: Shell, inside: Vector, cuts: Sequence[Cut]) -> list[Hold]:
        """A notch in the lower edge of each side of the lid, where a finger can hold the box down."""
        t, notches = self.options.thickness, []
        for side in shell.top[1:3]:
            edge, deep = side.space.low[Z], min(THUMB_DEPTH, (side.space.size[Z] - t) / 2)
            notches.append(notch(side, (0.0, inside[Y]), edge, edge + deep, t))
        return list(filter(None, notches))

    def face(
        self, shell: Shell, inside: Vector, cuts: Sequence[Cut], holds: Sequence[Hold]
    ) -> tuple[Slab, Cuboid]:
        t, (width, depth, height) = self.options.thickness, inside
        return shell.top[0], Cuboid((-t, -t, height), (width + t, depth + t, height))
