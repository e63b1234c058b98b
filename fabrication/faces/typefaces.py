"""The typefaces that a kit can name: the built-in ones, and its own."""

from pathlib import Path

from fabrication import limits
from fabrication.faces.fonts import SANS, TYPEFACES, Typeface, open_font
from fabrication.problems import BadInput, Problem, quoted, suggest
from fabrication.spec.fonts import FontSpec
from fabrication.spec.kit import Kit

_USUAL = {"body": "sans", "title": "black"}
_SIGNATURES = (b"\0\1\0\0", b"true", b"OTTO", b"ttcf")


def kit_typefaces(kit: Kit) -> dict[str, Typeface]:
    """Always has `body` and `title`. Each falls back on the kit's own fonts. Raises BadInput."""
    fonts = kit.spec.fonts
    named = _USUAL | {name: font.like for name, font in fonts.items() if font.like}
    problems = [
        problem for name, font in fonts.items() for problem in _check(font, kit.where(f"fonts.{name}"))
    ]
    if problems:
        raise BadInput(*problems)
    files = {name: _files(font, font.regular) for name, font in fonts.items() if font.regular}
    if "body" in files and "title" not in fonts:
        files["title"] = (files["body"][1], files["body"][1], files["body"][3], files["body"][3])
    last = None
    for own in reversed(files.values()):
        last = Typeface(own, last)
    typefaces = {name: _ending_in(typeface, last) for name, typeface in TYPEFACES.items()}
    typefaces |= {name: typefaces[like] for name, like in named.items()}
    return typefaces | {name: Typeface(own, _ending_in(SANS, last)) for name, own in files.items()}


def _files(font: FontSpec, regular: Path) -> tuple[Path, Path, Path, Path]:
    return (
        regular,
        font.bold or regular,
        font.italic or regular,
        font.bold_italic or font.bold or font.italic or regular,
    )


def _ending_in(typeface: Typeface, last: Typeface | None) -> Typeface:
    if last is None:
        return typeface
    return Typeface(typeface.files, _ending_in(typeface.fallback, last) if typeface.fallback else last)


def _check(font: FontSpec, where: str) -> list[Problem]:
    if font.like and font.like not in TYPEFACES:
        remedy = f"{suggest(font.like, TYPEFACES)} Or name a .ttf or .otf file."
        return [Problem(where, f"{quoted(font.like)} is not a built-in font.", remedy)]
    problems = []
    for path in filter(None, (font.regular, font.bold, font.italic, font.bold_italic)):
        try:
            data = limits.read_bytes(path, limits.PICTURE_BYTES, where)
        except BadInput as bad:
            problems += bad.problems
            continue
        if not data.startswith(_SIGNATURES) or not open_font(path).is_whole:
            cause = f"{path.name} is not a whole TTF or OTF font with outlines."
            problems.append(Problem(where, cause, "Get the font again, as a .ttf or .otf file."))
    return problems
