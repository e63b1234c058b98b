"""Shows how each of a user's drawings was understood: in words, and as a picture with its doubtful places."""

import math
from collections.abc import Iterable
from html import escape
from typing import TYPE_CHECKING

import shapely

from fabrication.geometry import Bounds, Contour, Point
from fabrication.planning.result import Plan
from fabrication.problems import counted, millimetres
from fabrication.report.sheet_picture import path_data

if TYPE_CHECKING:
    from fabrication.components.imported.drawing import Account

_MOST_RINGS = 60  # for one warning
_RING_COLOUR = "#B000C8"
_RING = 0.012  # of the picture's longer side
_LINE = 'vector-effect="non-scaling-stroke" stroke-width="1.2" fill="none"'


def accounts(plan: Plan) -> list["Account"]:
    """A recut that passes leaves out the drawings of which it cuts nothing."""
    components = plan.to_make if plan.is_recut and plan.ok else plan.components
    return [component.account for component in components if component.account]


def summary(account: "Account") -> str:
    bounds = account.bounds
    size = millimetres(bounds.width, bounds.height)
    return f"{counted(len(account.cutouts), 'part')} in {size}. Read in {account.unit}."


def picture_of(account: "Account") -> str:
    """An SVG. Each ring has the number of its warning, in the order of `account.places`."""
    cutouts = account.cutouts
    wood = [contour for cutout in cutouts if not cutout.is_room for contour in cutout.shape.contours]
    slits = [slit for cutout in cutouts for slit in cutout.marks.slits]
    fills = [contour for cutout in cutouts for fill in cutout.marks.fills for contour in fill.contours]
    scores = [score for cutout in cutouts for score in cutout.marks.scores]
    unused = [contour for geometry in account.left_out for contour in _contours(geometry)]
    corners = [
        corner for contour in (*wood, *slits, *unused) for corner in (contour.bounds[:2], contour.bounds[2:])
    ]
    bounds = Bounds.around(corners)
    ring = _RING * max(bounds.width, bounds.height)
    layers = (
        (f'{_LINE} stroke="#9A9A9A" stroke-dasharray="4 3"', unused),
        ('fill="#F0DCB4" fill-rule="evenodd"', wood),
        ('fill="#3A2A1A" fill-rule="evenodd"', fills),
        (f'{_LINE} stroke="#1F5AC8"', scores),
        (f'{_LINE} stroke="#D02010"', [*wood, *slits]),
    )
    paths = "".join(f'<path {look} d="{path_data(contours)}"/>' for look, contours in layers if contours)
    box = (bounds.left - 3 * ring, -bounds.top - 3 * ring, bounds.width + 6 * ring, bounds.height + 6 * ring)
    view = " ".join(f"{side:.2f}" for side in box)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}" role="img" '
        f'aria-label="{escape(account.source)}"><g transform="scale(1 -1)">{paths}</g>'
        f"{''.join(_rings(account, ring))}</svg>"
    )


def _rings(account: "Account", radius: float) -> Iterable[str]:
    """Places that lie close together share a ring."""
    for number, places in enumerate(account.places.values(), start=1):
        apart: list[Point] = []
        for place in places:
            if len(apart) < _MOST_RINGS and all(math.dist(place, other) > 2 * radius for other in apart):
                apart.append(place)
        for x, y in apart:
            yield (
                f'<circle cx="{x:.2f}" cy="{-y:.2f}" r="{radius:.2f}" {_LINE} stroke="{_RING_COLOUR}"/>'
                f'<text x="{x + radius:.2f}" y="{-y - 0.6 * radius:.2f}" font-size="{1.8 * radius:.2f}" '
                f'font-family="sans-serif" font-weight="bold" fill="{_RING_COLOUR}">{number}</text>'
            )


def _contours(geometry: shapely.Geometry) -> Iterable[Contour]:
    for part in shapely.get_parts(geometry):
        for line in shapely.get_rings(part) if part.geom_type == "Polygon" else [part]:
            if line.length:
                yield Contour(tuple(line.coords), closed=False)
