"""Draws sheets for the web page, with their parts named."""

from collections.abc import Callable, Iterable
from html import escape

from shapely.ops import polylabel

from fabrication.geometry import Arc, Contour, Marks, Point, Shape, convex_hull
from fabrication.nesting.layout import Placement, Sheet
from fabrication.report.remembered import remembered

_LARGEST_NAME = 7.5  # mm of em on a 300 mm sheet
_SMALLEST_NAME = 2.5
_SMALL_PART = 45.0  # mm on a 300 mm sheet; on a smaller part, a name would hide the artwork
_LETTER_WIDTH = 0.58  # of the em, in a sans-serif face


def path_data(contours: Iterable[Contour]) -> str:
    words = []
    for contour in contours:
        words.append(f"M{_point(contour.points[0])}")
        for start, end, bulge in contour.edges():
            if bulge:
                radius = f"{Arc.between(start, end, bulge).radius:.2f}"
                words.append(f"A{radius} {radius} 0 {abs(bulge) > 1:d} {bulge > 0:d} {_point(end)}")
            else:
                words.append(f"L{_point(end)}")
        if contour.closed:
            words.append("Z")
    return "".join(words)


def wooden(shape: Shape, marks: Marks) -> str:
    """SVG paths, y up, of a part as it comes off the laser."""
    return _bare(shape) + _burnt(marks)


def _bare(shape: Shape) -> str:
    look = 'fill="#F0DCB4" stroke="#4A2E16" stroke-width=".4" fill-rule="evenodd"'
    return f'<path {look} d="{path_data(shape.contours)}"/>'


@remembered
def _burnt(marks: Marks) -> str:
    layers = {
        'fill="#6A4522"': [contour for fill in marks.fills for contour in fill.contours],
        'fill="none" stroke="#6A4522" stroke-width=".3"': (*marks.scores, *marks.slits),
    }
    return "".join(
        f'<path {look} fill-rule="evenodd" d="{path_data(lines)}"/>'
        for look, lines in layers.items()
        if lines
    )


class SheetPictures:
    """Pieces that are alike share one drawing, which is in `definitions` once every sheet is drawn."""

    def __init__(self) -> None:
        self.definitions: list[str] = []
        self._known: dict[tuple[int, Callable[[], Marks]], tuple[str, Point]] = {}

    def of(self, sheet: Sheet) -> str:
        width, height = sheet.size
        drawn = [f'<rect class="waste" width="{width:g}" height="{height:g}"/>']
        drawn += [f'<path class="gone" d="{path_data(shape.contours)}"/>' for shape in sheet.blank.keep_out]
        if left := sheet.offcut:
            drawn.append(
                f'<rect class="offcut" x="{left.left:.1f}" y="{left.bottom:.1f}" '
                f'width="{left.width:.1f}" height="{left.height:.1f}"><title>Offcut</title></rect>'
            )
        names = []
        for placement in sheet.placements:
            key, middle = self._definition(placement)
            matrix = " ".join(f"{number:.5g}" for number in placement.transform)
            title = escape(f"{placement.part.name} ({placement.part.id})")
            drawn.append(f'<use href="#{key}" transform="matrix({matrix})"><title>{title}</title></use>')
            names.append(_name(placement, placement.transform.apply(middle), sheet))
        return (
            f'<svg class="sheet" viewBox="0 0 {width:g} {height:g}" role="img" '
            f'aria-label="{escape(sheet.name)}">'
            f'<g transform="matrix(1 0 0 -1 0 {height:g})">{"".join(drawn)}</g>'
            f'<g class="names">{"".join(names)}</g></svg>'
        )

    def _definition(self, placement: Placement) -> tuple[str, Point]:
        shape, part = placement.cut.path, placement.part
        key = (id(shape), part.marks)
        if key not in self._known:
            name = f"part-{len(self._known)}"
            self.definitions.append(f'<g id="{name}">{_bare(shape)}{_burnt(part.marks())}</g>')
            self._known[key] = name, _middle(shape)
        return self._known[key]


def _middle(shape: Shape) -> Point:
    centre = shape.polygon.centroid
    if not convex_hull(shape.polygon).area < 1.4 * shape.area:
        centre = polylabel(shape.polygon, 1.0)
    return centre.x, centre.y


def _name(placement: Placement, at: Point, sheet: Sheet) -> str:
    """A name runs along a tall part, and takes two lines where that makes it larger.

    A part has none if it would be hidden by it. The list beside the picture names every part.
    """
    bounds, name = placement.bounds, " ".join(placement.part.name.split())
    upright = bounds.height > 2 * bounds.width
    along, across = (bounds.height, bounds.width) if upright else (bounds.width, bounds.height)
    scale, marks = max(sheet.size) / 300, placement.part.marks()
    if max(along, across) < _SMALL_PART * scale and (marks.fills or marks.scores):
        return ""
    across = min(across, placement.cut.path.area / along)  # a slender part fills little of its bounds

    def size_of(lines: tuple[str, ...]) -> float:
        longest = max(1, *map(len, lines))
        return min(_LARGEST_NAME * scale, 0.9 * along / (longest * _LETTER_WIDTH), 0.7 * across / len(lines))

    breaks = [(name[:index], name[index + 1 :]) for index, letter in enumerate(name[:80]) if letter == " "]
    lines = max([(name,), *breaks], key=size_of)
    size = size_of(lines)
    if size < _SMALLEST_NAME * scale:
        if max(along, across) < _SMALL_PART * scale:
            return ""
        size = _SMALLEST_NAME * scale
    spans = (
        f'<tspan x="0" y="{(index - len(lines) / 2 + 0.82) * size * 1.1:.1f}">{escape(line)}</tspan>'
        for index, line in enumerate(lines)
    )
    place = f"translate({at[0]:.1f} {sheet.size[1] - at[1]:.1f})" + (" rotate(-90)" if upright else "")
    return f'<text transform="{place}" font-size="{size:.1f}">{" ".join(spans)}</text>'


def _point(point: Point) -> str:
    return f"{round(point[0], 2):g} {round(point[1], 2):g}"
