"""A printed tray as data. Positions are those in the box."""

from dataclasses import dataclass
from typing import Literal

from fabrication.geometry import Bounds, Point
from fabrication.parts.stowage.filament import Filament
from fabrication.parts.stowage.place import Block, Size

PocketKind = Literal["card well", "token bin", "chip trough", "dice pocket", "pocket", "spare"]

CORNER = 2.0  # mm; the radius of a tray's upright edges, which clears glue in the box's corners
LABEL_DEPTH = 0.4  # mm; two layers


@dataclass(frozen=True)
class Label:
    """Lines of text about `centre`, reading along y if `turned`. `size` is the height of the em."""

    lines: tuple[str, ...]
    centre: Point
    size: float
    turned: bool


@dataclass(frozen=True)
class Pocket:
    """`space` is the clear space over a flat floor. The floor is shaped along `axis`, 0 for x or 1 for y.

    `scoop` is the radius with which it curves up at the far end. `lanes` are the centre lines of
    troughs, across the axis; each is the lower half of an octagon `lane` wide, cut off at `ridge`
    high. `cut_outs` go through the tray's outer wall and the floor, and are round at the inner end.
    """

    kind: PocketKind
    space: Block
    axis: int = 0
    scoop: float = 0.0
    lanes: tuple[float, ...] = ()
    lane: float = 0.0
    ridge: float = 0.0
    cut_outs: tuple[Bounds, ...] = ()
    label: Label | None = None

    @property
    def lane_floor(self) -> float:
        """The width of the flat bottom of a trough: the side of its octagon."""
        return self.lane * (2**0.5 - 1)


@dataclass(frozen=True)
class Foot:
    """What locates a tray on the one below.

    The base is set in by `inset`, rises straight for `step`, and spreads at 45° to the full size.
    It sinks `seat` into the tray below, whose inner walls are that much lower than its rim.
    """

    inset: float
    step: float
    seat: float


@dataclass(frozen=True)
class Tray:
    name: str
    block: Block
    wall: float
    pockets: tuple[Pocket, ...]
    foot: Foot | None
    filament: Filament

    @property
    def size(self) -> Size:
        return self.block.size
