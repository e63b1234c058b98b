"""SVG's shapes, path data and transforms as ours. Each function raises ValueError on what is malformed."""

import math
import re

import svgelements

from fabrication.drawings.curves import elliptic_curves
from fabrication.drawings.svg.scale import NUMBER, length
from fabrication.drawings.svg.tree import Element
from fabrication.geometry import Command, Path, Point, Transform
from fabrication.problems import quoted

SHAPES = ("path", "rect", "circle", "ellipse", "line", "polyline", "polygon")

# svgelements stops without a word at what it does not know, so the whole text is checked first.
_PATH_DATA = re.compile(rf"\s*+(?:[Mm](?:[MmLlHhVvCcSsQqTtAa\s,]|[Zz](?![\s,]*+[-+.0-9])|{NUMBER})*+)?")
_STEP = rf"(?:matrix|translate[XY]?|scale[XY]?|rotate|skew[XY])\s*+\((?:[\s,]|{NUMBER}(?:px|deg)?)++\)"
_TRANSFORM = re.compile(rf"(?:[\s,]|{_STEP})*+")
_MALFORMED = (ValueError, TypeError, AttributeError, IndexError, ArithmeticError)


def transform_of(text: str) -> Transform:
    if text == "none":
        return Transform()
    if _TRANSFORM.fullmatch(text):
        try:
            matrix = svgelements.Matrix(re.sub(r"px|\s+(?=\()", "", text))
            return Transform(*map(float, (matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f)))
        except _MALFORMED:
            pass
    raise ValueError(f"the transform {quoted(text)} is malformed")


def path_of_shape(element: Element, viewport: tuple[float, float]) -> Path:
    """In the element's own units. A shape of no size has an empty path."""

    def sizes(*names: str) -> list[float]:
        """The names go across and down in turn."""
        texts = (element.get(name, "0").replace("auto", "0") for name in names)
        return [length(text, viewport[index % 2]) for index, text in enumerate(texts)]

    if element.tag == "path":
        return parse_path(element.get("d"))
    if element.tag in ("polyline", "polygon"):
        points = element.get("points").strip()
        return parse_path(f"M{points}{'Z' if element.tag == 'polygon' else ''}") if points else ()
    if element.tag == "line":
        x1, y1, x2, y2 = sizes("x1", "y1", "x2", "y2")
        return ("M", ((x1, y1),)), ("L", ((x2, y2),))
    rx, ry = sizes("rx", "ry")
    if element.tag == "rect":
        return _rounded(*sizes("x", "y", "width", "height"), rx or ry, ry or rx)
    x, y = sizes("cx", "cy")
    if element.tag == "circle":
        rx = ry = length(element.get("r", "0"), math.hypot(*viewport) / math.sqrt(2))
    rx, ry = rx or ry, ry or rx
    return _rounded(x - rx, y - ry, 2 * rx, 2 * ry, rx, ry)


def _rounded(*measures: float) -> Path:
    x, y, width, height, rx, ry = measures
    if min(measures[2:]) < 0:
        raise ValueError("a size or a radius is negative")
    if not width or not height:
        return ()
    rx, ry = min(rx, width / 2), min(ry, height / 2)
    left, right, low, high = x + rx, x + width - rx, y + ry, y + height - ry
    commands: list[Command] = []
    for quarter, (cx, cy) in enumerate(((right, high), (left, high), (left, low), (right, low))):
        start = (cx + rx * (1, 0, -1, 0)[quarter], cy + ry * (0, 1, 0, -1)[quarter])
        commands.append(("L" if commands else "M", (start,)))
        if rx:
            commands += elliptic_curves((cx, cy), (rx, 0), (0, ry), quarter * math.pi / 2, math.pi / 2)
    return (*commands, ("Z", ()))


def parse_path(data: str) -> Path:
    if _PATH_DATA.fullmatch(data):
        try:
            path = svgelements.Path()
            path.parse(data)
            return tuple(command for segment in path for command in _commands(segment))
        except _MALFORMED:
            pass
    raise ValueError(f"the path {quoted(data.strip(), 30)} is malformed")


def _commands(segment: svgelements.PathSegment) -> list[Command]:
    if isinstance(segment, svgelements.Close):
        return [("Z", ())]
    end = _point(segment.end)
    if isinstance(segment, svgelements.Move):
        return [("M", (end,))]
    if isinstance(segment, svgelements.CubicBezier):
        return [("C", (_point(segment.control1), _point(segment.control2), end))]
    if isinstance(segment, svgelements.QuadraticBezier):
        x, y = _point(segment.control)
        first, second = (((px + 2 * x) / 3, (py + 2 * y) / 3) for px, py in (_point(segment.start), end))
        return [("C", (first, second, end))]
    if isinstance(segment, svgelements.Arc) and segment.sweep:
        turn = float(segment.get_rotation())
        major = (segment.rx * math.cos(turn), segment.rx * math.sin(turn))
        minor = (-segment.ry * math.sin(turn), segment.ry * math.cos(turn))
        return elliptic_curves(_point(segment.center), major, minor, segment.get_start_t(), segment.sweep)
    return [("L", (end,))]


def _point(point: svgelements.Point) -> Point:
    return float(point.x), float(point.y)
