"""A drawing as an SVG that needs no font and no other file."""

import math
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import sha1
from io import BytesIO
from pathlib import Path as FilePath

from fabrication.faces.colours import opacity
from fabrication.faces.drawing import Drawing, Figure, Gradient, Group, Item, Picture, TextRun
from fabrication.faces.fonts import open_font
from fabrication.faces.gradients import stops_of
from fabrication.faces.sizes import Use, picture_uses, unplaced
from fabrication.faces.text.runs import glyph_places
from fabrication.geometry import Path, Shape, Transform, path_of, transform_path

_GLYPH_UNITS = 1000
_SCREEN_DPI = 180  # a card that is opened large is about this many pixels to its inch
_PIXELS_IN_ALL = 16_000_000  # of the pictures that are written together; about 5 MB of photographs
_JPEG_QUALITY = 65
_MOST_PIXELS = 2_000_000  # of one picture; a screenful
_REMEMBERED_PATHS = 4096
_SMALL_PNG = 20_000  # bytes; a larger one is worth making lossy


def svg_of(drawing: Drawing, *, shape: Shape | None = None) -> str:
    """At true size, and cut to the shape if there is one. Several can stand in one web page."""
    (svg,), definitions = svgs_of([(drawing, shape)])
    return svg.replace("<defs/>", f"<defs>{''.join(definitions.values())}</defs>", 1)


def svgs_of(drawings: Sequence[tuple[Drawing, Shape | None]]) -> tuple[list[str], dict[str, str]]:
    """As `svg_of`, but each has an empty `<defs/>`, and the glyphs and pictures come apart, by id.

    The more pictures there are, the coarser each one is.
    """
    uses = picture_uses([drawing for drawing, _ in drawings])
    square_inches = sum(use.area for use in uses.values()) / 25.4**2
    dpi = min(_SCREEN_DPI, math.sqrt(_PIXELS_IN_ALL / square_inches)) if square_inches else _SCREEN_DPI
    writer = _Writer(uses, dpi)
    return [writer.document(drawing, shape) for drawing, shape in drawings], writer.definitions


