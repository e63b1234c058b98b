"""The faces of a plan's decks, and other drawings, as pictures inside the web page."""

from __future__ import annotations

import base64
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fabrication.faces.deck import Deck
    from fabrication.faces.drawing import Drawing
    from fabrication.geometry import Shape

MOST_FACES = 120  # of one deck; the page says how many more there are
_PIXELS_A_MM = 2.8
_WIDTHS = (84, 900)  # pixels


@dataclass(frozen=True)
class Shown:
    address: str
    caption: str
    width: int


def address_of(drawing: Drawing, shape: Shape | None = None) -> str:
    """As an image, which can run no script and shares no ids with the page."""
    from fabrication.faces.preview import svg_of

    return "data:image/svg+xml;base64," + base64.b64encode(svg_of(drawing, shape=shape).encode()).decode()


def deck_pictures(deck: Deck) -> list[Shown]:
    width = round(min(max(deck.size[0] * _PIXELS_A_MM, _WIDTHS[0]), _WIDTHS[1]))
    faces = deck.faces[:MOST_FACES]
    captions = (
        f"{face.row.name} × {face.row.quantity}" if face.row.quantity > 1 else face.row.name for face in faces
    )
    backs = {id(face.back): face.back for face in faces if face.back}
    drawings = [
        *zip((face.front for face in faces), captions, strict=True),
        *((back, "Back") for back in backs.values()),
    ]
    return [Shown(address_of(drawing, deck.shape), caption.strip(), width) for drawing, caption in drawings]
