"""What a drawing's file holds, whatever its format. Millimetres, y up."""

from dataclasses import dataclass
from typing import Literal

from fabrication.geometry import Bounds, Path, Point
from fabrication.problems import Problem

Unit = Literal["mm", "cm", "m", "in", "ft", "pt", "px"]
MILLIMETRES_IN: dict[str, float] = {
    "mm": 1.0,
    "cm": 10.0,
    "m": 1000.0,
    "in": 25.4,
    "ft": 304.8,
    "pt": 25.4 / 72,
    "px": 25.4 / 96,
}
_FURTHEST = 1e7  # mm from the origin; beyond it a float no longer holds what arcs need


def is_within_reason(path: Path) -> bool:
    """False also for a number that is infinite, or is no number."""
    return all(abs(x) < _FURTHEST and abs(y) < _FURTHEST for _, points in path for x, y in points)


@dataclass(frozen=True)
class Painted:
    """A path as it is shown. Colours are `#RRGGBB`; a stroke of no width is a hairline.

    Only what lies inside every one of `clips` shows. `layers` names the groups around it, outermost first.
    `dashed` is for a line that CAD draws as a centre line or a hidden edge.
    """

    path: Path
    where: str
    fill: str | None = None
    stroke: str | None = None
    stroke_width: float = 0.0
    even_odd: bool = False
    clips: tuple[Path, ...] = ()
    layers: tuple[str, ...] = ()
    dashed: bool = False


@dataclass(frozen=True)
class LiveText:
    """Text that is still characters in a font, which no laser program can be trusted to have."""

    text: str
    where: str
    at: Point
    colour: str | None = None
    layers: tuple[str, ...] = ()


@dataclass(frozen=True)
class Artwork:
    """`paths` are in painting order, and `page` is the SVG's own frame.

    `unknown_scale` says why the lengths are in the file's own units and not in millimetres; it is empty if
    they are true. `scale_note` says how a scale was settled, where that is worth a look. `unread` holds an
    error for each thing that shows in the file but is not among the paths or texts, and a warning for each
    that is simplified or left out on purpose. `program` is the one that saved it, if it is known.
    `unit_length` is that of one of the file's units, if the file itself states it.
    """

    source: str
    paths: tuple[Painted, ...]
    texts: tuple[LiveText, ...] = ()
    unread: tuple[Problem, ...] = ()
    page: Bounds | None = None
    unknown_scale: str = ""
    scale_note: str = ""
    program: str = ""
    unit_length: float | None = None

    @property
    def size(self) -> tuple[float, float]:
        """Of the box around its paths' points, those that control curves among them."""
        points = [point for painted in self.paths for _, points in painted.path for point in points]
        bounds = Bounds.around(points or [(0.0, 0.0)])
        return bounds.width, bounds.height
