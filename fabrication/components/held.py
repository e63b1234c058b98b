"""The pieces of one component, as a cut in another must hold them."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

import shapely
from shapely import affinity

from fabrication.components.component import Component, Context
from fabrication.components.idle import idle_keys
from fabrication.components.turned import numbers_alike_when_turned
from fabrication.faces.cuts.cut import HeldPiece, PieceFinder
from fabrication.faces.deck import Deck, draw_deck
from fabrication.geometry import Bounds, Shape, circle, rectangle
from fabrication.problems import BadInput, Problem, quoted, suggest
from fabrication.spec.kit import Kit
from fabrication.stowage.contents import Content


def deck_of(kit: Kit, key: str, context: Context) -> Deck:
    """A component's faces, with their cuts sized for the pieces that they hold."""
    deck = draw_deck(kit, key, draft=context.draft, find_piece=piece_finder(context.component))
    if deck.make == "print":
        idle = idle_keys(kit, key, "it is printed on one sheet, with its recesses dashed", "layers", "pins")
        idle += idle_keys(kit, key, "it is printed", "artwork", "sheets")
    else:
        idle = idle_keys(kit, key, "it has one layer", "pins") if kit.pieces[key].layer_count == 1 else []
        # So that the preview does not engrave a front again that has not changed.
        faces = tuple(replace(face, front=context.memory.same(face.front)) for face in deck.faces)
        deck = replace(deck, faces=faces)
    return replace(deck, problems=(*deck.problems, *idle, *numbers_alike_when_turned(kit, deck)))


def piece_finder(component: Callable[[str, str], Component]) -> PieceFinder:
    @cache
    def find(holds: str, where: str) -> HeldPiece | None:
        key, _, name = holds.partition(":")
        return _held_piece(component(key.strip(), where), " ".join(name.split()), where)

    return find


def _held_piece(component: Component, name: str, where: str) -> HeldPiece | None:
    """Its outline goes around every piece of this name, or with none, every piece, on the same centre."""
    if not component.contents:
        if component.bought:
            cause = f"{component.key} has no width, depth and height, so nothing can be cut to hold it."
            raise BadInput(Problem(where, cause, 'In the spec, give it one, such as size = "8 x 8 x 8 mm".'))
        return None
    thickness = min(content.thickness for content in component.contents)
    shapes = _named_shapes(component, name, where) if name else _shapes(component)
    outlines = [shapely.Polygon(shape.polygon.exterior) for shape in dict.fromkeys(shapes)]
    centres = [Bounds(*outline.bounds).centre for outline in outlines]
    centred = [affinity.translate(each, -x, -y) for each, (x, y) in zip(outlines, centres, strict=True)]
    return HeldPiece(component.key, shapely.union_all(centred), thickness)


def _shapes(component: Component) -> list[Shape]:
    if component.parts:
        return [part.shape for part in component.parts]
    if component.deck and not _has_a_border(component, component.deck):
        return [face.shape for face in component.deck.faces]
    return list(map(_footprint, component.contents))


def _named_shapes(component: Component, name: str, where: str) -> list[Shape]:
    """Raises BadInput if no piece has the name."""
    deck = component.deck
    if deck:
        named = [(" ".join(face.row.name.split()), face.shape) for face in deck.faces]
    else:
        named = [(content.name, _footprint(content)) for content in component.contents]
    shapes = [shape for own, shape in named if own.casefold() == name.casefold()]
    if not shapes:
        cause = f"{component.key} has no piece called {quoted(name)}."
        raise BadInput(Problem(where, cause, suggest(name, dict(named))))
    return _shapes(component) if deck and _has_a_border(component, deck) else shapes


def _has_a_border(component: Component, deck: Deck) -> bool:
    """A sleeve or a sealed edge makes a printed piece larger than its outline."""
    sizes = {content.size for content in component.contents}
    return deck.make == "print" and sizes != {face.size for face in deck.faces}


def _footprint(content: Content) -> Shape:
    return Shape(circle(content.size[0]) if content.round else rectangle(*content.size))
