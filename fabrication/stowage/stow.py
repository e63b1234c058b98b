"""Gives every piece its place in the box, and the box its size if the spec leaves that open."""

import math
from collections.abc import Sequence
from dataclasses import replace

from fabrication.box.lids import lid_of
from fabrication.box.options import box_options
from fabrication.box.partition import Partition
from fabrication.box.refusals import wrong_divider_height
from fabrication.box.sizes import given_inside, listed_partition
from fabrication.problems import BadInput, Problem, has_errors, millimetres
from fabrication.spec.kit import Kit
from fabrication.stowage.check import check_stowage
from fabrication.stowage.comfort import discomforts, odd_proportions
from fabrication.stowage.contents import Content
from fabrication.stowage.cost import Wood
from fabrication.stowage.derived import holds, in_box, in_least_box
from fabrication.stowage.flats import Flats, is_flat, is_mat
from fabrication.stowage.frame import Frame
from fabrication.stowage.labels import with_labels
from fabrication.stowage.layout import Stowage, compartments_of
from fabrication.stowage.listed import fill_listed
from fabrication.stowage.load import Load
from fabrication.stowage.place import FINGER, PLAY, Size
from fabrication.stowage.printer import thin_walls
from fabrication.stowage.risers import with_risers
from fabrication.stowage.shortfall import TooSmall
from fabrication.stowage.tray_check import check_trays


def stow(
    kit: Kit, contents: Sequence[Content], frame: Frame, largest_inside: Size, inside: Size | None = None
) -> Stowage:
    """A stowage that has passed its check, or one whose problems say what does not fit.

    `largest_inside` is what the sheets allow: it bounds the box if the spec gives no size, and the size
    that is advised if it does. `inside` settles a size that the spec leaves open.
    Raises BadInput if there is nothing to take a size from.
    """
    options, printer = box_options(kit), kit.spec.trays
    load, given = load_of(kit, contents, frame), inside or given_inside(options)
    if not (load.loose or load.flats or given):
        remedy = 'Give one, as in inside = "200 x 150 x 60 mm", or add cards, tokens or bought pieces.'
        raise BadInput(Problem(kit.where("box"), "The box has no size, and nothing to hold.", remedy))
    walls = {"trays.wall": printer.wall, "trays.floor": printer.floor}
    if frame.printed and (thin := thin_walls(kit, walls)):
        return Stowage(given or largest_inside, problems=tuple(thin))
    if given and given[2] > max(frame.sheet):
        cause = (
            f"A box of {millimetres(*given)} is too deep for wooden trays and spacers, "
            f"since only {millimetres(*frame.sheet)} of a sheet can be cut."
        )
        remedy = f"Check the units of the box's size, and of stock.{options.stock}.size."
        return Stowage(given, problems=(Problem(kit.where("box"), cause, remedy),))
    if given and frame.dividers == "wood" and (partition := listed_partition(options, given)):
        stowage = _in_listed(kit, load, given, partition)
    else:
        stowage = _in_derived(kit, load, given, largest_inside)
    if has_errors(stowage.problems):
        return stowage
    stowage = with_labels(kit, stowage)
    problems = faults_of(kit, stowage, [*load.loose, *load.flats.contents]) or _warnings(kit, stowage)
    return replace(stowage, problems=(*stowage.problems, *problems))


def load_of(kit: Kit, contents: Sequence[Content], frame: Frame) -> Load:
    """A bought box is tipped to get its board out, as its publisher meant, so that needs no finger gap."""
    contents = [content for content in contents if content.count]
    on_top = [is_flat(each) or (frame.handy and is_mat(each)) for each in contents]
    flats = tuple(each for each, is_on_top in zip(contents, on_top, strict=True) if is_on_top)
    loose = [each for each, is_on_top in zip(contents, on_top, strict=True) if not is_on_top]
    is_tipped = frame.handy and box_options(kit).spec.bought
    return Load(loose, Flats(flats, finger=0.0 if is_tipped else FINGER), frame)


