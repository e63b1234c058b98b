"""The finished outline of a card, a token or a board."""

from fabrication.geometry import Shape, Transform, circle, hexagon, rectangle, triangle
from fabrication.spec.kit import Kit
from fabrication.spec.pieces import TokensSpec

_REGULAR = {"round": circle, "hex": hexagon, "triangle": triangle}


def piece_shape(kit: Kit, component: str) -> Shape:
    """The lower left of its bounds is at the origin. Raises BadInput if an outline's file is unusable."""
    piece = kit.pieces[component]
    if not isinstance(piece, TokensSpec) or piece.shape == "square":
        return Shape(rectangle(piece.size[0], piece.size[-1], piece.corner))
    if piece.shape in _REGULAR:
        return Shape(_REGULAR[piece.shape](piece.size[0]))
    from fabrication.drawings.outline import read_outline

    shape = read_outline(kit.folder / piece.shape.replace("\\", "/"))
    bounds = shape.bounds
    scale = Transform.scale(piece.size[0] / max(bounds.width, bounds.height))
    return shape.transformed(Transform.move(-bounds.left, -bounds.bottom).then(scale))
