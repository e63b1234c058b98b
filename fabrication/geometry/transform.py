"""Points, bounding boxes and affine maps."""

import math
from collections.abc import Iterable
from typing import NamedTuple

Point = tuple[float, float]

_QUARTER_TURNS = ((1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0))


class Bounds(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @staticmethod
    def around(points: Iterable[Point]) -> "Bounds":
        xs, ys = zip(*points, strict=True)
        return Bounds(min(xs), min(ys), max(xs), max(ys))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.bottom + self.top) / 2


class Transform(NamedTuple):
    """x' = a x + c y + e and y' = b x + d y + f, the order that SVG and PDF use."""

    a: float = 1.0
    b: float = 0.0
    c: float = 0.0
    d: float = 1.0
    e: float = 0.0
    f: float = 0.0

    @staticmethod
    def move(x: float, y: float) -> "Transform":
        return Transform(e=x, f=y)

    @staticmethod
    def turn(degrees: float) -> "Transform":
        """Anticlockwise about the origin. Quarter turns are exact."""
        if degrees % 90 == 0:
            cos, sin = _QUARTER_TURNS[int(degrees // 90) % 4]
        else:
            cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        return Transform(cos, sin, -sin, cos)

    @staticmethod
    def scale(x: float, y: float | None = None) -> "Transform":
        return Transform(a=x, d=x if y is None else y)

    @property
    def mirrors(self) -> bool:
        return self.a * self.d < self.b * self.c

    def apply(self, point: Point) -> Point:
        x, y = point
        return self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f

    def then(self, other: "Transform") -> "Transform":
        """This map, followed by the other."""
        a, b, c, d, _, _ = other
        return Transform(
            a * self.a + c * self.b,
            b * self.a + d * self.b,
            a * self.c + c * self.d,
            b * self.c + d * self.d,
            *other.apply((self.e, self.f)),
        )
