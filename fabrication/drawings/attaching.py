"""Gives each slit, score and engraving to the part that it lies on."""

import math
from collections import defaultdict
from collections.abc import Sequence

import shapely

from fabrication.drawings.areas import Paint, inked, line_of, trimmed
from fabrication.drawings.joining import WIDEST_GAP, Line, middle_of
from fabrication.drawings.shapes import spot
from fabrication.geometry import Contour, Marks, Shape, shapes_of
from fabrication.problems import Problem, counted, millimetres

_NEARLY_CLOSED = 0.4  # a broken outline's gap over its length, at most; a square that lacks a side has 1/3
_OVERSHOOT = 1.0  # mm that a hinge's slit may run past the edge of its part
_SPECK = 0.01  # mm²; less than the dot of a beam


class Attacher:
    def __init__(self, shapes: Sequence[Shape]) -> None:
        self._shapes = shapes
        self._near = [shape.polygon.buffer(WIDEST_GAP, join_style="mitre") for shape in shapes]
        shapely.prepare(self._near)
        self._tree = shapely.STRtree(self._near)
        self._slits: dict[int, list[Contour]] = defaultdict(list)
        self._scores: dict[int, list[Contour]] = defaultdict(list)
        self._paints: dict[int, list[Paint]] = defaultdict(list)
        self.repeats: list[Line] = []
        self.overhanging: list[str] = []
        self.problems: list[Problem] = []

    def marks(self, index: int) -> Marks:
        dark = inked(self._paints[index]).intersection(self._shapes[index].polygon)
        fills = tuple(fill for fill in shapes_of(dark) if fill.area > _SPECK)
        return Marks(tuple(self._scores[index]), fills, tuple(self._slits[index]))

    def add_slits(self, lines: Sequence[Line]) -> None:
        """An open cut inside a part is a slit, unless it is all but closed or it cuts the part in two."""
        first: dict[int, str] = {}
        for line in lines:
            contour, drawn = line.contour, line_of(line.contour)
            inside = {index: drawn.intersection(self._near[index]).length for index in self._under(drawn)}
            owner = max(inside, key=inside.__getitem__, default=None)
            gap = math.dist(contour.points[0], contour.points[-1])
            if owner is None or drawn.length - inside[owner] > min(2 * _OVERSHOOT, drawn.length / 2):
                self._report_open(line, gap)
            elif self._is_on_the_edge(drawn, owner):
                self.repeats.append(line)
            elif gap < _NEARLY_CLOSED * contour.length:
                self._report_open(line, gap)
            else:
                self._slits[owner] += trimmed(contour, self._near[owner])
                first.setdefault(owner, line.where)
        whole = [index for index, where in first.items() if self._stays_whole(index, where)]
        if whole:
            slits = [slit for index in whole for slit in self._slits[index]]
            count, start = counted(len(slits), "open line"), spot(slits[0].points[0])
            cause = f"{count} inside a part, from {start}, will be slit right through."
            remedy = "That suits a living hinge. Close a line that is meant as a hole, and make a mark blue."
            self.problems.append(Problem(first[whole[0]], cause, remedy, "warning"))

    def add_scores(self, lines: Sequence[Line]) -> None:
        for contour, where in lines:
            drawn = line_of(contour)
            kept = 0.0
            for index in self._under(drawn):
                pieces = trimmed(contour, self._near[index])
                kept += sum(piece.length for piece in pieces)
                self._scores[index] += pieces
            if not kept:
                self._report_stray("A line to be scored", middle_of(contour), where)
            elif kept < drawn.length - 2 * WIDEST_GAP:
                self.overhanging.append(where)

    def add_paints(self, paints: Sequence[Paint]) -> None:
        for paint in paints:
            for area in (area for area in shapely.get_parts(paint.area) if area.area > 0):
                owners = self._under(area)
                for index in owners:
                    self._paints[index].append(paint._replace(area=area))
                if paint.inked and not owners:
                    self._report_stray(
                        "An area to be engraved", area.point_on_surface().coords[0], paint.where
                    )
                elif paint.inked and not any(self._near[index].covers(area) for index in owners):
                    self.overhanging.append(paint.where)

    def _under(self, drawn: shapely.Geometry) -> list[int]:
        return [
            index for index in sorted(self._tree.query(drawn).tolist()) if self._near[index].intersects(drawn)
        ]

    def _is_on_the_edge(self, drawn: shapely.LineString, index: int) -> bool:
        edge = self._shapes[index].polygon.boundary
        return drawn.dwithin(edge, WIDEST_GAP) and edge.buffer(WIDEST_GAP).covers(drawn)

    def _stays_whole(self, index: int, where: str) -> bool:
        shape = self._shapes[index]
        slits = shapely.MultiLineString([line_of(slit) for slit in self._slits[index]]).buffer(WIDEST_GAP)
        if sum(piece.area > 1 for piece in shapely.get_parts(shape.polygon.difference(slits))) < 2:
            return True
        cause = f"Open cut lines divide the part at {spot(shape.bounds.centre)} into pieces."
        remedy = (
            "Give each piece a closed outline of its own; the kerf cannot be allowed for on a common line."
        )
        self.problems.append(Problem(where, cause, remedy))
        return False

    def _report_open(self, line: Line, gap: float) -> None:
        start, end = spot(line.contour.points[0]), spot(line.contour.points[-1])
        cause = f"A cut outline is open: its ends, at {start} and {end}, are {millimetres(gap)} apart."
        self.problems.append(Problem(line.where, cause, "Close it, or delete it if it is a stray line."))

    def _report_stray(self, what: str, point: tuple[float, float], where: str) -> None:
        remedy = "Move it onto a part, make it a cut, or delete it."
        self.problems.append(Problem(where, f"{what}, at {spot(point)}, lies on no part.", remedy))
