"""Reads a PDF back through PDFium and pypdf. Lengths are millimetres from a page's top left corner."""

import io

import numpy as np
import pypdf
import pypdfium2

POINTS = 72 / 25.4


def render(pdf, page, per_mm=4, down_to=None):
    """RGB pixels, each 1 / per_mm wide. Edges are hard, so that a colour can be looked for."""
    with pypdfium2.PdfDocument(pdf) as document:
        below = document[page].get_height() - down_to * POINTS if down_to else 0
        bitmap = document[page].render(
            scale=per_mm / POINTS, crop=(0, below, 0, 0), no_smoothpath=True, rev_byteorder=True
        )
        return bitmap.to_numpy()[..., :3].copy()


def extent(mask, per_mm=4):
    """Left, top, right and bottom of the true pixels, or None."""
    columns, rows = np.flatnonzero(mask.any(axis=0)), np.flatnonzero(mask.any(axis=1))
    return np.array([columns[0], rows[0], columns[-1] + 1, rows[-1] + 1]) / per_mm if len(rows) else None


def coloured(pixels, colour):
    red, green, blue = bytes.fromhex(colour[1:])
    return (pixels[..., 0] == red) & (pixels[..., 1] == green) & (pixels[..., 2] == blue)


def inked(pixels):
    return ~coloured(pixels, "#FFFFFF")


def page_sizes(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [tuple(round(side / POINTS, 2) for side in page.get_size()) for page in document]


def least_margin(pdf, page, per_mm=4):
    left, top, right, bottom = extent(inked(render(pdf, page, per_mm)), per_mm)
    width, height = page_sizes(pdf)[page]
    return min(left, top, width - right, height - bottom)


def page_texts(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


def objects(pdf):
    reader = pypdf.PdfReader(io.BytesIO(pdf), strict=True)
    found = [reader.get_object(number) for number in reader.xref[0]]
    return [each for each in found if isinstance(each, dict)]


def fonts(pdf):
    """Whether each font is embedded, by its name."""
    return {
        each["/BaseFont"]: "/FontFile2"
        in each.get("/FontDescriptor", pypdf.generic.DictionaryObject()).get_object()
        for each in objects(pdf)
        if each.get("/Type") == "/Font"
    }


def images(pdf):
    return [each for each in objects(pdf) if each.get("/Subtype") == "/Image"]
