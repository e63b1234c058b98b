"""A sheet as it comes off the laser, with each part's name."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator

import numpy as np
import shapely

from fabrication.faces.drawing import Drawing, Figure, Group, Item
from fabrication.faces.text import label, text_width
from fabrication.geometry import Shape, Transform, path_of, rectangle
from fabrication.nesting.layout import Placement, Sheet
from fabrication.parts.part import Part
from fabrication.planning.result import Plan
from fabrication.printing.assembly import ink

_OTHER_PARTS = "#F6EEDD"
_WASTE = "#F1F0ED"
_KNOT = "#8A7B68"
_LARGEST_TYPE, _SMALLEST_TYPE = 3.6, 1.9  # mm on paper
_SPOTS = (0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8)  # shares of a part's width and height, the best first


def sheet_map(sheet: Sheet, plan: Plan, width: float, height: float) -> tuple[Drawing, dict[str, int]]:
    """The map, as large as fits, and the numbers that stand in for names too long for their parts.

    The parts that are to be put together stand out.
    """
    assembled = {member.part.component for each in plan.assemblies for member in each.members}
    scale = min(width / sheet.size[0], height / sheet.size[1])
    width, height = sheet.size[0] * scale, sheet.size[1] * scale
    outlines = tuple(
        Figure(
            path_of(*placement.path.contours),
            ink.WOOD if placement.part.component in assembled else _OTHER_PARTS,
            ink.INK,
            0.13 / scale,
            even_odd=True,
        )
        for placement in sheet.placements
    )
    holes, knots = _holes_and_knots(sheet, plan)
    flaws = (
        *(Figure(path_of(*knot.contours), _KNOT) for knot in knots),
        *(Figure(path_of(*hole.contours), ink.WHITE, ink.GREY, 0.13 / scale) for hole in holes),
    )
    items = [
        ink.frame(0, 0, width, height, 0, _WASTE, ink.GREY),
        Group(flaws, Transform.scale(scale), path_of(rectangle(*sheet.size))),
        Group(outlines, Transform.scale(scale)),
    ]
    name_of = _distinct_names(plan)
    numbers: dict[str, int] = {}
    taken: list[shapely.Geometry] = []
    items += [
        _name(on, name_of(on.part), scale, numbers, taken, bold=on.part.component in assembled)
        for on in sheet.placements
    ]
    return Drawing(width, height, tuple(items)), numbers


def map_key(sheet: Sheet, plan: Plan) -> Iterator[str]:
    """Sentences on what the map shows besides the parts."""
    holes, knots = _holes_and_knots(sheet, plan)
    if holes:
        yield "White: its old holes. Lay it so that they match"
    if knots:
        yield "Dark: kept clear"


def _holes_and_knots(sheet: Sheet, plan: Plan) -> tuple[list[Shape], tuple[Shape, ...]]:
    for opened in plan.put_back:
        if opened.name == sheet.name:
            return [Shape(outline) for _, outline in opened.holes], opened.knots
    return [], sheet.blank.keep_out


def _distinct_names(plan: Plan) -> Callable[[Part], str]:
    """A name that unlike parts share gets its component's title, or its copy's id: `Tray red: front`.

    If a tray of an insert has such a name, all its parts get the tray's title.
    """
    titles = {component.key: component.title for component in plan.components}
    owners: dict[str, set[str]] = defaultdict(set)
    designs: dict[tuple[str, str], set[tuple[int, int]]] = defaultdict(set)
    folders: dict[tuple[str, str], set[str]] = defaultdict(set)
    for part in (part for component in plan.components for part in component.parts):
        folders[part.component, part.name].add(part.id.rpartition("/")[0])
        owners[part.name].add(part.component)
        designs[part.component, part.name].add((id(part.shape), id(part.marks)))
    trays = {
        part.id: tray.title
        for tray in plan.storage.insert
        if any(len(owners[part.name]) > 1 for part in tray.parts)
        for part in tray.parts
    }

    def name_of(part: Part) -> str:
        if tray := trays.get(re.sub(r"^kit-\d+/", "", part.id)):
            return f"{tray}: {part.name}"
        words = [titles[part.component]] if len(owners[part.name]) > 1 else []
        if len(designs[part.component, part.name]) > 1 and len(folders[part.component, part.name]) > 1:
            words += part.id.partition(f"{part.component}/")[2].split("/")[:-1]
        return f"{' '.join(words)}: {part.name}" if words else part.name

    return name_of


def _name(
    placement: Placement,
    text: str,
    scale: float,
    numbers: dict[str, int],
    taken: list[shapely.Geometry],
    *,
    bold: bool,
) -> Item:
    bounds = placement.bounds
    ems = text_width(text, 1.0, bold=bold) or 1.0
    long, short = sorted((bounds.width * scale, bounds.height * scale), reverse=True)
    turned = bounds.height > 1.5 * bounds.width
    along = (bounds.height if turned else bounds.width) * scale
    size = min(_LARGEST_TYPE, 0.88 * along / ems, max((0.6 if bold else 0.18) * short, _SMALLEST_TYPE + 0.4))
    if size < _SMALLEST_TYPE:
        text, turned = str(numbers.setdefault(text, len(numbers) + 1)), False
        size, ems = max(_SMALLEST_TYPE, min(_LARGEST_TYPE, 0.6 * short)), text_width(text, 1.0, bold=bold)
    half = (min(size * ems + 0.8, max(long, size * ems)) / 2, size * 0.55)
    across, up = (side / scale for side in (half[::-1] if turned else half))
    xs, ys = np.meshgrid(*(np.multiply(_SPOTS, side) for side in (bounds.width, bounds.height)))
    xs, ys = xs.ravel() + bounds.left, ys.ravel() + bounds.bottom
    labels, wood = shapely.box(xs - across, ys - up, xs + across, ys + up), placement.path.polygon
    items = list(label(text, 0, -size / 3, size, align="centre", bold=bold, colour=ink.INK))
    best = next((index for index, each in enumerate(labels) if wood.contains(each)), None)
    if best is None:
        # It overhangs, so it gets a ground of its own, where it covers no other such name.
        clashes = shapely.intersects(labels[:, None], np.array(taken, dtype=object)).any(axis=1)
        best = int(np.argmin(clashes + 2 * ~shapely.contains_xy(wood, xs, ys)))
        taken.append(labels[best])
        items.insert(0, ink.frame(-half[0], -half[1], 2 * half[0], 2 * half[1], 0.6, ink.WHITE, None))
    place = Transform.move(float(xs[best]) * scale, float(ys[best]) * scale)
    return Group(tuple(items), Transform.turn(90 * turned).then(place))