@dataclass
class _Writer:
    uses: dict[Picture, Use]
    dpi: float
    pictures: dict[Picture, str] = field(default_factory=dict)
    definitions: dict[str, str] = field(default_factory=dict)
    glyphs: dict[tuple[FilePath, str], str] = field(default_factory=dict)

    def document(self, drawing: Drawing, shape: Shape | None) -> str:
        body = "".join(map(self.item, drawing.items))
        if shape:
            outline = path_of(*(each.wound(anticlockwise=each is shape.outline) for each in shape.contours))
            body = self.clipped(f'<path d="{_data(outline)}" fill="#FFFFFF"/>{body}', outline)
        width, height = _number(drawing.width), _number(drawing.height)
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
            f'viewBox="0 0 {width} {height}"><defs/>'
            f'<g transform="matrix(1 0 0 -1 0 {height})" stroke-linecap="round" stroke-linejoin="round">'
            f"{body}</g></svg>"
        )

    def item(self, item: Item) -> str:
        if isinstance(item, Figure):
            return self._figure(item)
        if isinstance(item, TextRun):
            return self._text(item)
        if isinstance(item, Picture):
            return self._picture(item)
        return self._group(item)

    def clipped(self, body: str, clip: Path) -> str:
        name = self._define("clipPath", f'><path d="{_data(clip)}"/></clipPath>')
        return f'<g clip-path="url(#{name})">{body}</g>'

    def _figure(self, figure: Figure) -> str:
        fill = (
            f'fill="url(#{self._gradient(figure.gradient)})"'
            if figure.gradient
            else _paint("fill", figure.fill)
        )
        stroke = f' {_paint("stroke", figure.stroke)} stroke-width="{figure.stroke_width:.4g}"'
        rule = ' fill-rule="evenodd"' if figure.even_odd else ""
        return f'<path d="{_data(figure.path)}" {fill}{stroke if figure.stroke else ""}{rule}/>'

    def _gradient(self, gradient: Gradient) -> str:
        tag, span = (
            ("radialGradient", 'cx="0" cy="0" r="1"') if gradient.radial else ("linearGradient", 'x2="1"')
        )
        stops = "".join(
            f'<stop offset="{at:.4g}" stop-color="{colour[:7]}" stop-opacity="{opacity(colour):.3g}"/>'
            for at, colour in stops_of(gradient.colours)
        )
        place = _matrix(gradient.place, "gradientTransform")
        return self._define(tag, f' gradientUnits="userSpaceOnUse" {span} {place}>{stops}</{tag}>')

    def _group(self, group: Group) -> str:
        body = "".join(map(self.item, group.items))
        body = body if group.clip is None else self.clipped(body, group.clip)
        return body if group.transform == Transform() else f"<g {_matrix(group.transform)}>{body}</g>"

    def _text(self, run: TextRun) -> str:
        font, scale, glyphs = open_font(run.font), run.size / _GLYPH_UNITS, []
        for character, x in glyph_places(run, font):
            if (run.font, character) not in self.glyphs:
                data = _glyph_data(font.outline(character))
                self.glyphs[run.font, character] = self._define("path", f' d="{data}"/>')
            glyphs.append(f'<use href="#{self.glyphs[run.font, character]}" x="{(x - run.x) / scale:.0f}"/>')
        place = _matrix(Transform(scale, 0, 0, scale, run.x, run.y))
        return f"<g {place} {_paint('fill', run.colour)}>{''.join(glyphs)}</g>"

    def _picture(self, picture: Picture) -> str:
        key = unplaced(picture)
        if key not in self.uses:
            return ""
        if key not in self.pictures:
            self.pictures[key] = self._define("image", _embedded(key, self.uses[key], self.dpi))
        frame = picture.frame
        place = Transform(frame.width, 0, 0, -frame.height, frame.left, frame.top)
        return f'<use href="#{self.pictures[key]}" {_matrix(place)}/>'

    def _define(self, tag: str, rest: str) -> str:
        """Ids follow content, so that two drawings in one page cannot mean different things by one."""
        name = "f" + sha1(rest.encode(), usedforsecurity=False).hexdigest()[:10]
        self.definitions[name] = f'<{tag} id="{name}"{rest}'
        return name


def _embedded(picture: Picture, use: Use, dpi: float) -> str:
    """The rest of an `image` element, in the picture's unit square with y down."""
    from fabrication.faces.pixels import cropped, is_opaque, pixel_counts, pixels_of  # Pillow is slow to load

    image, window = cropped(pixels_of(picture, pixel_counts(use.size, dpi, _MOST_PIXELS)), use.window)
    image.save(written := BytesIO(), kind := "png", compress_level=1)
    if written.tell() > _SMALL_PNG:
        kind, image = ("jpeg", image.convert("RGB")) if is_opaque(image) else ("png", image.quantize())
        image.save(written := BytesIO(), kind, quality=_JPEG_QUALITY)
    place = _matrix(Transform(window.width, 0, 0, window.height, window.left, 1 - window.top))
    address = f"data:image/{kind};base64,{b64encode(written.getvalue()).decode()}"
    return f' width="1" height="1" {place} preserveAspectRatio="none" href="{address}"/>'


def _paint(name: str, colour: str | None) -> str:
    if colour and opacity(colour) < 1:
        return f'{name}="{colour[:7]}" {name}-opacity="{opacity(colour):.3g}"'
    return f'{name}="{colour or "none"}"'


def _matrix(transform: Transform, name: str = "transform") -> str:
    return f'{name}="matrix({" ".join(f"{number:.7g}" for number in transform)})"'


@lru_cache(maxsize=_REMEMBERED_PATHS)
def _glyph_data(outline: Path) -> str:
    return _data(transform_path(outline, Transform.scale(_GLYPH_UNITS)), 0)


@lru_cache(maxsize=_REMEMBERED_PATHS)
def _data(path: Path, places: int = 3) -> str:
    """Faces share most of their paths. Adding 0 turns -0 into 0, so that equal paths have one text."""
    return "".join(
        verb + " ".join(f"{round(x, places) + 0:.7g} {round(y, places) + 0:.7g}" for x, y in points)
        for verb, points in path
    )


def _number(value: float) -> str:
    return f"{round(value, 3):.7g}"
