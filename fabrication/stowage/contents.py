"""What has to go in the box."""

from dataclasses import dataclass
from typing import Literal

from fabrication.spec.fields import Stow

Kind = Literal[
    "card", "divider", "token", "panel", "booklet", "chip", "die", "cup", "bag", "container", "other"
]


@dataclass(frozen=True)
class Content:
    """`count` pieces that are alike to stow: a deck, one kind of token, the panels of a board.

    `size` and `thickness` are those of one finished piece lying flat, with its lamination or sleeve.
    `round` says that its outline is a circle. `pitch` is what each further piece adds to a stack,
    for pieces that nest in one another. `stow` says where they go.
    A container that `is_tray` needs no other around it. It `spills` this through a high enough gap over it:
    its thinnest piece, or a lid that lifts off, whose thickness is then how far it must rise.
    """

    name: str
    component: str
    kind: Kind
    size: tuple[float, float]
    thickness: float
    count: int
    round: bool = False
    pitch: float | None = None
    stow: Stow = "auto"
    is_tray: bool = False
    has_lid: bool = False
    spills: "Content | None" = None

    @property
    def loosest(self) -> "Content":
        """What could get out of its place."""
        return self.spills or self

    def stack(self, count: int) -> float:
        """The height of a stack of so many."""
        return self.thickness + (count - 1) * (self.pitch or self.thickness)
