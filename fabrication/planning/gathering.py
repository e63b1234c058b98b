"""After nesting, arranges each sheet of a layout so that it takes less time to engrave."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from fabrication.components.memory import Memory
from fabrication.nesting.layout import Nest, Sheet, usable_area
from fabrication.parts.part import Part
from fabrication.planning.budget import CutList
from fabrication.spec.laser import Speeds
from fabrication.spec.profiles import load_profile
from fabrication.toolpath.gather import Freedom, gathered

_GRAIN_SHOWS = 100.0  # mm; on a longer part, such as a board's panel, the eye follows the grain


def for_less_engraving(cut_list: CutList, layout: Nest, memory: Memory) -> Nest:
    """The layout itself if it does not fit, or if the checker refuses the quicker one."""
    if layout.verdict != "fits":
        return layout
    profile, keep_grain = load_profile(cut_list.kit), _parts_that_keep_their_grain(layout.sheets)
    sheets = []
    for sheet in layout.sheets:
        usable = usable_area(sheet.size, cut_list.stock.margin, profile.reach)
        # A part that moved away from its neighbours would no longer share their cuts.
        freedom = Freedom(
            usable, cut_list.stock.gap, keep_grain, may_move=not cut_list.kit.spec.laser.shared_cuts
        )
        sheets.append(_gathered(sheet, freedom, profile, memory))
    quicker = replace(layout, sheets=tuple(sheets))
    return layout if quicker.sheets == layout.sheets or cut_list.check(quicker) else quicker


def _gathered(sheet: Sheet, freedom: Freedom, speeds: Speeds, memory: Memory) -> Sheet:
    """A sheet is remembered by how its parts look and lie, and then gets this plan's own parts."""
    placed = tuple(
        (on.cut.path, on.part.marks(), on.part.back(), on.transform, on.part in freedom.keep_grain)
        for on in sheet.placements
    )
    before, after = memory.recall((sheet.blank, placed), lambda: (sheet, gathered(sheet, freedom, speeds)))
    if after is before:
        return sheet
    pairs = zip(sheet.placements, after.placements, strict=True)
    placements = tuple(replace(own, transform=moved.transform) for own, moved in pairs)
    return replace(sheet, placements=placements, offcut=after.offcut)


def _parts_that_keep_their_grain(sheets: Sequence[Sheet]) -> set[Part]:
    """Those that ask for it, and large engraved ones that will lie beside others of their component."""
    large, kept = defaultdict(list), set()
    for part in (placement.part for sheet in sheets for placement in sheet.placements):
        if part.grain != "any":
            kept.add(part)
        if max(part.shape.bounds.width, part.shape.bounds.height) > _GRAIN_SHOWS and part.marks().fills:
            large[part.component].append(part)
    return kept.union(*(parts for parts in large.values() if len(parts) > 1))
