"""Text that wraps and shrinks to fit, but never below what can be read."""

import math
from dataclasses import replace
from functools import partial

from fabrication import limits
from fabrication.faces.drawing import Figure, Group, Item
from fabrication.faces.fonts import Typeface
from fabrication.faces.icons import has_icon
from fabrication.faces.kinds.art import draw_icon
from fabrication.faces.kinds.shapes import box_path
from fabrication.faces.layout.element import Placed
from fabrication.faces.layout.keys import BEFORE
from fabrication.faces.layout.scope import Fault, UnknownName
from fabrication.faces.surface import inset
from fabrication.faces.text import (
    POINT,
    Block,
    Span,
    Style,
    fit_text,
    label,
    text_problems,
)
from fabrication.faces.text.characters import in_print
from fabrication.faces.text.leftovers import leftovers
from fabrication.faces.text.replacements import replacements_of
from fabrication.faces.text.words import FAULT_COLOUR
from fabrication.geometry import Bounds, Transform
from fabrication.problems import counted, quoted, suggest

SMALLEST_PRINTED = 6 * POINT  # mm to the em; the small print of a bought card
SMALLEST_ENGRAVED = 2.0  # mm, the height of a capital; the grain swallows a smaller one

_DESCENT = 0.2  # em


def typeface_of(placed: Placed, name: str) -> Typeface:
    typefaces = placed.canvas.typefaces
    if name not in typefaces:
        remedy = f"{suggest(name, typefaces)} Or add it to [fonts]."
        raise UnknownName(f"There is no font {quoted(name)}.", remedy, placed.where("font"))
    return typefaces[name]


def legible_size(placed: Placed, typeface: Typeface) -> float:
    return SMALLEST_ENGRAVED / typeface.font().cap_height if placed.canvas.on_wood else SMALLEST_PRINTED


def smallest_size(placed: Placed, style: Style, asked: float) -> float:
    return max(min(asked, style.size), legible_size(placed, style.typeface))


def spans_of(placed: Placed, text: str) -> tuple[Span, ...]:
    """A text with the kit's replacements made and its markup read."""
    icons, replacements = placed.element.icons, replacements_of(placed.scope.kit.spec.replace)
    markup = replacements.apply(text).strip()
    if len(markup) > limits.TEXT_CHARACTERS:
        raise Fault(f"A text is over the limit of {limits.TEXT_CHARACTERS:,} characters.", "Shorten it.")
    spans = replacements.spans(markup, lambda name: name in icons or has_icon(name))
    in_spec = placed.scope.kit.path is not None
    for cause, remedy in leftovers(markup, spans, replacements, icons, in_spec=in_spec):
        placed.report(cause, remedy, "warning")
    return spans


def fitted_text(
    placed: Placed,
    text: str,
    box: Bounds,
    style: Style,
    *,
    valign: str = "middle",
    smallest: float = 0.0,
    lines: int = 0,
) -> list[Item]:
    """Text with markup, as large as fits the box, up to the style's size. Reports what is wrong with it."""
    spans = spans_of(placed, text)
    if not spans:
        return []
    smallest = smallest_size(placed, style, smallest)
    if style.size < smallest:
        style = replace(style, size=smallest)
    block = fit_text(spans, box.width, box.height, style, smallest, lines)
    check_fonts(placed, spans, block)
    fits = block.fits(box.width, box.height) and len(block.lines) <= (lines or math.inf)
    top = box.top - max(0.0, box.height - block.height) * BEFORE[valign]
    items = list(block.items(box.left, top, partial(draw_icon, placed)))
    if not fits:
        return overflowed(
            placed, items, box, f"The text {quoted(text, 30)} {_excess(block, box, lines)}", smallest
        )
    _check_edges(placed, text, block, box, top)
    return items


