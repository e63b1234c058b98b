"""What settles the size of a table's containers, so that those which were made can stay."""

from dataclasses import dataclass
from typing import Literal

from fabrication.stowage.packed import Packed, has_more
from fabrication.stowage.place import Size
from fabrication.stowage.refill import FilledTrays
from fabrication.stowage.tray import Label


@dataclass(frozen=True)
class Sizing:
    """It is stored in users' records: a field that it gains needs a default.

    `settings` are the thicknesses and the keys of the spec that shaped it. `inside` is that of a tuck box,
    or the space that a tray stands in. `contents` is the most that any of the containers holds.
    `tray` has no labels. For the words on each printed one, `labels` has the label of every pocket.
    One that `is_vouched_for` holds its contents on the maker's word, and not by gamefab's measure.
    """

    component: str
    make: Literal["laser", "3d", "print"]
    settings: tuple[float, ...]
    inside: Size
    contents: tuple[Packed, ...]
    tray: FilledTrays | None = None
    labels: tuple[tuple[str, tuple[Label | None, ...]], ...] = ()
    is_vouched_for: bool = False

    def is_made_as(self, make: str, settings: tuple[float, ...]) -> bool:
        return (self.make, self.settings) == (make, settings)

    def is_vouched_to_hold(self, contents: tuple[Packed, ...]) -> bool:
        return self.is_vouched_for and not has_more(contents, self.contents)

    def has_size_of(self, other: "Sizing") -> bool:
        """With the same compartments or pockets."""
        trays = [design.tray and design.tray.trays for design in (self, other)]
        return self.inside == other.inside and trays[0] == trays[1]

    def outgrows(self, made: "Sizing") -> bool:
        """Whether it is of another size than the one that was made, only because of what it holds."""
        return made.is_made_as(self.make, self.settings) and not self.has_size_of(made)
