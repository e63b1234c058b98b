"""`[box]`: the wooden box and its dividers."""

from typing import Literal

from fabrication.spec.fields import Count, Section, Size3, key


class BoxSpec(Section):
    stock: str | None = key(None, doc="The stock to cut it from. Needed only if there are several.")
    inside: Size3 | None = key(None, doc="Clear width, depth and height, with the lid on.")
    outside: Size3 | None = key(None, doc="Width, depth and height over all, with the lid on.")
    bought: bool = key(False, doc="You have the box already: give `inside`, and only trays are made.")
    sheets: Count | None = key(None, doc="The box and its dividers lie on at most this many sheets.")
    lid: Literal["none", "lift-off", "slide"] = key("lift-off", doc="The kind of lid.")
    layout: str | None = key(None, doc="A layout to engrave on the lid.")
    dividers: Literal["auto", "wood", "trays", "none"] = key(
        "auto", doc="`auto` takes wood if the sheets allow, and otherwise printed trays."
    )
