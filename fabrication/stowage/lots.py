"""A lot is what shares one compartment or pocket. A fit is one way to lay it there."""

import math
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property, partial
from typing import NamedTuple

from fabrication.stowage.contents import Content
from fabrication.stowage.place import EXACT, FINGER, PLAY, REACH, Block, Place, Share, X, Y, Z

SMALL_PIECE = 25.0  # mm; nobody stacks smaller pieces, so they get room to be poured in
LOOSE_FILL = 0.6  # the share of a bin's height that poured pieces would take if they were stacked
STANDING = 0.4  # a row on edge stays up if it is at least this long for its height
LEAST_FOR_CUT_OUT = 32.0  # mm each way; a smaller pile would tip into the cut-out
_ALL_GRIDS_UP_TO = 6  # columns; beyond it their number grows by a quarter at a time


class Tightness(IntEnum):
    """How much convenience is given up for room."""

    APART = 0  # each deck and each kind of token has a place of its own, in piles within reach
    SHARED = 1  # decks of a size share a pile, and the kinds of a token share a row
    TIGHT = 2  # also: cards on edge, chips in piles, and small pieces stacked


@dataclass(frozen=True)
class Lot:
    """One that `is_one_pile` is never spread over several, as cards are not."""

    shares: tuple[Share, ...]
    is_one_pile: bool = False

    @property
    def first(self) -> Content:
        return self.shares[0][0]

    @cached_property
    def count(self) -> int:
        return sum(count for _, count in self.shares)

    @cached_property
    def face(self) -> tuple[float, float]:
        """The long and the short side that cover every piece."""
        sizes = [content.size for content, _ in self.shares]
        return max(map(max, sizes)), max(map(min, sizes))

    @cached_property
    def length(self) -> float:
        """The height of the whole lot as one stack."""
        return sum(content.stack(count) for content, count in self.shares)

    @property
    def is_small(self) -> bool:
        return self.face[0] <= SMALL_PIECE

    @property
    def round(self) -> bool:
        return all(content.round for content, _ in self.shares)

    def split(self, count: int) -> tuple["Lot", "Lot"]:
        """The first so many pieces, and the rest."""
        first, rest = [], []
        for content, have in self.shares:
            taken = min(have, count)
            count -= taken
            if taken > 0:
                first.append((content, taken))
            if taken < have:
                rest.append((content, have - taken))
        return Lot(tuple(first), self.is_one_pile), Lot(tuple(rest), self.is_one_pile)

    def divided(self, number: int) -> list["Lot"]:
        """In order, into so many lots whose counts differ by one at most."""
        each, over = divmod(self.count, number)
        lots, rest = [], self
        for index in range(number):
            lot, rest = rest.split(each + 1 if index < over else each)
            lots.append(lot)
        return lots


class Fit(NamedTuple):
    """The clear space that a lot needs, with its play and finger gap.

    Its `stacks` each take `step` of the floor, in `columns` along x, and are stacked along `axis`.
    The finger gap is at the far end of the axis `gap`; with None, the pocket has a cut-out instead.
    """

    width: float
    depth: float
    height: float
    axis: int
    step: tuple[float, float]
    gap: int | None
    stacks: int = 1
    columns: int = 1


def fits_of(lot: Lot, height: float, tightness: Tightness, printed: bool) -> list[Fit]:
    """Every way to lay the lot in a space of this height. `printed` is for a pocket of a tray."""
    (long, short), kind = lot.face, lot.first.kind
    tight = tightness == Tightness.TIGHT
    if lot.first.stow == "row":
        return _on_edge(lot, height, tight)
    if lot.is_one_pile:
        return _piles(lot, height, tightness, printed)
    stands = lot.length >= STANDING * short
    on_edge = {
        "die": False,
        "container": False,
        "chip": stands or tight,
        "cup": lot.count > 1 or tight,
        "card": lot.length >= short or tight,
        "token": (long > SMALL_PIECE and stands and (tightness > Tightness.APART or not printed)) or tight,
    }.get(kind, tight)
    fits = _on_edge(lot, height, tight) if on_edge else []
    if kind != "chip" or tight or not fits:
        fits += _piles(lot, height, tightness, printed)
    return fits


