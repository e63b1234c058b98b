"""Finds the assemblies that one set of steps explains, such as the risers under four stacks of trays."""

from collections.abc import Hashable, Iterable

from fabrication.assembly.assembly import Assembly, Member

_DECIMALS = 2  # of a millimetre; parts that agree so far can change places


def alike_assemblies(assemblies: Iterable[Assembly]) -> list[list[Assembly]]:
    """In their order. Those of a group differ only in their names, and in where they go in the box."""
    groups: dict[Hashable, list[Assembly]] = {}
    for assembly in assemblies:
        groups.setdefault((assembly.result, *map(_likeness, assembly.members)), []).append(assembly)
    return list(groups.values())


def _likeness(member: Member) -> Hashable:
    part = member.part
    corners = sorted(
        (round(x, _DECIMALS), round(y, _DECIMALS))
        for contour in part.shape.contours
        for x, y in contour.points
    )
    return part.component, part.stock, part.marks, part.back, member.instruction, tuple(corners)