def overflowed(placed: Placed, items: list[Item], box: Bounds, cause: str, size: float) -> list[Item]:
    """Reports text that is too long, and marks it on the face."""
    canvas = placed.canvas
    if canvas.on_wood:
        cause += (
            f" at the smallest size that engraves well, {size / POINT:.1f} pt (see {placed.element.where})."
        )
        placed.report(cause, "Shorten it, or give it more room.")
    else:
        cause += f" at its smallest size, {size / POINT:.2g} pt (see {placed.element.where})."
        last = "It is marked in red." if canvas.draft else "--draft prints it all the same."
        placed.report(
            cause, f"Shorten it, or give it more room. {last}", "warning" if canvas.draft else "error"
        )
    if min(box.width, box.height) <= 0:
        box = inset(box, min(box.width, box.height) / 2 - 1)
    tag = Bounds(box.right - 13, box.bottom, box.right, box.bottom + 3.2)
    return [
        Group(tuple(items), clip=box_path(box)),
        Figure(box_path(box), stroke=FAULT_COLOUR, stroke_width=0.5, role="mark"),
        Figure(box_path(tag), "#FFFFFF", FAULT_COLOUR, 0.5, role="mark"),
        *label(
            "TOO LONG", tag.centre[0], tag.bottom + 0.9, 2.3, align="centre", bold=True, colour=FAULT_COLOUR
        ),
    ]


def check_fonts(placed: Placed, spans: tuple[Span, ...], block: Block) -> None:
    typeface = block.style.typeface
    if block.faulty:
        for problem in text_problems("".join(span.text for span in spans if not span.icon), "", typeface):
            told = problem if placed.canvas.on_wood else in_print(problem, draft=placed.canvas.draft)
            placed.report(told.cause, told.remedy, told.severity)
    for cause, remedy in typeface.warnings:
        placed.report(cause, remedy, "warning")
    for style in typeface.lacks:
        if any(getattr(span, style) for span in spans):
            cause = (
                f"Its {style} text looks like the rest, since {typeface.files[0].name} has no {style} style."
            )
            placed.report(cause, f"Give its {style} file under [fonts].", "warning")


def _excess(block: Block, box: Bounds, lines: int) -> str:
    if not block.fits(box.width):
        return f"has a word {block.width:.1f} mm wide, with room for {max(0, box.width):.1f} mm,"
    room = max(0, int(len(block.lines) * (box.height + 1e-6) / block.height))
    if not room:
        return f"needs a height of {block.height:.1f} mm, with room for {max(0, box.height):.1f} mm,"
    return f"needs {counted(len(block.lines), 'line')}, with room for {min(room, lines or room)},"


def _check_edges(placed: Placed, text: str, block: Block, box: Bounds, top: float) -> None:
    left = box.left
    rise, fall = block.size * block.style.typeface.font().cap_height, block.size * _DESCENT
    boxes = [
        Bounds(
            left + line.indent,
            top - line.drop - fall,
            left + line.indent + line.width,
            top - line.drop + rise,
        )
        for line in block.lines
        if line.width
    ]
    surface, transform = placed.canvas.surface, placed.transform
    # With close leading, some fonts' descenders dip below the box. That is no fault of a box that is safe.
    if not (surface.is_safe(box, transform) and all(surface.holds(line, transform) for line in boxes)):
        check_safe(placed, text, boxes, transform)


def check_safe(placed: Placed, text: str, boxes: list[Bounds], transform: Transform) -> None:
    surface = placed.canvas.surface
    if all(surface.is_safe(box, transform) for box in boxes):
        return
    subject, remedy = f"The text {quoted(text, 30)}", f"Move it further in (see {placed.element.where})."
    if all(surface.holds(box, transform) for box in boxes):
        cause = f"{subject} is outside the safe area: within {surface.margin:.2g} mm of the edge."
        placed.report(cause, remedy, "warning")
    else:
        placed.report(f"{subject} runs off the piece.", remedy, "warning" if placed.canvas.draft else "error")
