"""Wooden and printed trays that stand alone."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from fabrication.box.check import check_box
from fabrication.box.design import design_box
from fabrication.box.lids import lid_of
from fabrication.box.options import BoxOptions
from fabrication.box.title import engraving
from fabrication.components.component import Component, Solid
from fabrication.components.containers.kept_tray import tray_for
from fabrication.components.containers.sharing import Share
from fabrication.components.containers.sizing import Sizing
from fabrication.components.contents import covering
from fabrication.components.sheet_sizes import flat_limit, usable_sheet
from fabrication.problems import Problem, millimetres
from fabrication.spec.box import BoxSpec
from fabrication.spec.containers import ContainerSpec
from fabrication.spec.kit import Kit
from fabrication.spec.storage import TraysSpec
from fabrication.stowage.contents import Content
from fabrication.stowage.filament import filament_for
from fabrication.stowage.frame import frame_for, wooden_tray_frame
from fabrication.stowage.labels import label_for, with_labels
from fabrication.stowage.layout import Stowage
from fabrication.stowage.place import PLAY, Block, Size
from fabrication.stowage.printer import thin_walls
from fabrication.stowage.tray import LABEL_DEPTH, Label, Pocket, Tray
from fabrication.stowage.tray_check import check_trays

_LOWEST = (16.0, 5.5)  # mm, and thicknesses: a lower wooden tray has no room for a label or a catch
_LID_SKIRT = 8.0  # mm that a printed lid comes down
_SHARE_MORE = "Share the pieces among more trays with `count`."


def wooden_trays(
    kit: Kit,
    key: str,
    spec: ContainerSpec,
    shares: Sequence[Share],
    labels: Sequence[str],
    made: Sizing | None,
) -> Component:
    """All are alike but for their labels, so that they stack."""
    title, stock, most, where = (
        kit.title_of(key),
        kit.stock_name(spec.stock),
        _most(kit, shares),
        kit.where(key),
    )
    t, sheet = kit.spec.stock[stock].thickness, usable_sheet(kit, stock)
    keys = {
        "lid": spec.lid,
        "fit": spec.fit,
        "layout": spec.layout or ("label" if spec.lid == "none" else "lid"),
    }
    box = BoxSpec().model_copy(update={**keys, "artwork": spec.artwork})
    options = BoxOptions(key, title, box, stock, t, kit.spec.laser.kerf, kit.places)
    for_lid = max(lid_of(options).allowance()[:2]) - 2 * t
    short, long = (
        min(pair) - for_lid for pair in zip(sorted(sheet), sorted(flat_limit(kit) or sheet), strict=True)
    )
    frame = replace(wooden_tray_frame(kit, t, (long, short)), lowest=max(_LOWEST[0], _LOWEST[1] * t))
    sized = tray_for(kit, key, most, frame, made)
    if sized is None or (partition := sized.stowage.trays[0].partition) is None:
        cause = f"What {key} holds does not fit a tray of {millimetres(long, short)}, the most that has room."
        return Component(key, title, problems=(Problem(where, cause, _SHARE_MORE),))
    inside, boxes = (*partition.size, partition.height or 0.0), []
    if partition.compartments[1:] and any(each.thickness <= lid_of(options).hollow() + PLAY for each in most):
        options = replace(options, widest_hollow=0.0)  # or thin pieces would cross the dividers
    for name, words in zip(_names(shares), labels, strict=True):
        titled = box.model_copy(update={"title": words})
        artwork = partial(engraving, kit, titled) if words else None
        boxes.append(
            design_box(replace(options, folder=name if shares[1:] else ""), inside, partition, sheet, artwork)
        )
    problems = (*(problem for each in boxes for problem in each.problems), *sized.problems)
    rise = lid_of(options).rise()
    if not boxes[0].members:
        return Component(key, title, problems=problems)
    return Component(
        key,
        title,
        tuple(part for each in boxes for part in each.parts),
        assemblies=(replace(check_box(boxes[0], where), introduction={}, count=len(shares)),),
        contents=(_as_content(title, key, boxes[0].outside, shares, rise),),
        stowage=sized.stowage,
        sizing=sized.sizing,
        problems=problems,
    )


def printed_trays(
    kit: Kit,
    key: str,
    spec: ContainerSpec,
    shares: Sequence[Share],
    labels: Sequence[str],
    made: Sizing | None,
) -> Component:
    """Trays with one label are one file. The label is sunk into the first pocket's floor, and the lid."""
    title, table, printer, where = kit.title_of(key), key.partition(".")[2], kit.spec.trays, kit.where(key)
    if thin := thin_walls(kit, {"trays.wall": printer.wall, "trays.floor": printer.floor}):
        return Component(key, title, problems=tuple(thin))
    for_lid = 0.0 if spec.lid == "none" else 2 * (printer.wall + printer.clearance)
    bed = printer.model_copy(
        update={"bed": (printer.bed[0] - for_lid, printer.bed[1] - for_lid, printer.bed[2])}
    )
    most = _most(kit, shares)
    frame = replace(frame_for(kit, "trays", handy=True), printer=bed)
    if (sized := tray_for(kit, key, most, frame, made)) is None:
        cause = f"A tray for what {key} holds does not fit the printer's bed of {millimetres(*printer.bed)}."
        return Component(key, title, problems=(Problem(where, cause, _SHARE_MORE),))
    plain, solids, problems, sunk = sized.stowage, [], list(sized.problems), dict(sized.sizing.labels)
    lids, size = [], plain.trays[0].size
    for words in dict.fromkeys(labels):
        if words in sunk:
            stowage = _with_old_labels(plain, sunk[words])
        else:
            stowage = with_labels(kit, _renamed(plain, most[0], words or most[0].name))
            sunk[words] = tuple(pocket.label for pocket in stowage.trays[0].pockets)
        problems += stowage.problems
        problems += check_trays(stowage.trays, stowage.inside, printer, where)
        names = [name for name, label in zip(_names(shares), labels, strict=True) if label == words]
        tray = replace(stowage.trays[0], name=table if len(names) == len(shares) else f"{table}-{names[0]}")
        solids.append(Solid("tray", words or title, tuple(f"{key}/{name}" for name in names), tray))
        lid = _printed_lid(f"{tray.name}-lid", size, printer, words)
        ids = tuple(f"{key}/{name}/lid" for name in names)
        lids.append(Solid("tray", f"Lid of {words or title}", ids, lid, is_lid=True))
    if spec.lid != "none":
        solids += lids
        size = (*lid.size[:2], size[2] + printer.floor)
    whole = _as_content(title, key, size, shares, 0.0 if spec.lid == "none" else _LID_SKIRT)
    return Component(
        key,
        title,
        solids=tuple(solids),
        contents=(whole,),
        stowage=plain,
        sizing=replace(sized.sizing, labels=tuple(sunk.items())),
        problems=tuple(problems),
    )


