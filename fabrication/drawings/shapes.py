"""Sorts closed cut lines into outlines and their holes."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import shapely

from fabrication.drawings.areas import line_of
from fabrication.drawings.joining import WIDEST_GAP, Line
from fabrication.geometry import Contour, Point, Shape, fit_arcs, shapes_of
from fabrication.problems import Problem

_LARGEST_LOOP = 1.0  # mm; box generators turn inside corners with a loop about as wide as the kerf
_SAME = 0.02  # mm between two outlines that count as one, or as only touching


class _Loop(NamedTuple):
    contour: Contour
    area: shapely.Polygon
    where: str


def spot(point: Point) -> str:
    """A place in a drawing, as a message gives it."""
    return f"({round(point[0], 1) + 0.0:g}, {round(point[1], 1) + 0.0:g}) mm"


def shapes_from(lines: Sequence[Line]) -> tuple[list[Shape], list[Line], list[Problem]]:
    """The shapes in the order of their outlines, and the lines that repeat another.

    An outline inside a hole is a shape of its own.
    """
    problems: list[Problem] = []
    loops = [loop for line in lines if (loop := _untangled(line, problems))]
    if not loops:
        return [], [], problems
    areas = [loop.area for loop in loops]
    tree = shapely.STRtree(areas)
    around: dict[int, list[int]] = defaultdict(list)
    repeats: set[int] = set()
    for index in sorted(range(len(loops)), key=lambda index: -areas[index].area):
        large = areas[index]
        for other in [] if index in repeats else sorted(tree.query(large, "intersects").tolist()):
            small = areas[other]
            if other in repeats or (small.area, index) >= (large.area, other):
                continue
            if _alike(large, small):
                repeats.add(other)
            elif shapely.contains_properly(large, small):
                around[other].append(index)
            elif not large.intersection(small).buffer(-_SAME).is_empty:
                where = shapely.shortest_line(large.exterior, small.exterior).coords[0]
                cause = f"Two cut outlines cross, or a hole touches its outline, at {spot(where)}."
                problems.append(Problem(loops[other].where, cause, "Unite the two, or move them apart."))
    holes = defaultdict(list)
    kept = [index for index in range(len(loops)) if index not in repeats]
    for index in kept:
        if len(around[index]) % 2:
            holes[around[index][-1]].append(loops[index].contour)
    shapes = [Shape(loops[i].contour, tuple(holes[i])) for i in kept if len(around[i]) % 2 == 0]
    if not problems:
        problems += _touching_holes(shapes, loops[0].where)
    return shapes, [Line(loops[index].contour, loops[index].where) for index in sorted(repeats)], problems


def _alike(one: shapely.Polygon, other: shapely.Polygon) -> bool:
    near = all(abs(a - b) <= _SAME for a, b in zip(one.bounds, other.bounds, strict=True))
    return near and one.exterior.buffer(_SAME).covers(other.exterior)


def _untangled(line: Line, problems: list[Problem]) -> _Loop | None:
    ring = line_of(line.contour)
    if len(ring.coords) > 3 and (area := shapely.Polygon(ring)).is_valid and not area.buffer(-_SAME).is_empty:
        return _Loop(line.contour, area, line.where)
    faces = shapely.get_parts(shapely.polygonize([shapely.union_all([ring])]))
    main = (
        shapely.Polygon(max(faces, key=lambda face: face.area).exterior) if len(faces) else shapely.Polygon()
    )
    if main.buffer(-_SAME).is_empty:
        cause = f"The closed cut line at {spot(line.contour.points[0])} is thinner than {WIDEST_GAP:g} mm."
        problems.append(Problem(line.where, cause, "Delete it, or draw it as a single line."))
    elif not main.exterior.buffer(_LARGEST_LOOP).covers(ring):
        stray = ring.difference(main.exterior.buffer(_LARGEST_LOOP))
        crossing = shapely.shortest_line(main.exterior, stray).coords[0]
        cause = f"A cut outline crosses itself near {spot(crossing)}."
        problems.append(Problem(line.where, cause, "Unite the path with itself, or move the points apart."))
    else:
        contour = fit_arcs(shapes_of(main)[0].outline)
        contour = contour if Shape(contour).polygon.is_valid else shapes_of(main)[0].outline
        return _Loop(contour, Shape(contour).polygon, line.where)
    return None


def _touching_holes(shapes: Sequence[Shape], where: str) -> list[Problem]:
    return [
        Problem(
            where.partition(":")[0],
            f"Two holes touch each other in the part at {spot(shape.bounds.centre)}.",
            "Unite them into one hole.",
        )
        for shape in shapes
        if shape.holes and not shape.polygon.is_valid
    ]
