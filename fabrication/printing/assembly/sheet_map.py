"""A sheet as it comes off the laser, with each part's name."""

from fabrication.faces.drawing import Drawing, Figure, Group, Item
from fabrication.faces.text import label, text_width
from fabrication.geometry import Transform, path_of
from fabrication.nesting.layout import Placement, Sheet
from fabrication.printing.assembly import ink

_OTHER_PARTS = "#F6EEDD"
_WASTE = "#F1F0ED"
_LARGEST_TYPE, _SMALLEST_TYPE = 3.6, 1.9  # mm on paper


def sheet_map(sheet: Sheet, width: float, height: float) -> tuple[Drawing, dict[str, int]]:
    """The map, as large as fits, and the numbers that stand in for names too long for their parts."""
    scale = min(width / sheet.size[0], height / sheet.size[1])
    width, height = sheet.size[0] * scale, sheet.size[1] * scale
    outlines = tuple(
        Figure(
            path_of(*placement.path.contours),
            ink.WOOD if placement.part.component == "box" else _OTHER_PARTS,
            ink.INK,
            0.13 / scale,
            even_odd=True,
        )
        for placement in sheet.placements
    )
    items = [ink.frame(0, 0, width, height, 0, _WASTE, ink.GREY), Group(outlines, Transform.scale(scale))]
    numbers: dict[str, int] = {}
    items += [_name(placement, scale, numbers) for placement in sheet.placements]
    return Drawing(width, height, tuple(items)), numbers


def _name(placement: Placement, scale: float, numbers: dict[str, int]) -> Item:
    import shapely

    bounds, text, bold = placement.bounds, placement.part.name, placement.part.component == "box"
    ems = text_width(text, 1.0, bold=bold) or 1.0
    wide, tall = bounds.width * scale, bounds.height * scale
    level, upright = (
        min(_LARGEST_TYPE, 0.88 * a / ems, max(0.9 * b, _SMALLEST_TYPE))
        for a, b in ((wide, tall), (tall, wide))
    )
    turned = upright > 1.15 * level or (upright >= level and wide < level * ems + 1 < tall / 2)
    size = upright if turned else level
    if size < _SMALLEST_TYPE:
        text, turned = str(numbers.setdefault(text, len(numbers) + 1)), False
        size = max(_SMALLEST_TYPE, min(_LARGEST_TYPE, 0.6 * min(wide, tall)))
    x, y = bounds.centre
    if not shapely.contains_xy(placement.path.polygon, x, y):
        x, y = placement.path.polygon.representative_point().coords[0]
    words = label(text, 0, -size / 3, size, align="centre", bold=bold, colour=ink.INK)
    return Group(words, Transform.turn(90 * turned).then(Transform.move(x * scale, y * scale)))
