"""The budget and the names of things, in the terms that the terminal, the web page and the manifest share."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING

from fabrication.components.component import Solid
from fabrication.nesting.layout import Nest, Sheet
from fabrication.planning.result import Plan
from fabrication.planning.storage import BOX
from fabrication.problems import counted, has_errors, millimetres

if TYPE_CHECKING:
    from fabrication.imposition import Imposition


@dataclass(frozen=True)
class ComponentUse:
    """`share` is its area in sheets; `limit` the most sheets that it may lie on; `room` how many more fit.

    `label` is its name, with its stock if the component lies on several.
    """

    name: str
    label: str
    stock: str
    parts: int
    sheets: tuple[str, ...]
    share: float
    limit: int | None
    room: int | None

    @property
    def sheet_count(self) -> str:
        return str(len(self.sheets)) + (f" of {self.limit}" if self.limit is not None else "")


def component_uses(plan: Plan) -> list[ComponentUse]:
    # A limit on a component's sheets is for making it whole.
    limits = {each.key: None if plan.is_recut else each.sheet_limit for each in plan.components}
    uses = []
    counts = Counter((cut.part.component, cut.part.stock) for cut in plan.parts)
    stocks = Counter(name for name, _ in counts)
    for (name, stock), parts in counts.items():
        shares = {
            sheet.name: area / (sheet.size[0] * sheet.size[1])
            for sheet in plan.sheets
            if sheet.stock == stock
            and (area := sum(on.cut.path.area for on in sheet.placements if on.part.component == name))
        }
        most = limits[name]
        limit, room = None if most is None else most * plan.copies, plan.room.get(name)
        label = f"{name} ({stock})" if stocks[name] > 1 else name
        uses.append(ComponentUse(name, label, stock, parts, tuple(shares), sum(shares.values()), limit, room))
    return uses


def headline(plan: Plan) -> str:
    errors = sum(problem.severity == "error" for problem in plan.problems)
    if any(nest.verdict == "cannot-fit" for nest in plan.nests):
        return "It cannot fit"
    if any(nest.verdict == "not-found" for nest in plan.nests):
        return "No layout was found"
    if errors:
        return f"{counted(errors, 'problem')} to mend"
    return "It fits, and passes every check" if plan.sheets else "It passes every check"


def stocks_in_use(plan: Plan) -> list[Nest]:
    """When a check has failed, a stock may be empty only because its parts could not be drawn."""
    return [nest for nest in plan.nests if plan.ok or nest.used or nest.verdict != "fits"]


def stock_use(plan: Plan, nest: Nest) -> str:
    """`8 of 8 sheets`, and what is known of fewer."""
    have = "" if nest.available is None else f" of {nest.available}"
    used = f"{nest.used}{have} {'sheet' if (nest.available or nest.used) == 1 else 'sheets'}"
    if nest.verdict != "fits":
        spec = "" if nest.available is None else f", has {nest.available}"
        return f"needs at least {nest.lower_bound}{spec}, best layout takes {counted(nest.used, 'sheet')}"
    opened = f" in all: {_old_and_new(nest)}" if nest.opened else ""
    if nest.used == len(nest.opened) or nest.used > nest.lower_bound == 1:  # a bound of 1 says nothing
        return used + opened
    bound = f"no layout takes under {nest.lower_bound}"
    if nest.used == nest.lower_bound:
        bound = "the fewest possible"
    return f"{used}{opened} ({bound} {_condition(plan, nest)})"


def _old_and_new(nest: Nest) -> str:
    """A recut lists the fresh sheets and those to put back. The others count against the stock too."""
    put_back = sum(nest.puts_back(sheet) for sheet in nest.sheets if sheet.placements)
    counts = {
        "fresh": nest.used - len(nest.opened),
        "to put back": put_back,
        "cut before and not needed": len(nest.opened) - put_back,
    }
    return ", ".join(f"{count} {words}" for words, count in counts.items() if count)


def _condition(plan: Plan, nest: Nest) -> str:
    """What the lower bound takes as given."""
    stowage = plan.storage.stowage
    has_box = any(on.part.component == BOX for sheet in nest.sheets for on in sheet.placements)
    parts = "with wooden dividers" if has_box and stowage and stowage.partition else "for these parts"
    return f"{parts}, laid square to the edges" if nest.bound_is_square else parts


def stock_size(plan: Plan, nest: Nest) -> str:
    stock = plan.kit.spec.stock[nest.stock]
    return millimetres(*stock.size, stock.thickness)


def sheet_contents(sheet: Sheet) -> str:
    counts = Counter(placement.part.component for placement in sheet.placements)
    return ", ".join(f"{component} x{count}" for component, count in counts.items())


def titles(plan: Plan) -> dict[str, str]:
    """What people call each component, by its key. Made ones that share a name get their kind added."""
    counts = Counter(component.title for component in plan.components if component.bought is None)
    return {
        each.key: each.title if counts[each.title] <= 1 else f"{each.title} ({each.key.partition('.')[0]})"
        for each in plan.components
    }


def solid_title(solid: Solid) -> str:
    """One that goes only by its file is called as the lists of what goes where call it: `Tray 01`."""
    number = re.search(r"\d+", solid.title) if solid.title == solid.model.name else None
    return f"{solid.noun.capitalize()} {number[0]}" if number else solid.title


def box_size(plan: Plan) -> str | None:
    """`80 x 60 x 40 mm inside, 86 x 66 x 46 mm outside`, if this build makes a box."""
    box, stowage = plan.storage.box, plan.storage.stowage
    if not (plan.makes_box and stowage and (box.members if box else not has_errors(stowage.problems))):
        return None
    outside = f", {millimetres(*box.outside)} outside" if box else ""
    return f"{millimetres(*stowage.inside)} inside{outside}"


def paper_for(plan: Plan, imposition: "Imposition") -> str:
    """`36 cards on 4 pages, 4 pouches.`, and whether their backs are left out."""
    deck, pouches = imposition.deck, imposition.pouches
    pieces = counted(deck.count, plan.kit.pieces[deck.component].noun)
    lamination = f", {counted(pouches, 'pouch', 'pouches')}" if pouches else ""
    lacks_backs = imposition.duplex == "none" and any(face.back for face in deck.faces)
    backs = " Their backs are printed only if you set duplex." if lacks_backs else ""
    return f"{pieces} on {counted(len(imposition.pages), 'page')}{lamination}.{backs}"


def over_budget(plan: Plan) -> set[str]:
    """The names of the sheets that the best layout needs and the maker does not have."""
    over = set()
    for nest in plan.nests:
        if nest.available is not None and nest.used > nest.available:
            over |= {sheet.name for sheet in nest.sheets[nest.available - nest.used :]}
    return over
