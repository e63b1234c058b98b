"""The checked order of assembly, as a few stages, each with its words and its picture."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from fabrication.parts.assembly.order import Step
from fabrication.parts.box.box import Box, Member, Pose, Vector
from fabrication.printing.assembly.views import Scene, spacing
from fabrication.problems import millimetres

_STILL: Vector = (0.0, 0.0, 0.0)
_DOWN: Vector = (0.0, 0.0, -1.0)


@dataclass(frozen=True)
class Stage:
    title: str
    text: str
    scene: Scene


def stages_of(box: Box, steps: Sequence[Step]) -> Iterator[Stage]:
    """Steps of one kind that follow one another are one stage. The floor is laid in the first."""
    standing = list(steps[0].members)
    for number, (_, group) in enumerate(groupby(steps[1:], key=_kind)):
        moves = list(group)
        first = moves[0].members[0]
        if first.role == "lid" and len(moves[0].members) > 1:
            yield _strips(box, moves[0].members)
        fresh = [member for step in moves for member in step.members]
        placed = [(member, _STILL) for member in standing]
        arrows = []
        for step in moves:
            shift = np.multiply(step.direction, -_distance(box, step))
            placed += [(member, _vector(shift)) for member in step.members]
            arrows.append((_vector(_leading_point(step, box.thickness) + shift / 2), step.direction))
        named = [*fresh, *(standing if number == 0 else ())]
        title, text = _words(box, moves)
        opening = "Lay the floor flat. " if number == 0 else ""
        yield Stage(title, opening + text, Scene(placed, fresh, named, arrows, engraved=True))
        standing += fresh
    text = f"Inside {millimetres(*box.inside)}, outside {millimetres(*box.outside)}."
    yield Stage("Finished", text, Scene([(each, _STILL) for each in standing], standing, (), engraved=True))


def _kind(step: Step) -> tuple[str, int]:
    member = step.members[0]
    return member.role, [abs(component) for component in member.pose.rotation[2]].index(1)


def _distance(box: Box, step: Step) -> float:
    role = step.members[0].role
    if role == "lid":
        return 0.6 * box.outside[1] if box.lid == "slide" else 2 * spacing(box)
    if role == "divider" and box.partition:
        below = box.outside[2] if box.removable else box.partition.height or box.inside[2]
        return below + spacing(box) / 2
    return spacing(box) * (0.7 if role == "rail" else 1)


def _leading_point(step: Step, thickness: float) -> np.ndarray:
    """Where the part ends up, at a point that is in view all along its way."""
    member = step.members[0]
    left, bottom, right, top = member.part.shape.bounds
    ends = np.array([member.pose.apply(left, bottom), member.pose.apply(right, top, thickness)])
    low, high = ends.min(axis=0), ends.max(axis=0)
    if step.direction == _DOWN:
        return np.array([high[0], low[1], high[2] if member.role == "lid" else (low[2] + high[2]) / 2])
    if member.role == "lid":
        return np.array([high[0] + 4 * thickness, low[1], high[2]])
    return np.array([(low[0] + high[0]) / 2, (low[1] + high[1]) / 2, high[2] + 3 * thickness])


def _words(box: Box, moves: Sequence[Step]) -> tuple[str, str]:
    first, names = moves[0].members[0], _listed([step.members[0].part.name for step in moves])
    met = {other.role for step in moves for other in step.touches}
    if first.role == "divider":
        way = "from left to right" if first.pose.rotation[2][1] else "from front to back"
        into = "into the slots" if box.removable or "divider" in met else "into the slots of the floor"
        glue = "Use no glue: they are removable." if box.removable else "Glue the tabs."
        return "Lower the dividers" if moves[
            1:
        ] else "Lower the divider", f"Lower {names}, running {way}, {into}. {glue}"
    if first.role == "wall":
        onto = "the floor's fingers and the dividers' tabs" if "divider" in met else "the floor's fingers"
        if "wall" in met:
            return (
                "Close the sides",
                f"Glue {names}, and press them on. Check that the corners are square, and tape them until dry.",
            )
        return (
            "Add the ends",
            f"Glue {names}, and press them onto {onto}. The side that lay upward in the laser faces out.",
        )
    if first.role == "liner":
        return (
            "Add the liners",
            f"Stand {names} on the floor. Glue their outer faces, and keep their top edges clean: the lid rides there.",
        )
    if first.role == "rail":
        return (
            "Add the rails",
            f"Glue {names} into the fingers on top of the sides. Wipe all glue out of the groove below.",
        )
    if box.lid == "slide":
        return (
            "Slide the lid in",
            "When the glue is dry, slide the lid in under the rails. Candle wax on its edges helps.",
        )
    return (
        "Put the lid on",
        "When the glue is dry, turn the lid over and lower it. The strips go along the front and the back.",
    )


def _strips(box: Box, members: Sequence[Member]) -> Stage:
    """The lid face down, with the strips above it."""
    lid, *strips = (replace(member, pose=_turned_over(member.pose)) for member in members)
    inset = members[1].pose.origin[0] - members[0].pose.origin[0]
    lift = 0.6 * spacing(box)
    placed = [(lid, _STILL), *((strip, (0.0, 0.0, lift)) for strip in strips)]
    arrows = [
        (_vector(np.add(strip.pose.apply(share * strip.part.shape.bounds.width, 0), (0, 0, lift / 2))), _DOWN)
        for strip in strips
        for share in (0.1, 0.9)
    ]
    text = (
        f"Lay the lid face down. Glue a strip along its front edge and one along its back edge, "
        f"{millimetres(round(inset, 1))} in from the edge and from both ends. Try it on the box before the glue sets."
    )
    return Stage("Glue the strips", text, Scene(placed, strips, [lid, *strips], arrows))


def _turned_over(pose: Pose) -> Pose:
    across, up, out, origin = ((x, -y, -z) for x, y, z in (*pose.rotation, pose.origin))
    return Pose((across, up, out), origin)


def _listed(names: Sequence[str]) -> str:
    """Numbered parts come in order, so a long run of them is given by its ends."""
    if len(names) > 4:
        return f"{names[0]} to {names[-1]}"
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else names[0]


def _vector(values: np.ndarray) -> Vector:
    x, y, z = values.tolist()
    return x, y, z
