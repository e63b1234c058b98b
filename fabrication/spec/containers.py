"""`[containers.NAME]`: a tray or a tuck box, sized from what it holds."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, model_validator

from fabrication.problems import BadValue
from fabrication.spec.box import Fit, Lid
from fabrication.spec.fields import ComponentSpec, Engraved, Length, key
from fabrication.spec.table import Table

MOST_CONTAINERS = 100
Side = Literal["front", "back", "left", "right", "top", "bottom"]


def _lid(value: object) -> object:
    return ("lift-off" if value else "none") if isinstance(value, bool) else value


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


_ONE_OR_SEVERAL = BeforeValidator(_listed, json_schema_input_type=list[str] | str)
_LID_OR_BOOLEAN = BeforeValidator(_lid, json_schema_input_type=Lid | bool)


class ContainerSpec(Engraved, ComponentSpec):
    noun = "container"

    name: str | None = key(None, doc="What lists call it. By default, the table's name.")
    holds: Annotated[tuple[str, ...], _ONE_OR_SEVERAL] = key(
        min_length=1, doc='The components that go in it, as in `["tokens.meeples", "bought.cubes"]`.'
    )
    make: Literal["laser", "3d", "print"] = key(
        "laser", doc="`laser` is a wooden tray, `3d` a printed one, and `print` a paper tuck box."
    )
    count: int | None = key(
        None, ge=1, le=MOST_CONTAINERS, strict=True, doc="So many, with the pieces shared out evenly."
    )
    by: str | None = key(
        None, doc="In place of `count`: one for each value in this column, such as `colour`."
    )
    label: str | None = key(
        None, doc='The words on it. By default its value of `by`, or else its name; `""` for none.'
    )
    lid: Annotated[Lid, _LID_OR_BOOLEAN] = key(
        "none", doc="For a tray: `true`, or for a wooden one any kind of lid that a box can have."
    )
    stock: str | None = key(None, doc="The stock of a wooden tray. Needed only if there are several.")
    fit: Fit = key("0 mm", doc="How much wider than its tab a wooden tray's slot is, written as for the box.")
    paper: Length = key("0.3 mm", doc="The thickness of a tuck box's card.")
    colour: str | None = key(None, doc="Of a tuck box. By default its value of `by`, if that names a colour.")
    picture: str = key("", doc="A picture or an icon for the front and the back of a tuck box.")
    layout: str | None = key(None, doc="The layout of a wooden tray's label, or of every side of a tuck box.")
    sides: dict[Side, str] = key({}, doc="For a tuck box: a layout for each side that has its own.")

    @model_validator(mode="after")
    def _is_shared_one_way(self) -> Self:
        if self.count and self.by:
            raise BadValue("has both count and by", "Keep one: `by` gives one container for each value.")
        if self.make == "3d" and self.lid not in ("none", "lift-off"):
            raise BadValue("is 3D printed, so its lid can only lift off", "Write lid = true.")
        if self.make != "print" and self.stow == "row":
            raise BadValue("is a tray, which cannot stand on edge in a row", "Leave `stow` out.")
        return self

    def count_of(self, table: str) -> int | None:
        return None if self.by else self.count or 1

    @property
    def column(self) -> str:
        """The key of the column `by`."""
        return "_".join((self.by or "").lower().split())

    def values_in(self, tables: Mapping[str, Table]) -> dict[str, str]:
        """The values of `by` among what it holds: each in one case, and as it is first written."""
        values: dict[str, str] = {}
        for row in (row for name in self.holds if name in tables for row in tables[name].rows):
            if row.quantity and (cell := row.get(self.column).strip()):
                values.setdefault(cell.casefold(), cell)
        return values
