"""Redraws artwork in lines, which a laser scores in a fraction of the time that it takes to engrave.

It gives a drawing of thin strokes and bare covers, which is then burnt like any other. docs/budget.md has
the rules.
"""

import math
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import shapely

from fabrication.faces.colours import BLACK, is_dark, opacity
from fabrication.faces.drawing import Figure, Group, Item, Picture, TextRun
from fabrication.faces.fonts import open_font, symbol_files
from fabrication.faces.icons import is_black_suit
from fabrication.faces.ink_rules import LARGEST_DARK_AREA, WIDEST_SCORE, without_washes
from fabrication.faces.regions import filled_region, glyph_region, moved, path_lines, region_path
from fabrication.faces.scoring.letters import letter_lines
from fabrication.faces.scoring.pen import FINENESS, Pen
from fabrication.faces.text.runs import glyph_places
from fabrication.geometry import Transform, transform_path, valid

SMALLEST_OUTLINED = 6.0  # mm, the height of a capital; in smaller letters the two sides of a stem would merge
WIDEST_SINGLE_LINE = 2.0  # mm; a wider stroke is drawn by its two edges

_BLACK_SIGNS = "♠♣●■◆★▲▼◀▶♚♛♜♝♞♟"  # each has a white twin that means something else
_GRAIN = 0.12  # mm; gaps of twice this in a traced picture are closed, or its grain would be a scribble
_PAGE_EDGE = 0.01  # mm
_HALO = 0.9  # mm around words that hatching keeps clear; icons get half


def has_lines(items: Iterable[Item]) -> bool:
    """Whether any of them is to be drawn in lines."""
    return any(isinstance(item, Group) and (item.in_lines or has_lines(item.items)) for item in items)


def with_lines(items: Iterable[Item], transform: Transform | None = None) -> Iterator[Item]:
    """The items on the face, with each group that is `in_lines` redrawn."""
    transform = transform or Transform()
    for item in items:
        if isinstance(item, Group) and item.in_lines:
            yield from _redrawn(item, transform, Pen(), is_art=False)
        elif isinstance(item, Group) and has_lines(item.items):
            inner = item.transform.then(transform)
            yield Group(
                tuple(with_lines(item.items, inner)), clip=item.clip and transform_path(item.clip, inner)
            )
        else:
            yield Group((item,), transform)


def _redrawn(item: Item, transform: Transform, pen: Pen, *, is_art: bool) -> Iterator[Item]:
    """Icons and pictures are art: their dark areas are only their way of drawing, and get no hatching."""
    scale = math.sqrt(abs(transform.a * transform.d - transform.b * transform.c))
    if not scale:
        return
    if isinstance(item, Group):
        inner = item.transform.then(transform)
        is_art = is_art or _is_scaled(item)
        members = item.items if is_art else _with_dark_pips(item.items)
        clip = item.clip and transform_path(item.clip, inner)
        if clip and (is_art or all(map(_is_scaled, item.items))):
            # A picture's dark shapes keep an outline where its page ends.
            page = valid(filled_region(clip, False, FINENESS))
            pen, clip = pen.within(page), region_path(page.buffer(_PAGE_EDGE, join_style="mitre"))
        yield Group(
            tuple(each for member in members for each in _redrawn(member, inner, pen, is_art=is_art)),
            clip=clip,
        )
    elif isinstance(item, TextRun):
        yield from _text(item, transform, scale, pen) if opacity(item.colour) else ()
    elif isinstance(item, Picture):
        yield from pen.shape(_traced(item, transform), is_hatched=False)
    else:
        yield from _figure(without_washes(item), transform, scale, pen, is_art=is_art)


def _is_scaled(item: Item) -> bool:
    """Icons and pictures are scaled into place. Other groups only turn or move what they hold."""
    return isinstance(item, Group) and not math.isclose(math.hypot(item.transform.a, item.transform.b), 1)


def _with_dark_pips(items: Sequence[Item]) -> list[Item]:
    """Light pips would be lost in the hatching of a dark die, so its pips are hatched in its place."""
    swapped = list(items)
    for index, (body, pips) in enumerate(pairwise(items)):
        if not (isinstance(body, Figure) and isinstance(pips, Figure) and pips.fill):
            continue
        if body.role == "solid" and pips.role == "mark" and not is_dark(pips.fill):
            swapped[index : index + 2] = replace(body, role="outline"), replace(pips, fill=BLACK)
    return swapped


def _text(run: TextRun, transform: Transform, scale: float, pen: Pen) -> Iterator[Item]:
    font, lines, shapes = open_font(run.font), [], []
    is_large = run.size * scale * font.cap_height >= SMALLEST_OUTLINED
    for character, x in glyph_places(run, font):
        place = Transform(run.size, 0, 0, run.size, x, run.y).then(transform)
        is_sign = unicodedata.category(character) == "So" or run.font == symbol_files()[0]
        if is_large or is_sign or character in _BLACK_SIGNS:
            region = moved(glyph_region(font, character, run.size * scale), place)
            shapes.append((region, character in _BLACK_SIGNS))
        else:
            lines.append(moved(letter_lines(font, character), place))
    ink = shapely.GeometryCollection([*lines, *(region for region, _ in shapes)])
    yield from pen.halo(shapely.oriented_envelope(ink), _HALO)
    for region, is_black in shapes:
        yield from pen.shape(region, is_hatched=is_black)
    yield from pen.lines(lines)


def _traced(picture: Picture, transform: Transform) -> shapely.Geometry:
    from fabrication.faces.pixels import engraved_regions  # a kit with no picture starts without Pillow

    frame = picture.frame
    place = Transform(frame.width, 0, 0, frame.height, frame.left, frame.bottom).then(transform)
    size = math.hypot(place.a, place.b), math.hypot(place.c, place.d)
    plain = replace(picture, dithered=False, tint=picture.tint and BLACK)
    region = valid(moved(engraved_regions(plain, size), place))
    return valid(region.buffer(_GRAIN, quad_segs=3)).buffer(-_GRAIN, quad_segs=3)


def _figure(figure: Figure, transform: Transform, scale: float, pen: Pen, *, is_art: bool) -> Iterator[Item]:
    width = figure.stroke_width * scale if figure.stroke else 0.0
    line = moved(path_lines(figure.path, FINENESS / scale), transform)
    if figure.fill:
        region = valid(moved(filled_region(figure.path, figure.even_odd, FINENESS / scale), transform))
        is_small_and_dark = is_dark(figure.fill) and region.area <= LARGEST_DARK_AREA
        if figure.role in ("mark", "solid") or (figure.role == "area" and is_small_and_dark):
            is_black = figure.role == "solid" or is_dark(figure.fill)
            if width:
                region = region.union(valid(line.buffer(width / 2)))
            if figure.role == "mark":
                yield from pen.halo(region, _HALO / 2)
            yield from pen.shape(region, is_hatched=is_black_suit(figure.path) if is_art else is_black)
            return
        is_edged = bool(figure.stroke) or figure.role == "outline" or is_dark(figure.fill)
        yield Group((replace(figure, stroke=None) if width > WIDEST_SCORE else figure,), transform)
        yield from pen.bare(region, is_edged=is_edged and figure.role != "bare")
    elif width and width <= WIDEST_SCORE and figure.role != "bare":
        yield Group((figure,), transform)
    if width and figure.role == "bare":
        yield from pen.bare_line(line, width)
    elif width > WIDEST_SINGLE_LINE and figure.role != "outline":
        yield from pen.shape(valid(line.buffer(width / 2)), is_hatched=False)
    elif width > WIDEST_SCORE:
        yield from pen.lines([line])
