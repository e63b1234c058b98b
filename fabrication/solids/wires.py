"""A flat contour as a wire in space."""

from collections.abc import Callable

import cadquery as cq
from OCP.BRepBuilderAPI import BRepBuilderAPI_MakeWire

from fabrication.geometry import Arc, Contour, Point


def wire_of(contour: Contour, in_space: Callable[[Point], tuple[float, float, float]]) -> cq.Wire:
    # Edges that are added all at once are joined in the order of their addresses, which varies the files.
    wire = BRepBuilderAPI_MakeWire()
    for start, end, bulge in contour.edges():
        if bulge:
            arc = Arc.between(start, end, bulge)
            middle = arc.at(arc.start + arc.sweep / 2)
            edge = cq.Edge.makeThreePointArc(in_space(start), in_space(middle), in_space(end))
        else:
            edge = cq.Edge.makeLine(in_space(start), in_space(end))
        wire.Add(edge.wrapped)
    return cq.Wire(wire.Wire())
