"""What a kind of lid decides about its box."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

from fabrication.assembly.space import Cuboid, Vector
from fabrication.box.holds import Hold
from fabrication.box.options import BoxOptions
from fabrication.box.partition import Partition
from fabrication.box.shell import Shell
from fabrication.box.slab import Cut, Slab
from fabrication.problems import Problem


@dataclass(frozen=True)
class Lid(ABC):
    options: BoxOptions

    closes: ClassVar[bool] = True
    widest_part: ClassVar[str] = "floor"

    @abstractmethod
    def allowance(self) -> Vector:
        """The outside size of the box less its inside size."""

    def above_walls(self) -> float:
        """How far the lid stands over the tallest wall."""
        return 0.0

    def hollow(self) -> float:
        """How far its underside rises over the inside height, unless the options have it filled."""
        return 0.0

    def rise(self) -> float:
        """How far it must rise to come off. It is infinite for one that the box holds down."""
        return math.inf

    def refusals(self, inside: Vector, partition: Partition | None) -> Iterator[Problem]:
        """Why such a box cannot have this lid."""
        return iter(())

    @abstractmethod
    def shell(self, inside: Vector, partition: Partition | None) -> Shell:
        """The floor, the walls and the lid, with their joints."""

    @abstractmethod
    def holds(self, shell: Shell, inside: Vector, cuts: Sequence[Cut]) -> list[Hold]:
        """Something to grip, or nothing if the box is too small for it."""

    @abstractmethod
    def face(
        self, shell: Shell, inside: Vector, cuts: Sequence[Cut], holds: Sequence[Hold]
    ) -> tuple[Slab, Cuboid]:
        """The slab to engrave, and the stretch of it that shows and has no holes."""
