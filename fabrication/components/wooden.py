"""Wooden cards and tokens as parts."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial

from fabrication.faces.backs import turning_over
from fabrication.faces.cuts.outlines import cut_out
from fabrication.faces.deck import Deck, Face
from fabrication.faces.engrave import ByIdentity, engrave
from fabrication.geometry import Marks, Shape, Transform
from fabrication.parts.part import Part
from fabrication.spec.kit import Kit

_LONGEST_ID = 40  # characters of a name that go into an id


def numbered(deck: Deck) -> Iterator[tuple[Face, str, list[str]]]:
    """Each face with its name and an id for each copy, such as `moss-3`. Ids follow names, not rows."""
    titles = [" ".join(face.row.name.split()) or deck.name for face in deck.faces]
    stems = [
        "-".join(re.findall(r"[^\W_]+", title.lower()))[:_LONGEST_ID].strip("-") or "piece"
        for title in titles
    ]
    totals: Counter[str] = Counter()
    for stem, face in zip(stems, deck.faces, strict=True):
        totals[stem] += face.row.quantity
    taken = {stem for stem, total in totals.items() if total == 1}
    last: Counter[str] = Counter()
    for stem, title, face in zip(stems, titles, deck.faces, strict=True):
        ids = [stem] if totals[stem] == 1 else []
        while len(ids) < face.row.quantity:
            last[stem] += 1
            if f"{stem}-{last[stem]}" not in taken:
                ids.append(f"{stem}-{last[stem]}")
        yield face, title, ids


def engraving(face: Face) -> Marks:
    return _engraved(ByIdentity(face.front), cut_out(face.shape, face.cuts))


@lru_cache(maxsize=256)
def _engraved(front: ByIdentity, wood: Shape) -> Marks:
    """The report asks for it again, and so does the preview's next plan."""
    return engrave(front.drawing, within=wood.polygon)


def back_of(face: Face, wood: Shape, home: Transform | None = None) -> Callable[[], Marks]:
    """A part's `back`. `wood` is its share of the face, and `home` takes that to its own coordinates."""
    return cache(partial(_back_marks, face, wood, home or Transform())) if face.back else Marks


def _back_marks(face: Face, wood: Shape, home: Transform) -> Marks:
    assert face.back
    over = turning_over(face.shape)
    return engrave(face.back, within=wood.transformed(over).polygon).transformed(over.then(home))


def piece_parts(
    kit: Kit, deck: Deck, outline: Callable[[Face], Shape] = lambda face: face.shape
) -> tuple[Part, ...]:
    """A part for each copy of each face: its outline, less its cuts."""
    key, grain, parts = deck.component, kit.pieces[deck.component].grain, []
    for face, title, ids in numbered(deck):
        left, marks = cut_out(outline(face), face.cuts), cache(partial(engraving, face))
        back = back_of(face, cut_out(face.shape, face.cuts))
        parts += [
            Part(f"{key}/{copy}", key, title, face.form.stock, left, marks, grain=grain, back=back)
            for copy in ids
        ]
    return tuple(parts)


def are_alike(deck: Deck) -> bool:
    """Whether all its pieces have one outline and one stock, so that "one more" has a meaning."""
    return all(face.form == deck.faces[0].form for face in deck.faces)
