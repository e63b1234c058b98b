"""Sheets used on two-dimensional bin-packing instances, with rotation: gamefab beside rectpack.

python benchmarks/rectangles.py 2bp_class.jsonl [--effort 2] [--every 1] [--only NAME…]

Each line of the file has `name`, `class`, `sheet`, `parts` and `best_rotated`, the best known count.
An instance that ends on another count is named, so that `--only` can give it a higher effort.
Every layout goes through the checker, whose time is counted. Needs a POSIX system.
"""

import argparse
import json
import resource
import subprocess
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

import rectpack

from fabrication.geometry import Shape
from fabrication.geometry.outlines import rectangle
from fabrication.nesting.checker import check_layout
from fabrication.nesting.nest import nest
from fabrication.parts.part import CutPart, Part
from fabrication.spec.stock import StockSpec

COLUMNS = ("bound", "best known", "gamefab", "rectpack", "proved best")


def parts_of(shapes):
    return [
        CutPart(Part(f"part-{n}", "parts", "part", "ply", shape), shape) for n, shape in enumerate(shapes)
    ]


def checked_nest(parts, stock, effort):
    layout = nest(parts, "ply", stock, where="benchmark", effort=effort)
    faults = check_layout(layout, parts, stock)
    if faults or layout.verdict != "fits":
        sys.exit(f"{layout.verdict}: {layout.reason} {faults}")
    return layout


def with_gamefab(instance, effort):
    stock = StockSpec(
        size="{} x {} mm".format(*instance["sheet"]), thickness="3 mm", margin="0 mm", gap="0 mm"
    )
    return checked_nest(parts_of(Shape(rectangle(*size)) for size in instance["parts"]), stock, effort)


def with_rectpack(instance):
    packer = rectpack.newPacker(rotation=True)
    packer.add_bin(*instance["sheet"], count=float("inf"))
    for size in instance["parts"]:
        packer.add_rect(*size)
    packer.pack()
    return len(packer)


def cadquery_seconds():
    """The least CPU time of three imports."""
    times = []
    for _ in range(3):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run([sys.executable, "-c", "import cadquery"], check=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        times.append(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)
    return min(times)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("instances", type=Path)
    parser.add_argument("--effort", type=int, default=2, choices=range(6))
    parser.add_argument("--every", type=int, default=1, help="take only every so many instances")
    parser.add_argument("--only", nargs="+", metavar="NAME", help="take only these instances")
    arguments = parser.parse_args()
    lines = arguments.instances.read_text(encoding="utf-8").splitlines()[:: arguments.every]
    instances = [
        each for each in map(json.loads, lines) if each["name"] in (arguments.only or [each["name"]])
    ]
    totals, ours, theirs = defaultdict(Counter), [], 0.0
    for instance in instances:
        start = time.process_time()
        layout = with_gamefab(instance, arguments.effort)
        middle = time.process_time()
        peer = with_rectpack(instance)
        ours.append(middle - start)
        theirs += time.process_time() - middle
        best = instance["best_rotated"]
        if layout.lower_bound > best:
            sys.exit(f"{instance['name']}: a bound of {layout.lower_bound} is above the known {best}")
        if layout.used != best:
            print(f"{instance['name']}: {layout.used} sheets, and {best} are listed", flush=True)
        figures = layout.lower_bound, best, layout.used, peer, int(layout.used == layout.lower_bound)
        totals[instance["class"]].update(dict(zip(COLUMNS, figures, strict=True)))
    print("class" + "".join(f"{column:>13}" for column in COLUMNS))
    for name, row in [*totals.items(), ("all", sum(totals.values(), Counter()))]:
        print(f"{name:>5}" + "".join(f"{row[column]:>13}" for column in COLUMNS))
    mean, floor = sum(ours) / len(ours), cadquery_seconds()
    print(f"CPU seconds an instance: {mean:.2f}, at most {max(ours):.1f}; rectpack {theirs / len(ours):.3f}")
    print(f"import cadquery: {floor:.2f} s; gamefab's mean is {mean / floor:.2f} of that")


if __name__ == "__main__":
    main()
