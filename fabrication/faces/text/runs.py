"""Where the glyphs of a run of text lie."""

from collections.abc import Iterator

from fabrication.faces.drawing import TextRun
from fabrication.faces.fonts import Font


def glyph_places(run: TextRun, font: Font) -> Iterator[tuple[str, float]]:
    """Each character that has ink, with the x of its origin."""
    shifts, x = dict(run.kerning), run.x
    for index, character in enumerate(run.text):
        x += run.size * shifts.get(index, 0) / 1000
        if font.outline(character):
            yield character, x
        x += run.size * font.advance(character)
