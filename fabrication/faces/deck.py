"""The faces of a component: cards, tokens or a board."""

from dataclasses import dataclass
from typing import Literal

from fabrication.faces.drawing import Drawing
from fabrication.geometry import Shape
from fabrication.problems import Problem
from fabrication.spec.table import Row


@dataclass(frozen=True, eq=False)
class Face:
    """One row's front and back. Backs that look alike are the same object."""

    row: Row
    front: Drawing
    back: Drawing | None = None


@dataclass(frozen=True, eq=False)
class Deck:
    """`component` is `cards.recipes`, and `name` is `recipes`. `shape` and `size` are of a finished piece."""

    component: str
    name: str
    make: Literal["print", "laser"]
    shape: Shape
    size: tuple[float, float]
    faces: tuple[Face, ...]
    problems: tuple[Problem, ...] = ()

    @property
    def count(self) -> int:
        return sum(face.row.quantity for face in self.faces)
