"""Whether parts survive being cut: their webs do not burn away, and they do not drop through the bed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import shapely

from fabrication.geometry import Shape
from fabrication.parts.part import Part
from fabrication.parts.webs import BURNS_AWAY, FRAGILE, thin_place
from fabrication.problems import Problem, counted, millimetres
from fabrication.spec.kit import Kit

_THICKER = "Use thicker stock, larger compartments or a tighter fit."

_Copies = dict[Shape, list[Part]]


def physical_problems(kit: Kit, parts: Iterable[Part], *, is_generated: bool = False) -> Iterator[Problem]:
    """Of one component's parts: at most one problem of each kind, measured with the joint fit.

    They are warnings, since the maker may know the material better. But if gamefab generated the outlines,
    as it does a box's, nobody chose a web that burns away, and that is an error.
    """
    copies: _Copies = defaultdict(list)
    for part in parts:
        copies[part.fitted or part.shape].append(part)
    yield from _thin(copies, kit, is_generated)
    yield from _small(copies, kit)


def _thin(copies: _Copies, kit: Kit, is_generated: bool) -> Iterator[Problem]:
    fragile = {shape: place for shape in copies if (place := thin_place(shape, FRAGILE))}
    burnt = {shape: place for shape in fragile if (place := thin_place(shape, BURNS_AWAY))}
    places, limit, fate = (burnt, BURNS_AWAY, "burn away") if burnt else (fragile, FRAGILE, "be fragile")
    if not places:
        return
    shape, (x, y) = next(iter(places.items()))
    part, bounds = copies[shape][0], shape.bounds
    size = millimetres(round(bounds.width, 1), round(bounds.height, 1))
    cause = (
        f"{part.in_words} ({size}) has a neck or a web of under {millimetres(limit)}, "
        f"which would {fate}. It is at {millimetres(round(x - bounds.left, 1), round(bounds.top - y, 1))} "
        f"from the part's top left.{_others(sum(len(copies[each]) for each in places))}"
    )
    remedy = _THICKER if is_generated else f"Make it {millimetres(FRAGILE)} or more."
    yield Problem(kit.where(part.component), cause, remedy, "error" if burnt and is_generated else "warning")


def _small(copies: _Copies, kit: Kit) -> Iterator[Problem]:
    cell = kit.spec.laser.bed_cell
    small = [
        shape
        for shape in copies
        if shape.bounds.width < cell and 2 * shapely.minimum_bounding_radius(shape.polygon) < cell - 0.01
    ]
    if small:
        size = millimetres(small[0].bounds.width, small[0].bounds.height)
        cause = (
            f"{copies[small[0]][0].in_words} is {size}, and may drop through the laser's bed, whose cells "
            f"are taken as {millimetres(cell)} wide.{_others(sum(len(copies[each]) for each in small))}"
        )
        finer = " For a finer bed, set laser.bed_cell." if kit.path else ""
        remedy = f"Make it larger, or put tape under the sheet.{finer}"
        yield Problem(kit.where(copies[small[0]][0].component), cause, remedy, "warning")


def _others(count: int) -> str:
    return f" The same goes for {counted(count - 1, 'more part')}." if count > 1 else ""
