"""Stock used by a mixed set of irregular game pieces: bounding boxes, true shapes, and spyrrow.

python benchmarks/shapes.py [--efforts 1 2 3] [--evaluations N…] [--sets 12]

spyrrow packs one open strip and knows no holes, so all three are compared on a strip as wide as a sheet.
Boxes and true shapes are also compared on sheets, where the last counts up to its offcut.
"""

import argparse
import math
import time

import shapely
import spyrrow
from rectangles import checked_nest, parts_of

from fabrication.geometry import Contour, Shape, Transform
from fabrication.geometry.outlines import circle, hexagon, polygon, rectangle, triangle
from fabrication.spec.stock import StockSpec

SIDE, GAP = 300, 1.5  # mm


def mirrored(half):
    return [*half, *((-x, y) for x, y in reversed(half) if x)]


def star(points, outer, inner):
    radii = [inner if n % 2 else outer for n in range(2 * points)]
    return [
        (r * math.sin(n * math.pi / points), r * math.cos(n * math.pi / points)) for n, r in enumerate(radii)
    ]


def pieces():
    """One set: name, shape and copies."""
    meeple = [(0, 10), (6, 0), (20, 0), (11, 20), (22, 23), (20, 30), (7, 33), (8, 41), (0, 46)]
    tree = [(4, 0), (4, 10), (24, 10), (11, 28), (18, 28), (7, 44), (12, 44), (0, 62)]
    sword = [(3, 0), (3, 16), (14, 16), (14, 22), (5, 22), (5, 80), (0, 92)]
    ell = [(0, 0), (54, 0), (54, 18), (18, 18), (18, 54), (0, 54)]
    tee = [(9, 0), (9, 36), (27, 36), (27, 54)]
    ship = [(12, 0), (58, 0), (72, 18), (40, 18), (40, 24), (60, 24), (36, 60), (34, 18), (0, 18)]
    ring = Shape(circle(84), (circle(60).transformed(Transform.move(12, 12)),))
    return [
        ("meeple", Shape(polygon(mirrored(meeple))), 3),
        ("tree", Shape(polygon(mirrored(tree))), 2),
        ("sword", Shape(polygon(mirrored(sword))), 1),
        ("ell", Shape(polygon(ell)), 1),
        ("tee", Shape(polygon(mirrored(tee))), 1),
        ("ship", Shape(polygon(ship)), 1),
        ("star", Shape(polygon(star(5, 24, 11))), 1),
        ("moon", Shape(Contour(((0, 0), (0, 56)), (1.2, -0.45))), 1),
        ("dial", ring, 0.25),
        ("tile", Shape(hexagon(44)), 1),
        ("wedge", Shape(triangle(40)), 1),
        ("coin", Shape(circle(22)), 2),
    ]


def stock_of(length):
    return StockSpec(size=f"{SIDE} x {length} mm", thickness="3 mm", margin="0 mm", gap=f"{GAP} mm")


def extent(sheet):
    """The length up to the offcut, whichever way that runs."""
    return min(max(placement.bounds[side] for placement in sheet.placements) for side in (2, 3))


def ours(shapes, effort):
    """Sheets, sheets' worth, and the length of a strip, with the CPU seconds of each layout."""
    parts, start = parts_of(shapes), time.process_time()
    layout = checked_nest(parts, stock_of(SIDE), effort)
    worth, middle = layout.used - 1 + min(map(extent, layout.sheets)) / SIDE, time.process_time()
    length = sum((shape.bounds.width + GAP) * (shape.bounds.height + GAP) for shape in shapes) / SIDE
    (strip,) = checked_nest(parts, stock_of(math.ceil(1.2 * length)), effort).sheets
    top = max(placement.bounds.top for placement in strip.placements)
    return (
        f"{layout.used:>7}{worth:>7.2f}{middle - start:>7.1f}{top:>10.0f}{time.process_time() - middle:>7.1f}"
    )


def with_spyrrow(counted, evaluations):
    """It keeps a gap from the strip's edges too, so its strip is that much wider, and measured inside it."""
    items = [spyrrow.Item(name, shape.outline.flattened(0.05), count, None) for name, shape, count in counted]
    config = spyrrow.StripPackingConfig(
        min_items_separation=GAP,
        num_workers=1,
        seed=0,
        max_evaluations=evaluations,
        total_computation_time=3600,
    )
    start = time.process_time()
    solution = spyrrow.StripPackingInstance("pieces", SIDE + 2 * GAP, items).solve(config)
    seconds, outlines = time.process_time() - start, {name: shape.polygon for name, shape, _ in counted}
    left, _, right, _ = shapely.total_bounds(
        [
            shapely.affinity.translate(
                shapely.affinity.rotate(outlines[item.id], item.rotation, origin=(0, 0)), *item.translation
            )
            for item in solution.placed_items
        ]
    )
    return f"{'':21}{right - left:>10.0f}{seconds:>7.1f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--efforts", type=int, nargs="+", default=[1, 2, 3])
    parser.add_argument("--evaluations", type=int, nargs="*", default=[1_000_000, 10_000_000])
    parser.add_argument("--sets", type=int, default=12)
    arguments = parser.parse_args()
    counted = [(name, shape, math.ceil(copies * arguments.sets)) for name, shape, copies in pieces()]
    shapes = [shape for _, shape, count in counted for _ in range(count)]
    boxes = [Shape(rectangle(shape.bounds.width, shape.bounds.height)) for shape in shapes]
    print(
        f"{len(shapes)} pieces, with the area of {sum(shape.area for shape in shapes) / SIDE**2:.2f} sheets"
    )
    print(f"{'':32}{'sheets':>7}{'worth':>7}{'CPU s':>7}{'strip mm':>10}{'CPU s':>7}")
    print(f"{'bounding boxes, effort 2':32}{ours(boxes, 2)}", flush=True)
    for effort in arguments.efforts:
        print(f"{f'true shapes, effort {effort}':32}{ours(shapes, effort)}", flush=True)
    for evaluations in arguments.evaluations:
        print(f"{f'spyrrow, {evaluations:,} evaluations':32}{with_spyrrow(counted, evaluations)}", flush=True)


if __name__ == "__main__":
    main()
