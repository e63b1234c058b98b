"""Spans as measured words. Lengths are in ems, so one measurement serves every size."""

import re
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from fabrication.faces.fonts import Font, Typeface
from fabrication.faces.text.characters import SOFT_HYPHEN, ZERO_WIDTH_SPACE, is_drawn_wrongly, tidy
from fabrication.faces.text.markup import Span

ICON_WIDTH = 1.06  # em, with a little room on each side

_IDEOGRAPH = (
    "[\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff][\u3001\u3002\u300d\u300f\u30fc\uff01\uff09\uff0c\uff1f]*"
)
_BREAKS = f"{SOFT_HYPHEN}{ZERO_WIDTH_SPACE}"
# A word ends at a space, after a hyphen or slash between letters, and after each Chinese or Japanese sign.
_WORD = re.compile(
    rf"(?=[^\n])([^ \n{_BREAKS}]*?"
    rf"(?:{_IDEOGRAPH}|(?<=[^\W\d]{{2}})[-–—/](?=[^\W\d]{{2}})|(?=[ \n{_BREAKS}]|$)))"
    rf"( +|[{_BREAKS}]|)|\n"
)


class Piece(NamedTuple):
    """Characters of one font, or an icon if there is no font."""

    text: str
    font: Font | None
    width: float
    colour: str | None = None
    kerning: tuple[tuple[int, int], ...] = ()


class Word(NamedTuple):
    """`space` follows it inside a line, and `hyphen` at the end of one. A faulty word cannot be drawn."""

    pieces: tuple[Piece, ...]
    width: float
    space: Piece | None = None
    hyphen: Piece | None = None
    faulty: bool = False


@lru_cache(maxsize=256)
def paragraphs_of(
    spans: tuple[Span, ...], typeface: Typeface, bold: bool, italic: bool, tracking: int
) -> list[list[Word]]:
    """Words that touch across a change of style, or touch an icon, are one word."""
    paragraphs: list[list[Word]] = [[]]
    for span in spans:
        words = paragraphs[-1]
        touching = bool(words) and not words[-1].space and not words[-1].hyphen
        if span.icon:
            word = Word((Piece(span.text, None, ICON_WIDTH, span.colour),), ICON_WIDTH)
            words.append(_joined(words.pop(), word) if touching and words[-1].pieces[-1].font else word)
            continue
        look = (typeface, bold or span.bold, italic or span.italic, span.colour, tracking)
        for match in _WORD.finditer(tidy(span.text)):
            if match[0] == "\n":
                paragraphs.append(words := [])
            elif touching:
                words[-1] = _joined(words[-1], _word(match[1], match[2], *look))
            elif match[1]:
                words.append(_word(match[1], match[2], *look))
            touching = False
    return paragraphs


def _joined(first: Word, second: Word) -> Word:
    faulty = first.faulty or second.faulty
    return Word(first.pieces + second.pieces, first.width + second.width, second.space, second.hyphen, faulty)


@lru_cache(maxsize=50_000)
def _word(
    text: str, after: str, typeface: Typeface, bold: bool, italic: bool, colour: str | None, tracking: int
) -> Word:
    def piece(characters: str, font: Font | None) -> Piece:
        font = font or typeface.font(bold, italic)
        shifts = [font.kerning(characters[at - 1 : at + 1]) + tracking for at in range(1, len(characters))]
        width = sum(map(font.advance, characters)) + sum(shifts) / 1000
        return Piece(characters, font, width, colour, tuple([(at, s) for at, s in enumerate(shifts, 1) if s]))

    fonts = {character: typeface.font_for(character, bold, italic) for character in text + " -"}
    pieces = tuple([piece("".join(run), font) for font, run in groupby(text, fonts.get)])
    space = piece(" ", fonts[" "]) if after[:1] == " " else None
    if space and tracking:
        space = space._replace(width=space.width + 2 * tracking / 1000, kerning=((1, 2 * tracking),))
    return Word(
        pieces,
        sum(piece.width for piece in pieces),
        space,
        piece("-", fonts["-"]) if after == SOFT_HYPHEN else None,
        (not text.isascii() and any(map(is_drawn_wrongly, text))) or not all(fonts.values()),
    )
