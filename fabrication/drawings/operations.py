"""Decides which of a drawing's paths are cut, scored and engraved: by layer, by colour, then by place."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import shapely

from fabrication.drawings.areas import Paint, enclosed, fill_of, is_ink, line_of, stroke_of, trimmed, window
from fabrication.drawings.artwork import Artwork, Painted
from fabrication.drawings.curves import contours_of
from fabrication.drawings.joining import WIDEST_GAP, Line, join
from fabrication.drawings.layers import Operation, operation_of
from fabrication.problems import Problem, quoted

_WIDEST_SCORE = 0.5  # mm; a wider stroke is meant to show as wide, and is engraved


class Colours(NamedTuple):
    """The user's `chosen` colours are cut, and no others. Without any, `cut` and `score` are the custom."""

    cut: tuple[str, ...] = ("#FF0000",)
    score: str = "#0000FF"
    chosen: tuple[str, ...] = ()
    chosen_key: str = "cut_colours"


@dataclass
class Job:
    cuts: list[Line] = field(default_factory=list)
    scores: list[Line] = field(default_factory=list)
    paints: list[Paint] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


def sort_out(artwork: Artwork, colours: Colours) -> Job:
    job = Job()
    paths = _without_notes(artwork.paths, colours, job)
    strokes = {index: _lines(painted) for index, painted in enumerate(paths) if painted.stroke}
    cutting = _cut_by_stroke(paths, strokes, colours, job, artwork.source)
    if not cutting or colours.chosen:
        cutting |= _cut_by_fill(paths, colours, job)
    hollow: list[Line] = []
    for index, painted in enumerate(paths):
        named = operation_of(painted.layers)
        if index in cutting:
            _add_cuts(job, painted, strokes.get(index) or _lines(painted, close=True))
            continue
        if painted.fill:
            job.paints.append(fill_of(painted))
        if not painted.stroke:
            continue
        wide = painted.stroke_width > _WIDEST_SCORE and named != "score" and painted.stroke != colours.score
        if wide or (painted.stroke == painted.fill and painted.stroke_width):
            job.paints.append(stroke_of(painted))
        elif named == "engrave" and not painted.stroke_width and not painted.fill:
            hollow += strokes[index]
        elif is_ink(painted.stroke):
            job.scores += _shown(painted, strokes[index])
    # A DXF gives an engraved area as its outlines, with the counters as further outlines.
    hollow, _ = join(hollow)
    job.scores += [line for line in hollow if not line.contour.closed]
    if rings := [line.contour for line in hollow if line.contour.closed]:
        job.paints.append(Paint(enclosed(rings, even_odd=True), True, hollow[0].where))
    return job


def _lines(painted: Painted, *, close: bool = False) -> list[Line]:
    """A fill closes its own outline."""
    contours = contours_of(painted.path)
    return [
        Line(replace(c, closed=True) if close and len(c.points) > 2 else c, painted.where) for c in contours
    ]


def _shown(painted: Painted, lines: list[Line]) -> list[Line]:
    if not painted.clips:
        return lines
    area = window(painted.clips)
    return [Line(piece, where) for contour, where in lines for piece in trimmed(contour, area)]


def _add_cuts(job: Job, painted: Painted, lines: list[Line]) -> None:
    job.cuts += lines
    if painted.clips:
        area = window(painted.clips).buffer(WIDEST_GAP)
        if not all(area.covers(line_of(line.contour)) for line in lines):
            cause = "A clip hides some of a cut line, so the part would not be the one that shows."
            job.problems.append(Problem(painted.where, cause, "Release the clip, and intersect the shapes."))


def _without_notes(paths: Sequence[Painted], colours: Colours, job: Job) -> list[Painted]:
    kept, causes = [], {}
    for painted in paths:
        named: Operation | None = operation_of(painted.layers)
        if (painted.stroke or painted.fill) in colours.chosen or (
            named != "note" and (named or not painted.dashed)
        ):
            kept.append(painted)
        elif named:
            layer = next(name for name in reversed(painted.layers) if operation_of([name]))
            causes[f"The layer {quoted(layer)} is taken as notes, and is left out."] = painted.where
        else:
            causes["Dashed lines are taken as centre lines or hidden edges, and are left out."] = (
                painted.where
            )
    remedy = "Put what is meant for the laser on a layer named CUT, SCORE or ENGRAVE."
    job.problems += [Problem(where, cause, remedy, "warning") for cause, where in causes.items()]
    return kept


