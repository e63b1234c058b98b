"""Sinks letters into level faces of a solid.

The faces are put together edge to edge. A boolean cut gives the same solid in five times the time.
"""

from collections.abc import Sequence
from typing import Any

import cadquery as cq
from OCP.BRep import BRep_Builder
from OCP.BRepBuilderAPI import BRepBuilderAPI_MakeFace, BRepBuilderAPI_MakePolygon
from OCP.BRepPrimAPI import BRepPrimAPI_MakePrism
from OCP.gp import gp_Dir, gp_Pln, gp_Pnt, gp_Vec
from OCP.TopoDS import TopoDS_Shell, TopoDS_Solid

from fabrication.geometry import Contour, Point, Shape

_LEVEL = 1e-4  # mm


def with_letters(body: cq.Shape, labels: Sequence[tuple[float, Sequence[Shape]]], depth: float) -> cq.Shape:
    """Each label is the height of a face that looks up, and letters that lie well within that face."""
    faces = body.Faces()
    kept = [face.wrapped for face in faces]
    for z, letters in labels:
        if not letters:
            continue
        at = next(at for at, face in enumerate(faces) if _is_under(face, letters[0].bounds.centre, z))
        holes = []
        for letter in letters:
            outline = _wire(letter.outline.wound(anticlockwise=True), z)
            counters = [_wire(hole.wound(anticlockwise=False), z) for hole in letter.holes]
            mouth = _level_face(z, outline, counters)
            prism = cq.Shape.cast(BRepPrimAPI_MakePrism(mouth, gp_Vec(0, 0, -depth)).Shape())
            kept += [face.wrapped.Reversed() for face in prism.Faces() if not face.wrapped.IsSame(mouth)]
            kept += [_level_face(z, _reversed(counter), []) for counter in counters]
            holes.append(_reversed(outline))
        kept[at] = _holed(faces[at], holes)
    builder, shell, solid = BRep_Builder(), TopoDS_Shell(), TopoDS_Solid()
    builder.MakeShell(shell)
    for face in kept:
        builder.Add(shell, face)
    shell.Closed(True)
    builder.MakeSolid(solid)
    builder.Add(solid, shell)
    return cq.Solid(solid)


def _is_under(face: cq.Face, point: Point, z: float) -> bool:
    box = face.BoundingBox()
    is_level = abs(box.zmin - z) < _LEVEL and abs(box.zmax - z) < _LEVEL
    return bool(is_level and box.xmin < point[0] < box.xmax and box.ymin < point[1] < box.ymax)


def _wire(contour: Contour, z: float) -> Any:
    wire = BRepBuilderAPI_MakePolygon()
    for x, y in contour.points:
        wire.Add(gp_Pnt(x, y, z))
    wire.Close()
    return wire.Wire()


def _reversed(wire: Any) -> Any:
    return cq.Wire(wire.Reversed()).wrapped


def _level_face(z: float, outline: Any, holes: Sequence[Any]) -> Any:
    face = BRepBuilderAPI_MakeFace(gp_Pln(gp_Pnt(0, 0, z), gp_Dir(0, 0, 1)), outline, False)
    for hole in holes:
        face.Add(hole)
    return face.Face()


def _holed(face: cq.Face, holes: Sequence[Any]) -> Any:
    builder, holed = BRep_Builder(), face.wrapped.EmptyCopied()
    for wire in [*(wire.wrapped for wire in face.Wires()), *holes]:
        builder.Add(holed, wire)
    return holed
