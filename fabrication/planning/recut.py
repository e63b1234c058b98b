"""Lays out what is not on the record, on sheets that are opened wherever that saves a fresh one."""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from itertools import count

from fabrication.geometry import FLATNESS, Shape, shapes_of, valid
from fabrication.nesting.layout import Blank, Nest, Progress
from fabrication.planning.bare_backs import made_without_backs
from fabrication.planning.budget import CutList, cut_lists_for, spent
from fabrication.planning.glue import glue_warnings
from fabrication.planning.holders import container_notes, with_packing_plans
from fabrication.planning.keeping import offer_to_keep
from fabrication.planning.missing import what_is_missing, with_joints
from fabrication.planning.result import Plan
from fabrication.problems import Problem, counted, millimetres
from fabrication.record.listing import other_stocks
from fabrication.record.made import Made, OpenedSheet
from fabrication.record.material import material_warnings, telling
from fabrication.record.other_wood import old_knots
from fabrication.record.stocktaking import Found, take_stock
from fabrication.spec.kit import Kit

_SHEETS_TRIED_ALONE = 3  # each costs a search, and the emptiest are the likeliest


def recut(whole: Plan, made: Made, progress: Progress | None) -> tuple[Plan, list[tuple[CutList, Nest]]]:
    """The plan of what is missing, and its layouts, which are still to be checked."""
    design, kit = what_is_missing(with_packing_plans(whole, made), made), whole.kit
    assert design.tally
    restyled, jointed = {piece.id for piece in design.tally.restyled}, with_joints(whole)
    notes = [
        *container_notes(design, made),
        _summary(design, made),
        *offer_to_keep(design),
        *_other_kerf(kit, made),
    ]
    warnings = [
        *made.problems,
        *made_without_backs(design),
        *glue_warnings(design, made.spoiled),
        *material_warnings(made, kit, {cut.part.stock for cut in design.parts}),
    ]
    layouts, put_back = [], []
    taken = taken_names(made)
    for cut_list in cut_lists_for(kit, design.to_make, design.parts, design.copies, progress):
        has_joints = any(cut.part.component in jointed for cut in cut_list.parts)
        in_hand = take_stock(kit, cut_list.name, made.sheets, has_joints=has_joints)
        # With shared cuts there is no gap, but an old cut cannot be shared: the sheet never lies just so.
        clearance = in_hand.stock.gap - cut_list.stock.gap
        opened = {found.sheet.name: _blank(found, clearance) for found in in_hand.found}
        cut_list = replace(
            cut_list,
            stock=in_hand.stock.model_copy(update={"gap": cut_list.stock.gap}),
            opened=tuple(opened.values()),
            # A limit on a component's sheets is for making it whole, and would only waste the leftovers.
            sheet_limits={} if opened else cut_list.sheet_limits,
            restyled=[cut for cut in cut_list.parts if cut.part.id in restyled],
        )
        layout = _named(_fewer_put_back(cut_list, cut_list.lay_out()), opened, taken)
        layouts.append((cut_list, layout))
        used = {sheet.name for sheet in layout.sheets if sheet.placements}
        warnings += in_hand.warnings if cut_list.parts else ()
        fresh = [sheet for sheet in layout.sheets if sheet.placements and sheet.name not in opened]
        warnings += old_knots(kit, fresh, [sheet for sheet in made.sheets if sheet.name not in opened])
        for found in (found for found in in_hand.found if found.sheet.name in used):
            notes.append(_way_round(found.sheet))
            warnings += _unconfirmed(kit, cut_list.name, found)
            others = replace(found.sheet.others, stocks=other_stocks(kit, cut_list.name))
            put_back.append(replace(found.sheet, stock=cut_list.name, knots=found.knots, others=others))
    notes, problems = [*design.notes, *notes], (*design.problems, *warnings)
    return replace(design, notes=tuple(notes), problems=problems, put_back=tuple(put_back)), layouts


def taken_names(made: Made) -> set[str]:
    return {*made.other_names, *(sheet.name for sheet in made.sheets)}


def unused_names(stock: str, taken: Collection[str]) -> Iterator[str]:
    return (name for number in count(1) if (name := f"{stock}-{number:02}") not in taken)


def _blank(found: Found, clearance: float) -> Blank:
    """One that cannot be cut has no room at all, and still counts against the stock."""
    sheet = found.sheet
    if not found.can_be_cut:
        return spent(Blank(sheet.size, source=found.listed.source))
    holes = [Shape(outline) for _, outline in sheet.holes]
    if clearance > 0:
        holes = [grown for hole in holes for grown in _grown(hole, clearance)]
    label = f"put back: {sheet.label}" if sheet.label else "put back"
    return Blank(sheet.size, (*found.knots, *holes), label, source=found.listed.source)


def _grown(hole: Shape, distance: float) -> tuple[Shape, ...]:
    """Mitred, so that a rectangle stays one and no chord cuts a corner."""
    distance += FLATNESS if hole.outline.bulges else 0.0
    return shapes_of(valid(valid(hole.polygon).buffer(distance, join_style="mitre")))