def _cut_by_stroke(
    paths: Sequence[Painted], strokes: dict[int, list[Line]], colours: Colours, job: Job, source: str
) -> set[int]:
    if colours.chosen:
        return {index for index in strokes if paths[index].stroke in colours.chosen}
    named = {index: operation_of(paths[index].layers) for index in strokes}
    on_cut_layers = {index for index in strokes if named[index] == "cut"}
    by_colour: dict[str, list[int]] = defaultdict(list)
    for index in (index for index in strokes if named[index] is None):
        by_colour[str(paths[index].stroke)].append(index)
    if len(by_colour) + bool(on_cut_layers) < 2:
        return on_cut_layers.union(*by_colour.values())
    groups = {"": sorted(on_cut_layers), **by_colour}
    outer = _outermost({name: [line for i in group for line in strokes[i]] for name, group in groups.items()})
    customary = set(colours.cut) & set(by_colour)
    cut = customary | (outer - {colours.score} or outer)
    told = f"Name the colours that are cut with {colours.chosen_key}"
    if customary and outer == {colours.score}:
        cause = f"Its outlines are {colours.score}, the colour of scores, around lines in the colour of cuts."
        job.problems.append(Problem(source, cause, f"{told}."))
    elif cut - customary - {""} or set(by_colour) - cut - {colours.score}:
        are_cut = " and ".join(colour or "the cut layer" for colour in sorted(cut))
        others = sorted(set(by_colour) - cut)
        rest = f", and those in {' and '.join(others)} as marks on them" if others else ""
        cause = f"Lines in {are_cut} are taken as cuts{rest}."
        job.problems.append(Problem(source, cause, f"{told}, if that is wrong.", "warning"))
    return on_cut_layers.union(*(groups[name] for name in cut))


def _outermost(groups: dict[str, list[Line]]) -> set[str]:
    """The groups that have an outline which lies in no other. If there is no outline, all of them."""
    loops = [
        (name, shapely.make_valid(shapely.Polygon(points)))
        for name, lines in groups.items()
        for contour, _ in join(lines)[0]
        if contour.closed and len(points := contour.flattened()) > 2
    ]
    if not loops:
        return {name for name, lines in groups.items() if lines}
    areas = [area for _, area in loops]
    pairs = shapely.STRtree(shapely.point_on_surface(areas)).query(areas, predicate="contains").T.tolist()
    inner = {small for large, small in pairs if areas[large].area > areas[small].area}
    return {name for index, (name, _) in enumerate(loops) if index not in inner}


def _cut_by_fill(paths: Sequence[Painted], colours: Colours, job: Job) -> set[int]:
    """In a drawing without cut lines, each shape that lies on no other is a part."""
    if colours.chosen:
        return {i for i, painted in enumerate(paths) if not painted.stroke and painted.fill in colours.chosen}
    indexes = [i for i, p in enumerate(paths) if p.fill and operation_of(p.layers) in (None, "cut")]
    paints = [fill_of(paths[index]) for index in indexes]
    if not paints:
        return set()
    tree = shapely.STRtree([paint.area for paint in paints])
    cutting: set[int] = set()
    for number, (index, paint) in enumerate(zip(indexes, paints, strict=True)):
        under = [n for n in tree.query(paint.area.point_on_surface(), "within") if n < number]
        top = max((n for n in under if indexes[n] in cutting), default=None)
        on_wood = top is not None and paints[top].inked
        if paint.inked != on_wood:
            cutting.add(index)
        if on_wood and not paint.inked:
            cause = "White shapes on a filled part are taken as holes."
            remedy = "To engrave them, give them a colour, or give the part's outline a red stroke."
            job.problems.append(Problem(paths[0].where.partition(":")[0], cause, remedy, "warning"))
    return cutting