def _with_old_labels(stowage: Stowage, labels: Sequence[Label | None]) -> Stowage:
    tray = stowage.trays[0]
    pockets = (replace(pocket, label=label) for pocket, label in zip(tray.pockets, labels, strict=True))
    return replace(stowage, trays=(replace(tray, pockets=tuple(pockets)),))


def _renamed(stowage: Stowage, content: Content, name: str) -> Stowage:
    """So that the pocket of this content is labelled with the name."""
    renamed = replace(content, name=name)
    places = (
        replace(place, shares=tuple((renamed if each == content else each, n) for each, n in place.shares))
        for place in stowage.places
    )
    return replace(stowage, places=tuple(places))


def _printed_lid(name: str, tray: Size, printer: TraysSpec, words: str) -> Tray:
    """A cap that comes down over a tray of this size, as it lies on the printer's bed: upside down."""
    wall, (width, depth) = printer.wall, (side + 2 * printer.clearance for side in tray[:2])
    hollow = Block(wall, wall, printer.floor, width, depth, _LID_SKIRT)
    block = Block(0.0, 0.0, 0.0, width + 2 * wall, depth + 2 * wall, _LID_SKIRT + printer.floor)
    surface = 2 * block.width * block.depth + 4 * (width + depth) * _LID_SKIRT
    filament = filament_for(math.prod(block.size) - math.prod(hollow.size), surface, printer)
    has_label = printer.labels and printer.floor >= 2 * LABEL_DEPTH
    label = label_for([words], hollow.bounds) if has_label else None
    return Tray(name, block, wall, (Pocket("spare", hollow, label=label),), filament)


def _most(kit: Kit, shares: Sequence[Share]) -> list[Content]:
    """As much of each thing as any share has. Kinds that not every share has are kept together.

    Where the shares differ in size, the largest of each have one place, and so do the second largest.
    """
    in_all = set.intersection(*({each.name for each in share.contents} for share in shares if share.contents))
    places: dict[tuple[str, str, int], list[Content]] = defaultdict(list)
    for share in shares:
        own: Counter[Content] = Counter()
        for each in share.contents:
            name = each.name if each.name in in_all else kit.title_of(each.component)
            own[replace(each, name=name, count=0)] += each.count
        for content, count in own.items():
            alike = [each for each in own if (each.component, each.name) == (content.component, content.name)]
            rank = sorted(alike, key=lambda each: -math.prod(each.size)).index(content)
            places[content.component, content.name, rank].append(replace(content, count=count))
    return [covering(each, max(content.count for content in each)) for each in places.values()]


def _names(shares: Sequence[Share]) -> list[str]:
    """For ids and files: each share's value, or its number if the values do not tell them apart."""
    names = ["-".join(re.findall(r"[^\W_]+", share.value.lower()))[:40] for share in shares]
    are_distinct = all(names) and len(set(names)) == len(names)
    return names if are_distinct else [str(number + 1) for number in range(len(shares))]


def _as_content(title: str, key: str, size: Size, shares: Sequence[Share], rise: float) -> Content:
    """`rise` is how far its lid must rise to come off: 0 if it has none, and infinite if it is held."""
    tray = Content(title, key, "container", size[:2], size[2], len(shares), is_tray=True, has_lid=bool(rise))
    if math.isinf(rise):
        return tray
    if rise:
        return replace(tray, spills=Content("Lid", key, "other", size[:2], rise, 1))
    pieces = (each for share in shares for each in share.contents)
    return replace(tray, spills=min(pieces, key=lambda each: (each.thickness, min(each.size))))