def faults_of(kit: Kit, stowage: Stowage, contents: Sequence[Content]) -> list[Problem]:
    """All that the checks find."""
    where, is_bought = kit.where("box"), box_options(kit).spec.bought
    faults = check_stowage(stowage, contents, where, is_tipped=is_bought)
    return faults + check_trays(stowage.trays, stowage.inside, kit.spec.trays, where, stowage.spacers)


def _warnings(kit: Kit, stowage: Stowage) -> list[Problem]:
    options = box_options(kit)
    lid, is_bought = lid_of(options), options.spec.bought
    found = discomforts(stowage, has_lid=lid.closes, hollow=0.0 if is_bought else lid.hollow())
    if found and not discomforts(stowage, has_lid=lid.closes):
        remedy = 'That is the hollow between the strips of the lid. Set box.lid = "slide", which has none.'
        found = [each._replace(remedy=remedy) for each in found]
    if given_inside(options) is None:
        found += odd_proportions(stowage)
    return [Problem(kit.where(each.component or "box"), each.cause, each.remedy, "warning") for each in found]


def _in_derived(kit: Kit, load: Load, given: Size | None, largest: Size) -> Stowage:
    options, inside = box_options(kit), given or largest
    spec = options.spec
    if load.frame.dividers == "wood" and load.loose and spec.divider_height and not spec.bought:
        if wrong := tuple(wrong_divider_height(options, spec.divider_height, inside[2])):
            return Stowage(inside, problems=wrong)
        load = replace(load, layer=spec.divider_height)
    stowage = in_box(load, given) if given else in_least_box(load, largest, Wood(kit, largest), spec.sheets)
    if stowage is None:
        return Stowage(inside, problems=tuple(TooSmall(kit, load, inside, largest, bool(given)).problems()))
    if load.frame.handy and not spec.bought:
        return replace(stowage, widest_hollow=_widest_hollow(stowage, load, lid_of(options).hollow()))
    return stowage


def _widest_hollow(stowage: Stowage, load: Load, hollow: float) -> float:
    """The lid must press on every flat thing, and be flush over any compartment that they do not cover."""
    is_divided = stowage.compartments or stowage.trays or stowage.standing
    if not is_divided or all(each.loosest.thickness > hollow + PLAY for each in load.loose):
        return math.inf
    flats = [place.block for place in stowage.places if place.on_top]
    holders = [tray.block for tray in stowage.trays] + [stack.block for stack in stowage.standing]
    if flats and all(block.high[2] <= flats[0].z + PLAY / 2 for block in holders):
        return min(flat.depth for flat in flats)
    return 0.0


def _in_listed(kit: Kit, load: Load, inside: Size, partition: Partition) -> Stowage:
    """With the flat things on the dividers, or failing that in compartments like the rest."""
    key = next(key for key in ("row", "columns", "rows") if getattr(box_options(kit).spec, key))
    attempts, ways = [], [load]
    if load.flats:
        ways.append(replace(load, loose=[*load.loose, *load.flats.contents], flats=Flats()))
    for way in ways:
        problems = TooSmall(kit, way, inside, inside, given=True).flat_problems(partition.height or 0.0)
        layer = partition.height or inside[2] - (0.0 if problems else way.above(*inside[:2]))
        spaces = compartments_of(partition, min(layer, inside[2]))
        places, misfits = fill_listed(way.loose, spaces)
        places += [] if problems else way.flats.laid(*inside[:2], layer)
        built = replace(partition, height=layer) if way.flats else partition
        problems += [Problem(kit.where(f"box.{key}"), *misfit) for misfit in misfits]
        attempts.append(Stowage(inside, built, tuple(places), compartments=spaces, problems=tuple(problems)))
        if not attempts[-1].problems:
            return with_risers(attempts[-1], load.frame)
    if not holds(load, inside):
        return attempts[0]
    unlisted = " Or list no compartments: it all fits in those that follow from the contents."
    problems = [replace(each, remedy=each.remedy + unlisted) for each in attempts[0].problems]
    return replace(attempts[0], problems=tuple(problems))
