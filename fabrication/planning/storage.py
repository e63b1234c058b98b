"""The box with one kind of divider: packed, designed and put together."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from fabrication.box.options import box_options
from fabrication.box.sizes import given_inside
from fabrication.components.component import Component, Solid
from fabrication.components.sheet_sizes import inside_from_sheets, most_inside, usable_sheet
from fabrication.parts.part import Part
from fabrication.problems import Problem, has_errors
from fabrication.spec.kit import Kit
from fabrication.stowage.contents import Content

if TYPE_CHECKING:
    from fabrication.assembly.assembly import Assembly
    from fabrication.box.box import Box
    from fabrication.stowage.frame import Frame
    from fabrication.stowage.layout import Dividers, Stowage
    from fabrication.stowage.place import Size

BOX = "box"  # the key of the component that holds all the others


@dataclass(frozen=True)
class Storage:
    """Empty for a kit with no box. `box` is None for a bought one, whose `insert` may be of wood."""

    dividers: Dividers = "none"
    stowage: Stowage | None = None
    box: Box | None = None
    assembly: Assembly | None = None
    insert: tuple[Assembly, ...] = ()
    risers: tuple[Assembly, ...] = ()

    @property
    def parts(self) -> tuple[Part, ...]:
        inner = (part for each in (*self.insert, *self.risers) for part in each.parts)
        return (*(self.box.parts if self.box else ()), *inner)

    @property
    def assemblies(self) -> tuple[Assembly, ...]:
        return tuple(filter(None, (self.assembly, *self.insert, *self.risers)))

    @property
    def solids(self) -> tuple[Solid, ...]:
        if self.stowage is None or self.dividers != "trays":
            return ()
        trays = (Solid("tray", each.name, (f"trays/{each.name}",), each) for each in self.stowage.trays)
        spacers = (
            Solid("spacer", each.name, (f"spacers/{each.name}",), each)
            for each in (*self.stowage.spacers, *self.stowage.risers)
        )
        return (*trays, *spacers)

    @property
    def problems(self) -> list[Problem]:
        stages = (self.stowage, self.box, *self.assemblies)
        return [problem for stage in stages if stage for problem in stage.problems]


def box_components(kit: Kit, storage: Storage) -> list[Component]:
    """The box with its dividers or trays, if the kit has one."""
    if kit.spec.box is None or storage.stowage is None:
        return []
    box = Component(
        BOX,
        "Box",
        storage.parts,
        assemblies=storage.assemblies,
        solids=storage.solids,
        stowage=storage.stowage,
        sheet_limit=kit.spec.box.sheets,
        problems=tuple(storage.problems),
    )
    return [box]


def divider_choices(kit: Kit, contents: Sequence[Content]) -> tuple[Dividers, ...]:
    """The kinds of divider to try, in order."""
    box = kit.spec.box
    if box is None:
        return ("none",)
    if box.dividers != "auto":
        return (box.dividers,)
    if box.bought:
        return ("trays",)
    return ("wood", "trays") if contents and not box.listed else ("wood",)


def plan_storage(
    kit: Kit,
    contents: Sequence[Content],
    dividers: Dividers,
    *,
    handy: bool = True,
    inside: Size | None = None,
) -> Storage:
    """If it is not `handy`, it is the plain stowage, which only holds everything."""
    spec, most = kit.spec.box, most_inside(kit)
    if spec is None or most is None:
        return Storage()
    from fabrication.stowage.stow import stow  # a kit with no box need not load it

    largest = most if spec.bought else inside_from_sheets(kit, spec)
    stowage = stow(kit, contents, frame_of(kit, dividers, handy=handy), largest, inside)
    return storage_around(kit, stowage, dividers)


def frame_of(kit: Kit, dividers: Dividers, *, handy: bool = True) -> Frame:
    """A bought box has no slots for dividers, so wood makes lift-out trays there."""
    from fabrication.stowage.frame import frame_for, wooden_tray_frame  # a kit with no box need not load it

    options = box_options(kit)
    if options.spec.bought and dividers == "wood":
        return wooden_tray_frame(kit, options.thickness, usable_sheet(kit, options.stock))
    return frame_for(kit, dividers, handy=handy)


def storage_around(kit: Kit, stowage: Stowage, dividers: Dividers) -> Storage:
    """With the box that this stowage needs, unless that is a bought one."""
    # A kit with no box need not load these.
    from fabrication.box.check import check_box
    from fabrication.box.design import design_box
    from fabrication.components.wooden_tray import wooden_insert, wooden_risers

    options, artwork = replace(box_options(kit), widest_hollow=stowage.widest_hollow), None
    spec = options.spec
    risers = wooden_risers(options, stowage) if dividers == "wood" else ()
    if spec.bought and dividers == "wood":
        return Storage(dividers, stowage, insert=wooden_insert(kit, options, stowage), risers=risers)
    if spec.bought or (has_errors(stowage.problems) and given_inside(options) is None):
        return Storage(dividers, stowage)
    if (spec.title or "").strip() or spec.layout:
        from fabrication.box.title import engraving  # it loads the face engine

        artwork = partial(engraving, kit, spec)
    box = design_box(options, stowage.inside, stowage.partition, usable_sheet(kit, options.stock), artwork)
    assembly = replace(check_box(box, kit.where(BOX)), folder="3d") if box.parts else None
    return Storage(dividers, stowage, box, assembly, risers=risers)
