"""Reads a drawing of either format, and insists on knowing its scale."""

import math
from dataclasses import replace
from pathlib import Path

from fabrication import limits
from fabrication.drawings.artwork import MILLIMETRES_IN, Artwork
from fabrication.drawings.dxf import read_dxf
from fabrication.drawings.svg import read_svg
from fabrication.problems import BadInput, Problem, millimetres

READERS = {".svg": read_svg, ".svgz": read_svg, ".dxf": read_dxf, ".dwg": read_dxf}


def read_drawing(
    path: Path, *, units: str | None, force_units: bool, where: str, units_key: str, force_key: str
) -> Artwork:
    """At its true size. The keys are what the user would write to give units and to force them.

    Raises BadInput if the scale is unknown or absurd.
    """
    reader = READERS[path.suffix.lower()]
    artwork = reader(path, units=units, force_units=force_units, where=where)
    if units and not force_units and max(artwork.size) > limits.LENGTH_MM:
        # Some libraries write metres into a file whose author gave no unit.
        artwork = reader(path, units=units, force_units=True, where=where)
    elif (
        units
        and artwork.unit_length
        and not force_units
        and not math.isclose(artwork.unit_length, MILLIMETRES_IN[units], rel_tol=1e-3)
    ):
        note = f"It states its own scale, which is kept in place of {units} (see {force_key})."
        artwork = replace(artwork, scale_note=note)
    width, height = artwork.size
    if artwork.unknown_scale and artwork.paths:
        likely = ("mm", "in") if reader is read_dxf else ("px", "pt", "mm")
        sizes = [
            f"{u} makes it {millimetres(width * MILLIMETRES_IN[u], height * MILLIMETRES_IN[u])}"
            for u in likely
        ]
        cause = f"Its scale is unknown: it {artwork.unknown_scale}."
        raise BadInput(Problem(path.name, cause, f"Settle it with {units_key}: {'; '.join(sizes)}."))
    if max(width, height) > limits.LENGTH_MM:
        cause = (
            f"It is {millimetres(width, height)}, which is over the limit of {limits.LENGTH_MM / 1000:g} m."
        )
        raise BadInput(
            Problem(path.name, cause, f"Delete what lies far off, or set its unit with {units_key}.")
        )
    return artwork
