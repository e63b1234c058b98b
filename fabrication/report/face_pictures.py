"""The faces of a deck and the pages of a document, as pictures inside the web page."""

from __future__ import annotations

import json
import zlib
from base64 import b64encode
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from fabrication.geometry import Contour, Shape, rectangle, shapes_of
from fabrication.report.remembered import remembered
from fabrication.report.sheet_picture import path_data, wooden
from fabrication.report.wording import with_count

if TYPE_CHECKING:
    from fabrication.components.component import Document
    from fabrication.faces.deck import Deck, Face
    from fabrication.faces.drawing import Drawing
    from fabrication.parts.part import Part

_PIXELS_A_MM = 2.4
_WIDTHS = (84, 520)  # pixels, of the widest face of a deck
_PAGE_WIDTH = 168  # pixels


@dataclass(frozen=True)
class Shown:
    """`key` is its own in its gallery, and stays as others come and go. The size is in pixels."""

    key: str
    caption: str
    width: int
    height: int


@dataclass(frozen=True)
class Gallery:
    """`packed` has an SVG for each that is `shown`, for `page/pictures.js` to unpack.

    They share their glyphs and pictures, and are compressed, so that thousands make a small page.
    """

    shown: tuple[Shown, ...]
    packed: str


@remembered
def deck_gallery(deck: Deck, parts: Sequence[Part] = ()) -> Gallery:
    """Every front, and each different back. All are at one scale, so that a small piece looks small.

    `parts` are those that are cut for the deck.
    """
    from fabrication.faces.backs import seen_from_behind
    from fabrication.faces.preview import svgs_of

    sharing: dict[int, list[Face]] = {}
    for face in deck.faces:
        if face.back:
            sharing.setdefault(id(face.back), []).append(face)
    backs = [faces[0] for faces in sharing.values()]
    definitions: dict[str, str] = {}
    if deck.make == "print":
        drawings = [(face.front, face.shape) for face in deck.faces]
        drawings += [(face.back, seen_from_behind(face.shape)) for face in backs if face.back]
        svgs, definitions = svgs_of(drawings)
    else:
        holes = _holes_through_layers(deck, parts)
        svgs = [front_svg(deck, face, holes[face]) for face in deck.faces]
        svgs += [_wooden_back(face, holes[face]) for face in backs]
    names = [(face.row.name, with_count(face.row.name, face.row.quantity)) for face in deck.faces]
    names += [("back", _back_caption(faces, len(backs))) for faces in sharing.values()]
    scale = min(max(deck.size[0] * _PIXELS_A_MM, _WIDTHS[0]), _WIDTHS[1]) / (deck.size[0] or 1.0)
    seen: Counter[str] = Counter()
    shown = []
    for (name, caption), face in zip(names, (*deck.faces, *backs), strict=True):
        seen[name] += 1
        width, height = (max(1, round(scale * side)) for side in face.size)
        shown.append(Shown(f"{name}-{seen[name]}", caption, width, height))
    return Gallery(tuple(shown), _packed(svgs, definitions))


@remembered
def document_gallery(document: Document) -> Gallery:
    from fabrication.faces.preview import svgs_of

    shown = (
        Shown(str(number), f"Page {number}", _PAGE_WIDTH, round(_PAGE_WIDTH * page.height / page.width))
        for number, page in enumerate(document.pages, 1)
    )
    on_paper = [(page, Shape(rectangle(page.width, page.height))) for page in document.pages]
    return Gallery(tuple(shown), _packed(*svgs_of(on_paper)))


def address_of(drawing: Drawing) -> str:
    """As an image, a drawing can run no script and shares no ids with the page."""
    from fabrication.faces.preview import svg_of

    return "data:image/svg+xml;base64," + b64encode(svg_of(drawing).encode()).decode()


def front_svg(deck: Deck, face: Face, holes: Sequence[Contour] = ()) -> str:
    """In colour if it is printed, and as it is burnt if it is wooden, with the `holes` for any pins."""
    from fabrication.components.wooden import engraving
    from fabrication.faces.cuts.outlines import cut_out
    from fabrication.faces.preview import svg_of

    if deck.make == "print":
        return svg_of(face.front, shape=face.shape)
    shape = cut_out(face.shape, face.cuts)
    return _upright(wooden(_drilled(shape, holes), engraving(face)) + _recesses(shape, face), *face.size)


def _holes_through_layers(deck: Deck, parts: Sequence[Part]) -> dict[Face, list[Contour]]:
    """Those in the bottom layer of each face's first copy. No layout has the ones for pins."""
    from fabrication.components.wooden import numbered

    by_copy: dict[str, list[Contour]] = defaultdict(list)
    for part in parts:
        if part.glued and part.shape is part.glued[0].shape:
            by_copy[part.id.rpartition("/")[0]] += part.shape.holes
    key = deck.component
    return {face: by_copy[f"{key}/{copies[0]}"] or by_copy[key] for face, _, copies in numbered(deck)}


def _drilled(shape: Shape, holes: Sequence[Contour]) -> Shape:
    new = tuple(hole for hole in holes if shape.polygon.contains(Shape(hole).polygon.representative_point()))
    return replace(shape, holes=shape.holes + new) if new else shape


def _wooden_back(face: Face, holes: Sequence[Contour]) -> str:
    from fabrication.components.wooden import back_of
    from fabrication.faces.backs import turning_over
    from fabrication.faces.cuts.outlines import cut_out

    shape, over = cut_out(face.shape, face.cuts), turning_over(face.shape)
    wood = _drilled(shape, holes).transformed(over)
    return _upright(wooden(wood, back_of(face, shape, over)()), *face.size)


def _upright(paths: str, width: float, height: float) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 {-height:g} {width:g} {height:g}">'
        f'<g transform="scale(1 -1)">{paths}</g></svg>'
    )


def _recesses(shape: Shape, face: Face) -> str:
    from fabrication.faces.cuts.outlines import opening

    sunken = opening([cut for cut in face.cuts if cut.depth != "through"], layers=2) & shape.polygon
    contours = [contour for region in shapes_of(sunken) for contour in region.contours]
    look = 'fill="#4A2E16" fill-opacity=".15" fill-rule="evenodd" stroke="#4A2E16" stroke-width=".4"'
    return f'<path {look} d="{path_data(contours)}"/>' if contours else ""


def _back_caption(faces: Sequence[Face], backs: int) -> str:
    if backs == 1:
        return "Back"
    others = f" and {len(faces) - 1} more" if len(faces) > 1 else ""
    return f"Back of {faces[0].row.name}{others}"


def _packed(svgs: Sequence[str], definitions: Mapping[str, str]) -> str:
    text = json.dumps({"pictures": svgs, "definitions": definitions})
    return b64encode(zlib.compress(text.encode(), 4)).decode()
