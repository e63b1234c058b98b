"""The shape behind an element, and paths."""

import math
from functools import lru_cache

import shapely
from shapely.ops import substring

from fabrication.faces.colours import mix, opacity
from fabrication.faces.drawing import Figure, Group, Item, Role
from fabrication.faces.gradients import average, gradient_over, with_faded_ink
from fabrication.faces.layout.element import Kind, Placed
from fabrication.faces.layout.keys import INK
from fabrication.faces.layout.scope import Fault
from fabrication.faces.layout.values import Key
from fabrication.faces.surface import BLEED, inset
from fabrication.geometry import (
    Bounds,
    Contour,
    Path,
    Point,
    Transform,
    circle,
    flatten_path,
    path_of,
    polygon,
    rectangle,
    transform_path,
)
from fabrication.problems import counted

THINNEST_BARE_LINE = 0.3  # mm; the engraving on its two sides chars a thinner one away
_MOST_POINTS = 360
_SHORTEST_DASH = 0.2  # mm
_FADE_BANDS = 32
_QUARTER = math.tan(math.pi / 8)  # the bulge of a quarter circle


@lru_cache(maxsize=1024)
def box_path(box: Bounds, radius: float = 0.0) -> Path:
    outline = rectangle(box.width, box.height, max(0.0, radius))
    return path_of(outline.transformed(Transform.move(box.left, box.bottom)))


def oval_path(box: Bounds) -> Path:
    return transform_path(path_of(circle(1.0)), Transform(box.width, 0, 0, box.height, box.left, box.bottom))


def line_path(*points: Point) -> Path:
    return path_of(Contour(points, closed=False))


def role_of(placed: Placed, auto: Role) -> Role | None:
    """None for an element that is left off wood."""
    if not placed.has("engrave") or not placed.canvas.on_wood:
        return auto
    chosen = placed["engrave"]
    return auto if chosen == "auto" else None if chosen == "none" else chosen


def backing(placed: Placed, *, filled: bool = True, stroked: bool = True, outline: Path = ()) -> list[Item]:
    """The element's shape, or else this outline, in its colours."""
    if not placed.has("fill") and not placed.has("stroke"):
        return []
    fill, stroke, role = placed["fill"] if filled else None, placed["stroke"], role_of(placed, "area")
    fades = _fades(placed, "fade")
    if role is None or not (fill or (stroke and stroked)):
        return []
    path, width = outline or outline_of(placed), max(0.0, placed["line"])
    if not stroke and not outline and placed.transform == Transform() and placed.element.kind is not PATH:
        path = _bled(placed, path)
    stroke = stroke if stroked else None
    if stroke and placed.canvas.on_wood and role == "bare" and width < THINNEST_BARE_LINE:
        cause = f"A bare line of {width:.2f} mm would burn away (see {placed.element.where})."
        placed.report(cause, f"Make it {THINNEST_BARE_LINE} mm or wider.", "warning")
    if fill and fades:
        under: list[Item] = [_faded(placed, path, (fill, *fades), role)]
    elif stroke and placed["dash"] > 0:
        under = [Figure(path, fill, role=role)] if fill else []
    else:
        return [Figure(path, fill, stroke, width if stroke else 0.0, role=role)]
    edge = dashed(path, max(placed["dash"], _SHORTEST_DASH)) if placed["dash"] > 0 else path
    return [*under, Figure(edge, None, stroke, width, role=role)] if stroke else under


def with_colour_fade(placed: Placed, content: list[Item]) -> list[Item]:
    """On wood, letters and icons are engraved whatever their colour, so they need no gradient."""
    fades = _fades(placed, "colour_fade")
    if not fades or placed.canvas.on_wood:
        return content
    if "colour" not in placed.element.kind.keys:
        raise Fault("It has a colour_fade, but no text or icon to fade.", "To fade its fill, write fade.")
    return with_faded_ink(content, (placed["colour"] or INK, *fades), placed["fade_to"])


def _fades(placed: Placed, key: str) -> tuple[str, ...]:
    """The later colours of a gradient. One that is `none`, or an empty cell, is left out."""
    return tuple(filter(None, placed[key] or ())) if placed.has(key) else ()


def outline_of(placed: Placed) -> Path:
    if placed.element.kind is PATH:
        return _path(placed)
    box, shape, radius = placed.frame, placed["shape"], max(0.0, placed["radius"])
    left, bottom, right, top = box
    (x, y), half = box.centre, min(box.width, box.height) / 2
    if shape == "line":
        return (
            line_path((left, y), (right, y)) if box.width >= box.height else line_path((x, top), (x, bottom))
        )
    if half <= 0:
        return ()
    if shape == "piece":
        return placed.canvas.surface.outline(left - placed.canvas.surface.bounds.left)
    if shape == "rectangle":
        return box_path(box, radius)
    if shape in ("circle", "ellipse"):
        return oval_path(box if shape == "ellipse" else Bounds(x - half, y - half, x + half, y + half))
    if shape == "diamond":
        return path_of(polygon([(x, bottom), (right, y), (x, top), (left, y)], min(radius, half / 2)))
    if shape == "banner":
        notch = min(radius or half / 2, box.width / 2)
        corners = [(left, bottom), (right, bottom), (right - notch, y), (right, top), (left, top)]
        return path_of(polygon([*corners, (left + notch, y)]))
    if shape == "arch":
        rise = min(box.width / 2, radius or box.height, box.height)
        feet = ((left, bottom), (right, bottom), (right, top - rise), (left, top - rise))
        return path_of(Contour(feet, (0.0, 0.0, 2 * rise / box.width, 0.0)))
    if shape == "plaque":
        plain = rectangle(box.width, box.height, min(radius or half / 4, 0.99 * half))
        hollow = Contour(plain.points, tuple(-_QUARTER if bulge else 0.0 for bulge in plain.bulges))
        return path_of(hollow.transformed(Transform.move(left, bottom)))
    return _pointed(placed, shape, radius)


