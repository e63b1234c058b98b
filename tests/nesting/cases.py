"""Parts and stock for the nesting tests."""

from fabrication.geometry import Contour, Shape, Transform
from fabrication.geometry.outlines import rectangle
from fabrication.nesting.checker import check_layout
from fabrication.nesting.nest import nest
from fabrication.parts.part import CutPart, Part
from fabrication.spec.stock import StockSpec

INCH = 25.4
FOOT_SQUARE = {"size": "12 x 12 in", "margin": "1/8 in", "gap": "0.06 in"}


def stock_of(size="100 x 100 mm", **keys):
    return StockSpec(**{"size": size, "thickness": "3 mm", "margin": "0 mm", "gap": "0 mm", **keys})


def copies(outline, count=1, component="parts", grain="any"):
    shape = Shape(outline) if isinstance(outline, Contour) else outline
    return [
        CutPart(Part(f"{component}/{n + 1}", component, component, "ply", shape, grain=grain), shape)
        for n in range(count)
    ]


def rectangles(*sizes, **keys):
    return [cut for size in sizes for cut in copies(rectangle(*size), **keys)]


def moved(contour, x, y):
    return contour.transformed(Transform.move(x, y))


def checked(parts, stock, **keys):
    """Nests, and holds the result to the checker."""
    result = nest(parts, "ply", stock, where="game.toml:1", **keys)
    shared = {key: keys[key] for key in ("reach", "sheet_limits") if key in keys}
    assert check_layout(result, parts, stock, **shared) == []
    return result
