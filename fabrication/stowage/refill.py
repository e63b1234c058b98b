"""Puts today's contents into trays that were printed for earlier ones."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from fabrication.spec.storage import TraysSpec
from fabrication.stowage.check import check_stowage
from fabrication.stowage.contents import Content
from fabrication.stowage.layout import Stowage
from fabrication.stowage.lots import Lot, Tightness, fit_within, fits_of, places_of
from fabrication.stowage.place import EXACT, Block, Place, Size
from fabrication.stowage.spacer import Spacer
from fabrication.stowage.tray import Pocket, Tray


class Held(NamedTuple):
    """So many of one thing in a pocket. `tray` and `pocket` are indexes."""

    tray: int
    pocket: int
    component: str
    name: str
    pieces: int


class Stand(NamedTuple):
    """Where a stack of the players' trays stands on the floor of the box, without its riser."""

    component: str
    space: Block


@dataclass(frozen=True)
class FilledTrays:
    """The trays of a box of this `inside`, with what each pocket was made for.

    It is stored in users' records, as are the types in it: a field that one of them gains needs a default.
    `settings` are the keys of `[trays]` that shaped them.
    """

    inside: Size
    trays: tuple[Tray, ...]
    held: tuple[Held, ...]
    settings: tuple[float, float, float, bool]
    spacers: tuple[Spacer, ...] = ()
    stands: tuple[Stand, ...] = ()


def settings_of(printer: TraysSpec) -> tuple[float, float, float, bool]:
    return printer.wall, printer.floor, printer.clearance, printer.labels


def filled_trays(stowage: Stowage, printer: TraysSpec) -> FilledTrays:
    counts: Counter[tuple[int, int, str, str]] = Counter()
    for tray_index, tray in enumerate(stowage.trays):
        for pocket_index, pocket in enumerate(tray.pockets):
            for place in stowage.places:
                if pocket.space.holds(place.block):
                    for content, count in place.shares:
                        counts[tray_index, pocket_index, content.component, content.name] += count
    held = tuple(Held(*where, count) for where, count in counts.items())
    stands = tuple(
        Stand(place.shares[0][0].component, place.block._replace(z=0.0)) for place in stowage.standing
    )
    return FilledTrays(stowage.inside, stowage.trays, held, settings_of(printer), stowage.spacers, stands)


def restand(stands: Sequence[Stand], loose: Sequence[Content]) -> tuple[list[Place], list[Content]]:
    """The players' trays that still fit where they stood, and all the rest."""
    places, rest = [], []
    for content in loose:
        spaces = [stand.space for stand in stands if stand.component == content.component]
        stacks = Lot(((content, content.count),)).divided(min(len(spaces), content.count)) if spaces else []
        own = [
            Place(stack.shares, space._replace(height=stack.length))
            for stack, space in zip(stacks, spaces, strict=False)
        ]
        sides = (zip(sorted(content.size), sorted(space.size[:2]), strict=True) for space in spaces)
        if own and content.is_tray and all(side <= room + EXACT for pairs in sides for side, room in pairs):
            places += own
        else:
            rest.append(content)
    return places, rest


@dataclass(eq=False)
class Filling:
    """A pocket, what it held, and what it has been given."""

    tray: Tray
    pocket: Pocket
    before: list[Held]
    shares: Counter[Content] = field(default_factory=Counter)
    places: list[Place] = field(default_factory=list)

    def held(self, content: Content) -> int:
        own = (
            each for each in self.before if (each.component, each.name) == (content.component, content.name)
        )
        return sum(each.pieces for each in own)

    def add(self, content: Content, most: int, inside: Size) -> int:
        """Takes as many as fit, up to `most`, and gives their number."""
        low, high, trial = 0, most, most
        while low < high:
            if places := self._laid(self.shares + Counter({content: trial}), inside):
                low, self.places = trial, places
            else:
                high = trial - 1
            trial = (low + high + 1) // 2
        self.shares += Counter({content: low})
        return low

    def _laid(self, shares: Counter[Content], inside: Size) -> list[Place]:
        """Empty if no way to lay them passes the check."""
        lot, space = Lot(tuple(shares.items())), self.pocket.space
        counted = Lot(tuple((replace(content, count=count), count) for content, count in shares.items()))
        fits = {
            fit: None
            for tightness in Tightness
            for printed in (True, False)
            for fit in fits_of(lot, space.height, tightness, printed)
            if fit_within([fit], space.width, space.depth)
        }
        for fit in fits:
            trial = Stowage(inside, places=tuple(places_of(counted, fit, space)), trays=(self.tray,))
            if not check_stowage(trial, [content for content, _ in counted.shares], ""):
                return places_of(lot, fit, space)
        return []


def refill(filled: FilledTrays, loose: Sequence[Content]) -> tuple[list[Filling], Counter[Content]]:
    """Every pocket, and what none has room for. Each thing first goes back to where it was."""
    fillings = [
        Filling(tray, pocket, [each for each in filled.held if (each.tray, each.pocket) == (first, second)])
        for first, tray in enumerate(filled.trays)
        for second, pocket in enumerate(tray.pockets)
    ]
    left: Counter[Content] = Counter()
    for content in loose:
        left[content] += content.count
    for content in left:
        for filling in fillings:
            left[content] -= filling.add(content, min(left[content], filling.held(content)), filled.inside)
    for content in left:
        for filling in _other_pockets(content, fillings):
            left[content] -= filling.add(content, left[content], filled.inside)
    return fillings, +left


def _other_pockets(content: Content, fillings: Sequence[Filling]) -> Iterator[Filling]:
    """Its own, then the empty ones from the smallest up, then those with others of its component."""
    yield from (each for each in fillings if each.held(content))
    empty = sorted((each for each in fillings if not each.shares), key=lambda each: _floor(each.pocket.space))
    yield from sorted(empty, key=lambda each: all(old.component != content.component for old in each.before))
    yield from (
        each for each in fillings if any(other.component == content.component for other in each.shares)
    )


def _floor(space: Block) -> float:
    return space.width * space.depth
