"""`[containers.NAME]` as a component."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from fabrication.components.component import Component, Context
from fabrication.components.containers.sharing import share_out
from fabrication.components.containers.sizing import Sizing
from fabrication.components.containers.trays import printed_trays, wooden_trays
from fabrication.components.containers.tuck_box import tuck_boxes
from fabrication.components.idle import idle_keys
from fabrication.faces.layout.template import FILTERS
from fabrication.problems import BadInput, Problem, counted, has_errors
from fabrication.spec.containers import ContainerSpec
from fabrication.spec.kit import Kit

_PAPER_KEYS = ("paper", "colour", "picture", "sides")
# For each way to make it: its design, what it then is, and the keys that mean nothing for that.
_MAKES = {
    "laser": (wooden_trays, "a wooden tray", _PAPER_KEYS),
    "3d": (printed_trays, "a printed tray", (*_PAPER_KEYS, "stock", "fit", "layout", "artwork")),
    "print": (tuck_boxes, "a tuck box", ("lid", "stock", "fit", "artwork")),
}


def design(kit: Kit, key: str, context: Context) -> Component:
    spec, title = kit.spec.containers[key.partition(".")[2]], kit.title_of(key)
    where = kit.where(f"{key}.holds")
    _refuse_two_homes(kit, key, spec)
    held = [context.component(name, where) for name in spec.holds]
    if unsized := [each.key for each in held if each.bought and not each.contents]:
        cause = f"{key} is sized from what it holds, and {unsized[0]} has no size."
        raise BadInput(
            Problem(kit.where(unsized[0]), cause, 'Give that of one piece, as in size = "8 x 8 x 8 mm".')
        )
    if not any(each.contents for each in held):
        cause = f"{key} is not made, because there is nothing to put in it."
        return Component(key, title, problems=(Problem(where, cause, "Check what it holds.", "warning"),))
    shares, loose = share_out(kit, key, spec, held)
    make, noun, idle = _MAKES[spec.make]
    problems = idle_keys(kit, key, f"it is {noun}", *idle)
    if loose:
        pieces = counted(sum(content.count for content in loose), "piece")
        cause = f"{key} leaves out {pieces} whose {spec.by} is empty."
        problems.append(
            Problem(kit.where(f"{key}.by"), cause, "Fill in the cells, or keep them loose.", "warning")
        )
    if empty := sum(1 for share in shares if not share.contents):
        cause = f"There are too few pieces for {key}, so {counted(empty, 'container')} would be empty."
        problems.append(Problem(kit.where(f"{key}.count"), cause, "Lower its count.", "warning"))
    labels = [
        spec.label if spec.label is not None else _capitalised(share.value) or title for share in shares
    ]
    plain = FILTERS["plain"] if spec.make == "print" else str
    designed = partial(make, kit, key, spec, shares, list(map(plain, labels)))
    on_record = _on_record(kit, key, spec, context.sizings)
    made = designed(on_record)
    if on_record and has_errors(made.problems):  # such as a new lid that does not suit the old size
        made = designed(None)
    contents = (*made.contents, *loose)
    return replace(made, holds=spec.holds, contents=contents, problems=(*problems, *made.problems))


def _on_record(kit: Kit, key: str, spec: ContainerSpec, sizings: Sequence[Sizing]) -> Sizing | None:
    """Its own, or else that of a table that is gone and held the same components, and so was renamed."""
    own = (each for each in sizings if each.component == key)
    renamed = (
        replace(each, component=key)
        for each in reversed(sizings)
        if each.component not in kit.components
        and {held.component for held in each.contents} == set(spec.holds)
    )
    return next(own, None) or next(renamed, None)


def _capitalised(value: str) -> str:
    return value[:1].upper() + value[1:]


def _refuse_two_homes(kit: Kit, key: str, spec: ContainerSpec) -> None:
    homes = [
        (f"containers.{name}", held) for name, other in kit.spec.containers.items() for held in other.holds
    ]
    for name in spec.holds:
        first, *others = (home for home, held in homes if held == name)
        if key in others:
            cause = f"{name} is already held by {first}."
            raise BadInput(Problem(kit.where(f"{key}.holds"), cause, "Name it once, in one container."))
