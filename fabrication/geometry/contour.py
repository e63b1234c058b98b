"""A chain of lines and circular arcs: what a laser follows."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from fabrication.geometry.arc import Arc
from fabrication.geometry.transform import Bounds, Point, Transform

FLATNESS = 0.005  # mm that a chord may stray from its curve; a fortieth of a usual kerf


@dataclass(frozen=True)
class Contour:
    """`bulges[i]` bends the edge that leaves `points[i]`: 0 is straight, 1 an anticlockwise half circle.

    `bulges` is empty if every edge is straight. A closed contour does not repeat its first point.
    """

    points: tuple[Point, ...]
    bulges: tuple[float, ...] = ()
    closed: bool = True

    def edges(self) -> Iterator[tuple[Point, Point, float]]:
        """Start, end and bulge of each edge, with the closing one."""
        ends = self.points[1:] + self.points[:1] if self.closed else self.points[1:]
        return zip(self.points, ends, self.bulges or (0.0,) * len(ends), strict=False)

    def arcs(self) -> list[Arc]:
        return [Arc.between(*edge) for edge in self.edges() if edge[2]] if self.bulges else []

    @cached_property
    def bounds(self) -> Bounds:
        return Bounds.around([*self.points, *(point for arc in self.arcs() for point in arc.extremes())])

    @cached_property
    def signed_area(self) -> float:
        """Positive if the contour runs anticlockwise."""
        chords = sum(start[0] * end[1] - end[0] * start[1] for start, end, _ in self.edges())
        return (chords + sum(arc.radius**2 * (arc.sweep - math.sin(arc.sweep)) for arc in self.arcs())) / 2

    @cached_property
    def length(self) -> float:
        return sum(
            Arc.between(a, b, bulge).length if bulge else math.dist(a, b) for a, b, bulge in self.edges()
        )

    def flattened(self, tolerance: float = FLATNESS) -> list[Point]:
        """The points, with each arc as chords whose ends lie on it."""
        if not self.bulges:
            return list(self.points)
        points = []
        for start, end, bulge in self.edges():
            points.append(start)
            if bulge:
                points += Arc.between(start, end, bulge).inner_points(tolerance)
        return points if self.closed else [*points, self.points[-1]]

    def transformed(self, transform: Transform) -> "Contour":
        """Arcs stay true only under a map that scales both axes alike."""
        a, b, c, d, e, f = transform
        points = tuple([(a * x + c * y + e, b * x + d * y + f) for x, y in self.points])
        bulges = tuple(-bulge for bulge in self.bulges) if transform.mirrors else self.bulges
        return Contour(points, bulges, self.closed)

    def reversed(self) -> "Contour":
        bulges = [-bulge for bulge in self.bulges[::-1]]
        return Contour(self.points[::-1], tuple(bulges[1:] + bulges[:1]), self.closed)

    def wound(self, *, anticlockwise: bool) -> "Contour":
        return self if (self.signed_area > 0) == anticlockwise else self.reversed()
