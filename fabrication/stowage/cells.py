"""Sorts the contents into cells: what shares one, what needs several, and how large each may be."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial, reduce
from itertools import groupby

from fabrication.stowage.contents import Content
from fabrication.stowage.frame import Frame
from fabrication.stowage.lots import LOOSE_FILL, Fit, Lot, Tightness, fits_of
from fabrication.stowage.place import EXACT, FINGER, PLAY, REACH, Z

ALIKE = 12.0  # mm; decks that differ by less can share a pile
FEW_CARDS = 5.0  # mm; so thin a deck lies on another, and gets no place of its own
HANDFUL = 5  # cards; where the box has room, a deck of more has its own place however thin it is
SHALLOW = 30.0  # mm; small pieces are scooped out of a pocket no deeper than this
HEAP = 0.7  # but a large heap may be as deep as this share of the side of a cube that holds it
TWO_FINGERS = 24.0  # mm; the narrowest pocket for small pieces
WIDTH_TO_DEPTH = 0.75  # and it is at least so wide for its depth, until a hand goes in
HAND = 65.0  # mm
LONGEST_BIN = 4.0  # times its width
LABELLED_BIN = 45.0  # mm; a shorter one has no room for a name beside its scoop
MOST_PORTIONS = 64  # of one lot; no box has more compartments for one thing

Floor = tuple[float, float]  # width and depth


@dataclass(frozen=True)
class Strategy:
    """No cell exceeds `limit`, and no row on edge `longest`. `tiers` of trays share the height `layer`.

    With `tall_decks`, a deck that one tier would part takes the whole layer.
    """

    frame: Frame
    limit: Floor
    layer: float
    tightness: Tightness
    longest: float = math.inf
    tiers: int = 1
    thin_decks_apart: bool = False
    tall_decks: bool = False


@dataclass(frozen=True)
class Cell:
    """An area of the floor, with one lot, or with a lot for each tray of a stack, from the lowest up.

    `floors` are the sizes that the cell can have, narrowest first. One that `is_tall` needs the whole layer.
    """

    lots: tuple[Lot, ...]
    fits: tuple[list[Fit], ...]
    floors: tuple[Floor, ...]
    is_tall: bool = False

    @cached_property
    def has_cut_out(self) -> bool:
        return any(fit.gap is None for fit in self.fits[0])

    def floor_area(self, frame: Frame) -> float:
        """The least that it takes among other cells."""
        return min((width + frame.between) * (depth + frame.between) for width, depth in self.floors)

    @cached_property
    def area(self) -> float:
        return min(width * depth for width, depth in self.floors)

    def width_at(self, depth: float) -> float:
        return next((width for width, least in self.floors if least <= depth + EXACT), math.inf)


def cells_for(
    contents: Sequence[Content], strategy: Strategy, *, piled: Sequence[Content] = (), stacked: bool = True
) -> list[Cell] | None:
    """The largest first. None if something fits no cell. If `stacked`, a cell has a lot for each tier."""
    tall: list[Cell] = []
    low: list[Cell] = []
    lots = _lots([each for each in contents if each.stow != "row"], strategy)
    lots += _rows([each for each in contents if each.stow == "row"], strategy)
    if piled:
        largest_first = sorted(piled, key=lambda each: -math.prod(each.size))
        lots.append(Lot(tuple((each, each.count) for each in largest_first), is_one_pile=True))
    for lot in lots:
        cells = _split(lot, strategy, strategy.tiers) if strategy.tiers > 1 else []
        if cells and not _is_better_tall(lot, cells, strategy):
            low += cells
        elif cells := _split(lot, strategy, 1):
            tall += [replace(cell, is_tall=strategy.tiers > 1) for cell in cells]
        else:
            return None
    if not stacked:
        return sorted(tall + low, key=lambda cell: -cell.area)
    stacks: list[Cell] = []
    for cell in sorted(low, key=lambda cell: -cell.area):
        below = stacks[-1] if stacks and len(stacks[-1].lots) < strategy.tiers else None
        if below and (floors := _for_both(strategy, below.floors, cell.floors)):
            stacks[-1] = Cell(below.lots + cell.lots, below.fits + cell.fits, floors)
        else:
            stacks.append(cell)
    return sorted(tall + stacks, key=lambda cell: -cell.area)


def has_thin_deck(contents: Sequence[Content]) -> bool:
    """Whether `thin_decks_apart` could change anything."""
    decks = [each for each in contents if each.kind == "card"]
    return len(decks) > 1 and any(d.count > HANDFUL and d.stack(d.count) <= FEW_CARDS for d in decks)


def shared_lots(contents: Sequence[Content]) -> list[Lot]:
    """The kinds of one token as one lot, and each other thing alone."""

    def group_of(content: Content) -> object:
        is_token = content.kind == "token"
        return (
            (content.component, content.size, content.thickness, content.pitch) if is_token else id(content)
        )

    return [Lot(tuple((each, each.count) for each in group)) for _, group in groupby(contents, group_of)]


def _lots(contents: Sequence[Content], strategy: Strategy) -> list[Lot]:
    is_apart = strategy.tightness == Tightness.APART
    lots = [Lot(((each, each.count),)) for each in contents] if is_apart else shared_lots(contents)
    if is_apart and not strategy.frame.handy:
        return lots
    room = strategy.frame.clear_height(strategy.layer, strategy.tiers) - PLAY
    piles: list[Lot] = []
    for deck in sorted((lot for lot in lots if lot.first.kind == "card"), key=lambda lot: -lot.length):
        may_share = not is_apart or (
            deck.length <= FEW_CARDS and (deck.count <= HANDFUL or not strategy.thin_decks_apart)
        )
        for at, pile in enumerate(piles):
            if may_share and _are_alike(pile, deck) and pile.length + deck.length <= room + EXACT:
                shares = sorted(pile.shares + deck.shares, key=lambda share: -math.prod(share[0].size))
                piles[at] = Lot(tuple(shares))
                break
        else:
            piles.append(deck)
    return piles + [lot for lot in lots if lot.first.kind != "card"]


def _is_better_tall(lot: Lot, low: Sequence[Cell], strategy: Strategy) -> bool:
    """Whether a low tray would part the lot, or would pile up chips that could stand on edge."""
    if strategy.tall_decks and lot.first.kind == "card" and len(low) > 1:
        return True
    if not strategy.frame.handy or strategy.tightness == Tightness.TIGHT:
        return False
    is_parted = len(low) > 1 and strategy.tightness == Tightness.APART
    is_piled = lot.first.kind == "chip" and low[0].fits[0][0].axis == Z
    tall = _split(lot, strategy, 1) if is_parted or is_piled else []
    return (is_parted and len(tall) == 1) or (is_piled and any(cell.fits[0][0].axis != Z for cell in tall))


def _rows(contents: Sequence[Content], strategy: Strategy) -> list[Lot]:
    """Cards of a size stand in one row, each deck behind its divider. A long row is parted between decks."""
    decks: list[Lot] = []
    for at, content in enumerate(contents):
        divider = decks.pop().shares if at and contents[at - 1].kind == "divider" else ()
        decks.append(Lot((*divider, (content, content.count))))
    frame, side = strategy.frame, max(strategy.limit)
    side /= max(1, math.ceil(side / frame.longest_side(0.0) - EXACT))
    longest = min(strategy.longest, side - frame.around - FINGER - PLAY)
    rows: list[Lot] = []
    for deck in decks:
        last = rows[-1] if rows and rows[-1].first.kind == deck.first.kind == "divider" else None
        if last and _are_alike(last, deck) and last.length + deck.length <= longest:
            rows[-1] = Lot(last.shares + deck.shares)
        else:
            rows.append(deck)
    return rows


def _are_alike(one: Lot, other: Lot) -> bool:
    return all(abs(a - b) <= ALIKE for a, b in zip(one.face, other.face, strict=True))


def _split(lot: Lot, strategy: Strategy, tiers: int) -> list[Cell]:
    """A cell for each of the fewest equal portions of the lot that fit, or none."""
    whole = _cell(lot, strategy, tiers)
    if whole.floors:
        return [whole]
    portions, most = 1, min(lot.count, MOST_PORTIONS)
    while portions < most:
        portions = min(most, portions + 1 + portions // 8)
        lots = lot.divided(portions)
        if _cell(lots[0], strategy, tiers).floors:
            made = {portion: _cell(portion, strategy, tiers) for portion in dict.fromkeys(lots)}
            # The portions get cells of one size, so that their dividers line up.
            if floors := reduce(partial(_for_both, strategy), [cell.floors for cell in made.values()]):
                return [replace(made[portion], floors=floors) for portion in lots]
        elif not _cell(Lot(((lot.first, 1),)), strategy, tiers).floors:
            break
    return []


def _cell(lot: Lot, strategy: Strategy, tiers: int) -> Cell:
    frame = strategy.frame
    height = frame.clear_height(strategy.layer, tiers)
    is_bin = (
        frame.handy and lot.is_small and frame.dividers != "none" and strategy.tightness != Tightness.TIGHT
    )
    if is_bin and frame.printed:
        side = (math.prod(lot.face) * lot.length / LOOSE_FILL) ** (1 / 3)
        height = min(height, max(SHALLOW, min(HEAP * side, REACH), lot.first.thickness + PLAY))
    fits = fits_of(lot, height, strategy.tightness, frame.printed)
    if lot.count > 1 and lot.length > strategy.longest and lot.first.stow != "row":
        fits = [fit for fit in fits if fit.axis == Z]
    clear = [_bin(fit, height, frame) if is_bin else fit[:2] for fit in fits]
    floors = [
        (max(width + frame.around, frame.smallest), max(depth + frame.around, frame.smallest))
        for width, depth in clear
    ]
    return Cell((lot,), (fits,), _smallest_floors(floors, strategy))


def _bin(fit: Fit, height: float, frame: Frame) -> Floor:
    """The fit's floor, made wide enough for fingers to empty."""
    least = max(TWO_FINGERS, min(WIDTH_TO_DEPTH * height, HAND), max(fit[:2]) / LONGEST_BIN)
    longer = max(least, LABELLED_BIN) if frame.printed and frame.printer.labels else least
    least_width, least_depth = (longer, least) if fit.width >= fit.depth else (least, longer)
    return max(fit.width, least_width), max(fit.depth, least_depth)


def _for_both(strategy: Strategy, one: tuple[Floor, ...], other: tuple[Floor, ...]) -> tuple[Floor, ...]:
    return _smallest_floors([(max(a[0], b[0]), max(a[1], b[1])) for a in one for b in other], strategy)


def _smallest_floors(floors: list[Floor], strategy: Strategy) -> tuple[Floor, ...]:
    """The floors within the limits, less any that is both wider and deeper than another."""
    kept: list[Floor] = []
    shallowest = strategy.limit[1] + 2 * EXACT
    for width, depth in sorted(floors):
        if (
            depth < shallowest - EXACT
            and width <= min(strategy.limit[0], strategy.frame.longest_side(depth)) + EXACT
        ):
            kept.append((width, depth))
            shallowest = depth
    return tuple(kept)
