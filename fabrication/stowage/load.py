"""All that is to be stowed, parted into what goes in the cells and what lies on them."""

from collections.abc import Sequence
from dataclasses import dataclass

from fabrication.stowage.contents import Content
from fabrication.stowage.flats import Flats
from fabrication.stowage.frame import Frame
from fabrication.stowage.place import Size


@dataclass(frozen=True)
class Load:
    """`layer` is the dividers' height, if the spec sets it. What is `piled` shares one compartment."""

    loose: Sequence[Content]
    flats: Flats
    frame: Frame
    layer: float | None = None
    piled: tuple[Content, ...] = ()
    thin_decks_apart: bool = False

    def above(self, width: float, depth: float) -> float:
        """The height that the box needs over the cells."""
        return max(self.flats.height(width, depth), self.frame.headroom)

    def layer_in(self, inside: Size) -> float:
        """The height of the cells in a box of this size."""
        return min(self.layer or inside[2], inside[2] - self.above(*inside[:2]))
