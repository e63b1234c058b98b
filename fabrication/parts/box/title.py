"""What is engraved on the box: a title in a frame, or a layout."""

from collections.abc import Callable
from functools import cache

from fabrication.faces.drawing import Drawing, Figure, Group, Item
from fabrication.faces.text import Style, fit_text, text_problems
from fabrication.geometry import Bounds, Marks, Shape, Transform, path_of, rectangle
from fabrication.parts.box.sizes import box_spec
from fabrication.problems import Problem, millimetres, quoted
from fabrication.spec.kit import Kit

_SMALLEST_TYPE = 4.3  # mm of em, which gives capitals the 2.8 mm that engrave legibly
_LARGEST_TYPE = 36.0
_SMALLEST_FRAMED = 40.0  # mm; a smaller face needs all its room for the words
_FRAME_LINE = 0.7  # mm


def engraving(kit: Kit, shape: Shape, area: Bounds) -> tuple[Callable[[], Marks], list[Problem]]:
    """Lays the artwork out in an area of a part. Turning it into outlines waits until they are needed."""
    spec, size = box_spec(kit), (area.width, area.height)
    if spec.layout:
        from fabrication.faces.deck import draw_face

        title = spec.title or kit.spec.name
        cells = {"name": title, "title": title}
        drawing, problems = draw_face(kit, spec.layout, size, cells, where=kit.where("box.layout"))
    else:
        drawing, problems = _framed_title(spec.title or "", *size, kit.where("box.title"))

    @cache
    def marks() -> Marks:
        from fabrication.faces.engrave import engrave

        home = Transform.move(-area.left, -area.bottom)
        within = shape.transformed(home).polygon & Shape(rectangle(*size)).polygon
        return engrave(drawing, within=within).transformed(Transform.move(area.left, area.bottom))

    return marks, list(problems)


def _framed_title(title: str, width: float, height: float, where: str) -> tuple[Drawing, list[Problem]]:
    items: list[Item] = []
    short = min(width, height)
    inset = short / 12
    if short >= _SMALLEST_FRAMED:
        frame = path_of(rectangle(width - 2 * inset, height - 2 * inset, inset / 2))
        line = Figure(frame, stroke="#000000", stroke_width=_FRAME_LINE, role="mark")
        items.append(Group((line,), Transform.move(inset, inset)))
        inset *= 2
    room = (width - 2 * inset, height - 2 * inset)
    style = Style(max(_SMALLEST_TYPE, min(_LARGEST_TYPE, room[1] / 2)), bold=True, align="centre")
    block = fit_text(title, *room, style, _SMALLEST_TYPE)
    problems = list(text_problems(title, where, subject="The title"))
    if not block.fits(*room):
        cause = f"The title {quoted(title)} does not fit in {millimetres(*room)} at a size that can be read."
        problems.append(Problem(where, cause, "Shorten it, or leave it out."))
    items += block.items(inset, (height + block.height) / 2)
    return Drawing(width, height, tuple(items)), problems
