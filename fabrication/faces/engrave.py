"""A drawing in the one ink that a laser has. docs/layouts.md gives the rules, under "On wood"."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np
import shapely

from fabrication.faces.colours import BLACK, is_dark, opacity
from fabrication.faces.drawing import Drawing, Figure, Group, Item, Picture, TextRun
from fabrication.faces.halos import Source, cleared, halo_around
from fabrication.faces.ink_rules import LARGEST_DARK_AREA, WIDEST_SCORE, without_washes
from fabrication.faces.regions import FLATNESS, filled_region, joined, moved, path_lines, text_region
from fabrication.faces.scoring import has_lines, with_lines
from fabrication.faces.scoring.joining import fewest_strokes
from fabrication.geometry import Contour, Marks, Transform, fit_arcs, shapes_of

_SPECK = 0.004  # mm²; a tenth of the beam's spot
_SHORTEST_SCORE = 0.15  # mm
_EDGE = 0.02  # mm; a score this near the cut would burn it twice
_CHORD_ERROR = 0.004  # mm; scores are flattened finely, so that their arcs are found again


class _Paint(NamedTuple):
    """One thing that is painted. `dark` and `light` marks take their ink from what lies under them."""

    ink: Literal["solid", "bare", "dark", "light", "score"]
    geometry: shapely.Geometry
    source: Source = "figure"


def engrave(drawing: Drawing, *, within: shapely.Geometry | None = None) -> Marks:
    """What the laser engraves and scores, inside `within` or else inside the drawing's edges."""
    fills, scores = _burnt(ByIdentity(drawing))
    within = shapely.box(0, 0, drawing.width, drawing.height) if within is None else within
    regions = [region for region in _clipped(fills, within) if region.area > _SPECK]
    lines = _clipped(scores, within.buffer(-_EDGE))
    return Marks(
        tuple(_score(line) for line in lines if line.length > _SHORTEST_SCORE),
        tuple(shape for region in regions for shape in shapes_of(region)),
    )


class ByIdentity:
    """A drawing as the key of a cache, without comparing all that is in it."""

    def __init__(self, drawing: Drawing) -> None:
        self.drawing = drawing

    def __hash__(self) -> int:
        return id(self.drawing)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ByIdentity) and other.drawing is self.drawing


@lru_cache(maxsize=8)
def _burnt(key: ByIdentity) -> tuple[np.ndarray, np.ndarray]:
    """Regions that do not overlap, and lines. A board's panels all ask for the same ones."""
    is_scored = has_lines(key.drawing.items)
    items = with_lines(key.drawing.items) if is_scored else key.drawing.items
    paints = [paint for paint in _paints(items, Transform()) if not paint.geometry.is_empty]
    tree = shapely.STRtree([paint.geometry for paint in paints])
    showing: dict[int, shapely.Geometry] = {}
    for index, (ink, geometry, source) in enumerate(paints):
        under = [at for at in sorted(tree.query(geometry).tolist()) if at in showing]
        if ink == "score":
            showing[index] = geometry
            continue
        burnt, bare = (None, geometry) if ink == "bare" else (geometry, None)
        if ink in ("dark", "light"):
            solids = [(paints[at].source, showing[at]) for at in under if paints[at].ink == "solid"]
            if halo := halo_around((source, geometry), solids):
                for at in tree.query(halo).tolist():
                    if at in showing and paints[at].ink == "solid":
                        showing[at] = cleared(showing[at], halo)
            grounds = ("solid",) if ink == "dark" else ("solid", "dark")
            burnt, bare = _contrasted(geometry, [showing[at] for at in under if paints[at].ink in grounds])
        for at in under:
            cover = geometry if paints[at].ink == "score" else bare
            if cover is not None and showing[at].intersects(cover):
                showing[at] = showing[at].difference(cover)
        if burnt is not None:
            showing[index] = burnt
    lines = [geometry for at, geometry in showing.items() if paints[at].ink == "score"]
    fills = joined([geometry for at, geometry in showing.items() if paints[at].ink != "score"])
    # A line that is drawn twice, as between two squares, is scored once.
    once = shapely.line_merge(shapely.union_all(lines, grid_size=1e-4)) if lines else shapely.LineString()
    strokes = fewest_strokes(shapely.get_parts(once)) if is_scored else shapely.get_parts(once)
    return shapely.get_parts(fills.simplify(FLATNESS)), strokes


