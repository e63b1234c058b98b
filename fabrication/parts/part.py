"""A flat piece of wood at its finished size, and the path that a laser takes around it."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from fabrication.geometry import Marks, Shape
from fabrication.problems import quoted
from fabrication.spec.fields import Grain


@dataclass(frozen=True, eq=False)
class Part:
    """Seen from the engraved side. A part knows neither the kerf nor its place on a sheet.

    `id` is unique in a plan (`box/floor`), and `name` is short enough for a map of the sheet. Copies of
    a piece share their `shape` and `marks` objects. `marks` is called only when the artwork is needed,
    and remembers its result. `fitted` is the shape with joint fit, where that differs from `shape`.
    `glued` has the layers that become one with it, so that a change to any has them all made again.
    With `is_room` the outline is not cut: it keeps room for a group of pieces, which its slits cut out.
    `back` is as `marks`, for the other side. It is in the same coordinates, so its text is mirrored.
    """

    id: str
    component: str
    name: str
    stock: str
    shape: Shape
    marks: Callable[[], Marks] = Marks
    fitted: Shape | None = None
    grain: Grain = "any"
    is_room: bool = False
    glued: tuple["Part", ...] = ()
    back: Callable[[], Marks] = Marks

    @property
    def in_words(self) -> str:
        """For a message: its id, and the name on the map of its sheet if the id does not show that."""
        words = set(re.findall(r"[^\W_]+", self.id.lower()))
        is_plain = words.issuperset(re.findall(r"[^\W_]+", self.name.lower()))
        return self.id if is_plain else f"{self.id} {quoted(self.name, 40)}"

    @property
    def has_back(self) -> bool:
        return self.back() != Marks()


@dataclass(frozen=True, eq=False)
class CutPart:
    """`path` is what the beam's centre follows, in the part's own coordinates. Copies share it."""

    part: Part
    path: Shape
