"""Warns where a recut counts on made parts that may be glued to one that it replaces.

The record cannot tell whether the maker has glued yet. So they count as made, and the warning has the command
that asks for them too.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from fabrication.assembly.assembly import Assembly
from fabrication.assembly.joints import Fixed, Glued, Slides
from fabrication.components.component import Component
from fabrication.planning.keeping import spoil_command
from fabrication.planning.result import Plan
from fabrication.problems import Problem

_MOST_NAMED = 12


def glued_groups(assembly: Assembly) -> list[tuple[str, ...]]:
    """The ids of the members that cannot be parted once it is finished.

    What is pressed in comes out again. Members that no joint names, such as the walls of a box, have only
    glue to hold them, and they hold captive all else that does not slide out.
    """
    groups = [joint.members for joint in assembly.joints if isinstance(joint, Glued)]
    named, apart = set[str](), set[str]()
    for joint in assembly.joints:
        members = (joint.tab, joint.slot) if isinstance(joint, Fixed) else joint.members
        named.update(members)
        if isinstance(joint, Glued | Slides):
            apart.update(members)
    ids = [part.id for part in assembly.parts]
    if len(set(ids) - named) > 1:
        groups.append(tuple(each for each in ids if each not in apart))
    return groups


def glue_warnings(design: Plan, spoiled: Collection[str]) -> Iterator[Problem]:
    """`spoiled` are the ids of pieces that were ever spoiled. Nothing is glued to a part never made."""
    assert design.tally
    replaced = {piece.id for piece in design.tally.missing if piece in design.tally.earlier}
    replaced |= {piece.id for piece in design.tally.missing if piece.id in spoiled}
    in_use = {piece.id for piece in design.tally.in_use}
    ids: dict[str, list[str]] = defaultdict(list)
    for piece in (*design.tally.missing, *design.tally.in_use):
        ids[piece.id.rpartition("/")[0]].append(piece.id)
    for component in design.components:
        folders = _folders(component, design.copies)
        for groups in _glued_in_each_copy(component, {folder: ids[folder] for folder in folders}):
            broken = [each for each in groups if replaced.intersection(each) and in_use.intersection(each)]
            if broken:
                old = [each for group in broken for each in group if each in replaced]
                sound = [each for group in broken for each in group if each in in_use]
                yield _warning(design, component, old, sound)


def _folders(component: Component, kits: int) -> list[str]:
    """The ids of its parts without their last steps. Each copy of an assembly has one to itself."""
    own = dict.fromkeys(part.id.rpartition("/")[0] for part in component.parts)
    return [*own, *(f"kit-{number}/{folder}" for number in range(2, kits + 1) for folder in own)]


def _glued_in_each_copy(component: Component, ids: dict[str, list[str]]) -> Iterable[list[list[str]]]:
    """For each glued group, its ids in every copy. `ids` are the component's, by folder.

    One assembly stands for all copies that are alike, so they are known by the last steps of their ids.
    """
    by_steps = {frozenset(_last_steps(part.id for part in each.parts)): each for each in component.assemblies}
    copies: dict[tuple[str, ...], list[list[str]]] = defaultdict(list)
    for folder, members in ids.items():
        if assembly := by_steps.get(frozenset(_last_steps(members))):
            for steps in map(_last_steps, glued_groups(assembly)):
                copies[steps].append([f"{folder}/{step}" for step in steps])
    return copies.values()


def _last_steps(ids: Iterable[str]) -> tuple[str, ...]:
    return tuple(each.rpartition("/")[2] for each in ids)


def _warning(design: Plan, component: Component, old: list[str], sound: list[str]) -> Problem:
    in_words = {part.id: part.in_words for part in component.parts}

    def listed(ids: list[str]) -> str:
        names = [in_words.get(each, each).removeprefix(f"{component.key}/") for each in ids]
        more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
        return ", ".join(names[:_MOST_NAMED]) + more

    cause = (
        f"Of {component.key}, this cuts {listed(old)} again, but not {listed(sound)}. "
        "Once they are put together, glue holds them all as one."
    )
    command = spoil_command(sound, design.copies)
    remedy = f"If you have glued them already, run `{command}`, and build again before you cut."
    return Problem(design.kit.where(component.key), cause, remedy, "warning")
