"""Sheets cut up at random, so that a layout of their pieces is known without any packer."""

import math

import shapely

from fabrication.geometry import Transform, shapes_of


def in_rectangles(chance, width, height, depth=3):
    """By straight cuts right across, and by pinwheels, which no such cuts can make."""

    def cut(x0, y0, x1, y1, depth):
        if depth == 0 or min(x1 - x0, y1 - y0) < 24 or chance.random() < 0.15:
            return [shapely.box(x0, y0, x1, y1)]
        (a, b), (c, d) = (
            (low + round((high - low) * chance.uniform(0.25, 0.4)), high - round((high - low) * 0.3))
            for low, high in ((x0, x1), (y0, y1))
        )
        middle = (x0 + x1) / 2
        pieces = chance.choice(
            [
                [(x0, y0, a, y1), (a, y0, x1, y1)],
                [(x0, y0, middle, y1), (middle, y0, x1, y1)],
                [(x0, y0, x1, d), (x0, d, x1, y1)],
                [(x0, y0, b, c), (b, y0, x1, d), (a, d, x1, y1), (x0, c, a, y1), (a, c, b, d)],
            ]
        )
        return [box for piece in pieces for box in cut(*piece, depth - 1)]

    return cut(0, 0, width, height, depth)


def in_cells(chance, width, height):
    """Convex pieces at all angles."""
    sheet = shapely.box(0, 0, width, height)
    seeds = [(chance.uniform(0, width), chance.uniform(0, height)) for _ in range(chance.randint(2, 7))]
    return [
        cell & sheet for cell in shapely.voronoi_polygons(shapely.MultiPoint(seeds), extend_to=sheet).geoms
    ]


def in_polyominoes(chance, width, height, side=5):
    """Pieces that hook into each other, and may surround each other."""
    cells = [(x, y) for x in range(side) for y in range(side)]
    owners = {cell: cell for cell in chance.sample(cells, chance.randint(2, 5))}
    while len(owners) < len(cells):
        x, y = chance.choice(list(owners))
        near = chance.choice([(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)])
        if near in cells:
            owners.setdefault(near, owners[x, y])
    across, up = width / side, height / side
    return [
        shapely.union_all(
            [
                shapely.box(x * across, y * up, (x + 1) * across, (y + 1) * up)
                for (x, y), owner in owners.items()
                if owner == first
            ]
        ).simplify(0)
        for first in dict.fromkeys(owners.values())
    ]


def in_rings(chance, width, height):
    """A frame, a ring in its hole, and a disc in the ring."""
    middle, radius = shapely.Point(width / 2, height / 2), min(width, height) / 2
    outer, inner = (middle.buffer(radius * chance.uniform(*span)) for span in ((0.6, 0.8), (0.1, 0.4)))
    return [shapely.box(0, 0, width, height) - outer, outer - inner, inner]


CUTTERS = (in_rectangles, in_cells, in_polyominoes, in_rings)


def pieces_of(cutter, chance, size, gap, *, turned=True):
    """They fill this size with a gap between them. Each is drawn in any quarter turn, if it may be."""
    regions = cutter(chance, size[0] + gap, size[1] + gap)
    shapes = [shape for region in regions for shape in shapes_of(region.buffer(-gap / 2, join_style="mitre"))]
    return [
        shape.transformed(Transform.turn(90 * chance.randrange(4) * turned))
        for shape in shapes
        if math.sqrt(shape.area) > 1
    ]
