"""Draws a layout's elements for one row."""

from dataclasses import replace

from fabrication import limits
from fabrication.faces.cuts.cut import Cut, CutItem
from fabrication.faces.cuts.elements import cuts_its_ink, ink_cut, report_idle_keys, shape_cut
from fabrication.faces.drawing import Drawing, Group, Item
from fabrication.faces.kinds.art import check_art_shows
from fabrication.faces.kinds.shapes import backing, outline_of, with_colour_fade
from fabrication.faces.layout.canvas import Canvas, Spot
from fabrication.faces.layout.element import Element, Layout, Placed
from fabrication.faces.layout.placing import box_of, fits_text, padded, stack_slots
from fabrication.faces.layout.repeats import cells_of, copies_of
from fabrication.faces.layout.scope import Fault, Scope, UnknownName
from fabrication.faces.regions import region_path
from fabrication.geometry import Bounds, Transform
from fabrication.problems import BadInput, Problem
from fabrication.resources import LAYOUTS

_NO_ROOM = 1e-6  # mm


def paint(layout: Layout, canvas: Canvas, scope: Scope) -> tuple[Item, ...]:
    """Faults of this row go to the canvas. Raises BadInput for one of the layout itself."""
    canvas.elements_drawn = 0
    frame = canvas.surface.bounds
    items = paint_element(Placed(layout.root, frame, scope, canvas, layout.scale_in(frame), Transform()))
    check_art_shows(Drawing(frame.width, frame.height, items), canvas, scope.kit)
    return items


def paint_element(placed: Placed, stacked: str = "") -> tuple[Item, ...]:
    """An element and all inside it. Its frame is the box that it is placed in."""
    element, canvas = placed.element, placed.canvas
    key = (
        element,
        placed.frame,
        placed.transform,
        placed.scale,
        placed.basis,
        *map(placed.scope.get, element.names),
    )
    if key in canvas.drawn:
        return canvas.drawn[key]
    known = len(canvas.reports)
    try:
        items = tuple(_repeated(placed, stacked))
    except UnknownName as fault:
        raise BadInput(Problem(_place_of(fault, placed), fault.cause, fault.remedy)) from None
    except Fault as fault:
        # A shipped layout is none of the maker's files, and the fault lies in what was given to it.
        see = "" if element.folder == LAYOUTS else f" (see {_place_of(fault, placed)})"
        canvas.report(f"{fault.cause[:-1]}{see}.", fault.remedy)
        return ()
    if len(canvas.reports) == known:
        canvas.drawn[key] = items
    return items


def _place_of(fault: Fault, placed: Placed) -> str:
    return fault.where or placed.where(placed.element.kind.name)


def _inside(placed: Placed, element: Element, frame: Bounds) -> Placed:
    """Another element, in a frame on the same face."""
    return Placed(element, frame, placed.scope, placed.canvas, placed.scale, placed.transform)


def _repeated(placed: Placed, stacked: str) -> list[Item]:
    if not _is_shown(placed):
        return []
    if placed.has("within") and (within := placed["within"]) != "part":
        surface = placed.canvas.surface
        placed = placed.at(
            surface.safe_box(placed.at(surface.bounds)["clearance"]) if within == "safe" else surface.bounds
        )
    if not placed.element.repeats:
        placed = _with_fields(placed)
        return _drawn(placed.at(box_of(placed, stacked)))
    if placed["arrange"] == "free":
        copies = [_with_fields(copy) for copy in copies_of(placed)]
        boxes = [box_of(copy, stacked) for copy in copies]
    else:
        placed = placed.at(box_of(placed, stacked))
        copies = [_with_fields(copy) for copy in copies_of(placed)]
        boxes = cells_of(placed, copies) if copies else []
    return [item for copy, box in zip(copies, boxes, strict=True) for item in _drawn(copy.at(box))]


def _is_shown(placed: Placed) -> bool:
    if placed.has("only") and placed["only"] not in (None, placed.canvas.make):
        return False
    return not placed.has("if") or bool(placed["if"])


