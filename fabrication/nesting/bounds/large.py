"""Large parts take a sheet each, and what fits beside none of them needs sheets of its own."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fabrication.nesting.bounds.bodies import Body

_MOST_LARGE = 200
_NOISE = 1e-5  # mm, in favour of fitting


class Crowd(NamedTuple):
    """`area` is that of the parts that are `shut_out`."""

    large: list[Body]
    shut_out: list[Body]
    area: float
    sheets: int


def crowd(bodies: Sequence[Body], width: float, height: float) -> Crowd:
    """The best choice of large parts, on sheets with this grown usable size."""
    bodies = [body for body in bodies if body.cores]
    width, height = width + _NOISE, height + _NOISE
    ways = [_ways(body, width, height) for body in bodies]
    large = [
        index
        for index, sizes in enumerate(ways)
        if all(2 * across > width and 2 * up > height for across, up in sizes)
    ]
    large.sort(key=lambda index: -min(ways[index][0]))
    sizes, radii = np.array(ways), np.array([body.diameter / 2 for body in bodies])
    areas = np.array([body.area * len(body.kind.cuts) for body in bodies])
    best, shut_out, count = Crowd([], [], 0.0, 0), np.ones(len(bodies), dtype=bool), 0
    for rank, index in enumerate(large[:_MOST_LARGE], 1):
        count += len(bodies[index].kind.cuts)
        shut_out[index] = False
        for across, up in ways[index]:
            shut_out &= ~_beside(sizes, radii, width - across, height - up)
        area = math.fsum(areas[shut_out].tolist())
        sheets = count + math.ceil(area / (width * height))
        if sheets > best.sheets or (sheets == best.sheets and not area):
            others = [bodies[other] for other in np.flatnonzero(shut_out).tolist()]
            best = Crowd([bodies[each] for each in large[:rank]], others, area, sheets)
    return best


def _ways(body: Body, width: float, height: float) -> list[tuple[float, float]]:
    """The size of its main core each way round. A way that is barred or does not fit repeats the other."""
    upright = body.cores[0][:2]
    both = [upright, upright[::-1]] if len(body.kind.turns) == 4 else [upright]
    fitting = [(across, up) for across, up in both if across <= width and up <= height] or both
    return [fitting[0], fitting[-1]]


def _beside(sizes: NDArray[np.float64], radii: NDArray[np.float64], x: float, y: float) -> NDArray[np.bool_]:
    """Which parts may fit where a large one leaves strips of x and y. Both core and circle must."""
    core = ((sizes[..., 0] <= x) | (sizes[..., 1] <= y)).any(axis=1)
    in_corner = (radii <= min(x, y)) & (np.hypot(x - radii, y - radii) >= radii)
    return core & ((2 * radii <= max(x, y)) | in_corner)
