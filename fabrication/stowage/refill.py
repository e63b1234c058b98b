"""Puts today's contents into trays that were printed for earlier ones."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import product
from typing import NamedTuple

from fabrication.spec.storage import TraysSpec
from fabrication.stowage.cells import ALIKE, FEW_CARDS
from fabrication.stowage.check import check_stowage
from fabrication.stowage.contents import Content
from fabrication.stowage.layout import Stowage
from fabrication.stowage.lots import LEAST_FOR_CUT_OUT, Lot, Tightness, fit_within, fits_of, places_of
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


class Overflow(Enum):
    """What becomes of a thing that no one pocket has room for."""

    MOVES = auto()  # all of it is left over, so that it stays together in a new tray
    IS_LEFT = auto()  # its own pockets take what they can
    SPREADS = auto()  # so do the empty pockets, and those of like things


@dataclass(eq=False)
class Filling:
    """A pocket of a box of this `inside`, what it held, and what it has been given."""

    tray: Tray
    pocket: Pocket
    inside: Size
    before: list[Held]
    shares: Counter[Content] = field(default_factory=Counter)
    places: list[Place] = field(default_factory=list)

    def held(self, content: Content) -> int:
        own = (
            each for each in self.before if (each.component, each.name) == (content.component, content.name)
        )
        return sum(each.pieces for each in own)

    def add(self, content: Content, most: int) -> int:
        """Takes as many as fit, up to `most`, and gives their number."""
        low, high, trial = 0, most, most
        while low < high:
            if self.take(Counter({content: trial - low})):
                low = trial
            else:
                high = trial - 1
            trial = (low + high + 1) // 2
        return low

    def take(self, pieces: Counter[Content]) -> bool:
        """All of them, or none."""
        if any(map(self._would_lose, pieces)) or not (places := self._laid(self.shares + pieces)):
            return False
        self.shares, self.places = self.shares + pieces, places
        return True

    def give_up(self, pieces: Counter[Content]) -> None:
        if (rest := self.shares - pieces) != self.shares:
            self.shares, self.places = rest, self._laid(rest) if rest else []

    def _would_lose(self, content: Content) -> bool:
        """Loose pieces fall through a cut-out."""
        is_loose = content.kind in ("token", "chip", "die") and not self.held(content)
        return self.pocket.cut_out is not None and (is_loose or min(content.size) < LEAST_FOR_CUT_OUT)

    def _laid(self, shares: Counter[Content]) -> list[Place]:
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
            trial = Stowage(self.inside, places=tuple(places_of(counted, fit, space)), trays=(self.tray,))
            if not check_stowage(trial, [content for content, _ in counted.shares], ""):
                return places_of(lot, fit, space)
        return []


class Refilled(NamedTuple):
    """Every pocket, and what none has room for."""

    fillings: list[Filling]
    left: Counter[Content]

    @property
    def places(self) -> tuple[Place, ...]:
        return tuple(place for filling in self.fillings for place in filling.places)


def refill(filled: FilledTrays, loose: Sequence[Content], overflow: Overflow) -> Refilled:
    """Each thing first goes back to where it was. Unlike things never share a pocket that they did not."""
    fillings = [
        Filling(tray, pocket, filled.inside, [each for each in filled.held if each[:2] == (first, second)])
        for first, tray in enumerate(filled.trays)
        for second, pocket in enumerate(tray.pockets)
    ]
    # A thing is all that has one name, such as a deck and its divider.
    things: dict[tuple[str, str], Counter[Content]] = defaultdict(Counter)
    for content in loose:
        things[content.component, content.name][content] += content.count
    left = sum(things.values(), Counter[Content]())
    for content in left:
        for filling in fillings:
            left[content] -= filling.add(content, min(left[content], filling.held(content)))
    for content in left:
        for filling in (each for each in fillings if each.held(content)):
            left[content] -= filling.add(content, left[content])
    for thing in sorted(things.values(), key=lambda thing: -_bulk(thing)):
        if any(left[content] for content in thing):
            _rehouse(thing, fillings, left, overflow)
    return Refilled(fillings, +left)


def _rehouse(
    thing: Counter[Content], fillings: Sequence[Filling], left: Counter[Content], overflow: Overflow
) -> None:
    """Finds room for a thing that is new or has outgrown its pockets, and amends what is `left`."""
    last = list(thing)[-1]
    own = [each for each in fillings if each.shares.keys() & thing.keys()]
    empty = sorted(
        (each for each in fillings if not each.shares),
        key=lambda each: (
            all(old.component != last.component for old in each.before),
            _floor(each.pocket.space),
        ),
    )
    alike = [each for each in fillings if each not in own and _holds_alike(each, last)]
    usual = [each for each in alike if _usually_shares(last, each)]
    others = [*usual, *empty, *(alike if overflow is Overflow.SPREADS else ())]
    # What was made to lie in several pockets stays in them, and only the rest of it moves.
    moving = thing if len(own) <= 1 else thing & left
    has_room = any(each.take(moving) for each in others)
    if has_room or overflow is Overflow.MOVES:
        for filling in own if moving is thing else ():
            filling.give_up(thing)
        for content in thing:
            left[content] = 0 if has_room else moving[content]
    elif overflow is Overflow.SPREADS:
        for content, filling in product(thing, others):
            left[content] -= filling.add(content, left[content])


def _holds_alike(filling: Filling, content: Content) -> bool:
    pieces = [each for each in filling.shares if each.kind != "divider"]
    return bool(pieces) and all(_are_alike(content, each) for each in pieces)


def _are_alike(one: Content, other: Content) -> bool:
    """Decks of about one size, or the kinds of one token, as share a place in a box that is short of room."""
    if one.kind == other.kind == "card":
        sides = zip(sorted(one.size), sorted(other.size), strict=True)
        return (one.stow == "row") == (other.stow == "row") and all(abs(a - b) <= ALIKE for a, b in sides)
    return one.kind == other.kind == "token" and one.component == other.component


def _usually_shares(content: Content, filling: Filling) -> bool:
    """Whether it would join these like things even in a roomy box."""
    if content.kind == "card":
        return content.stow == "row" or content.stack(content.count) <= FEW_CARDS
    return len(filling.before) > 1


def _bulk(thing: Counter[Content]) -> float:
    return sum(math.prod(content.size) * content.stack(count) for content, count in thing.items())


def _floor(space: Block) -> float:
    return space.width * space.depth
