"""Walks a DXF's model space and its blocks, and lists what shows."""

import re
from itertools import product
from typing import Any, NamedTuple

from fabrication.drawings.artwork import LiveText, Painted, is_within_reason
from fabrication.drawings.dxf.blocks import copies_of
from fabrication.drawings.dxf.entities import AREAS, LINES, own_plane, path_of_entity
from fabrication.geometry import Transform, transform_path
from fabrication.problems import Problem, Severity, quoted

_TEXTS = ("TEXT", "MTEXT", "ATTRIB")
_ANNOTATIONS = (
    *("DIMENSION", "ARC_DIMENSION", "LARGE_RADIAL_DIMENSION", "LEADER", "MULTILEADER", "MLEADER"),
    *("TOLERANCE", "POINT", "XLINE", "RAY", "ACAD_TABLE"),
)
_UNSEEN = ("ATTDEF", "VIEWPORT")
_BY_BLOCK, _BY_LAYER, _BLACK = 0, 256, 7
_WATERMARK = re.compile(
    r"educational (product|version)|student (edition|version)|(instructional|academic) use", re.I
)
_DASHED = re.compile(r"cent(er|re)|dash|dot|hidden|phantom|divide|border|acad_iso", re.I)


class _Place(NamedTuple):
    """What an entity takes from the block that holds it."""

    transform: Transform
    layer: str = "0"
    colour: str = "#000000"
    linetype: str = ""


class Walker:
    def __init__(self, document: Any, name: str, scale: float) -> None:
        self._document = document
        self._name = name
        self._layers = {str(layer.dxf.name).lower(): layer for layer in document.layers}
        self.paths: list[Painted] = []
        self.texts: list[LiveText] = []
        self.unread: dict[str, Problem] = {}
        for entity in document.modelspace():
            self._visit(entity, _Place(Transform.scale(scale)))

    def _report(self, cause: str, remedy: str, severity: Severity = "error") -> None:
        self.unread.setdefault(cause, Problem(self._name, cause, remedy, severity))

    def _visit(self, entity: Any, around: _Place) -> None:
        from ezdxf import DXFError

        kind = entity.dxftype()
        try:
            if kind in _ANNOTATIONS:
                cause = "Dimensions, leaders, points and construction lines are left out."
                self._report(cause, "Explode any that are meant to be marked on a part.", "warning")
            elif kind in (*LINES, *AREAS, *_TEXTS, "INSERT"):
                self._draw(entity, around)
            elif kind not in _UNSEEN:
                raise ValueError("it is not a flat line, arc or curve")
        except (DXFError, ValueError, ArithmeticError, LookupError, TypeError, AttributeError) as error:
            cause = f"An entity of the kind {quoted(kind)} cannot be read: {str(error).rstrip('.')}."
            self._report(cause, "Export the outlines as a flat drawing of lines and arcs, or delete it.")

    def _draw(self, entity: Any, around: _Place) -> None:
        kind, dxf = entity.dxftype(), entity.dxf
        name = around.layer if dxf.layer == "0" else dxf.layer
        layer = self._layers.get(name.lower())
        if dxf.invisible or (kind == "ATTRIB" and entity.is_invisible):
            return
        # A block on a layer that is off still shows what it has on other layers.
        if layer is not None and (layer.is_frozen() or (layer.is_off() and kind != "INSERT")):
            cause = f"The layer {quoted(name)} is off or frozen, and is left out."
            self._report(cause, "Turn it on if it is meant to be cut.", "warning")
            return
        linetypes = {"BYLAYER": layer.dxf.linetype if layer else "", "BYBLOCK": around.linetype}
        linetype = linetypes.get(dxf.linetype.upper(), dxf.linetype)
        place = _Place(around.transform, name, _colour(entity, layer, around.colour), linetype)
        if kind == "INSERT":
            self._insert(entity, place)
        elif kind in _TEXTS:
            self._write(entity, place)
        elif kind == "HATCH" and not dxf.solid_fill:
            self._report(
                "A pattern hatch is left out.", "Make it a solid one to have it engraved.", "warning"
            )
        elif path := transform_path(path_of_entity(entity), place.transform):
            if not is_within_reason(path):
                raise ValueError("it reaches kilometres from the origin")
            fill, stroke = (place.colour, None) if kind in AREAS else (None, place.colour)
            dashed = kind in LINES and bool(_DASHED.search(linetype))
            self.paths.append(
                Painted(path, self._name, fill, stroke, even_odd=True, layers=(name,), dashed=dashed)
            )

    def _insert(self, insert: Any, place: _Place) -> None:
        dxf = insert.dxf
        block = self._document.blocks.get(dxf.name)
        if block is None or block.block.is_xref:
            cause = f"The block {quoted(dxf.name)} is not in this file, and no other file is opened."
            self._report(cause, "Bind the reference, or delete it.")
            return
        x, y, _ = block.block.dxf.base_point
        sized = Transform.move(-x, -y).then(Transform.scale(dxf.xscale, dxf.yscale))
        set_down = Transform.turn(dxf.rotation).then(Transform.move(dxf.insert.x, dxf.insert.y))
        outer = set_down.then(own_plane(insert)).then(place.transform)
        for column, row in product(*map(range, copies_of(insert))):
            step = Transform.move(column * dxf.column_spacing, row * dxf.row_spacing)
            for entity in block:
                self._visit(entity, place._replace(transform=sized.then(step).then(outer)))
        for attribute in insert.attribs:
            self._visit(attribute, place)

    def _write(self, entity: Any, place: _Place) -> None:
        words = " ".join(entity.plain_text().split())
        if _WATERMARK.search(words):
            self._report(f"The notice {quoted(words)} is left out.", "It needs no action.", "warning")
        elif words:
            at = place.transform.apply((entity.dxf.insert.x, entity.dxf.insert.y))
            self.texts.append(LiveText(words, self._name, at, place.colour, (place.layer,)))


def _colour(entity: Any, layer: Any, of_block: str) -> str:
    from ezdxf.colors import aci2rgb

    rgb, number = entity.rgb, entity.dxf.color
    if rgb is None and number == _BY_BLOCK:
        return of_block
    if rgb is None and number == _BY_LAYER:
        rgb, number = (layer.rgb, layer.color) if layer else (None, _BLACK)
    levels = tuple(rgb or (aci2rgb(number) if _BY_BLOCK < number < _BY_LAYER else (0, 0, 0)))
    # CAD draws on black, so its white is the ordinary ink.
    return "#000000" if levels == (255, 255, 255) else f"#{bytes(levels).hex().upper()}"