def _fewer_put_back(cut_list: CutList, layout: Nest) -> Nest:
    """A sheet that is put back has to be lined up with its holes, so none is best, and one is next best.

    Neither is worth a fresh sheet more than the layout takes.
    """
    put_back, fresh = sum(map(layout.puts_back, layout.sheets)), _fresh(layout)
    if layout.verdict != "fits" or not put_back:
        return layout
    choices: list[list[Blank]] = [[]] if fresh else []
    if put_back > 1:
        emptiest = sorted(cut_list.opened, key=_area_left, reverse=True)
        choices += [[blank] for blank in emptiest[:_SHEETS_TRIED_ALONE]]
    needed = sum(cut.path.area for cut in cut_list.parts)
    for chosen in choices:
        if sum(map(_area_left, [*chosen, *fresh.elements()])) < needed:
            continue
        opened = [each if any(each is one for one in chosen) else spent(each) for each in cut_list.opened]
        other = replace(cut_list, opened=opened).lay_out()
        if other.verdict == "fits" and _fresh(other) <= fresh:
            return replace(layout, sheets=other.sheets, used=other.used)
    return layout


def _fresh(layout: Nest) -> Counter[Blank]:
    return Counter(sheet.blank for sheet in layout.sheets if not layout.puts_back(sheet))


def _area_left(blank: Blank) -> float:
    return blank.size[0] * blank.size[1] - sum(shape.area for shape in blank.keep_out)


def _named(layout: Nest, opened: Mapping[str, Blank], taken: Collection[str]) -> Nest:
    """An opened sheet keeps its name, and a new one gets a name that none has had."""
    names, fresh = {id(blank): name for name, blank in opened.items()}, unused_names(layout.stock, taken)
    sheets = (replace(sheet, name=names.get(id(sheet.blank)) or next(fresh)) for sheet in layout.sheets)
    return replace(layout, sheets=tuple(sorted(sheets, key=lambda sheet: (len(sheet.name), sheet.name))))


def _way_round(sheet: OpenedSheet) -> str:
    """Names the holes nearest to two corners, and gives their places, since many holes look alike."""
    corners: dict[int, str] = {}
    for corner, point in (("lower left", (0.0, 0.0)), ("upper right", sheet.size)):
        distances = [math.dist(outline.bounds.centre, point) for _, outline in sheet.holes]
        corners.setdefault(distances.index(min(distances)), corner)
    hints = []
    for index, corner in corners.items():
        part, outline = sheet.holes[index]
        hints.append(
            f'the hole nearest the {corner} corner is that of "{part}", {outline.bounds.left:.0f} mm '
            f"from the left edge and {outline.bounds.bottom:.0f} mm from the lower one"
        )
    return f"Put {sheet.name} back as it lay when it was cut, engraved side up: {'; '.join(hints)}."


def _unconfirmed(kit: Kit, stock: str, found: Found) -> Iterator[Problem]:
    """What the maker should look at on a sheet that is to be put back."""
    name, where = found.sheet.name, kit.where(f"stock.{stock}")
    if found.sheet.thickness is None:
        thickness = millimetres(kit.spec.stock[stock].thickness)
        cause = f"The record does not say how thick {name} is. It is taken to be {thickness}, as in the spec."
        yield Problem(where, cause, f"Measure it, then run {telling([name], stock)}.", "warning")
    if found.unlisted_knots:
        cause = (
            f"The record has {counted(found.unlisted_knots, 'area')} to keep out of on {name} "
            "that the spec does not list there. New parts avoid them still."
        )
        yield Problem(where, cause, f"If the spec is right, run {telling([name], stock)}.", "warning")


def _summary(design: Plan, made: Made) -> str:
    if not made.pieces and not made.sheets:
        return "Nothing is on record as made, so this is the whole kit. `gamefab made` records a build."
    cards = sum(imposition.deck.count for imposition in design.impositions)
    counts = Counter({"part": len(design.parts), "card": cards})
    for solid in design.solids:
        counts[solid.counted_as] += solid.count
    things = [counted(number, noun) for noun, number in counts.items() if number]
    things += [f"the {document.title.lower()}" for document in design.documents]
    if things:
        return f"New or changed: {', '.join(things)}."
    if any(each.key == packing.component for each in design.repacked for packing in made.packings):
        return "Nothing has to be made."
    return "Nothing has changed: all of it is made."


def _other_kerf(kit: Kit, made: Made) -> Iterator[str]:
    kerf = kit.spec.laser.kerf
    if names := [each.name for each in made.sheets if any(abs(then - kerf) > 1e-4 for then in each.kerfs)]:
        yield (
            f"The kerf was not {millimetres(kerf)} for {', '.join(names)}. Those parts count as made; "
            "if a joint is loose or tight, use `gamefab made --spoiled`."
        )
