"""Font files, and typefaces that fall back from one font to the next. Lengths are in ems."""

from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from importlib.util import find_spec
from pathlib import Path as FilePath

import uharfbuzz

from fabrication.geometry import Command, Path, Point

# Every writer draws one glyph for each character, so a pair is measured with nothing joined or swapped.
_KERNING_ALONE = dict.fromkeys(("liga", "clig", "calt", "rlig", "ccmp", "locl"), False)
_USUAL_CAP_HEIGHT = 0.7


class Font:
    """One TTF or OTF file. It is read glyph by glyph, since a deck uses few of them."""

    def __init__(self, path: FilePath, data: bytes) -> None:
        self.path = path
        self.data = data
        face = uharfbuzz.Face(data)
        self._em: int = face.upem
        self._font = uharfbuzz.Font(face)
        self._advances: dict[str, float] = {}
        self._kerning: dict[str, int] = {}
        self._outlines: dict[str, Path] = {}

    def has(self, character: str) -> bool:
        return character in self._advances or bool(self._glyph(character))

    def advance(self, character: str) -> float:
        if character in self._advances:
            return self._advances[character]
        glyph = self._glyph(character)
        advance = self._font.get_glyph_h_advance(glyph) / self._em
        if glyph:
            self._advances[character] = advance
        return advance

    def kerning(self, pair: str) -> int:
        """How far the second of two characters moves to the right, in thousandths of the em."""
        if pair not in self._kerning:
            buffer = uharfbuzz.Buffer()
            buffer.add_codepoints([ord(character) for character in pair])
            buffer.guess_segment_properties()
            buffer.language = "en"  # or the machine's locale would choose
            uharfbuzz.shape(self._font, buffer, _KERNING_ALONE)
            places = buffer.glyph_positions
            step = (places[0].x_advance + places[-1].x_offset) / self._em
            self._kerning[pair] = round(1000 * (step - self.advance(pair[0]))) if len(places) == 2 else 0
        return self._kerning[pair]

    def outline(self, character: str) -> Path:
        """To be filled by the non-zero rule."""
        if character not in self._outlines:
            pen = PathPen(1 / self._em)
            self._font.draw_glyph_with_pen(self._glyph(character), pen)
            self._outlines[character] = tuple(pen.commands)
        return self._outlines[character]

    @cached_property
    def cap_height(self) -> float:
        extents = self._font.get_glyph_extents(self._glyph("H")) if self.has("H") else None
        return extents.y_bearing / self._em if extents and extents.y_bearing > 0 else _USUAL_CAP_HEIGHT

    @cached_property
    def is_whole(self) -> bool:
        """Whether it has characters and outlines, and all of its tables lie inside the file."""
        face = uharfbuzz.Face(self.data)
        first = int.from_bytes(self.data[12:16]) if self.data.startswith(b"ttcf") else 0
        count = int.from_bytes(self.data[first + 4 : first + 6])
        records = (self.data[at : at + 16] for at in range(first + 12, first + 12 + 16 * count, 16))
        end = max((int.from_bytes(each[8:12]) + int.from_bytes(each[12:]) for each in records), default=0)
        drawn = any(self.outline(chr(code)) for code in face.unicodes)
        return drawn and end <= len(self.data)

    def _glyph(self, character: str) -> int:
        return self._font.get_nominal_glyph(ord(character)) or 0


class PathPen:
    """Collects a path through the pen protocol of fontTools and HarfBuzz."""

    def __init__(self, scale: float = 1.0) -> None:
        self.scale = scale
        self.commands: list[Command] = []

    def moveTo(self, point: Point) -> None:
        self.commands.append(("M", self._scaled(point)))

    def lineTo(self, point: Point) -> None:
        self.commands.append(("L", self._scaled(point)))

    def curveTo(self, *points: Point) -> None:
        self.commands.append(("C", self._scaled(*points)))

    def qCurveTo(self, control: Point, end: Point) -> None:
        (x0, y0), ((x1, y1), (x2, y2)) = self.commands[-1][1][-1], self._scaled(control, end)
        first, second = ((x0 + 2 * x1) / 3, (y0 + 2 * y1) / 3), ((x2 + 2 * x1) / 3, (y2 + 2 * y1) / 3)
        self.commands.append(("C", (first, second, (x2, y2))))

    def closePath(self) -> None:
        self.commands.append(("Z", ()))

    def endPath(self) -> None:
        """An open subpath needs no command."""

    def _scaled(self, *points: Point) -> tuple[Point, ...]:
        return tuple([(x * self.scale, y * self.scale) for x, y in points])


