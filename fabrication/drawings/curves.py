"""Between arcs and cubic curves. Files have curves, while an exact offset and a laser take arcs."""

import cmath
import math

from fabrication.geometry import FLATNESS, Command, Contour, Path, Point

_LONGEST_STEP = math.pi / 6  # a curve over this much of a circle strays by 4e-7 of its radius
# Drawing programs make a circle of four curves, which stray by this share of its radius.
_ROUNDNESS = 3.2e-4
_SAME_POINT = 1e-6  # mm
_MOST_HALVINGS = 10

_Cubic = tuple[complex, complex, complex, complex]
_Edge = tuple[complex, complex, float]  # start, end and bulge


def elliptic_curves(centre: Point, major: Point, minor: Point, start: float, sweep: float) -> list[Command]:
    """The curves along `centre + major cos t + minor sin t`, from `t = start`."""
    middle, u, v = complex(*centre), complex(*major), complex(*minor)
    count = max(1, math.ceil(abs(sweep) / _LONGEST_STEP - 1e-9))
    handle = 4 / 3 * math.tan(sweep / count / 4)
    angles = [start + sweep * index / count for index in range(count + 1)]
    points = [middle + u * math.cos(t) + v * math.sin(t) for t in angles]
    handles = [handle * (v * math.cos(t) - u * math.sin(t)) for t in angles]
    curves = ((points[i] + handles[i], points[i + 1] - handles[i + 1], points[i + 1]) for i in range(count))
    return [("C", tuple((z.real, z.imag) for z in curve)) for curve in curves]


def contours_of(path: Path) -> list[Contour]:
    """Each subpath as lines and arcs. A circular curve is one arc; any other is arcs that meet smoothly."""
    contours = []
    edges: list[_Edge] = []
    first = here = 0j
    for verb, points in (*path, ("M", ((0.0, 0.0),))):
        stops = [complex(*point) for point in points] or [first]
        if verb == "C":
            edges += _arcs((here, stops[0], stops[1], stops[2]), 0)
        elif verb != "M":
            edges.append((here, stops[0], 0.0))
        here = stops[-1]
        if verb in "MZ":
            edges = _merged([edge for edge in edges if abs(edge[1] - edge[0]) > _SAME_POINT])
            if edges:
                contours.append(_contour(edges))
            edges, first = [], here
    return contours


def _contour(edges: list[_Edge]) -> Contour:
    closed = abs(edges[-1][1] - edges[0][0]) <= 2 * _SAME_POINT
    if len(edges) == 2 and closed and not edges[0][2] and not edges[1][2]:  # a line, there and back
        edges, closed = edges[:1], False
    stops = [(start, bulge) for start, _, bulge in edges] + ([] if closed else [(edges[-1][1], 0.0)])
    bulges = tuple(bulge for _, bulge in stops)
    return Contour(tuple((z.real, z.imag) for z, _ in stops), bulges if any(bulges) else (), closed)


def _arcs(cubic: _Cubic, halvings: int) -> list[_Edge]:
    start, first, second, end = cubic
    chord = end - start
    if halvings == _MOST_HALVINGS or max(abs(z - start) for z in cubic) < FLATNESS:
        return [(start, end, 0.0)]
    if abs(chord) > _SAME_POINT:
        if max(abs(((z - start) / chord).imag) for z in (first, second)) * abs(chord) < FLATNESS / 10:
            return [(start, end, 0.0)]
        leaving = cmath.phase(chord / next(z - start for z in cubic[1:] if abs(z - start) > _SAME_POINT))
        arriving = cmath.phase(next(end - z for z in cubic[2::-1] if abs(end - z) > _SAME_POINT) / chord)
        if max(abs(leaving), abs(arriving)) < 1.2:
            samples = [_at(cubic, t) for t in (0.1, 0.25, 0.4, 0.6, 0.75, 0.9)]
            arc = (start, end, math.tan((leaving + arriving) / 4))
            if arc[2] and abs(leaving - arriving) < 2e-3:
                radius = min(abs(_circle(arc)[1]), abs(chord))
                if all(_away(z, arc) <= max(FLATNESS, _ROUNDNESS * radius) for z in samples):
                    return [arc]
            # Two arcs with the curve's own headings at its ends, which meet at one heading between them.
            lean = (leaving + arriving) / 4
            joint = start + chord / 2 * complex(1, -math.tan(lean))
            pair = [
                (start, joint, math.tan((leaving - lean) / 2)),
                (joint, end, math.tan((arriving - lean) / 2)),
            ]
            if all(_away(z, pair[((z - start) / chord).real > 0.5]) <= FLATNESS for z in samples):
                return [(a, b, bulge if abs(bulge) > 1e-7 else 0.0) for a, b, bulge in pair]
    middle, reach = _at(cubic, 0.5), (end + second - first - start) / 8
    halves = (
        (start, (start + first) / 2, middle - reach, middle),
        (middle, middle + reach, (second + end) / 2, end),
    )
    return [edge for half in halves for edge in _arcs(half, halvings + 1)]


def _at(cubic: _Cubic, t: float) -> complex:
    s = 1 - t
    return s * s * s * cubic[0] + 3 * s * s * t * cubic[1] + 3 * s * t * t * cubic[2] + t * t * t * cubic[3]


def _circle(arc: _Edge) -> tuple[complex, float]:
    start, end, bulge = arc
    centre = (start + end) / 2 + (end - start) * 1j * (1 / bulge - bulge) / 4
    return centre, abs(start - centre)


def _away(point: complex, edge: _Edge) -> float:
    """The distance from the edge's whole circle, or its whole line."""
    start, end, bulge = edge
    if abs(bulge) < 1e-7:
        return abs(((point - start) / (end - start)).imag) * abs(end - start)
    centre, radius = _circle(edge)
    return abs(abs(point - centre) - radius)


def _merged(edges: list[_Edge]) -> list[_Edge]:
    """Joins the pieces of one circle, up to half of it."""
    merged = edges[:1]
    for edge in edges[1:]:
        last = merged[-1]
        quarter_sweep = math.atan(last[2]) + math.atan(edge[2])
        if (
            last[2] * edge[2] > 0
            and abs(quarter_sweep) < math.pi / 4 + 1e-3
            and abs(_circle(last)[0] - _circle(edge)[0]) < FLATNESS
        ):
            merged[-1] = (last[0], edge[1], math.tan(quarter_sweep))
        else:
            merged.append(edge)
    return merged
