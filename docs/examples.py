"""Draws what a page's own example makes, for each page that shows `pictures/<folder>-made.png`.

`pictures/<folder>-page.png` is the top of the first page of its first document.
The example is the spec that the page introduces as `<folder>/game.toml`, with the other files on the page.
"""

import math
import re
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from fabrication import load_kit, plan
from fabrication.assembly.space import ZERO
from fabrication.faces.drawing import Drawing, Figure, Group, Item
from fabrication.geometry import Transform, path_of, rectangle
from fabrication.parts.part import Part
from fabrication.printing.assembly.views import Scene, draw

DOCS = Path(__file__).parent
WIDTH = 260.0  # mm
SMALL_ASSEMBLY = 100.0  # mm; a larger one has detail that needs a row to itself
GAP, WOOD, BURN = 4.0, "#F0DBB4", "#6B4520"
# A file's name ends the line before its block.
FILE = re.compile(r"`([\w./-]+\.\w+)`:\n\n```\w+\n(.*?)^```", re.M | re.S)


def write_files_of(page: str, folder: Path) -> None:
    """Writes the files that a page shows. Of one that it shows twice, the first version counts."""
    for name, text in reversed(FILE.findall((DOCS / page).read_text(encoding="utf-8"))):
        file = folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")


def examples() -> Iterator[tuple[str, Path]]:
    """The name of each such picture, and its page."""
    for page in sorted(DOCS.glob("*.md")):
        for name in re.findall(r"\(pictures/([\w-]+-(?:made|page))\.png\)", page.read_text(encoding="utf-8")):
            yield name, page


def example_picture(name: str, page: Path) -> Drawing:
    """Each assembly in pieces, and beside that whole. With no assembly, one of each part."""
    with TemporaryDirectory() as folder:
        write_files_of(page.name, Path(folder))
        design = plan(load_kit(Path(folder, name.rpartition("-")[0])))
        if name.endswith("-page"):
            first = design.documents[0].pages[0]
            height = 0.6 * first.height
            top = Group(first.items, Transform.move(0, height - first.height))
            return Drawing(
                first.width, height, (Figure(path_of(rectangle(first.width, height)), "#FFFFFF"), top)
            )
        assemblies = design.assemblies
        if not assemblies:
            return _flat_parts([cut.part for cut in design.parts])
        scenes = [
            Scene([(each, each.apart if is_apart else ZERO) for each in members], members, ())
            for members in (assembly.members for assembly in assemblies)
            for is_apart in (True, False)
        ]
        are_small = max(max(assembly.space.size) for assembly in assemblies) < SMALL_ASSEMBLY
        columns = min(len(scenes), 4) if are_small or len(scenes) > 4 else 2
        width, rows = WIDTH / columns, math.ceil(len(scenes) / columns)
        height = min(width, WIDTH / 3)
        views = [
            Group(
                draw(scene, (width, height)).items,
                Transform.move(index % columns * width, (rows - 1 - index // columns) * height),
            )
            for index, scene in enumerate(scenes)
        ]
    return Drawing(
        WIDTH, rows * height, (Figure(path_of(rectangle(WIDTH, rows * height)), "#FFFFFF"), *views)
    )


def _flat_parts(parts: list[Part]) -> Drawing:
    """In rows, at their true size."""
    items: list[Item] = []
    x, top, tallest = GAP, -GAP, 0.0
    for part in {part.marks: part for part in parts}.values():
        bounds, marks = part.shape.bounds, part.marks()
        if x + bounds.width + GAP > WIDTH:
            x, top, tallest = GAP, top - tallest - GAP, 0.0
        figures = (
            Figure(path_of(*part.shape.contours), WOOD, BURN, 0.3, even_odd=True),
            Figure(path_of(*(ring for fill in marks.fills for ring in fill.contours)), BURN, even_odd=True),
            Figure(path_of(*marks.scores), None, BURN, 0.15),
        )
        shown = tuple(figure for figure in figures if figure.path)
        items.append(Group(shown, Transform.move(x - bounds.left, top - bounds.top)))
        x, tallest = x + bounds.width + GAP, max(tallest, bounds.height)
    height = tallest + GAP - top
    page = Figure(path_of(rectangle(WIDTH, height)), "#FFFFFF")
    return Drawing(WIDTH, height, (page, Group(tuple(items), Transform.move(0, height))))