def _on_edge(lot: Lot, height: float, tight: bool) -> list[Fit]:
    long, short = lot.face
    along = lot.length + PLAY
    fits = []
    stances = [(long + PLAY, short + PLAY)]  # on the long edge
    if tight and long > short:
        stances.append((short + PLAY, long + PLAY))
    for across, up in stances:
        if up <= height + EXACT:
            wide = max(across, FINGER + PLAY)
            fits.append(Fit(along + FINGER, wide, up, axis=X, step=(along, across), gap=X))
            fits.append(Fit(wide, along + FINGER, up, axis=Y, step=(across, along), gap=Y))
    return fits


def _piles(lot: Lot, height: float, tightness: Tightness, printed: bool) -> list[Fit]:
    (long, short), content = lot.face, lot.first
    if content.kind == "card" or lot.is_one_pile:
        # Two piles of cards side by side would shuffle themselves together.
        stacks, high = 1, lot.length + PLAY
    else:
        fill = LOOSE_FILL if long <= SMALL_PIECE and tightness != Tightness.TIGHT else 1.0
        top = min(height, REACH) if tightness == Tightness.APART and not content.pitch else height
        more = ((top - PLAY) * fill - content.thickness + EXACT) / (content.pitch or content.thickness)
        stacks = math.ceil(lot.count / max(1, 1 + math.floor(more)))
        most = math.ceil(lot.count / stacks)
        high = content.stack(most) / (fill if most > 1 else 1.0) + PLAY
    if high > height + 2 * EXACT:
        return []
    steps = dict.fromkeys([(short + PLAY, long + PLAY), (long + PLAY, short + PLAY)])
    if (
        printed
        and stacks == 1
        and content.kind in ("card", "bag", "container", "other")
        and short >= LEAST_FOR_CUT_OUT
    ):
        return [Fit(*step, high, axis=Z, step=step, gap=None) for step in steps]
    fits, grids = [], _columns_and_rows(stacks)
    if content.spills and tightness != Tightness.TIGHT:  # a tray would slide into an empty corner
        grids = [grid for grid in grids if math.prod(grid) == stacks]
    for step in steps:
        for columns, rows in grids:
            width, depth = columns * step[0], rows * step[1]
            piles = partial(Fit, height=high, axis=Z, step=step, stacks=stacks, columns=columns)
            fits.append(piles(width + FINGER, max(depth, FINGER + PLAY), gap=X))
            fits.append(piles(max(width, FINGER + PLAY), depth + FINGER, gap=Y))
    return fits


def _columns_and_rows(stacks: int) -> list[tuple[int, int]]:
    grids, columns = [], 1
    while (columns - 1) ** 2 < stacks:
        rows = math.ceil(stacks / columns)
        grids += [(columns, rows), (rows, columns)]
        columns += 1 if columns < _ALL_GRIDS_UP_TO else columns // 4
    return list(dict.fromkeys(grids))


def fit_within(fits: list[Fit], width: float, depth: float) -> Fit | None:
    """Of the fits that this floor takes, the lowest, and then the smallest."""
    inside = [fit for fit in fits if fit.width <= width + EXACT and fit.depth <= depth + EXACT]
    return min(inside, key=lambda fit: (fit.height, fit.width * fit.depth), default=None)


def places_of(lot: Lot, fit: Fit, space: Block) -> list[Place]:
    """The stacks in a space that is large enough: away from the gap, and in the middle the other way."""
    (step_x, step_y), rows = fit.step, math.ceil(fit.stacks / fit.columns)
    left = space.x if fit.gap == X else space.x + (space.width - fit.columns * step_x) / 2
    front = space.y if fit.gap == Y else space.y + (space.depth - rows * step_y) / 2
    places = []
    for index, stack in enumerate(lot.divided(fit.stacks)):
        row, column = divmod(index, fit.columns)
        x, y = left + column * step_x + PLAY / 2, front + row * step_y + PLAY / 2
        height = stack.length if fit.axis == Z else fit.height - PLAY
        places.append(
            Place(stack.shares, Block(x, y, space.z, step_x - PLAY, step_y - PLAY, height), fit.axis)
        )
    return places
