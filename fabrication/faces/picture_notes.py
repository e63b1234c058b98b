"""Tells the cells of a picture column that say in words what the art will be, as an early list's do."""

from collections.abc import Iterable
from difflib import get_close_matches

from fabrication.faces.icons import has_icon, icon_names
from fabrication.faces.kinds.art import is_file_name

_SLIP = 0.85  # the likeness of an icon's name to itself with one letter in seven wrong


def notes_among(cells: Iterable[str]) -> set[str]:
    """Those that are neither pictures nor failed attempts to name one.

    Many plain words are icons by chance, so only a file or a name such as `weather-rainy` is sure to be
    meant as a picture.
    """
    names = {cell: cell.strip().strip(" :") for cell in cells if cell.strip()}
    unknown = {cell for cell, name in names.items() if not (is_file_name(name) or has_icon(name))}
    meant = [
        name
        for cell, name in names.items()
        if cell not in unknown or ("-" in name and _is_one_word(name) and _is_misspelt_icon(name))
    ]
    if 2 * len(meant) <= len(names):
        return unknown
    is_sure = any(not name.isalpha() for name in meant)
    return {
        cell
        for cell in unknown
        if not ((is_sure and _is_one_word(names[cell])) or _is_misspelt_icon(names[cell]))
    }


def _is_one_word(text: str) -> bool:
    """A mark for art that is still to come, such as `TODO` or `?`, is not."""
    return len(text.split()) == 1 and any(letter.islower() for letter in text)


def _is_misspelt_icon(text: str) -> bool:
    name = "-".join(text.lower().split())
    return bool(get_close_matches(name, (each for each in icon_names() if each[0] == name[:1]), 1, _SLIP))
