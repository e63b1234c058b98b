"""Lift-out trays, spacers and risers of wood."""

from dataclasses import replace

from fabrication.assembly.assembly import Assembly, Member
from fabrication.assembly.check import check_assembly
from fabrication.assembly.joints import Instruction
from fabrication.assembly.space import DOWNWARDS, FRONT, RIGHT, UPWARDS, ZERO, Cuboid, scaled
from fabrication.box.check import check_box
from fabrication.box.design import Artwork, design_box
from fabrication.box.joints import lap
from fabrication.box.options import BoxOptions
from fabrication.box.partition import Partition
from fabrication.box.slab import Slab, cut_out
from fabrication.components.sheet_sizes import usable_sheet
from fabrication.parts.part import Part
from fabrication.problems import millimetres
from fabrication.spec.box import BoxSpec
from fabrication.spec.kit import Kit
from fabrication.spec.names import shown_name
from fabrication.stowage.layout import Stowage
from fabrication.stowage.spacer import Spacer
from fabrication.stowage.tray import Tray

_SPINE = Instruction("Take the spine", "Hold the spine on its edge.")
_RIBS = Instruction("Press the rib{s} in", "Press each rib into its slot, with a drop of glue, until flush.")


def wooden_tray(
    kit: Kit, options: BoxOptions, partition: Partition, artwork: Artwork | None = None
) -> Assembly:
    """A checked tray around these compartments. It has the problems of its design too."""
    inside = (*partition.size, partition.height or 0.0)
    box = design_box(options, inside, partition, usable_sheet(kit, options.stock), artwork)
    checked = check_box(box, options.where("dividers"))
    return replace(checked, problems=(*box.problems, *checked.problems))


def wooden_insert(kit: Kit, box: BoxOptions, stowage: Stowage) -> tuple[Assembly, ...]:
    """The trays and spacers of a bought box. Their parts count as the box's."""
    spec = BoxSpec(lid="none").model_copy(update={"fit": box.spec.fit, "finger": box.spec.finger})

    def options(tray: Tray) -> BoxOptions:
        number = tray.name.partition("-")[0]
        mark = f" {number}" if len(stowage.trays) > 1 else ""
        return replace(box, spec=spec, title=f"Tray {number}", folder=tray.name, mark=mark, noun="tray")

    trays = [
        replace(wooden_tray(kit, options(tray), tray.partition), name=tray.name)
        for tray in stowage.trays
        if tray.partition
    ]
    return (*trays, *(_spacer(box, each) for each in stowage.spacers))


def wooden_risers(box: BoxOptions, stowage: Stowage) -> tuple[Assembly, ...]:
    """They are of the dividers' stock."""
    options = replace(box, stock=box.divider_stock, thickness=box.divider_thickness)
    risers = [_spacer(options, each, "riser ") for each in stowage.risers]
    result = "It lies under a stack of trays, so that the top one is shut."
    return tuple(replace(each, result=result) for each in risers)


def _spacer(box: BoxOptions, spacer: Spacer, prefix: str = "") -> Assembly:
    """Checked. Tall ribs drop into a low spine, and low ribs go into a tall one from below.

    `prefix` starts the names of its parts.
    """
    options = replace(box, title=shown_name(spacer.name), folder=spacer.name)
    are_ribs_low = spacer.heights[0] > spacer.heights[1]
    slabs = []
    for number, wall in enumerate(spacer.walls):
        wall = wall._replace(x=wall.x - spacer.block.x, y=wall.y - spacer.block.y, z=0.0)
        key, role, instruction = (f"rib-{number}", "rib", _RIBS) if number else ("spine", "spine", _SPINE)
        facing = RIGHT if wall.width < wall.depth else FRONT
        enters = UPWARDS if number and are_ribs_low else DOWNWARDS
        slabs.append(Slab(key, role, role, Cuboid(wall.low, wall.high), facing, instruction, enters))
    spine, *ribs = slabs
    level = min(spacer.heights) / 2
    pairs = [(spine, rib) if are_ribs_low else (rib, spine) for rib in ribs]
    cuts = [cut for upper, lower in pairs for cut in lap(upper, lower, level, options.spec.fit)]
    members = []
    for slab in slabs:
        shape, fitted, pose = cut_out(slab, [cut for cut in cuts if cut.slab is slab])
        identifier, name = options.part_id(slab.key), f"{prefix}{slab.name} {spacer.name.rpartition('-')[2]}"
        part = Part(identifier, options.component, name, options.stock, shape, fitted=fitted)
        apart = ZERO if slab is spine else scaled(slab.enters, -4 * level)
        members.append(Member(part, pose, options.thickness, slab.role, slab.instruction, slab.enters, apart))
    result = f"It fills {millimetres(*(round(side, 1) for side in spacer.size))} of the box."
    assembly = Assembly(spacer.name, options.title, tuple(members), result=result)
    return check_assembly(assembly, options.where("dividers"))
