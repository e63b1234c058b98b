"""What to look at among the pieces, when a box is too small for them."""

import math
from collections.abc import Iterator
from dataclasses import replace

from fabrication.problems import millimetres
from fabrication.stowage.derived import holds
from fabrication.stowage.load import Load
from fabrication.stowage.place import Size


def about_the_pieces(load: Load, inside: Size) -> Iterator[str]:
    """Sentences. A change that they say fits has been tried."""
    for piece in load.loose:
        pile = piece.stack(piece.count)
        if piece.count > 1 and math.prod(piece.size) * pile > math.prod(inside):
            yield (
                f"{piece.name} alone would overfill it: {piece.count} of {millimetres(piece.thickness)} each "
                f"make a pile of {millimetres(round(pile))}. Check that those are right."
            )
    if any(piece.stow == "row" for piece in load.loose):
        lying = [replace(piece, stow="below") for piece in load.loose if piece.kind != "divider"]
        if holds(replace(load, loose=lying), inside):
            yield 'It all fits without stow = "row".'