def _contrasted(
    mark: shapely.Geometry, grounds: list[shapely.Geometry]
) -> tuple[shapely.Geometry | None, shapely.Geometry | None]:
    """The pieces of a mark that are engraved, and those that lie mostly on engraving and are left bare."""
    grounds = [ground for ground in grounds if ground.intersects(mark)]
    if not grounds:
        return mark, None
    pieces = shapely.get_parts(mark)
    covered = (
        shapely.area(shapely.intersection(pieces, shapely.union_all(grounds))) > shapely.area(pieces) / 2
    )
    return shapely.MultiPolygon(list(pieces[~covered])), shapely.MultiPolygon(list(pieces[covered]))


def _paints(items: Iterable[Item], transform: Transform) -> Iterator[_Paint]:
    scale = math.sqrt(abs(transform.a * transform.d - transform.b * transform.c))
    for item in items if scale else ():
        if isinstance(item, Group):
            inner = item.transform.then(transform)
            paints = _paints(item.items, inner)
            if item.clip is not None:
                tolerance = FLATNESS / max(math.hypot(inner.a, inner.b), 1e-9)
                clip = moved(filled_region(item.clip, False, tolerance), inner)
                paints = (paint._replace(geometry=_cut(paint.geometry, clip)) for paint in paints)
            yield from paints
        elif isinstance(item, TextRun):
            if opacity(item.colour):
                yield _mark(item.colour, moved(text_region(item, scale), transform))._replace(source="text")
        elif isinstance(item, Picture):
            yield _picture_paint(item, transform)
        else:
            yield from _figure_paints(without_washes(item), transform, scale)


def _mark(colour: str, region: shapely.Geometry) -> _Paint:
    return _Paint("dark" if is_dark(colour) else "light", region)


def _picture_paint(picture: Picture, transform: Transform) -> _Paint:
    from fabrication.faces.pixels import engraved_regions  # a kit with no picture starts without Pillow

    frame = picture.frame
    place = Transform(frame.width, 0, 0, frame.height, frame.left, frame.bottom).then(transform)
    size = math.hypot(place.a, place.b), math.hypot(place.c, place.d)
    if picture.tint:
        return _mark(picture.tint, moved(engraved_regions(replace(picture, tint=BLACK), size), place))
    return _Paint(
        "solid", moved(engraved_regions(picture, size), place), "dots" if picture.dithered else "picture"
    )


def _figure_paints(figure: Figure, transform: Transform, scale: float) -> Iterator[_Paint]:
    role, edged = figure.role, False
    if figure.fill:
        region = moved(filled_region(figure.path, figure.even_odd, FLATNESS / scale), transform)
        dark = is_dark(figure.fill)
        if role == "mark":
            yield _mark(figure.fill, region)
        elif role == "solid" or (role == "area" and dark and region.area <= LARGEST_DARK_AREA):
            yield _Paint("solid", region)
        else:
            yield _Paint("bare", region)
            edged = role == "outline" or (role == "area" and dark)
    width = figure.stroke_width * scale if figure.stroke else 0.0
    if not figure.stroke and not edged:
        return
    lines = moved(path_lines(figure.path, _CHORD_ERROR / scale, close=not figure.stroke), transform)
    if figure.stroke and role == "bare":
        yield _Paint("bare", lines.buffer(width / 2))
    elif figure.stroke and width > WIDEST_SCORE + 1e-6 and role != "outline":
        yield _Paint(
            "solid" if is_dark(figure.stroke) or role == "solid" else "light", lines.buffer(width / 2)
        )
    else:
        yield _Paint("score", lines)


def _cut(geometry: shapely.Geometry, clip: shapely.Geometry) -> shapely.Geometry:
    pieces = _clipped(shapely.get_parts(geometry), clip)
    return shapely.multipolygons(pieces) if geometry.area and pieces else shapely.MultiLineString(pieces)


def _clipped(parts: np.ndarray, within: shapely.Geometry) -> list[shapely.Geometry]:
    """The pieces inside, less the points and lines that are left where a part only touches."""
    shapely.prepare(within)
    pieces = []
    for part, whole in zip(parts, shapely.covers(within, parts), strict=True):
        cut = [part] if whole else shapely.get_parts(part.intersection(within))
        pieces += [piece for piece in cut if piece.geom_type == part.geom_type and not piece.is_empty]
    return pieces


def _score(line: shapely.LineString) -> Contour:
    points = tuple(map(tuple, shapely.get_coordinates(line).tolist()))
    return fit_arcs(Contour(points[:-1]) if line.is_closed else Contour(points, closed=False))
