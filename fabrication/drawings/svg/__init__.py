"""Reads an SVG file. No script is run, and no reference to another file or an address is followed."""

from pathlib import Path

from fabrication.drawings.artwork import Artwork
from fabrication.drawings.svg.painter import Painter
from fabrication.drawings.svg.scale import program_of, scale_of
from fabrication.drawings.svg.tree import read_tree
from fabrication.problems import BadInput, Problem


def read_svg(
    path: Path, *, units: str | None = None, force_units: bool = False, where: str | None = None
) -> Artwork:
    """`units` settles a scale that the file leaves open, or with `force_units` any scale.

    Raises BadInput if nothing can be read; `where` is the place that names a missing file.
    """
    root, comments = read_tree(path, where)
    program = program_of(root, comments)
    try:
        scale = scale_of(root, program, units, force_units)
    except (ValueError, ZeroDivisionError) as error:
        cause = f"The drawing's size cannot be read: {error}."
        raise BadInput(Problem(root.where, cause, "Set the page's size and save it again.")) from None
    painter = Painter(root, scale)
    return Artwork(
        path.name,
        tuple(painter.paths),
        tuple(painter.texts),
        tuple(painter.unread.values()),
        scale.page,
        scale.unknown,
        scale.note,
        program,
        scale.unit_length,
    )
