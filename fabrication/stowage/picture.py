"""What goes where: the box from above, layer by layer, each with a numbered list."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from fabrication.faces.drawing import Drawing, Figure, Group, Item
from fabrication.faces.text import Style, label, set_text
from fabrication.geometry import Bounds, Contour, Point, Transform, circle, path_of, rectangle
from fabrication.stowage.layers import Entry, Layer, layers_of
from fabrication.stowage.layout import Stowage
from fabrication.stowage.place import Block, Place, X, Z
from fabrication.stowage.tags import (
    BADGE,
    FLOOR,
    INK,
    LINE,
    QUIET,
    SMALL,
    TEXT,
    badge,
    entry_tag,
    spacer_tag,
    spare_tag,
    stack_tag,
)
from fabrication.stowage.tray import Tray, notch_outline

WIDTH = 186.0  # mm; within the margins of A4 and of Letter
TALLEST_VIEW = 105.0  # mm; with its list and the flat things, it then fits one page
LARGEST_SCALE = 1.0

WOOD, PLASTIC, POCKET = "#B98A54", "#8D99A6", "#E9EDF1"
BELOW, TRAY_WOOD = "#C5CCD3", "#D9B382"
COLOURS = ("#F2A69B", "#9CC7E8", "#B5D99C", "#F5D37E", "#C9B1E0", "#8FD6C8", "#F3B6D3", "#F4B67F")
_RIM = 2.0  # this and the lengths below are millimetres on the page
_FRONT = 4.5  # the room for that word
_UNDER_VIEW = 3.5
_GUTTER = 8.0
_FINEST_LINES = 0.9  # apart, between pieces that stand on edge


@dataclass(frozen=True)
class _View:
    """Draws the box's millimetres to scale, from its inside front left corner."""

    scale: float

    def shape(self, bounds: Bounds, fill: str, *, radius: float = 0.0, stroke: str | None = None) -> Figure:
        outline = rectangle(bounds.width, bounds.height, radius)
        return self.figure(outline.transformed(Transform.move(bounds.left, bounds.bottom)), fill, stroke)

    def figure(self, contour: Contour, fill: str | None, stroke: str | None, width: float = LINE) -> Figure:
        return Figure(path_of(contour.transformed(Transform.scale(self.scale))), fill, stroke, width)

    def line(self, start: Point, end: Point, colour: str) -> Figure:
        return self.figure(Contour((start, end), closed=False), None, colour, LINE / 2)


def stowage_drawings(stowage: Stowage, heading: str = "") -> list[Drawing]:
    """One for each layer, from the floor up, all `WIDTH` wide. Empty if nothing is stowed.

    `heading` takes the place of each layer's own title.
    """
    drawings, colours = [], _colours(stowage)
    for layer, view in layer_views(stowage):
        legend, legend_height = _legend(layer.entries, colours)
        if layer.note:
            note = set_text(layer.note, WIDTH, Style(TEXT, INK))
            over = Group(tuple(legend), Transform.move(0.0, note.height + TEXT))
            legend, legend_height = [over, *note.items(0.0, note.height)], legend_height + note.height + TEXT
        bottom = legend_height + _UNDER_VIEW
        top = bottom + view.height
        title = label(heading or layer.title, 0.0, top + 4.0, 4.6, bold=True, colour=INK)
        box = Group(view.items, Transform.move((WIDTH - view.width) / 2, bottom))
        drawings.append(Drawing(WIDTH, top + 9.0, (*title, box, *legend)))
    return drawings


def layer_views(stowage: Stowage) -> list[tuple[Layer, Drawing]]:
    """Each layer from above, with its numbers, but with no title and no list."""
    return [(layer, _view_of(stowage, layer, _colours(stowage))) for layer in layers_of(stowage)]


def _colours(stowage: Stowage) -> dict[str, str]:
    groups = dict.fromkeys(map(_group, stowage.places))
    return {group: COLOURS[at % len(COLOURS)] for at, group in enumerate(groups)}