def _with_fields(placed: Placed) -> Placed:
    fields = placed.element.values.get("fields")
    if not isinstance(fields, dict):
        return placed
    cells = dict(placed.scope.cells)
    placed = replace(placed, scope=replace(placed.scope, cells=cells))
    for name, value in fields.items():
        cells[name] = placed.fill(f"fields.{name}", value) or ""
    return placed


def _drawn(placed: Placed) -> list[Item]:
    placed.canvas.elements_drawn += 1
    if placed.canvas.elements_drawn > limits.FACE_PARTS:
        cause = f"The layout draws over {limits.FACE_PARTS:,} elements on one face."
        raise BadInput(Problem(placed.element.where, cause, "Repeat fewer of them."))
    cut, is_cut = None, placed.has("cut") and placed["cut"] != "none"
    if placed.has("notch") or placed.has("play"):
        report_idle_keys(placed)
    if is_cut and not cuts_its_ink(placed):
        placed, cut = shape_cut(placed)
    elif placed.has("holds") and (component := (placed["holds"] or "").strip()):
        _mark_spot(placed, component)
    turn = None
    if placed.has("rotate") and (degrees := placed["rotate"]):
        x, y = placed.frame.centre
        turn = Transform.move(-x, -y).then(Transform.turn(-degrees)).then(Transform.move(x, y))
        placed = replace(placed, transform=turn.then(placed.transform))
    content = _content(placed.at(padded(placed)))
    if is_cut:
        items = _cut_items(placed, cut, content)
    elif content and placed.has("clip") and placed["clip"]:
        items = [*backing(placed, stroked=False), Group(tuple(content), clip=outline_of(placed))]
        items += backing(placed, filled=False)
    else:
        items = [*backing(placed), *content]
    return [Group(tuple(items), turn)] if turn and items else items


def _cut_items(placed: Placed, cut: Cut | None, content: list[Item]) -> list[Item]:
    """`cut` is that of the element's shape. With none, its content is what is cut."""
    placed.canvas.has_cuts = True
    if cut is None:
        return [CutItem((), cut=ink_cut(placed, content))] if content else []
    outline = region_path(cut.region)
    if content and placed["clip"]:
        content = [Group(tuple(content), clip=outline)]
    floor = backing(placed, filled=cut.depth != "through", outline=outline)
    return [*floor, *content, CutItem((), cut=cut)]


def _mark_spot(placed: Placed, component: str) -> None:
    canvas, size, is_round = (
        placed.canvas,
        (placed.frame.width, placed.frame.height),
        placed["shape"] == "circle",
    )
    canvas.spots.setdefault(
        Spot(component, size, is_round, placed.element.where, canvas.subject, canvas.where)
    )


def _content(placed: Placed) -> list[Item]:
    element, frame = placed.element, placed.frame
    needs_room = element.kind.keys and element.kind.name not in ("path", "text")
    if needs_room and min(frame.width, frame.height) < _NO_ROOM:
        cause = f"Its {element.kind.name} has no room on a piece of this size."
        raise Fault(cause, "Use a larger piece or less text, or change the layout.", element.where)
    items = with_colour_fade(placed, list(element.kind.draw(placed)))
    if element.included:
        scale = element.included.scale_in(frame) if element.included.size else placed.scale
        items += paint_element(replace(_inside(placed, element.included.root, frame), scale=scale))
    return items if element.kind.places_children else items + paint_children(placed)


def paint_children(placed: Placed) -> list[Item]:
    """The element's children, in its frame."""
    frame = placed.frame
    items: list[Item] = []
    children = [_inside(placed, child, frame) for child in placed.element.children]
    stack = (placed.has("stack") and placed["stack"]) or ""
    if stack:
        children = [
            replace(child, basis=frame) if fits_text(child) else child
            for child in children
            if _is_shown(child)
        ]
        slots = stack_slots(placed, [c if c.element.repeats else _with_fields(c) for c in children])
        children = [child.at(slot) for child, slot in zip(children, slots, strict=True)]
    for child in children:
        items += paint_element(child, stack)
    return items
