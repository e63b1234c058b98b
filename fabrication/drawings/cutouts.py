"""The parts that a drawing holds, each with its holes and its marks."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fabrication.drawings.artwork import Artwork
from fabrication.drawings.attaching import Attacher
from fabrication.drawings.joining import Line, join, middle_of
from fabrication.drawings.layers import operation_of
from fabrication.drawings.operations import Colours, sort_out
from fabrication.drawings.shapes import shapes_from, spot
from fabrication.geometry import Marks, Shape
from fabrication.problems import Problem, counted, has_errors, quoted

_MOST_ALIKE = 10  # problems with one remedy that are listed for one file


class Cutout(NamedTuple):
    """Where the drawing has it."""

    shape: Shape
    marks: Marks


def cutouts_of(artwork: Artwork, colours: Colours) -> tuple[list[Cutout], list[Problem]]:
    """In the order of the drawing. With any error, the cutouts are not to be used."""
    job = sort_out(artwork, colours)
    lines, repeats = join(job.cuts)
    shapes, doubles, faults = shapes_from([line for line in lines if line.contour.closed])
    problems = [*artwork.unread, *job.problems, *faults]
    attacher = Attacher(shapes)
    if not faults:
        attacher.add_slits([line for line in lines if not line.contour.closed])
    # Marks on a part whose outline is at fault would all be reported as strays.
    if shapes and not has_errors([*faults, *attacher.problems]):
        attacher.add_scores(join(job.scores)[0])
        attacher.add_paints(job.paints)
    problems += [*attacher.problems, *_tidied([*repeats, *doubles, *attacher.repeats], attacher.overhanging)]
    if not shapes and not has_errors(problems):
        problems.append(_nothing_to_cut(artwork, colours))
    cutouts = [Cutout(shape, attacher.marks(index)) for index, shape in enumerate(shapes) if not faults]
    return cutouts, _shortened(problems, artwork.source)


def live_text(artwork: Artwork, *, skip: bool, skip_key: str) -> list[Problem]:
    """An error for text that is still characters, or a warning where it may be left out."""
    problems = []
    for text in artwork.texts:
        cause = f"{quoted(text.text, 30)}, at {spot(text.at)}, is live text"
        remedy = "Convert it to outlines (Object to Path, Create Outlines or TXTEXP)"
        if skip or operation_of(text.layers) == "note":
            problems.append(
                Problem(text.where, f"{cause}, and is left out.", f"{remedy} to keep it.", "warning")
            )
        else:
            cause += ", which has no outlines to engrave."
            problems.append(Problem(text.where, cause, f"{remedy}, or leave it out with {skip_key}."))
    return _shortened(problems, artwork.source)


def _tidied(repeats: Sequence[Line], overhanging: Sequence[str]) -> Iterator[Problem]:
    if repeats:
        count, first = counted(len(repeats), "cut line"), spot(middle_of(repeats[0].contour))
        cause = f"{count} drawn over another, from {first}, will not be cut a second time."
        yield Problem(repeats[0].where, cause, "If copies are meant, give the file a count.", "warning")
    if overhanging:
        cause = "Scores or engraving reach past the edge of their part, and are trimmed to it."
        yield Problem(
            overhanging[0], cause, "That needs no action if they are meant to run off it.", "warning"
        )


def _nothing_to_cut(artwork: Artwork, colours: Colours) -> Problem:
    if colours.chosen:
        found = sorted({str(painted.stroke or painted.fill) for painted in artwork.paths})[:_MOST_ALIKE]
        cause = f"It has no outline in {' or '.join(colours.chosen)}."
        return Problem(artwork.source, cause, f"Its colours are: {', '.join(found) or 'none'}.")
    remedy = "Draw each part as a closed outline, on a visible layer; in a DXF, in the model space."
    return Problem(artwork.source, "It has no outline to cut.", remedy)


def _shortened(problems: Sequence[Problem], source: str) -> list[Problem]:
    by_remedy: dict[str, list[Problem]] = {}
    for problem in dict.fromkeys(problems):
        by_remedy.setdefault(problem.remedy, []).append(problem)
    kept = []
    for remedy, alike in by_remedy.items():
        kept += alike[:_MOST_ALIKE]
        if len(alike) > _MOST_ALIKE:
            more = counted(len(alike) - _MOST_ALIKE, "more place")
            kept.append(Problem(source, f"The same goes for {more}.", remedy, alike[-1].severity))
    return kept
