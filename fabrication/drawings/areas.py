"""The areas that a drawing's fills and wide strokes cover, and the parts of lines that lie in an area."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import shapely

from fabrication.drawings.artwork import Painted
from fabrication.geometry import Contour, Path, fit_arcs, flatten_path

_PALEST_INK = 0xF0  # a colour that is lighter in all its channels is the paper


class Paint(NamedTuple):
    """An area that is engraved, or that is left bare and hides the engraving under it."""

    area: shapely.Geometry
    inked: bool
    where: str


def is_ink(colour: str) -> bool:
    return min(bytes.fromhex(colour[1:])) <= _PALEST_INK


def line_of(contour: Contour) -> shapely.LineString:
    points = contour.flattened()
    return shapely.LineString(points + points[:1] if contour.closed else points)


def enclosed(contours: Iterable[Contour], *, even_odd: bool) -> shapely.Geometry:
    """What a fill of these contours covers, by either rule. They may cross themselves and each other."""
    rings = [shapely.LinearRing(points) for contour in contours if len(points := contour.flattened()) > 2]
    if len(rings) == 1 and rings[0].is_valid:
        return shapely.Polygon(rings[0])
    faces = shapely.get_parts(shapely.polygonize([shapely.union_all(rings)]))
    inside = shapely.point_on_surface(faces)
    spots, tree = shapely.get_coordinates(inside), shapely.STRtree(inside)
    windings = np.zeros(len(faces), dtype=int)
    for ring in rings:
        corners = shapely.get_coordinates(ring)
        for face in tree.query(ring):
            x, y = (corners - spots[face]).T
            side = x[:-1] * y[1:] - x[1:] * y[:-1]
            below = y <= 0
            windings[face] += np.sum(below[:-1] & ~below[1:] & (side > 0)) - np.sum(
                ~below[:-1] & below[1:] & (side < 0)
            )
    return shapely.union_all(faces[windings % 2 == 1 if even_odd else windings != 0])


def window(clips: Sequence[Path]) -> shapely.Geometry:
    """Where every one of the clips lets the drawing show."""
    return shapely.intersection_all([enclosed(flatten_path(clip), even_odd=False) for clip in clips])


def fill_of(painted: Painted) -> Paint:
    area = enclosed(flatten_path(painted.path), even_odd=painted.even_odd)
    return _clipped(painted, area, painted.fill)


def stroke_of(painted: Painted) -> Paint:
    lines = shapely.MultiLineString([line_of(contour) for contour in flatten_path(painted.path)])
    return _clipped(painted, lines.buffer(painted.stroke_width / 2), painted.stroke)


def _clipped(painted: Painted, area: shapely.Geometry, colour: str | None) -> Paint:
    shown = area.intersection(window(painted.clips)) if painted.clips else area
    return Paint(shown, colour is not None and is_ink(colour), painted.where)


def inked(paints: Iterable[Paint]) -> shapely.Geometry:
    """What is dark once the paints have gone on in their order."""
    dark: list[shapely.Geometry] = []
    for paint in paints:
        if paint.inked:
            dark.append(paint.area)
        else:
            for index in np.flatnonzero(shapely.intersects(paint.area, dark)):
                dark[index] = dark[index].difference(paint.area)
    return shapely.union_all(dark)


def trimmed(contour: Contour, area: shapely.Geometry) -> list[Contour]:
    """The stretches of a line that lie in an area."""
    line = line_of(contour)
    if area.covers(line):
        return [contour]
    inside = [part for part in shapely.get_parts(line.intersection(area)) if part.length > 0]
    stretches = shapely.get_parts(shapely.line_merge(shapely.MultiLineString(inside)))
    return [fit_arcs(Contour(tuple(stretch.coords), closed=False)) for stretch in stretches]
