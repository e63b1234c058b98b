"""Reads laser files back with svgelements and ezdxf, and none of our own code. Millimetres, y up."""

import io
import math
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import shapely

_SAGITTA = 0.001  # mm between an arc and its chords
_PIXEL = 25.4 / 96
_GENERIC = {"#FF0000": "cut", "#0000FF": "score", "#000000": "engrave"}


@dataclass(frozen=True)
class Trace:
    """One subpath or polyline. `colour` is `#RRGGBB` in an SVG and a colour number in a DXF."""

    operation: str
    colour: str | int
    points: list
    closed: bool
    arcs: int

    @property
    def line(self):
        return shapely.LineString([*self.points, self.points[0]] if self.closed else self.points)

    @property
    def polygon(self):
        return shapely.Polygon(self.points)


@dataclass(frozen=True)
class LaserFile:
    size: tuple
    traces: list  # in the file's order

    def of(self, operation):
        return [trace for trace in self.traces if trace.operation == operation]

    @cached_property
    def parts(self):
        """A polygon with its holes for each part, along the cut path: half a kerf outside the wood."""
        return _regions([trace.polygon for trace in self.of("cut") if trace.closed])

    @property
    def open_cuts(self):
        return [trace.line for trace in self.of("cut") if not trace.closed]

    @property
    def scores(self):
        return [trace.line for trace in self.of("score")]

    @cached_property
    def engraving(self):
        rings = [shapely.make_valid(trace.polygon) for trace in self.of("engrave") if len(trace.points) > 2]
        return shapely.union_all(_regions([ring.buffer(0) for ring in rings if ring.area > 0]))


def read_laser(path, colours=None):
    """An SVG or a DXF, by its ending. `colours` maps `#RRGGBB` to an operation, if not the generic ones."""
    data = Path(path).read_bytes()
    return read_dxf(data) if Path(path).suffix == ".dxf" else read_svg(data, colours)


def read_svg(data, colours=None):
    import svgelements as svg

    drawing = svg.SVG.parse(io.BytesIO(data), reify=False)
    declared = [drawing.values[side] for side in ("width", "height")]
    assert all(side.endswith("mm") for side in declared)
    width, height = (float(side[:-2]) for side in declared)
    # svgelements rounds its millimetre, so the scale is taken from the page.
    across, down = width / drawing.width, height / drawing.height
    assert math.isclose(across, _PIXEL, rel_tol=1e-5)
    traces = []
    for element in drawing.elements():
        if not isinstance(element, svg.Shape):
            continue
        colour = (element.fill if element.stroke.value is None else element.stroke).hexrgb.upper()
        m = element.transform
        for subpath in svg.Path(element).as_subpaths():
            points, segments = [], list(subpath)
            for segment in segments:
                if isinstance(segment, svg.Arc):
                    steps = _steps(segment.rx * m.a * across, segment.sweep)
                    points += segment.npoint(np.linspace(0, 1, steps + 1)[1:]).tolist()
                else:
                    assert isinstance(segment, svg.Move | svg.Line | svg.Close)
                    points.append((segment.end.x, segment.end.y))
            points = [
                ((m.a * x + m.c * y + m.e) * across, height - (m.b * x + m.d * y + m.f) * down)
                for x, y in points
            ]
            closed = isinstance(segments[-1], svg.Close)
            while closed and len(points) > 1 and math.dist(points[0], points[-1]) < 1e-6:
                points.pop()
            arcs = sum(isinstance(segment, svg.Arc) for segment in segments)
            traces.append(Trace((colours or _GENERIC)[colour], colour, points, closed, arcs))
    return LaserFile((width, height), traces)


def read_dxf(data):
    import ezdxf

    document = ezdxf.read(io.StringIO(data.decode("ascii"), newline=None))
    assert document.acad_release == "R12" or document.header["$INSUNITS"] == 4
    traces = []
    for entity in document.modelspace():
        if entity.dxftype() == "HATCH":
            chains = [(boundary.vertices, boundary.is_closed) for boundary in entity.paths]
        elif entity.dxftype() == "POLYLINE":
            chains = [([vertex.format("xyb") for vertex in entity.vertices], entity.is_closed)]
        else:
            chains = [(entity.get_points("xyb"), entity.closed)]
        for stops, closed in chains:
            arcs = sum(bulge != 0 for _, _, bulge in stops)
            traces.append(
                Trace(entity.dxf.layer.lower(), entity.dxf.color, _along(stops, closed), bool(closed), arcs)
            )
    return LaserFile(tuple(document.header["$LIMMAX"]), traces)


def _along(stops, closed):
    from ezdxf.math import bulge_center

    points = []
    for index, (x, y, bulge) in enumerate(stops):
        points.append((float(x), float(y)))
        if bulge and (closed or index + 1 < len(stops)):
            centre = complex(*bulge_center((x, y), stops[(index + 1) % len(stops)][:2], bulge))
            spoke, sweep = complex(x, y) - centre, 4 * math.atan(bulge)
            turns = np.linspace(0, sweep, _steps(abs(spoke), sweep) + 1)[1:-1]
            points += [(z.real, z.imag) for z in (centre + spoke * np.exp(1j * turns)).tolist()]
    return points


def _steps(radius, sweep):
    return max(2, math.ceil(abs(sweep) / math.sqrt(8 * _SAGITTA / radius)))


def _regions(rings):
    """Rings inside an even number of others are outlines, and the rest are their holes."""
    around = [[] for _ in rings]
    if rings:
        inside = [ring.representative_point() for ring in rings]
        for outer, inner in shapely.STRtree(inside).query(rings, predicate="contains").T.tolist():
            larger = rings[outer].area > rings[inner].area
            if larger and rings[inner].difference(rings[outer]).area < 0.01 * rings[inner].area:
                around[inner].append(outer)
    holes = [[] for _ in rings]
    for index, outers in enumerate(around):
        if len(outers) % 2:
            holes[min(outers, key=lambda outer: rings[outer].area)].append(rings[index])
    return [
        ring.difference(shapely.union_all(own)) if own else ring
        for ring, outers, own in zip(rings, around, holes, strict=True)
        if len(outers) % 2 == 0
    ]
