"""Draws faces from text, and reads them back from a PDF with PDFium."""

import numpy as np
import pypdfium2

from fabrication.faces.deck import draw_deck
from fabrication.printing.pdf import pdf_of
from fabrication.spec.load import load_kit

STOCK = '[stock.ply]\nsize = "12 x 12 in"\nthickness = "3 mm"\n'
POINT = 25.4 / 72
PIXELS_PER_MM = 10


def deck_of(
    make_kit, parts=None, table="name\nOne\n", *, keys='size = "60 x 80 mm"', more="", draft=False, **files
):
    """`parts` is a layout less its first line. With none, the deck names no layout."""
    if parts is not None:
        keys, files = f'layout = "face.toml"\n{keys}', {"face.toml": f"format = 1\n{parts}", **files}
    spec = (
        f'format = 1\nname = "Test"\nplayers = "2-4"\n{STOCK}[cards.deck]\ndata = "deck.csv"\n{keys}\n{more}'
    )
    return draw_deck(load_kit(make_kit(spec, **{"deck.csv": table}, **files)), "cards.deck", draft=draft)


def _page(drawing):
    return pypdfium2.PdfDocument(pdf_of([drawing], "test"))[0]


def words(drawing):
    return " ".join(_page(drawing).get_textpage().get_text_range().split())


def letters(drawing):
    """Each letter's text, font name and box, in millimetres from the top left."""
    text = _page(drawing).get_textpage()
    found = []
    for index in range(text.count_chars()):
        if (letter := text.get_text_range(index, 1)).strip():
            left, bottom, right, top = (side * POINT for side in text.get_charbox(index))
            font = text.get_textobj(index).get_font().get_base_name()
            found.append((letter, font, (left, drawing.height - top, right, drawing.height - bottom)))
    return found


def pixels(drawing):
    return np.asarray(_page(drawing).render(scale=PIXELS_PER_MM * POINT).to_pil().convert("RGB")).astype(int)


def mask_of(drawing, colour):
    return np.abs(pixels(drawing) - list(bytes.fromhex(colour[1:]))).max(axis=2) < 100


def box_of(drawing, colour="#FF0000"):
    """Left, top, right and bottom of all that has a colour, in millimetres from the top left."""
    rows, columns = np.nonzero(mask_of(drawing, colour))
    sides = (columns.min(), rows.min(), columns.max() + 1, rows.max() + 1)
    return tuple(side / PIXELS_PER_MM for side in sides)


def blots(drawing, colour="#FF0000"):
    """The centres of the separate patches of a colour, as a page is read."""
    import shapely
    from contourpy import contour_generator

    lines = contour_generator(z=np.pad(mask_of(drawing, colour), 1).astype(float)).lines(0.5)
    centres = [shapely.Polygon(line - 0.5).centroid for line in lines if len(line) > 8]
    found = [(centre.x / PIXELS_PER_MM, centre.y / PIXELS_PER_MM) for centre in centres]
    return sorted(found, key=lambda point: (round(point[1] + 0.25), point[0]))
