"""Where everything lies. Millimetres from the inside front left corner of the box's floor, z up."""

import math
from dataclasses import dataclass
from typing import Literal

from fabrication.box.partition import Partition
from fabrication.problems import Problem
from fabrication.stowage.place import Block, Place, Share, Size
from fabrication.stowage.spacer import Spacer
from fabrication.stowage.tray import Tray

Dividers = Literal["wood", "trays", "none"]


@dataclass(frozen=True)
class Stowage:
    """`compartments` are the clear spaces between wooden dividers. Trays have pockets instead.

    `widest_hollow` is what the lid may leave between two strips on its underside. With 0 it is flush.
    Each of the `risers` carries a stack of the players' trays.
    One that `is_container` is a single tray, with no box around it. It holds what is `unplaced` on the
    maker's word alone.
    """

    inside: Size
    partition: Partition | None = None
    places: tuple[Place, ...] = ()
    trays: tuple[Tray, ...] = ()
    compartments: tuple[Block, ...] = ()
    problems: tuple[Problem, ...] = ()
    spacers: tuple[Spacer, ...] = ()
    widest_hollow: float = math.inf
    is_container: bool = False
    risers: tuple[Spacer, ...] = ()
    unplaced: tuple[Share, ...] = ()

    @property
    def shares(self) -> list[Share]:
        """All that it holds."""
        return [*(share for place in self.places for share in place.shares), *self.unplaced]

    @property
    def standing(self) -> list[Place]:
        """The players' trays that are in no compartment or pocket."""
        stacks = (place for place in self.places if place.shares[0][0].is_tray and not place.on_top)
        return [stack for stack in stacks if self.space_of(stack.block) is None]

    @property
    def fillers(self) -> list[Block]:
        """The trays of every kind and the spacers, which between them cover the floor."""
        return [
            *(t.block for t in self.trays),
            *(s.block for s in self.spacers),
            *(p.block for p in self.standing),
        ]

    def space_of(self, block: Block) -> Block | None:
        """The compartment or the pocket that it lies in."""
        spaces = (*self.compartments, *(pocket.space for tray in self.trays for pocket in tray.pockets))
        return next((space for space in spaces if space.holds(block)), None)


def compartments_of(partition: Partition, height: float) -> tuple[Block, ...]:
    return tuple(Block(b.left, b.bottom, 0.0, b.width, b.height, height) for b in partition.compartments)
