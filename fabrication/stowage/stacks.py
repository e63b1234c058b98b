"""Fills a part of the box with stacks of trays: columns from the left, and in each, stacks from the front.

Every size here has the clearance around it, so that the stacks and the gaps tile the floor.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fabrication.stowage.cells import Cell
from fabrication.stowage.frame import Frame
from fabrication.stowage.place import EXACT, Block, X, Y
from fabrication.stowage.rows import Row, extent

_DEPTH_CANDIDATES = 3  # the next row's depth is tried at those of so many of the largest cells left
_OUTER_ROWS = 2  # only the front and the back row of a tray have an outer wall for a cut-out
WIDE_GAP = 45.0  # mm; a spacer in a narrower gap saves next to nothing
_SHRINKING = 0.85  # the step by which the last stack is made shallower


class Stack(NamedTuple):
    """The rows of each tray, at their least size."""

    space: Block
    trays: Sequence[Sequence[Row]]


class Gap(NamedTuple):
    """Floor that no tray takes, across which the trays could slide along `axis`.

    One that `follows_stacks` has the players' trays before it, which are too small to bear on ribs.
    """

    space: Block
    axis: int
    follows_stacks: bool = False


class Pattern(NamedTuple):
    """No column is wider than `widest`. If `even`, the stacks of a column share its depth equally.

    With a `band`, the trays of the first bay go no further back, and are grown to one straight edge.
    """

    widest: float
    even: bool
    band: float | None = None


class _Column(NamedTuple):
    width: float
    stacks: list[list[list[Row]]]


@dataclass
class Filler:
    """`waiting` are the indexes of the cells that have no tray yet. The cells are the largest first.

    Unless it `mixes` them, a tall tray takes no cell that a low one could.
    """

    cells: Sequence[Cell]
    frame: Frame
    tiers: int
    mixes: bool = True
    waiting: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        self._rows: dict[tuple[tuple[int, ...], float, float], tuple[Row, tuple[int, ...]] | None] = {}
        self._widths: dict[float, list[float]] = {}

    def fill(self, bays: Sequence[Gap], pattern: Pattern) -> tuple[list[Stack], list[Gap]] | None:
        """None if some cell is left over."""
        self.waiting = tuple(range(len(self.cells)))
        stacks: list[Stack] = []
        gaps: list[Gap] = []
        if pattern.band:
            whole = bays[0].space
            own = self._columns(whole._replace(depth=pattern.band), pattern)
            if self.waiting:
                return None
            depth = max(sum(map(self._depth, column.stacks)) for column in own)
            self._spread(whole._replace(depth=depth), own, stacks, gaps, widest_gap=math.inf)
            behind = Gap(whole._replace(y=whole.y + depth, depth=whole.depth - depth), Y)
            return stacks, [*gaps, behind, *bays[1:]]
        columns = [self._columns(bay.space, pattern) for bay in bays]
        if self.waiting:
            return None
        for bay, own in zip(bays, columns, strict=True):
            if own:
                self._spread(bay.space, own, stacks, gaps, widest_gap=WIDE_GAP)
            else:
                gaps.append(bay)
        return stacks, gaps

    def tray(self, waiting: tuple[int, ...], width: float, depth: float) -> tuple[list[Row], tuple[int, ...]]:
        """The rows of one tray, each the fullest that can come next, and the cells that are left."""
        rows: list[Row] = []
        notched = 0
        while True:
            allowed = tuple(at for at in waiting if notched < _OUTER_ROWS or not self.cells[at].has_cut_out)
            if (allowed, width, depth) not in self._rows:
                self._rows[allowed, width, depth] = self._row(allowed, width, depth)
            if (found := self._rows[allowed, width, depth]) is None:
                return rows, waiting
            row, taken = found
            rows.append(row)
            if any(self.cells[at].has_cut_out for at in taken):
                notched += 1
            waiting = tuple(at for at in waiting if at not in taken)
            depth -= row.depth + self.frame.between

    def _row(self, waiting: tuple[int, ...], width: float, room: float) -> tuple[Row, tuple[int, ...]] | None:
        """Of those with the largest cell that fits, the fullest."""
        between = self.frame.between
        fitting = [at for at in waiting if self.cells[at].width_at(room) <= width + EXACT]
        depths = {depth for at in fitting[:_DEPTH_CANDIDATES] for _, depth in self.cells[at].floors}
        best, fullest = None, 0.0
        for depth in sorted(depth for depth in depths if depth <= room + EXACT):
            if depth not in self._widths:
                self._widths[depth] = [cell.width_at(depth) for cell in self.cells]
            widths, left, taken = self._widths[depth], width + EXACT, []
            if widths[fitting[0]] > left:
                continue
            for at in fitting:
                if widths[at] <= left:
                    left -= widths[at] + between
                    taken.append(at)
            if (fullness := sum(self.cells[at].area for at in taken) / depth) > fullest:
                row = Row(depth, tuple(widths[at] for at in taken), tuple(self.cells[at] for at in taken))
                best, fullest = (row, tuple(taken)), fullness
        return best

    def _stack(self, width: float, depth: float) -> tuple[list[list[Row]], tuple[int, ...]]:
        """One tall tray while tall cells wait, and otherwise a tray for each tier."""
        tall = tuple(at for at in self.waiting if self.cells[at].is_tall)
        low = tuple(at for at in self.waiting if at not in tall)
        if any(self.cells[at].width_at(depth) <= width + EXACT for at in tall):
            # Small pieces need a shallow pocket, which a tall tray has only if it is printed.
            others = tuple(at for at in low if self.frame.printed or not self.cells[at].lots[0].is_small)
            others = others if self.mixes else ()
            rows, left = self.tray(tall + others, width, depth)
            return [rows], tuple(at for at in self.waiting if at in left or at not in tall + others)
        trays: list[list[Row]] = []
        while len(trays) < self.tiers:
            rows, low = self.tray(low, width, depth)
            if not rows:
                break
            trays.append(rows)
        return trays, tuple(sorted(tall + low))

    def _columns(self, bay: Block, pattern: Pattern) -> list[_Column]:
        columns, left = [], bay.width
        while self.waiting:
            width = min(left, pattern.widest, self.frame.longest_side(0.0))
            if not (stacks := self._column(width, bay.depth, pattern)):
                width = min(left, self.frame.longest_side(0.0))
                if not (stacks := self._column(width, bay.depth, pattern)):
                    break
            used = max(extent(rows, self.frame)[0] for trays in stacks for rows in trays)
            columns.append(_Column(used, stacks))
            left -= used
        return columns

    def _column(self, width: float, left: float, pattern: Pattern) -> list[list[list[Row]]]:
        stacks = []
        while self.waiting and left > EXACT:
            most = min(left, self.frame.longest_side(width))
            depth = left / math.ceil(left / most - EXACT) if pattern.even else most
            trays, waiting = self._stack(width, depth)
            if not trays:
                trays, waiting = self._stack(width, most)
            if not trays:
                break
            while not waiting and self.tiers > 1:
                shallower, over = self._stack(width, _SHRINKING * self._depth(trays))
                if over:
                    break
                trays = shallower
            self.waiting = waiting
            stacks.append(trays)
            left -= self._depth(trays)
        return stacks

    def _depth(self, trays: Sequence[Sequence[Row]]) -> float:
        return max(extent(rows, self.frame)[1] for rows in trays)

    def _spread(
        self,
        bay: Block,
        columns: Sequence[_Column],
        stacks: list[Stack],
        gaps: list[Gap],
        *,
        widest_gap: float,
    ) -> None:
        """Adds the stacks, grown into any narrow strip that is left, and a gap for any wide one."""
        longest = self.frame.longest_side
        limits = [longest(max(map(self._depth, column.stacks))) for column in columns]
        x = bay.x
        for width, column in zip(
            self._grown([column.width for column in columns], limits, bay.width, widest_gap),
            columns,
            strict=True,
        ):
            depths, y = list(map(self._depth, column.stacks)), bay.y
            for depth, trays in zip(
                self._grown(depths, [longest(width)] * len(depths), bay.depth, widest_gap),
                column.stacks,
                strict=True,
            ):
                stacks.append(Stack(bay._replace(x=x, y=y, width=width, depth=depth), trays))
                y += depth
            if bay.high[Y] - y > EXACT:
                gaps.append(Gap(bay._replace(x=x, y=y, width=width, depth=bay.high[Y] - y), Y))
            x += width
        if bay.high[X] - x > EXACT:
            gaps.append(Gap(bay._replace(x=x, width=bay.high[X] - x), X))

    def _grown(self, sizes: list[float], limits: Sequence[float], total: float, most: float) -> list[float]:
        """They take up what is left if that is less than `most`, and if their limits allow all of it."""
        left = total - sum(sizes)
        if left >= most or sum(limits) < total - EXACT:
            return sizes
        order = sorted(range(len(sizes)), key=lambda at: limits[at] - sizes[at])
        for done, at in enumerate(order):
            more = min(left / (len(order) - done), limits[at] - sizes[at])
            sizes[at] += more
            left -= more
        return sizes
