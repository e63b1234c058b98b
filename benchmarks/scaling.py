"""Time and memory of nesting and checking 5,000 parts against 500.

python benchmarks/scaling.py [--effort 2] [--jobs NAME…]

Memory is the peak that tracemalloc sees in a second run, so the interpreter's own does not flatter it.
"""

import argparse
import random
import time
import tracemalloc

from rectangles import checked_nest, parts_of
from shapes import pieces

from fabrication.geometry import Shape
from fabrication.geometry.outlines import circle, hexagon, rectangle
from fabrication.spec.stock import StockSpec

STOCK = StockSpec(size="12 x 12 in", thickness="3 mm")


def unlike_rectangles(count):
    side = random.Random(1).uniform
    return [Shape(rectangle(round(side(15, 150), 1), round(side(15, 150), 1))) for _ in range(count)]


def repeated(shapes, count):
    return [shapes[n % len(shapes)] for n in range(count)]


JOBS = {
    "rectangles": unlike_rectangles,
    "tokens": lambda count: repeated(
        [Shape(circle(25)), Shape(hexagon(38)), Shape(rectangle(38, 38, 2)), Shape(rectangle(63, 88, 3))],
        count,
    ),
    "irregular": lambda count: repeated([shape for _, shape, _ in pieces()], count),
}


def measure(job, count, effort):
    parts, start = parts_of(job(count)), time.process_time()
    sheets = checked_nest(parts, STOCK, effort).used
    seconds, parts = time.process_time() - start, parts_of(job(count))
    tracemalloc.start()
    checked_nest(parts, STOCK, effort)
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    return sheets, seconds, peak


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--effort", type=int, default=2, choices=range(6))
    parser.add_argument("--jobs", nargs="+", default=list(JOBS), choices=JOBS)
    arguments = parser.parse_args()
    checked_nest(parts_of(JOBS["tokens"](20)), STOCK, 1)  # so that no run pays for lazy imports
    for name in arguments.jobs:
        few, many = (measure(JOBS[name], count, arguments.effort) for count in (500, 5000))
        print(
            f"{name}: {few[0]} and {many[0]} sheets; "
            f"CPU {few[1]:.2f} and {many[1]:.2f} s, {many[1] / few[1]:.1f} times; "
            f"memory {few[2]:.1f} and {many[2]:.1f} MB, {many[2] / few[2]:.1f} times",
            flush=True,
        )


if __name__ == "__main__":
    main()
