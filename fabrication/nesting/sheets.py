"""Turns the packer's loads into named sheets of real parts."""

from collections.abc import Sequence

from fabrication.geometry import Transform
from fabrication.nesting.layout import Placement, Sheet
from fabrication.nesting.packing.kinds import Kind
from fabrication.nesting.packing.load import Load, Spot
from fabrication.nesting.packing.offcut import offcut_of
from fabrication.nesting.packing.rectangles import STEPS_PER_MM
from fabrication.nesting.packing.supply import Supply
from fabrication.parts.part import CutPart


def sheets_of(
    loads: Sequence[Load], name: str, kinds: Sequence[Kind], supplies: Sequence[Supply]
) -> tuple[tuple[Sheet, ...], tuple[CutPart, ...]]:
    """The sheets, and the parts that are on none. Like parts are dealt out in the order of reading."""
    waiting = {kind: iter(kind.cuts) for kind in kinds}
    sheets = []
    for number, load in enumerate(_in_order(loads, supplies), 1):
        spots = sorted(load.spots, key=lambda spot: (-spot[3], spot[2]))
        placements = tuple(_placement(next(waiting[spot[0]]), spot, load.supply) for spot in spots)
        blank = load.supply.blank
        sheets.append(Sheet(name, f"{name}-{number:02}", blank.size, placements, blank, offcut_of(load)))
    return tuple(sheets), tuple(cut for cuts in waiting.values() for cut in cuts)


def _in_order(loads: Sequence[Load], supplies: Sequence[Supply]) -> list[Load]:
    """By source. A sheet with knots of its own comes at its own number, if there are that many sheets."""
    ordered = sorted(
        (load for load in loads if not load.supply.number), key=lambda x: supplies.index(x.supply)
    )
    opened = sum(load.supply.opened for load in ordered)
    for load in sorted((load for load in loads if load.supply.number), key=lambda x: x.supply.number or 0):
        ordered.insert(max(opened, (load.supply.number or 1) - 1), load)
    return ordered


def _placement(cut: CutPart, spot: Spot, supply: Supply) -> Placement:
    kind, pose, x, y = spot
    own, model, turned = cut.path.bounds, kind.shape.bounds, kind.bounds_at(pose.angle)
    onto_model = Transform.move(model.left - own.left, model.bottom - own.bottom)
    onto_sheet = Transform.move(
        supply.usable.left + x / STEPS_PER_MM - turned.left,
        supply.usable.bottom + y / STEPS_PER_MM - turned.bottom,
    )
    return Placement(cut, onto_model.then(Transform.turn(pose.angle)).then(onto_sheet))
