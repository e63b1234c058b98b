"""Cells of a picture column that name no picture: an early list says in words what the art will be."""

from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path

from fabrication.faces.icons import has_icon, icon_names
from fabrication.faces.kinds.art import is_file_name, with_its_suffix
from fabrication.problems import quoted

_SLIP = 0.85  # the likeness of an icon's name to itself with one letter in seven wrong
_FEW = 3  # so few notes are each quoted, and more share one warning
_REMEDY = 'For a picture, give a name such as "art/owl.png" or "owl".'


def note_warnings(cells: Iterable[str], header: str, folders: tuple[Path, ...]) -> dict[str, tuple[str, str]]:
    """The cause and the remedy for each such cell."""
    notes = set(filter(_is_a_note, cells))
    warnings = {}
    for note in notes:
        meant = _meant_by(note.strip().strip(" :"), folders)
        cell = quoted(note, 40) if meant or len(notes) <= _FEW else "Its cell"
        cause = f"{cell} under {quoted(header)} is no file or icon, and is shown as text."
        warnings[note] = cause, f"Did you mean {quoted(meant)}?" if meant else _REMEDY
    return warnings


def _is_a_note(cell: str) -> bool:
    return bool(cell.strip()) and not is_file_name(cell) and not has_icon(cell.strip(" :"))


def _meant_by(note: str, folders: tuple[Path, ...]) -> str | None:
    name = "-".join(note.lower().split())
    icons = (each for each in icon_names() if each[0] == name[:1])
    return with_its_suffix(note, folders) or next(iter(get_close_matches(name, icons, 1, _SLIP)), None)
