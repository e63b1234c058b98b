"""Names what does not fit and the millimetres that it lacks, and finds a size that holds it all."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from fabrication.box.options import box_options
from fabrication.problems import Problem, millimetres
from fabrication.spec.kit import Kit
from fabrication.stowage.bought_remedy import only_raises_lid, remedy_for_bought
from fabrication.stowage.contents import Content
from fabrication.stowage.derived import holds
from fabrication.stowage.frame import frame_for
from fabrication.stowage.lack import ROOM, lack, lack_text, tightest_fits
from fabrication.stowage.load import Load
from fabrication.stowage.lots import Lot
from fabrication.stowage.naming import described, listing
from fabrication.stowage.piece_remedy import about_the_pieces
from fabrication.stowage.place import EXACT, PLAY, Share, Size
from fabrication.stowage.rows import extent
from fabrication.stowage.search import packings

_MOST_GROWTH = 1024  # mm; beyond it a figure helps nobody
_MOST_OVER = 8  # times the floor's area; a packing that takes more is not tried
_DIRECTIONS = ((0, 0, 1), (0, 1, 0), (1, 0, 0))
_LARGER = "Make the box that much larger"
_FEWER = "or have fewer or smaller pieces."

Shortage = tuple[Sequence[Share], Size]  # some pieces, and the millimetres that the box lacks for them


@dataclass(frozen=True)
class TooSmall:
    """A box in which the load found no arrangement. `given` says that the spec chose its size."""

    kit: Kit
    load: Load
    inside: Size
    largest: Size
    given: bool

    def problems(self) -> list[Problem]:
        if over_bed := [problem for piece in self.load.loose for problem in self._over_bed(piece)]:
            return over_bed
        shortages = self._shortages()
        enough = self._enough()
        if not shortages and enough:
            return [self._no_packing(enough)]
        problems = (self._problem(*short, self._remedy(enough, short)) for short in shortages)
        return list(dict.fromkeys(problems)) or [self._overfull()]

    def flat_problems(self, lying_at: float) -> list[Problem]:
        return [
            self._problem(
                shares, lacking, _LARGER + (", or the dividers lower." if lying_at and lacking[2] else ".")
            )
            for shares, lacking in self._flat_shortages(lying_at)
        ]

    def _shortages(self) -> list[Shortage]:
        """What would not fit even if it were alone under the flat things."""
        shortages = self._flat_shortages(self.load.layer or 0.0)
        height = (self.load.layer or self.inside[2]) if shortages else self.load.layer_in(self.inside)
        room = (*self.inside[:2], height)
        lacks: dict[Size, list[Share]] = {}
        for piece in self.load.loose:
            needs = [need for need in self._needs(piece, room[2]) if self._is_printable(need)]
            lacking = lack(needs or self._needs(piece, room[2]), room)
            lacks.setdefault(lacking, []).append((piece, piece.count))
        return shortages + [(shares, lacking) for lacking, shares in lacks.items() if any(lacking)]

    def _flat_shortages(self, lying_at: float) -> list[Shortage]:
        flats, floors_for = self.load.flats.contents, self.load.flats.floors_for
        shortages: list[Shortage] = [
            ([(flat, flat.count)], lack([(*floor, 0.0) for floor in floors_for(flat)], self.inside))
            for flat in flats
        ]
        if flats and not any(any(lacking) for _, lacking in shortages):
            high = lying_at + self.load.above(*self.inside[:2])
            shortages = [([(flat, flat.count) for flat in flats], lack([(0.0, 0.0, high)], self.inside))]
        return [short for short in shortages if any(short[1])]

    def _needs(self, piece: Content, height: float) -> list[Size]:
        frame = self.load.frame
        if piece.is_tray and frame.wall:
            width, depth = (side + PLAY for side in piece.size)
            return [(width, depth, piece.thickness + PLAY), (depth, width, piece.thickness + PLAY)]
        return [
            (
                max(fit.width + frame.around, frame.smallest),
                max(fit.depth + frame.around, frame.smallest),
                max(fit.height + frame.floor_thickness, frame.lowest if frame.wall else 0.0),
            )
            for fit in tightest_fits(Lot(((piece, 1),)), height, frame.printed)
        ]

    def _is_printable(self, need: Size) -> bool:
        frame = self.load.frame
        return need[0] <= frame.longest_side(need[1]) + EXACT and need[2] <= frame.pitch(need[2], 1) + EXACT

    def _over_bed(self, piece: Content) -> list[Problem]:
        printer = self.load.frame.printer
        bed, spare = printer.bed, 2 * printer.clearance
        lacking = lack(self._needs(piece, bed[2]), (bed[0] + spare, bed[1] + spare, bed[2]))
        if piece.is_tray or not (self.load.frame.printed and any(lacking)):
            return []
        cause = (
            f"A tray for {described([(piece, piece.count)])} does not fit the printer's bed of "
            f"{millimetres(*bed)}, which lacks {lack_text(lacking)}."
        )
        remedy = "Set trays.bed to that of a larger printer"
        if holds(replace(self.load, frame=frame_for(self.kit, "none", handy=True)), self.inside):
            remedy += ', or set box.dividers = "none"'
        remedy += "."
        return [Problem(self.kit.where(piece.component), cause, remedy)]

    def _enough(self) -> Size | None:
        """A size that has been seen to hold everything: one that the sheets allow, if any is found."""
        base = self.inside
        # Mending one lack can uncover the next: the floor for the flat things, their height, the rest.
        for _ in range(3):
            for _, lacking in sorted(
                replace(self, inside=base)._shortages(), key=lambda short: -sum(short[1])
            )[:1]:
                base = _plus(base, lacking, 1)
        if self._holds(base):
            return base
        sizes = [size for direction in _DIRECTIONS if (size := self._grown(base, direction))]
        if box_options(self.kit).spec.bought:
            sizes = [size for size in sizes if only_raises_lid(self.inside, size)] or sizes
        if not any(map(self._is_allowed, sizes)) and (size := self._grown(base, (1, 1, 1))):
            sizes.append(size)
        return min(sizes, key=lambda size: (not self._is_allowed(size), math.prod(size)), default=None)

    def _grown(self, base: Size, direction: Size) -> Size | None:
        """The base, grown in this direction by the fewest whole millimetres that hold everything."""
        low, high = 0, 4
        while not self._holds(_plus(base, direction, high)):
            low, high = high, 4 * high
            if high > _MOST_GROWTH:
                return None
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (low, middle) if self._holds(_plus(base, direction, middle)) else (middle, high)
        return _plus(base, direction, high)

    def _holds(self, inside: Size) -> bool:
        return holds(self.load, inside)

    def _is_allowed(self, size: Size) -> bool:
        within = all(side <= most + EXACT for side, most in zip(size, self.largest, strict=True))
        return within or box_options(self.kit).spec.bought

    def _left_over(self) -> list[Share]:
        """What the best packing has in the rows that pass the back wall; failing any, all that is loose."""
        (width, depth, _), frame = self.inside, self.load.frame
        tried = packings(
            self.load, (width, depth), self.load.layer_in(self.inside), _MOST_OVER * width * depth
        )
        rows = min(tried, key=lambda rows: extent(rows, frame)[1], default=[])
        over = [row for at, row in enumerate(rows) if extent(rows[: at + 1], frame)[1] > depth + EXACT]
        shares = [
            share for row in over for cell in row.cells if cell for lot in cell.lots for share in lot.shares
        ]
        return shares or [(piece, piece.count) for piece in self.load.loose]

    def _is_over_dividers(self, shares: Sequence[Share], lacking: Size) -> bool:
        """Whether the height that it lacks is that of dividers which the spec keeps low."""
        return bool(self.load.layer and lacking[2] and shares[0][0] not in self.load.flats.contents)

    def _remedy(self, enough: Size | None, short: Shortage | None = None) -> str:
        return " ".join([*about_the_pieces(self.load, self.inside), self._other_room(enough, short)])

    def _other_room(self, enough: Size | None, short: Shortage | None) -> str:
        if box_options(self.kit).spec.bought:
            return remedy_for_bought(self.kit, self.load, self.inside, enough)
        if short is None and enough is None:
            return f"Use a much larger box, {_FEWER}"
        if enough is None:
            are_low = short and self._is_over_dividers(*short)
            return f"{'Raise box.divider_height or leave it out' if are_low else _LARGER}, {_FEWER}"
        use = "that" if self.given and self._is_allowed(enough) else "larger sheets or a bought box"
        return f"An inside of {millimetres(*enough)} holds everything. Use {use}, {_FEWER}"

    def _problem(self, shares: Sequence[Share], lacking: Size, remedy: str) -> Problem:
        flats = self.load.flats.contents
        is_flat = shares[0][0] in flats
        is_under = flats and not is_flat and self.load.flats.least_side(self.inside[0]) <= self.inside[1]
        under = f" under {listing([flat.name for flat in flats])}," if is_under else ""
        name = self._name
        if self.load.layer and self._is_over_dividers(shares, lacking):
            name += f" with dividers {millimetres(self.load.layer)} high,"
        needs_finger = any(lacking[:2]) and (not is_flat or self.load.flats.finger)
        room = ROOM if needs_finger else f"with {millimetres(PLAY)} of play"
        cause = f"{name} lacks {lack_text(lacking)} for {described(shares)},{under} {room}."
        if not is_flat and any(lacking[:2]):
            cause += self._compartment_rule
        return Problem(self._where(shares[0][0]), cause, remedy)

    def _no_packing(self, enough: Size) -> Problem:
        """Each thing fits alone. The search is not exhaustive, so nothing is known to be lacking."""
        shares, flats = self._left_over(), self.load.flats.contents
        under = f" under {listing([flat.name for flat in flats])}," if flats else ""
        cause = (
            f"{self._name} has room for each thing alone, but no packing of them all was found. "
            f"The nearest has no place for {described(shares)},{under} {ROOM}."
        )
        return Problem(self._where(shares[0][0]), cause + self._compartment_rule, self._remedy(enough))

    @property
    def _compartment_rule(self) -> str:
        frame = self.load.frame
        if frame.dividers != "wood":
            return ""
        least = millimetres(frame.smallest - frame.around)
        return (
            f" Each kind has a compartment of its own, of at least {least}"
            f" each way, between walls of {millimetres(frame.wall or frame.between)}."
        )

    def _overfull(self) -> Problem:
        shares = [(piece, piece.count) for piece in self.load.loose]
        litres = sum(math.prod(piece.size) * piece.stack(count) for piece, count in shares) / 1e6
        cause = (
            f"{self._name} holds {math.prod(self.inside) / 1e6:.1f} litres, and no packing was found for "
            f"{described(shares)}, which come to {litres:.1f} litres without any room around them."
        )
        return Problem(self._where(shares[0][0]), cause, self._remedy(None))

    @property
    def _name(self) -> str:
        box = "The box" if self.given else "The largest box that the sheets allow"
        return f"{box}, {millimetres(*self.inside)} inside,"

    def _where(self, piece: Content) -> str:
        if self.given:
            return self.kit.where("box.outside" if box_options(self.kit).spec.outside else "box.inside")
        return self.kit.where(piece.component)


def _plus(size: Size, step: Size, times: int) -> Size:
    """The size plus so many steps, rounded up to 0.01 mm so that it works as a message shows it."""
    width, depth, height = (
        math.ceil(100 * (side + times * more) - 100 * EXACT) / 100
        for side, more in zip(size, step, strict=True)
    )
    return width, depth, height