def _pointed(placed: Placed, shape: str, radius: float) -> Path:
    count, box = placed["points"], placed.frame
    if not 3 <= count <= _MOST_POINTS:
        raise Fault(f"A {shape} cannot have {counted(count, 'point')}.", f"Give 3 to {_MOST_POINTS}.")
    return _pointed_path(shape, box, count, radius, placed["inner"] if shape == "star" else 0.0)


@lru_cache(maxsize=256)
def _pointed_path(shape: str, box: Bounds, count: int, radius: float, inner: float) -> Path:
    (x, y), half = box.centre, min(box.width, box.height) / 2

    def at(step: float, reach: float) -> Point:
        return x - reach * math.sin(math.tau * step / count), y + reach * math.cos(math.tau * step / count)

    if shape == "polygon":
        return path_of(polygon([at(step, half) for step in range(count)], min(radius, half / 2)))
    if shape == "star":
        reaches = (half, half * inner)
        return path_of(polygon([at(step / 2, reaches[step % 2]) for step in range(2 * count)]))
    far = math.hypot(box.width, box.height)
    rays = (shapely.Polygon([(x, y), at(step - 0.25, far), at(step + 0.25, far)]) for step in range(count))
    cut = (ray.intersection(shapely.box(*box)).exterior.coords[:-1] for ray in rays)
    return path_of(*(Contour(tuple(points)) for points in cut))


def _bled(placed: Placed, path: Path) -> Path:
    surface, shape = placed.canvas.surface, placed["shape"]
    if shape == "piece" and placed.frame == surface.bounds:
        return box_path(inset(placed.frame, -BLEED))
    if path and (shape == "rays" or (shape == "rectangle" and not placed["radius"])):
        return outline_of(placed.at(surface.bled(placed.frame)))
    return path


def _faded(placed: Placed, path: Path, colours: tuple[str, ...], role: Role) -> Item:
    towards, is_opaque = placed["fade_to"], all(opacity(colour) == 1 for colour in colours)
    if placed.canvas.on_wood:
        return Figure(path, colours[0] if is_opaque else average(colours), role=role)
    if is_opaque and len(colours) == 2 and towards == "bottom":
        return _banded(path, placed.frame, *colours)
    return Figure(path, average(colours), role=role, gradient=gradient_over(placed.frame, colours, towards))


@lru_cache(maxsize=256)
def _banded(path: Path, box: Bounds, first: str, last: str) -> Group:
    """The plainest gradient, in the form whose fingerprints stand in users' records.

    Each band runs on to the bottom, so that no seam shows between two.
    """
    wide = inset(box, -BLEED)
    tops = [wide.top, *(box.top - box.height * band / _FADE_BANDS for band in range(1, _FADE_BANDS))]
    colours = (mix(last, first, band / (_FADE_BANDS - 1)) for band in range(_FADE_BANDS))
    bands = (
        Figure(box_path(wide._replace(top=top)), colour) for top, colour in zip(tops, colours, strict=True)
    )
    return Group(tuple(bands), clip=path)


def dashed(path: Path, dash: float) -> Path:
    dashes = []
    for contour in flatten_path(path, 0.02):
        line = shapely.LineString(contour.points + contour.points[:1] if contour.closed else contour.points)
        steps = 2 * max(1, round(line.length / dash / 2))
        if not contour.closed:
            steps -= 1  # an open line ends on a dash
        for step in range(0, steps, 2):
            piece = substring(line, step / steps, (step + 1) / steps, normalized=True)
            dashes.append(Contour(tuple(piece.coords), closed=False))
    return path_of(*dashes)


def _path(placed: Placed) -> Path:
    box, view = placed.frame, placed["view"]
    if view is not None and (len(view) != 2 or min(view) <= 0):
        raise Fault("Its view is not a width and a height.", "Write one such as [100, 100].")
    across, down = (box.width / view[0], box.height / view[1]) if view else (placed.scale, placed.scale)
    return transform_path(_parsed(placed["path"] or ""), Transform(across, 0, 0, -down, box.left, box.top))


@lru_cache(maxsize=1024)
def _parsed(data: str) -> Path:
    from fabrication.drawings.artwork import is_within_reason
    from fabrication.drawings.svg.shapes import parse_path

    try:
        path = parse_path(data)
    except ValueError as error:
        raise Fault(f"As SVG path data, {error}.", 'Write it as in "M 0 0 L 10 0 L 5 8 Z".') from None
    if not is_within_reason(path):
        raise Fault("A number in its path is far too large.", "Check the path.")
    return path


def _draw_path(placed: Placed) -> list[Item]:
    """A path is drawn as the element's shape. With no colour or cut it would not show, so it is filled."""
    is_shown = placed.has("fill") or placed.has("stroke") or placed["cut"] != "none"
    role = None if is_shown else role_of(placed, "mark")
    return [Figure(_path(placed), "#000000", role=role)] if role else []


PATH = Kind("path", {"path": Key("text"), "view": Key("number", form="list")}, _draw_path)
