"""Applies the kerf, once, between a finished part and its cut path."""

from collections.abc import Iterable

from fabrication.geometry import Shape, offset
from fabrication.parts.part import CutPart, Part
from fabrication.problems import Problem, millimetres


def cut_parts(
    parts: Iterable[Part], kerf: float, where: str = "laser.kerf"
) -> tuple[list[CutPart], list[Problem]]:
    """Outlines grow and holes shrink by half the kerf. A part that cannot be cut keeps its own outline."""
    paths: dict[Shape, Shape] = {}
    cuts, problems = [], []
    for part in parts:
        shape = part.fitted or part.shape
        if shape not in paths:
            try:
                paths[shape] = offset(shape, kerf / 2)
            except ValueError:
                paths[shape] = shape
                cause = (
                    f"{part.in_words} has a hole or a slit that is narrower than the kerf of "
                    f"{millimetres(kerf)}."
                )
                problems.append(Problem(where, cause, "Widen it, or check the kerf."))
        cuts.append(CutPart(part, paths[shape]))
    return cuts, problems
