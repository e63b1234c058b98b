"""A tray or a spacer as a solid."""

from collections.abc import Iterator

import cadquery as cq

from fabrication.geometry import Contour, Transform, polygon, rectangle
from fabrication.solids.lettering import with_letters
from fabrication.solids.wires import wire_of
from fabrication.stowage.labels import letters_of
from fabrication.stowage.place import Block, Size
from fabrication.stowage.spacer import Spacer
from fabrication.stowage.tray import LABEL_DEPTH, Foot, Label, Pocket, Tray, notch_outline

_THROUGH = 1.0  # mm by which a tool overshoots, so that it leaves no skin


def tray_solid(tray: Tray) -> cq.Shape:
    """Standing on its base, with the front left of its bounds at the origin.

    A spare pocket has no contents to name, so its label is the tray's own, and goes on the outside.
    """
    width, depth, height = tray.size
    home = Transform.move(-tray.block.x, -tray.block.y)
    body = _upright(rectangle(width, depth, tray.corner), 0.0, height)
    if tray.foot:
        body = body.intersect(_tapered(tray.size, tray.foot))
    tools = [tool for pocket in tray.pockets for tool in _tools(pocket, tray.block)]
    for pocket in tray.pockets:
        if notch := tray.notch(pocket):
            outline = notch_outline(notch, _THROUGH, pocket.opens_back).transformed(home)
            tools.append(_upright(outline, -_THROUGH, height + 3 * _THROUGH))
    if tray.recess:
        inner = rectangle(width - 2 * tray.wall, depth - 2 * tray.wall)
        inner = inner.transformed(Transform.move(tray.wall, tray.wall))
        tools.append(_upright(inner, height - tray.recess, height + 2 * _THROUGH))
    # Merging coplanar faces afterwards would order them by their addresses, and so vary the files' bytes.
    body = body.cut(*tools)
    labels = [
        (pocket.space.z - tray.block.z, [letter.transformed(home) for letter in letters_of(pocket.label)])
        for pocket in tray.pockets
        if pocket.label and pocket.kind != "spare"
    ]
    body = with_letters(body, labels, LABEL_DEPTH)
    for pocket in tray.pockets:
        if pocket.label and pocket.kind == "spare":
            body = _named_beneath(body, pocket.label, home)
    return body


def _named_beneath(body: cq.Shape, label: Label, home: Transform) -> cq.Shape:
    """For a lid, which is printed upside down. The third layer bridges the strokes, with no supports."""
    x, y = home.apply(label.centre)
    half_turn = (x, y, 0.0), (x, y + 1, 0.0), 180
    letters = [letter.transformed(home) for letter in letters_of(label)]
    return with_letters(body.rotate(*half_turn), [(0.0, letters)], LABEL_DEPTH).rotate(*half_turn)


def spacer_solid(spacer: Spacer) -> cq.Shape:
    home = spacer.block.low
    spine, *ribs = (
        cq.Solid.makeBox(*wall.size, cq.Vector(wall.low) - cq.Vector(home)) for wall in spacer.walls
    )
    return spine.fuse(*ribs)


def _tools(pocket: Pocket, tray: Block) -> Iterator[cq.Shape]:
    space, top = pocket.space, tray.height + _THROUGH
    low = (space.x - tray.x, space.y - tray.y)
    floor, bevel = space.z - tray.z, pocket.bevel
    # The pocket is its section, drawn out along the other axis: across a trough, or along a scoop.
    axis = 1 - pocket.axis if bevel else pocket.axis
    start, end = low[axis], low[axis] + space.size[axis]
    if bevel:
        base = [(start, floor + bevel), (start + bevel, floor), (end - bevel, floor), (end, floor + bevel)]
        section = polygon([*base, (end, top), (start, top)])
    else:
        section = polygon([(start, floor), (end, floor), (end, top), (start, top)], [0, pocket.scoop, 0, 0])
    if axis == 0:
        yield _prism(wire_of(section, lambda p: (p[0], low[1], p[1])), (0, space.depth, 0))
    else:
        yield _prism(wire_of(section, lambda p: (low[0], p[0], p[1])), (space.width, 0, 0))


def _tapered(size: Size, foot: Foot) -> cq.Shape:
    """A block that is narrower at the base, and larger than the tray above the foot."""
    levels = [(foot.inset, 0.0), (foot.inset, foot.step), (-_THROUGH, foot.step + foot.inset + _THROUGH)]
    levels.append((-_THROUGH, max(size[2], levels[-1][1]) + _THROUGH))

    def section(length: float) -> Contour:
        return polygon([(length - inset, z) for inset, z in levels] + levels[::-1])

    along_y = _prism(
        wire_of(section(size[0]), lambda p: (p[0], -2 * _THROUGH, p[1])), (0, size[1] + 4 * _THROUGH, 0)
    )
    along_x = _prism(
        wire_of(section(size[1]), lambda p: (-2 * _THROUGH, p[0], p[1])), (size[0] + 4 * _THROUGH, 0, 0)
    )
    return along_y.intersect(along_x)


def _upright(outline: Contour, bottom: float, top: float) -> cq.Shape:
    return _prism(wire_of(outline, lambda p: (p[0], p[1], bottom)), (0, 0, top - bottom))


def _prism(wire: cq.Wire, along: Size) -> cq.Shape:
    return cq.Solid.extrudeLinear(wire, [], along)
