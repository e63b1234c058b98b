"""What a maker has really cut and printed."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

from fabrication.geometry import Contour, Shape
from fabrication.problems import Problem
from fabrication.stowage.packed import Packed

if TYPE_CHECKING:
    from fabrication.components.containers.sizing import Sizing
    from fabrication.stowage.refill import FilledTrays


@dataclass(frozen=True)
class Piece:
    """One part, card, booklet or tray. Pieces with one `fingerprint` can stand in for each other.

    `shape` is a fingerprint that leaves out the artwork and the stock, where that is known.
    """

    id: str
    name: str
    fingerprint: str
    shape: str | None = None


class KeptAs(NamedTuple):
    """A later design for which a made piece will do. `stock` is the name that is in its fingerprint."""

    id: str
    fingerprint: str
    stock: str | None = None


@dataclass(frozen=True, eq=False)
class MadePiece:
    """`made_in` names its sheet or its print, and `entry` is the place in the record at which it was made.

    A cut part also has its stock's name then, and its cut path.
    """

    piece: Piece
    made_in: str
    entry: int
    stock: str | None = None
    outline: Contour | None = None
    kept_as: tuple[KeptAs, ...] = ()


@dataclass(frozen=True)
class OtherStock:
    """What else the spec listed when a sheet was cut, and so is known not to be that sheet.

    `stocks` has each one's name and thickness, `offcuts` the other labels in the sheet's own stock, and
    `numbers` those of its sheets with knots of their own. `lists` is a digest of its offcuts and other
    sizes: while that stays the same, a place in those lists still means the same piece. `sheet_size` is
    that of its whole sheets.
    """

    stocks: tuple[tuple[str, float | None], ...] = ()
    offcuts: tuple[str, ...] = ()
    numbers: tuple[int, ...] = ()
    lists: str | None = None
    sheet_size: tuple[float, float] | None = None


@dataclass(frozen=True)
class OpenedSheet:
    """One physical sheet or offcut that has been cut into. The maker has written `name` on it.

    `source` is the entry of the stock that it came from, as a `Blank` has it, and `label` that entry's label.
    `thickness` and `label` are None where a record of format 1 does not tell. `holes` are the cut paths
    around the parts that came out, each with its part's name. One that is `set_aside` is no longer in hand.
    """

    name: str
    stock: str
    thickness: float | None
    size: tuple[float, float]
    source: str
    label: str | None
    knots: tuple[Shape, ...]
    others: OtherStock
    holes: tuple[tuple[str, Contour], ...] = ()
    kerfs: tuple[float, ...] = ()
    set_aside: bool = False


@dataclass(frozen=True)
class MadeBox:
    """`rows` has the depth and the widths of each row of compartments, if the dividers are wooden.

    `widest_hollow` is that between the strips of its lid, if the lid has more than its usual two.
    """

    inside: tuple[float, float, float]
    thickness: float
    dividers: Literal["wood", "trays", "none"]
    rows: tuple[tuple[float, tuple[float, ...]], ...]
    divider_height: float | None
    widest_hollow: float | None = None


@dataclass(frozen=True)
class Packing:
    """What the packing plan of the box, or of a table's containers, has a place for."""

    component: str
    contents: tuple[Packed, ...]


@dataclass(frozen=True)
class Made:
    """`pieces` are the oldest first, and leave out those that were spoiled; their holes stay in the sheets.

    `box`, `trays` and the containers' `sizings` are the latest designs of which anything was made, and
    `packings` the latest plans to pack them. `spoiled` has every id that was ever spoiled. `other_names` are
    written on the sheets of other specs. `problems` are warnings.
    """

    pieces: tuple[MadePiece, ...] = ()
    sheets: tuple[OpenedSheet, ...] = ()
    box: MadeBox | None = None
    trays: FilledTrays | None = None
    spoiled: frozenset[str] = frozenset()
    other_names: frozenset[str] = frozenset()
    problems: tuple[Problem, ...] = ()
    sizings: tuple[Sizing, ...] = ()
    packings: tuple[Packing, ...] = ()
