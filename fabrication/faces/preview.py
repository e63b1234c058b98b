"""A drawing as an SVG that needs no font and no other file."""

from base64 import b64encode
from dataclasses import dataclass, field
from hashlib import sha1
from io import BytesIO
from pathlib import Path as FilePath

from fabrication.faces.drawing import Drawing, Figure, Group, Item, Picture, TextRun
from fabrication.faces.fonts import open_font
from fabrication.faces.text.runs import glyph_places
from fabrication.geometry import Path, Shape, Transform, path_of, transform_path

_GLYPH_UNITS = 1000
_LONGEST_SIDE = 1200  # pixels of a picture; more than a screen shows of a card


def svg_of(drawing: Drawing, *, shape: Shape | None = None) -> str:
    """At true size, and cut to the shape if there is one. Several can stand in one web page."""
    writer = _Writer()
    body = "".join(map(writer.item, drawing.items))
    if shape:
        outline = path_of(*(each.wound(anticlockwise=each is shape.outline) for each in shape.contours))
        body = writer.clipped(f'<path d="{_data(outline)}" fill="#FFFFFF"/>{body}', outline)
    width, height = _number(drawing.width), _number(drawing.height)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
        f'viewBox="0 0 {width} {height}"><defs>{"".join(writer.definitions.values())}</defs>'
        f'<g transform="matrix(1 0 0 -1 0 {height})" stroke-linecap="round" stroke-linejoin="round">'
        f"{body}</g></svg>"
    )


@dataclass
class _Writer:
    definitions: dict[str, str] = field(default_factory=dict)
    known: dict[tuple[FilePath, str], str] = field(default_factory=dict)

    def item(self, item: Item) -> str:
        if isinstance(item, Figure):
            stroke = f' stroke="{item.stroke}" stroke-width="{item.stroke_width:.4g}"' if item.stroke else ""
            rule = ' fill-rule="evenodd"' if item.even_odd else ""
            return f'<path d="{_data(item.path)}" fill="{item.fill or "none"}"{stroke}{rule}/>'
        if isinstance(item, TextRun):
            return self._text(item)
        if isinstance(item, Picture):
            return self._picture(item)
        return self._group(item)

    def clipped(self, body: str, clip: Path) -> str:
        name = self._define("clipPath", f'><path d="{_data(clip)}"/></clipPath>')
        return f'<g clip-path="url(#{name})">{body}</g>'

    def _group(self, group: Group) -> str:
        body = "".join(map(self.item, group.items))
        body = body if group.clip is None else self.clipped(body, group.clip)
        return body if group.transform == Transform() else f"<g {_matrix(group.transform)}>{body}</g>"

    def _text(self, run: TextRun) -> str:
        font, scale, glyphs = open_font(run.font), run.size / _GLYPH_UNITS, []
        for character, x in glyph_places(run, font):
            if (run.font, character) not in self.known:
                outline = transform_path(font.outline(character), Transform.scale(_GLYPH_UNITS))
                self.known[run.font, character] = self._define("path", f' d="{_data(outline, 0)}"/>')
            glyphs.append(f'<use href="#{self.known[run.font, character]}" x="{(x - run.x) / scale:.0f}"/>')
        place = _matrix(Transform(scale, 0, 0, scale, run.x, run.y))
        return f'<g {place} fill="{run.colour}">{"".join(glyphs)}</g>'

    def _picture(self, picture: Picture) -> str:
        if (picture.file, "") not in self.known:
            rest = f' width="1" height="1" preserveAspectRatio="none" href="{_embedded(picture.file)}"/>'
            self.known[picture.file, ""] = self._define("image", rest)
        frame = picture.frame
        place = Transform(frame.width, 0, 0, -frame.height, frame.left, frame.top)
        return f'<use href="#{self.known[picture.file, ""]}" {_matrix(place)}/>'

    def _define(self, tag: str, rest: str) -> str:
        """Ids follow content, so that two drawings in one page cannot mean different things by one."""
        name = "f" + sha1(rest.encode(), usedforsecurity=False).hexdigest()[:10]
        self.definitions[name] = f'<{tag} id="{name}"{rest}'
        return name


def _embedded(file: FilePath) -> str:
    from fabrication.faces.pixels import open_picture

    image, written = open_picture(file, _LONGEST_SIDE), BytesIO()
    kind = "png" if file.suffix.lower() == ".png" else "jpeg"
    (image if kind == "png" else image.convert("RGB")).save(written, kind)
    return f"data:image/{kind};base64,{b64encode(written.getvalue()).decode()}"


def _matrix(transform: Transform) -> str:
    return f'transform="matrix({" ".join(f"{number:.7g}" for number in transform)})"'


def _data(path: Path, places: int = 3) -> str:
    return "".join(
        verb + " ".join(f"{round(x, places):.7g} {round(y, places):.7g}" for x, y in points)
        for verb, points in path
    )


def _number(value: float) -> str:
    return f"{round(value, 3):.7g}"
