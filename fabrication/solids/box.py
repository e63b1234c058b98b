"""The assembled box as STEP: each part's own outline, extruded and put in its pose."""

import re
from io import BytesIO
from itertools import count

import cadquery as cq
from cadquery.occ_impl.assembly import toCAF
from OCP.Interface import Interface_Static
from OCP.STEPCAFControl import STEPCAFControl_Writer

from fabrication.geometry import Arc, Contour
from fabrication.parts.box.box import Box, Member
from fabrication.solids.step import steady

# Open CASCADE numbers these across all the files that one process writes.
_OCCURRENCE = re.compile(rb"(NEXT_ASSEMBLY_USAGE_OCCURRENCE\(\s*')[0-9]+")


def box_step(box: Box) -> bytes:
    """One named solid for each part, at its nominal size, with the origin at the inside front left corner."""
    assembly = cq.Assembly(name="box")
    for member in box.members:
        assembly.add(_solid(member, box.thickness), name=member.part.id.rpartition("/")[2])
    _, document = toCAF(assembly, True)
    writer, written, numbers = STEPCAFControl_Writer(), BytesIO(), count(1)
    Interface_Static.SetCVal_s("write.step.unit", "MM")
    Interface_Static.SetIVal_s("write.surfacecurve.mode", 0)
    writer.Transfer(document)
    writer.WriteStream(written)
    return steady(
        _OCCURRENCE.sub(lambda match: b"%b%d" % (match[1], next(numbers)), written.getvalue()), "box"
    )


def _solid(member: Member, thickness: float) -> cq.Solid:
    outline, *holes = (_wire(member, contour) for contour in member.part.shape.contours)
    return cq.Solid.extrudeLinear(outline, holes, cq.Vector(member.pose.rotation[2]) * thickness)


def _wire(member: Member, contour: Contour) -> cq.Wire:
    edges = []
    for start, end, bulge in contour.edges():
        first, last = member.pose.apply(*start), member.pose.apply(*end)
        if bulge:
            arc = Arc.between(start, end, bulge)
            middle = member.pose.apply(*arc.at(arc.start + arc.sweep / 2))
            edges.append(cq.Edge.makeThreePointArc(first, middle, last))
        else:
            edges.append(cq.Edge.makeLine(first, last))
    return cq.Wire.assembleEdges(edges)
