"""Lays parts out on a stock, and says whether they fit."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from fabrication.nesting.layout import Blank, Nest, Progress, Size, Verdict
from fabrication.nesting.packing.fill import fill, orders
from fabrication.nesting.packing.kinds import kinds_of
from fabrication.nesting.packing.offcut import gathered
from fabrication.nesting.packing.supply import supplies_of
from fabrication.nesting.sheets import sheets_of
from fabrication.parts.part import CutPart
from fabrication.spec.stock import StockSpec


def nest(
    parts: Sequence[CutPart],
    name: str,
    stock: StockSpec,
    *,
    where: str,
    reach: Size | None = None,
    effort: int = 2,
    sheet_limits: Mapping[str, int] | None = None,
    opened: Sequence[Blank] = (),
    progress: Progress | None = None,
) -> Nest:
    limits = sheet_limits or {}
    supplies = supplies_of(stock, reach, opened)
    kinds = kinds_of(parts, stock, limits, [(s.usable.width, s.usable.height) for s in supplies])
    narrowest = min((kind.sides[0] for kind in kinds), default=1)
    layouts = (
        fill(sorted(order, key=lambda item: not item[0].limited), supplies, narrowest)
        for order in orders({kind: len(kind.cuts) for kind in kinds})
    )
    loads = gathered(min(layouts, key=len))
    sheets, unplaced = sheets_of(loads, name, kinds, supplies)
    available = sum(supply.count for supply in supplies)
    largest = max(supply.usable.width * supply.usable.height for supply in supplies)
    bound = math.ceil(sum(cut.path.area for cut in parts) / largest - 1e-9)
    short = any(count > supply.count for supply, count in Counter(load.supply for load in loads).items())
    short |= any(sum(load.holds(each) for load in loads) > most for each, most in limits.items())
    verdict: Verdict = "cannot-fit" if bound > available else "not-found" if short or unplaced else "fits"
    used = len(opened) + sum(not load.supply.opened for load in loads)
    reason = f"The parts have the area of more than {bound - 1} sheets."
    return Nest(
        name,
        verdict,
        None if available == math.inf else int(available),
        used,
        bound,
        reason,
        sheets,
        (),
        unplaced,
        tuple(opened),
    )