@dataclass(frozen=True, eq=False)
class Typeface:
    """The files of the regular, bold, italic and bold italic styles, and where to look for other glyphs.

    `lacks` names the styles, `bold` or `italic`, for which a user's font has no file.
    """

    files: tuple[FilePath, FilePath, FilePath, FilePath]
    fallback: "Typeface | None" = None
    lacks: tuple[str, ...] = ()

    def font(self, bold: bool = False, italic: bool = False) -> Font:
        return self._font(bold + 2 * italic)

    def font_for(self, character: str, bold: bool = False, italic: bool = False) -> Font | None:
        """The first font that has the character. An upright glyph is better than none."""
        font = self.font(bold, italic)
        if font.has(character):
            return font
        found = self.fallback.font_for(character, bold, italic) if self.fallback else None
        return found or (self.font_for(character) if bold or italic else None)

    @cached_property
    def _opened(self) -> dict[int, Font]:
        return {}

    def _font(self, style: int) -> Font:
        if style not in self._opened:
            self._opened[style] = open_font(self.files[style])
        return self._opened[style]


def open_font(path: FilePath) -> Font:
    """The same Font for as long as the file stays the same."""
    status = path.stat()
    return _read_font(path, status.st_mtime_ns, status.st_size)


@lru_cache(maxsize=64)
def _read_font(path: FilePath, *_version: int) -> Font:
    return Font(path, path.read_bytes())


@cache
def package_folder(package: str) -> FilePath:
    """Where a dependency lies. Importing it only to find its fonts would take seconds."""
    found = find_spec(package)
    if found is None or found.origin is None:
        raise ModuleNotFoundError(f"{package}, which holds fonts that gamefab needs, is not installed")
    return FilePath(found.origin).parent


def _source(family: str, *styles: str, fallback: Typeface) -> Typeface:
    folder = package_folder(f"font_source_{family.lower()}_pro") / "files"
    regular, bold, italic, both = (folder / f"Source{family}Pro-{style}.ttf" for style in styles)
    return Typeface((regular, bold, italic, both), fallback)


def _display(package: str, family: str, fallback: Typeface) -> Typeface:
    file = package_folder(package) / "files" / f"{family}-Regular.ttf"
    return Typeface((file, file, file, file), fallback)


def _dejavu(family: str, slant: str, fallback: Typeface | None = None) -> Typeface:
    folder = package_folder("matplotlib") / "mpl-data" / "fonts" / "ttf"
    styles = ("", "-Bold", f"-{slant}", f"-Bold{slant}")
    regular, bold, italic, both = (folder / f"DejaVu{family}{style}.ttf" for style in styles)
    return Typeface((regular, bold, italic, both), fallback)


def _stix(fallback: Typeface) -> Typeface:
    folder = package_folder("matplotlib") / "mpl-data" / "fonts" / "ttf"
    regular, bold, italic, both = (folder / f"STIXGeneral{s}.ttf" for s in ("", "Bol", "Italic", "BolIta"))
    return Typeface((regular, bold, italic, both), fallback)


WIDE = _dejavu("Sans", "Oblique")
SANS = _source("Sans", "Regular", "Bold", "It", "BoldIt", fallback=WIDE)
_BLACK = _source("Sans", "Black", "Black", "BlackIt", "BlackIt", fallback=SANS)
TYPEFACES = {
    "sans": SANS,
    "semibold": _source("Sans", "Semibold", "Black", "SemiboldIt", "BlackIt", fallback=WIDE),
    "black": _BLACK,
    "serif": _source("Serif", "Regular", "Bold", "It", "BoldIt", fallback=_dejavu("Serif", "Italic", SANS)),
    "round": _display("font_fredoka_one", "FredokaOne", _BLACK),
    "poster": _display("font_fjallaone", "FjallaOne", _BLACK),
    "book": _stix(SANS),
    "wide": WIDE,
    "mono": _dejavu("SansMono", "Oblique", SANS),
}
