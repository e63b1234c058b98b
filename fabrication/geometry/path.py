"""Paths of lines and cubic curves, as artwork and fonts have them."""

import math
from typing import Literal

from fabrication.geometry.arc import Arc
from fabrication.geometry.contour import FLATNESS, Contour
from fabrication.geometry.transform import Point, Transform

# Move and line take one point, a curve takes two control points and its end, and close takes none.
Command = tuple[Literal["M", "L", "C", "Z"], tuple[Point, ...]]
Path = tuple[Command, ...]


def path_of(*contours: Contour) -> Path:
    """The contours as one path, each arc as curves of at most a quarter turn."""
    commands: list[Command] = []
    for contour in contours:
        commands.append(("M", contour.points[:1]))
        for start, end, bulge in contour.edges():
            commands += _curves(Arc.between(start, end, bulge)) if bulge else [("L", (end,))]
        if contour.closed:
            commands.append(("Z", ()))
    return tuple(commands)


def transform_path(path: Path, transform: Transform) -> Path:
    return tuple((verb, tuple(map(transform.apply, points))) for verb, points in path)


def flatten_path(path: Path, tolerance: float = FLATNESS) -> list[Contour]:
    """Each subpath as a contour of straight edges. It is closed only if the path closes it."""
    contours = []
    chain: list[Point] = []
    for verb, points in (*path, ("M", ())):
        if verb == "L":
            chain += points
        elif verb == "C":
            chain += _chords(chain[-1], points[0], points[1], points[2], tolerance)
        else:
            if verb == "Z" and len(chain) > 1 and math.dist(chain[0], chain[-1]) < 1e-9:
                chain.pop()
            if len(chain) > 1:
                contours.append(Contour(tuple(chain), closed=verb == "Z"))
            chain = chain[:1] if verb == "Z" else list(points)
    return contours


def _curves(arc: Arc) -> list[Command]:
    count = max(1, math.ceil(abs(arc.sweep) / (math.pi / 2) - 1e-9))
    step = arc.sweep / count
    handle = 4 / 3 * math.tan(step / 4) * arc.radius
    commands: list[Command] = []
    for index in range(count):
        first, last = arc.start + index * step, arc.start + (index + 1) * step
        (x0, y0), (x1, y1) = arc.at(first), arc.at(last)
        leaving = (x0 - handle * math.sin(first), y0 + handle * math.cos(first))
        arriving = (x1 + handle * math.sin(last), y1 - handle * math.cos(last))
        commands.append(("C", (leaving, arriving, (x1, y1))))
    return commands


def _chords(p0: Point, p1: Point, p2: Point, p3: Point, tolerance: float) -> list[Point]:
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = p0, p1, p2, p3
    # Wang's bound on the number of chords, from the largest second difference.
    bend = max(math.hypot(x0 - 2 * x1 + x2, y0 - 2 * y1 + y2), math.hypot(x1 - 2 * x2 + x3, y1 - 2 * y2 + y3))
    count = max(1, math.ceil(math.sqrt(0.75 * bend / tolerance)))
    points = []
    for index in range(1, count):
        t = index / count
        s = 1 - t
        a, b, c, d = s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t
        points.append((a * x0 + b * x1 + c * x2 + d * x3, a * y0 + b * y1 + c * y2 + d * y3))
    return [*points, p3]