def _view_of(stowage: Stowage, layer: Layer, colours: dict[str, str]) -> Drawing:
    width, depth, _ = stowage.inside
    tallest = TALLEST_VIEW * (0.5 if layer.on_top else 1.0)
    view = _View(min(LARGEST_SCALE, (WIDTH - 2 * _RIM) / width, tallest / depth))
    rim = _RIM / view.scale
    items: list[Item] = []
    if not stowage.is_container:
        items.append(view.shape(Bounds(-rim, -rim, width + rim, depth + rim), WOOD, radius=rim / 2))
        floors = [space.bounds for space in stowage.compartments] or [Bounds(0.0, 0.0, width, depth)]
        items += [view.shape(floor, FLOOR) for floor in floors]
    # Where this level has no tray, a taller one of a lower level shows.
    items += [
        view.shape(tray.block.bounds, BELOW, radius=tray.corner) for tray in stowage.trays if not tray.block.z
    ]
    shown = [place for entry in layer.entries for place in entry.places]
    items += [view.shape(stack.block.bounds, BELOW) for stack in stowage.standing if stack not in shown]
    items += [item for tray in layer.trays for item in _tray(view, tray)]
    for wall in (wall for spacer in stowage.spacers for wall in spacer.walls):
        items.append(view.shape(wall.bounds, QUIET))
    for entry in layer.entries:
        items += [item for place in entry.places for item in _stack(view, place, _colour(entry, colours))]
    for space in () if layer.on_top else _spares(stowage, layer):
        items += spare_tag(view.scale, space.bounds)
    for spacer in () if layer.on_top else stowage.spacers:
        items += spacer_tag(view.scale, spacer)
    for at, entry in enumerate(layer.entries):
        if entry.places[0].shares[0][0].is_tray:
            items += [item for place in entry.places for item in stack_tag(view.scale, entry, place)]
        else:
            items += entry_tag(view.scale, entry, layer.entries[at + 1 :] if layer.on_top else ())
    size = (width * view.scale + 2 * _RIM, depth * view.scale + 2 * _RIM + _FRONT)
    front = label("front", size[0] / 2, _FRONT - 3.4, SMALL, align="centre", colour=QUIET)
    return Drawing(*size, (Group(tuple(items), Transform.move(_RIM, _RIM + _FRONT)), *front))


def _colour(entry: Entry, colours: dict[str, str]) -> str:
    return colours[_group(entry.places[0])]


def _group(place: Place) -> str:
    """The kinds of one token share a colour."""
    content = place.shares[-1][0]
    return content.component if content.kind == "token" else f"{content.component} {content.name}"


def _spares(stowage: Stowage, layer: Layer) -> list[Block]:
    """The compartments and pockets that hold nothing."""
    used = [place.block.bounds.centre for entry in layer.entries for place in entry.places]
    return [
        space
        for space in (
            *stowage.compartments,
            *(pocket.space for tray in layer.trays for pocket in tray.pockets),
        )
        if not any(space.x < x < space.high[0] and space.y < y < space.high[1] for x, y in used)
    ]


def _tray(view: _View, tray: Tray) -> Iterable[Item]:
    yield view.shape(
        tray.block.bounds, TRAY_WOOD if tray.partition else PLASTIC, radius=tray.corner, stroke=QUIET
    )
    for pocket in tray.pockets:
        yield view.shape(pocket.space.bounds, FLOOR if tray.partition else POCKET)
        if notch := tray.notch(pocket):
            yield view.figure(notch_outline(notch, LINE / view.scale, pocket.opens_back), FLOOR, None)


def _stack(view: _View, place: Place, colour: str) -> Iterable[Item]:
    block = place.block
    if place.axis == Z and all(content.round for content, _ in place.shares):
        yield view.figure(circle(block.width).transformed(Transform.move(block.x, block.y)), colour, INK)
        return
    radius = min(block.width, block.depth, 30.0) / 10 if place.axis == Z else 0.0
    yield view.shape(block.bounds, colour, radius=radius, stroke=INK)
    if place.axis == Z:
        return
    left, front, right, back = block.bounds
    at = block.low[place.axis]
    for content, count in place.shares:
        pitch = content.pitch or content.thickness
        for piece in range(0, count, 1 + int(_FINEST_LINES / view.scale / pitch)):
            edge = at + piece * pitch
            ends = ((edge, front), (edge, back)) if place.axis == X else ((left, edge), (right, edge))
            yield view.line(*ends, QUIET)
        at += content.stack(count)


def _legend(entries: Sequence[Entry], colours: dict[str, str]) -> tuple[list[Item], float]:
    """Two columns that stand on y = 0, and their height."""
    column, indent = (WIDTH - _GUTTER) / 2, BADGE + 2.0
    texts = [set_text(entry.text, column - indent, Style(TEXT, INK)) for entry in entries]
    heights = [max(text.height + 0.8, BADGE) + 1.4 for text in texts]
    second_column = min(
        range(len(texts) + 1), key=lambda at: (max(sum(heights[:at]), sum(heights[at:])), -at)
    )
    total = max(sum(heights[:second_column]), sum(heights[second_column:]))
    items: list[Item] = []
    for at, (entry, text) in enumerate(zip(entries, texts, strict=True)):
        left, first = (LINE, 0) if at < second_column else (LINE + (column + _GUTTER), second_column)
        top = total - sum(heights[first:at])
        items += badge(entry.number, left + BADGE / 2, top - BADGE / 2, _colour(entry, colours))
        items += text.items(left + indent, top - 0.8)
    return items, total
