"""Puts the contents into the compartments that the spec lists."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from fabrication.problems import millimetres
from fabrication.stowage.cells import shared_lots
from fabrication.stowage.contents import Content
from fabrication.stowage.lack import ROOM, lack, lack_text, tightest_fits
from fabrication.stowage.lots import Fit, Lot, Tightness, fit_within, fits_of, places_of
from fabrication.stowage.naming import described
from fabrication.stowage.place import Block, Place

_MOST_ROUNDS = 6  # in each, what the last round left out chooses its compartment first


class Misfit(NamedTuple):
    cause: str
    remedy: str


@dataclass
class _Filling:
    """`empty` compartments hold nothing yet. `beside` is the room that is left in the others."""

    empty: list[Block]
    tightness: Tightness
    beside: list[Block] = field(default_factory=list)
    places: list[Place] = field(default_factory=list)
    left_out: list[Lot] = field(default_factory=list)

    def add(self, lot: Lot) -> None:
        """Whole in the smallest space that takes it, or else in portions, the largest first."""
        while not any(self._put_whole(lot, spaces) for spaces in (self.empty, self.beside)):
            portions = [
                (self._most_that_fit(lot, space), spaces is self.empty, space)
                for spaces in (self.empty, self.beside)
                for space in {space.size: space for space in spaces}.values()
            ]
            count, is_empty, _ = max(portions, default=(0, False, None))
            if not count:
                self.left_out.append(lot)
                return
            portion, lot = lot.split(count)
            self._put_whole(portion, self.empty if is_empty else self.beside)

    def _put_whole(self, lot: Lot, spaces: list[Block]) -> bool:
        for space in sorted(spaces, key=lambda space: space.width * space.depth):
            if fit := self._fit(lot, space):
                spaces.remove(space)
                self.places += places_of(lot, fit, space._replace(width=fit.width, depth=fit.depth))
                self.beside += _left_beside(fit, space)
                return True
        return False

    def _fit(self, lot: Lot, space: Block) -> Fit | None:
        fits = fits_of(lot, space.height, self.tightness, printed=False)
        if self.tightness == Tightness.TIGHT:
            fits = [fit for fit in fits if fit_within([fit], space.width, space.depth)]
            return min(fits, key=lambda fit: fit.width * fit.depth, default=None)
        return fit_within(fits, space.width, space.depth)

    def _most_that_fit(self, lot: Lot, space: Block) -> int:
        low, high = 0, lot.count - 1
        while low < high:
            middle = (low + high + 1) // 2
            low, high = (middle, high) if self._fit(lot.split(middle)[0], space) else (low, middle - 1)
        return low


def fill_listed(
    contents: Sequence[Content], compartments: Sequence[Block]
) -> tuple[list[Place], list[Misfit]]:
    attempts = []
    for tightness in Tightness:
        apart = [Lot(((content, content.count),)) for content in contents]
        lots = apart if tightness == Tightness.APART else shared_lots(contents)
        for size in (_face_area, _volume):
            for attempt in _rounds(sorted(lots, key=size, reverse=True), compartments, tightness):
                if not attempt.left_out:
                    return attempt.places, []
                attempts.append(attempt)
    best = min(attempts, key=lambda attempt: sum(map(_volume, attempt.left_out)))
    alone = (_filled([lot], compartments, Tightness.TIGHT) for lot in shared_lots(contents))
    too_large = [_too_large(lot, each) for each in alone for lot in each.left_out]
    return best.places, too_large or [_crowded_out(best)]


def _rounds(lots: Sequence[Lot], compartments: Sequence[Block], tightness: Tightness) -> Iterator[_Filling]:
    tried: list[Sequence[Lot]] = []
    while lots not in tried and len(tried) < _MOST_ROUNDS:
        tried.append(lots)
        yield (filling := _filled(lots, compartments, tightness))
        left_out = {content for lot in filling.left_out for content, _ in lot.shares}
        lots = sorted(lots, key=lambda lot: left_out.isdisjoint(content for content, _ in lot.shares))


def _filled(lots: Sequence[Lot], compartments: Sequence[Block], tightness: Tightness) -> _Filling:
    filling = _Filling(list(compartments), tightness)
    for lot in lots:
        filling.add(lot)
    return filling


def _face_area(lot: Lot) -> float:
    return math.prod(lot.face)


def _volume(lot: Lot) -> float:
    return _face_area(lot) * lot.length


def _left_beside(fit: Fit, space: Block) -> list[Block]:
    """What is left to the right and behind, cut so that the larger piece is as large as can be."""
    right = space._replace(x=space.x + fit.width, width=space.width - fit.width)
    behind = space._replace(y=space.y + fit.depth, depth=space.depth - fit.depth)
    if right.width * right.depth >= behind.width * behind.depth:
        return [right, behind._replace(width=fit.width)]
    return [right._replace(depth=fit.depth), behind]


def _nearest(lot: Lot, filling: _Filling) -> str:
    free = filling.empty + filling.beside
    needs = [fit[:3] for fit in tightest_fits(lot, free[0].height, printed=False)]
    space = min(free, key=lambda space: sum(lack(needs, space.size)))
    return f"The nearest free space, {millimetres(*space.size)}, lacks {lack_text(lack(needs, space.size))}."


def _too_large(lot: Lot, alone: _Filling) -> Misfit:
    cause = f"No compartment has room for {described(lot.shares)}, {ROOM}. {_nearest(lot, alone)}"
    return Misfit(cause, "Make a compartment that much larger.")


def _crowded_out(filling: _Filling) -> Misfit:
    """No one thing is to blame, and the search is not exhaustive."""
    shares = [share for lot in filling.left_out for share in lot.shares]
    cause = (
        "The compartments have room for each thing alone, but no way to hold them all was found. "
        f"The nearest has no place for {described(shares)}, {ROOM}."
    )
    return Misfit(cause, "Add a compartment, or make one larger.")
