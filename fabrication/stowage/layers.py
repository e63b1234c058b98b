"""A stowage in the order in which a person packs it: layers, and numbered entries in each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from fabrication.geometry import Bounds
from fabrication.problems import counted
from fabrication.stowage.contents import Content
from fabrication.stowage.layout import Stowage
from fabrication.stowage.naming import listing, names_of, totals
from fabrication.stowage.place import EXACT, Block, Place, Z
from fabrication.stowage.spacer import Spacer
from fabrication.stowage.tray import Tray

_MOST_STACKS_LISTED = 4


@dataclass(frozen=True)
class Entry:
    """The stacks of one thing in one compartment or pocket. A container's tray has no number."""

    number: int
    places: tuple[Place, ...]
    tray: Tray | None
    in_container: bool = False
    risers: tuple[Spacer, ...] = ()

    @property
    def name(self) -> str:
        return listing(names_of(share for place in self.places for share in place.shares))

    @property
    def bounds(self) -> Bounds:
        return Bounds.around(
            [end[:2] for place in self.places for end in (place.block.low, place.block.high)]
        )

    @property
    def text(self) -> str:
        counts = totals(share for place in self.places for share in place.shares)
        text = ", ".join(_counted(piece, count) for piece, count in counts.items() if piece.kind != "divider")
        if any(piece.kind == "divider" for piece in counts):
            text += ", behind their dividers"
        if self.places[0].axis != Z:
            text += ", nested on their side" if next(iter(counts)).pitch else ", on edge"
        elif next(iter(counts)).kind == "container":
            text += _stacking([sum(count for _, count in place.shares) for place in self.places])
        if self.risers:
            numbers = listing([riser.name.partition("-")[2] for riser in self.risers])
            text += f", with riser{'s' if self.risers[1:] else ''} {numbers} beneath"
        if self.tray and not self.in_container:
            text += f", in tray {self.tray.name.partition('-')[0]}"
        return text


@dataclass(frozen=True)
class Layer:
    """`note` names what it holds besides its entries."""

    title: str
    trays: tuple[Tray, ...]
    entries: tuple[Entry, ...]
    on_top: bool = False
    note: str = ""


def layers_of(stowage: Stowage) -> list[Layer]:
    """From the floor up."""
    trays, layers, number = stowage.trays, [], 1
    below = [place for place in stowage.places if not place.on_top]
    tiers = [sum(_is_over(tray.block, other.block) for other in trays) for tray in trays]
    for tier in range(max(tiers, default=0) + 1 if below or stowage.unplaced else 0):
        here = tuple(tray for tray, at in zip(trays, tiers, strict=True) if at == tier)
        spaces: list[tuple[Block, Tray | None]] = [(p.space, tray) for tray in here for p in tray.pockets]
        spaces = spaces or [
            (space, None) for space in stowage.compartments or [Block(0, 0, 0, *stowage.inside)]
        ]
        groups = [(group, tray) for space, tray in spaces for group in _groups(below, space)]
        if stowage.trays and not tier:
            groups += [(group, None) for group in _groups(stowage.standing, Block(0, 0, 0, *stowage.inside))]
        entries = tuple(
            Entry(number + at, group, tray, stowage.is_container, _risers_under(stowage, group))
            for at, (group, tray) in enumerate(groups)
        )
        title = _title(stowage, tier, max(tiers, default=0))
        layers.append(Layer(title, here, entries, note=_besides(stowage)))
        number += len(entries)
    if flats := sorted((place for place in stowage.places if place.on_top), key=lambda place: place.block.z):
        entries = tuple(Entry(number + at, (place,), None) for at, place in enumerate(flats))
        title = "On top, in this order" if below else "In the box, in this order"
        layers.append(Layer(title, tuple(trays), entries, on_top=True))
    return layers


def _besides(stowage: Stowage) -> str:
    things = ", ".join(f"{piece.name} × {count}" for piece, count in stowage.unplaced)
    return things and f"Besides those, where you found room in the tray that you kept: {things}."


def _risers_under(stowage: Stowage, places: Sequence[Place]) -> tuple[Spacer, ...]:
    return tuple(
        riser
        for place in places
        for riser in stowage.risers
        if riser.block.covers(place.block) and abs(riser.block.high[Z] - place.block.z) < EXACT
    )


def _counted(content: Content, count: int) -> str:
    if content.count == 1:
        return content.name
    return (
        f"{content.name}, {counted(count, 'panel')}"
        if content.kind == "panel"
        else f"{content.name} × {count}"
    )


def _stacking(counts: Sequence[int]) -> str:
    """What a view from above does not show."""
    if max(counts) == 1:
        return ""
    if len(counts) == 1:
        return ", in one stack"
    if len(set(counts)) == 1:
        return f", in stacks of {counts[0]}"
    sizes = counts if len(counts) <= _MOST_STACKS_LISTED else sorted(set(counts), reverse=True)
    return f", in stacks of {listing([str(size) for size in sizes])}"


def _title(stowage: Stowage, tier: int, top: int) -> str:
    if stowage.is_container:
        return "In the tray"
    if stowage.trays:
        return f"Trays, level {tier + 1} from the floor" if top else "In the trays"
    return "Between the dividers" if stowage.compartments else "On the floor of the box"


def _is_over(block: Block, other: Block) -> bool:
    return block.z > other.z and abs(block.x - other.x) + abs(block.y - other.y) < EXACT


def _groups(places: Sequence[Place], space: Block) -> Iterator[tuple[Place, ...]]:
    """The places in a space, those of one component together."""
    groups: dict[str, list[Place]] = {}
    for place in places:
        if all(
            low - EXACT <= at < high
            for low, at, high in zip(space.low, place.block.low, space.high, strict=True)
        ):
            groups.setdefault(place.shares[0][0].component, []).append(place)
    return map(tuple, groups.values())
