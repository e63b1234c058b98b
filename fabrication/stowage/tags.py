"""The numbers and the words on a picture of what goes where. `scale` is that of the picture."""

from collections.abc import Sequence

from fabrication.faces.drawing import Figure, Group, Item
from fabrication.faces.text import Style, fit_text, label, text_width
from fabrication.geometry import Bounds, Transform, circle, path_of, rectangle
from fabrication.stowage.layers import Entry
from fabrication.stowage.place import Place, Z
from fabrication.stowage.spacer import Spacer

INK, QUIET, FLOOR = "#26221F", "#6B635B", "#F6EBD9"
LINE = 0.25  # this and the lengths below are millimetres on the page
BADGE = 5.6
TEXT = 3.4
SMALL = 2.8


def entry_tag(scale: float, entry: Entry, above: Sequence[Entry]) -> list[Item]:
    """The entry's number, with its name if there is room. Under other things, it moves to where it shows."""
    bounds = entry.bounds
    for other in above:
        strips = [bounds._replace(left=other.bounds.right), bounds._replace(bottom=other.bounds.top)]
        seen = max(strips, key=lambda strip: min(strip.width, strip.height))
        if min(other.bounds.right, bounds.right) > max(other.bounds.left, bounds.left) and (
            min(other.bounds.top, bounds.top) > max(other.bounds.bottom, bounds.bottom)
        ):
            if min(seen.width, seen.height) * scale < BADGE:
                return []
            bounds = seen
    x, y = (scale * at for at in bounds.centre)
    width, height = bounds.width * scale - 2.0, bounds.height * scale - BADGE - 3.0
    name = fit_text(entry.name, max(width, 1.0), height, Style(TEXT, INK, bold=True, align="centre"), 2.6)
    if len(entry.places) > 1 or entry.places[0].axis != Z or not name.fits(width, height):
        return _pill(entry, x, y, width)
    top = y + (name.height + BADGE + 0.6) / 2
    return [
        *badge(entry.number, x, top - BADGE / 2, "#FFFFFF"),
        *name.items(x - width / 2, top - BADGE - 0.6),
    ]


def stack_tag(scale: float, entry: Entry, place: Place) -> list[Item]:
    """For one stack of the players' trays: its number, and if there is room, how high it is and on what."""
    bounds, count = place.block.bounds, place.shares[0][1]
    risers = [riser.name.replace("-", " ") for riser in entry.risers if riser.block.covers(place.block)]
    words = "\n".join(
        [entry.name, *([f"{count} high"] if count > 1 else []), *(f"on {name}" for name in risers)]
    )
    x, y = (scale * at for at in bounds.centre)
    width, height = bounds.width * scale - 1.0, bounds.height * scale - BADGE - 2.0
    text = fit_text(words, max(width, 1.0), height, Style(SMALL, INK, align="centre"), 2.0)
    if not text.fits(width, height):
        return badge(entry.number, x, y, "#FFFFFF")
    top = y + (text.height + BADGE + 0.6) / 2
    return [
        *badge(entry.number, x, top - BADGE / 2, "#FFFFFF"),
        *text.items(x - width / 2, top - BADGE - 0.6),
    ]


def spare_tag(scale: float, bounds: Bounds) -> Sequence[Item]:
    if min(bounds.width * scale - text_width("spare", SMALL), bounds.height * scale - SMALL) < 1.0:
        return ()
    x, y = (scale * at for at in bounds.centre)
    return label("spare", x, y - SMALL / 4, SMALL, align="centre", colour=QUIET)


def spacer_tag(scale: float, spacer: Spacer) -> list[Item]:
    """Its name, along its longer side, on a ground that hides its walls."""
    words, bounds = spacer.name.replace("-", " "), spacer.block.bounds
    width, height = text_width(words, SMALL) + 2.0, SMALL + 1.0
    ground = rectangle(width, height, height / 2).transformed(Transform.move(-width / 2, -height / 2))
    tag = (
        Figure(path_of(ground), FLOOR, None, LINE),
        *label(words, 0.0, -SMALL / 4, SMALL, align="centre", colour=QUIET),
    )
    is_turned = bounds.width * scale < width and bounds.height > bounds.width
    middle = Transform.move(*(scale * at for at in bounds.centre))
    return [Group(tag, Transform.turn(90 if is_turned else 0).then(middle))]


def _pill(entry: Entry, x: float, y: float, room: float) -> list[Item]:
    """The number and the name in a line, on a ground that hides the pieces; or the number alone."""
    width = BADGE + text_width(entry.name, SMALL, bold=True) + 3.0
    if width > room:
        return badge(entry.number, x, y, "#FFFFFF")
    left = x - width / 2
    ground = rectangle(width, BADGE, BADGE / 2).transformed(Transform.move(left, y - BADGE / 2))
    return [
        Figure(path_of(ground), "#FFFFFF", INK, LINE),
        *badge(entry.number, left + BADGE / 2, y, "#FFFFFF"),
        *label(entry.name, left + BADGE + 1.0, y - SMALL / 3, SMALL, bold=True, colour=INK),
    ]


def badge(number: int, x: float, y: float, fill: str) -> list[Item]:
    disc = circle(BADGE).transformed(Transform.move(x - BADGE / 2, y - BADGE / 2))
    size = TEXT if number < 100 else 0.75 * TEXT
    figures = label(str(number), x, y - size / 3, size, align="centre", bold=True, colour=INK)
    return [Figure(path_of(disc), fill, INK, LINE), *figures]
