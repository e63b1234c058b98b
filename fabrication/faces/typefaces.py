"""The typefaces that a kit can name: the built-in ones, and its own."""

import os
import re
from pathlib import Path

from fabrication import limits
from fabrication.faces.fonts import TYPEFACES, Typeface, open_font
from fabrication.problems import BadInput, Problem, quoted, suggest
from fabrication.spec.fonts import FontSpec
from fabrication.spec.kit import Kit

_USUAL = {"body": "sans", "title": "black"}
_SIGNATURES = (b"\0\1\0\0", b"true", b"OTTO", b"ttcf")


def kit_typefaces(kit: Kit) -> dict[str, Typeface]:
    """Always has `body` and `title`. Each falls back on the kit's own fonts. Raises BadInput."""
    fonts = kit.spec.fonts
    named = _USUAL | {name: font.like for name, font in fonts.items() if font.like}
    files = {name: _files(font, font.regular) for name, font in fonts.items() if font.regular}
    problems = [
        problem
        for name, font in fonts.items()
        for problem in _check(font.like, files.get(name, ()), kit.where(f"fonts.{name}"))
    ]
    if problems:
        raise BadInput(*problems)
    last = None
    for own in reversed(files.values()):
        last = Typeface(own, last)
    typefaces = {name: _ending_in(typeface, last) for name, typeface in TYPEFACES.items()}
    typefaces |= {name: typefaces[like] for name, like in named.items()}
    fallback = typefaces["sans"]
    for name, own in files.items():
        lacks = tuple(style for style, file in (("bold", own[1]), ("italic", own[2])) if file == own[0])
        typefaces[name] = Typeface(own, fallback, lacks)
    if "body" in files and "title" not in fonts:
        _, bold, _, both = files["body"]
        typefaces["title"] = Typeface((bold, bold, both, both), fallback)
    return typefaces


def _files(font: FontSpec, regular: Path) -> tuple[Path, Path, Path, Path]:
    bold = font.bold or _beside(regular, "Bold")
    italic = font.italic or _beside(regular, "Italic", "It", "Oblique")
    both = font.bold_italic or _beside(regular, "BoldItalic", "Bold Italic", "BoldIt", "BoldOblique")
    return regular, bold or regular, italic or regular, both or bold or italic or regular


def _beside(regular: Path, *styles: str) -> Path | None:
    """`Text-Bold.ttf` for `Text.ttf` or `Text-Regular.ttf`, if it is there."""
    family = re.sub(r"(?i)[-_ ]?regular$", "", regular.stem)
    paths = (
        regular.parent / f"{family}{dash}{style}{regular.suffix}"
        for style in styles
        for dash in ("-", " ", "_", "")
    )
    return next(filter(os.path.isfile, paths), None)


def _ending_in(typeface: Typeface, last: Typeface | None) -> Typeface:
    if last is None:
        return typeface
    return Typeface(typeface.files, _ending_in(typeface.fallback, last) if typeface.fallback else last)


def _check(like: str | None, files: tuple[Path, ...], where: str) -> list[Problem]:
    if like and like not in TYPEFACES:
        remedy = f"{suggest(like, TYPEFACES)} Or name a .ttf or .otf file."
        return [Problem(where, f"{quoted(like)} is not a built-in font.", remedy)]
    problems: list[Problem] = []
    for path in dict.fromkeys(files):
        try:
            data = limits.read_bytes(path, limits.PICTURE_BYTES, where)
        except BadInput as bad:
            problems += bad.problems
            continue
        if not data.startswith(_SIGNATURES) or not open_font(path).is_whole:
            cause = f"{path.name} is not a whole TTF or OTF font with outlines."
            problems.append(Problem(where, cause, "Get the font again, as a .ttf or .otf file."))
    return problems
